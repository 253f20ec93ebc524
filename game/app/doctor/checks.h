// The doctor's checks, and how they report.
#pragma once

#include "app/doctor/doctor.h"

typedef enum {
    HEALTH_OK,
    HEALTH_NOTE, // worth knowing, or not possible to tell
    HEALTH_WRONG,
} Severity;

typedef struct {
    const ServerConfig *link;
    Addresses addresses;
    bool headless;
    const char *topic; // of the check that is running
    int wrong_count;
} Doctor;

void doctor_say(Doctor *doctor, Severity health, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// A further line under the last finding.
void doctor_advise(const char *format, ...) __attribute__((format(printf, 1, 2)));

void check_addresses(Doctor *doctor);
void check_ports(Doctor *doctor);
void check_firewall(Doctor *doctor);
void check_wifi(Doctor *doctor);
void check_certificate(Doctor *doctor);
void check_page(Doctor *doctor);
void check_opengl(Doctor *doctor);
void check_sound(Doctor *doctor);

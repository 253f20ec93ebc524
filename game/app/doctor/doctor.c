#include "app/doctor/checks.h"
#include "core/memory.h"
#include "server/network.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *topic;
    void (*check)(Doctor *);
} CHECKS[] = {
    {"Address", check_addresses},       {"Ports", check_ports},
    {"Firewall", check_firewall},       {"Wi-Fi", check_wifi},
    {"Certificate", check_certificate}, {"Page", check_page},
    {"OpenGL", check_opengl},           {"Sound", check_sound},
};

__attribute__((format(printf, 3, 0))) static void print_row(const char *health, const char *topic,
                                                            const char *format, va_list arguments) {
    char text[2048];
    vsnprintf(text, sizeof text, format, arguments);
    printf("%-6s %-12s ", health, topic);
    for (const char *c = text; *c; c++)
        putchar((unsigned char)*c < ' ' || *c == 0x7f ? '?' : *c);
    putchar('\n');
    fflush(stdout);
}

void doctor_say(Doctor *doctor, Severity health, const char *format, ...) {
    static const char *const WORDS[] = {
        [HEALTH_OK] = "ok", [HEALTH_NOTE] = "note", [HEALTH_WRONG] = "WRONG"};
    doctor->wrong_count += health == HEALTH_WRONG;
    va_list arguments;
    va_start(arguments, format);
    print_row(WORDS[health], doctor->topic, format, arguments);
    va_end(arguments);
}

void doctor_advise(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_row("", "", format, arguments);
    va_end(arguments);
}

int doctor_run(const ServerConfig *link, bool headless) {
    Doctor doctor = {.link = link, .headless = headless};
    AddressChoice choice;
    Error error;
    if (!network_read_choice(link, &choice, &error))
        return error_report(&error, EXIT_BAD_INPUT);
    addresses_find(&doctor.addresses, choice);
    for (int i = 0; i < COUNT_OF(CHECKS); i++) {
        doctor.topic = CHECKS[i].topic;
        CHECKS[i].check(&doctor);
    }
    if (!doctor.wrong_count) {
        puts("\nNothing wrong was found.");
        return EXIT_SUCCESS;
    }
    printf("\n%d %s wrong.\n", doctor.wrong_count,
           doctor.wrong_count == 1 ? "thing is" : "things are");
    return EXIT_CHECK_FAILED;
}

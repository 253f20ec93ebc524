// What is behind a handle, and the way in for every call.
#pragma once

#include "korokoro_sim.h"
#include "round/input_file.h"
#include "round/probe/probe.h"
#include "round/round.h"

struct KorokoroSim {
    Round round;
    SimSettings next_settings;
    Script scripts[SIM_MAX_BALLS]; // what each ball's player does
    Observation seen;
    LIST(KorokoroSimEvent) events;
    Arena texts; // of the options
    FileData report;
    bool has_run_out; // of memory, in the middle of a change
};

// A call's arguments and its result, as far as it has them.
typedef struct {
    KorokoroSim *sim;
    const char *name;
    int number, other;
    double value;
    const void *given;
    void *answer;
} LibraryCall;

// Runs `work` so that nothing is printed and the process cannot end, and keeps any error.
bool library_call(bool (*work)(LibraryCall *call, Error *error), LibraryCall *call);

// For a failure outside such a call.
Error *library_error(void);

bool library_expect_ball(int ball, Error *error);
bool library_expect_prop(const KorokoroSim *sim, int prop, Error *error);
// For a pointer that may not be NULL.
bool library_expect(const void *argument, const char *name, Error *error);
// A vector within the world's limits; NULL gives zeros.
bool library_read_vector(const double values[3], vec3s *vector, Error *error);

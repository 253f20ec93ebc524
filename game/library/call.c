// Errors, warnings and the checking of arguments.
#include "core/log.h"
#include "library/internal.h"
#include "physics/guard.h"
#include "platform/host.h"

static const double LARGEST_LENGTH = 1e5;

static _Thread_local Error last_error;
static _Thread_local char last_warnings[8192];

typedef struct {
    bool (*work)(LibraryCall *call, Error *error);
    LibraryCall *call;
    bool ok;
} GuardedCall;

static void do_work(void *context) {
    GuardedCall *guarded = context;
    guarded->ok = guarded->work(guarded->call, &last_error);
}

static void guard(void *context) {
    GuardedCall *guarded = context;
    if (guard_memory(do_work, guarded))
        return;
    error_set(&last_error, "out of memory: close other rounds, or use a smaller level");
    guarded->call->sim->has_run_out = true;
}

bool library_call(bool (*work)(LibraryCall *call, Error *error), LibraryCall *call) {
    last_warnings[0] = '\0';
    if (!call->sim)
        return library_expect(call->sim, "sim", &last_error);
    if (call->sim->has_run_out)
        return error_set(&last_error, "this round ran out of memory: close it, and open another");
    GuardedCall guarded = {work, call, false};
    log_collect(last_warnings, sizeof last_warnings);
    host_with_plain_locale(guard, &guarded);
    log_collect(NULL, 0);
    if (guarded.ok)
        last_error.text[0] = '\0';
    return guarded.ok;
}

Error *library_error(void) {
    return &last_error;
}

const char *korokoro_sim_error(void) {
    return last_error.text;
}

const char *korokoro_sim_warnings(void) {
    return last_warnings;
}

bool library_expect(const void *argument, const char *name, Error *error) {
    return argument || error_set(error, "`%s` is NULL", name);
}

bool library_expect_ball(int ball, Error *error) {
    return (ball >= 0 && ball < SIM_MAX_BALLS) ||
           error_set(error, "there is no ball %d: there are %d, numbered from 0", ball,
                     SIM_MAX_BALLS);
}

bool library_expect_prop(const KorokoroSim *sim, int prop, Error *error) {
    int count = sim->round.sim->props.count;
    return (prop >= 0 && prop < count) ||
           error_set(error, "there is no prop %d: there are %d, numbered from 0", prop, count);
}

bool library_read_vector(const double values[3], vec3s *vector, Error *error) {
    const double *given = values ? values : (const double[3]){0};
    if (!(given[0] * given[0] + given[1] * given[1] + given[2] * given[2] <
          LARGEST_LENGTH * LARGEST_LENGTH))
        return error_set(error, "[%g, %g, %g] is too long: keep a vector under %g", given[0],
                         given[1], given[2], LARGEST_LENGTH);
    *vector = v3((float)given[0], (float)given[1], (float)given[2]);
    return true;
}

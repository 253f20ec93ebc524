// The ticks in which a pile of 2,000 cans comes down, against plain Bullet.
#include "benchmarks.h"
#include "field.h"
#include "physics/plain.h"
#include "samples.h"

enum { TICKS = 5 * SIM_TICK_HZ, RUNS = 5, LEAST_FALLEN = 100 };

typedef struct {
    const char *pyramid, *worst_name, *mean_name;
} Pile;

static const Pile PILES[] = {
    {"{\"layers\": 63, \"step\": [0.21, 0.3, 0]}", "pile.flat_worst", "pile.flat_mean"},
    {"{\"layers\": 18, \"step\": [0.21, 0.3, 0.21]}", "pile.square_worst", "pile.square_mean"},
};

typedef struct {
    double worst_us, mean_us;
} TickCosts;

static TickCosts costs_of(const double *ticks_us) {
    TickCosts costs = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        costs.worst_us = fmax(costs.worst_us, ticks_us[tick]);
        costs.mean_us += ticks_us[tick] / TICKS;
    }
    return costs;
}

// Every run does the same work on each tick, so the least time for it is the one with least noise.
static bool time_ours(const FieldText *text, double *ticks_us, Error *error) {
    Field field;
    int fallen = 0;
    bool ok = field_open(&field, text, error);
    for (int tick = 0; tick < TICKS && ok; tick++) {
        double began_us = samples_clock_us();
        field_roll_toward(&field, v3(0, 0, -100));
        ticks_us[tick] = fmin(ticks_us[tick], samples_clock_us() - began_us);
    }
    for (int prop = 0; ok && prop < field.sim->props.count; prop++)
        fallen += field.sim->props.items[prop].disturbed;
    field_close(&field);
    return ok &&
           (fallen >= LEAST_FALLEN || error_set(error, "pile: only %d cans came down", fallen));
}

static bool time_plain(const FieldText *text, double *ticks_us, Error *error) {
    Field field;
    int most_awake = 0;
    bool ok = field_open(&field, text, error);
    if (ok) {
        const Ball *ball = &field.sim->balls[0];
        vec3s velocity = v3(0, 0, -tuning_top_speed(&field.sim->tuning, (float)ball->diameter_m));
        Plain *plain = plain_copy(field.sim->physics, ball->body);
        for (int tick = 0; tick < TICKS; tick++) {
            double began_us = samples_clock_us();
            plain_step(plain, velocity, SIM_TICK_S);
            ticks_us[tick] = samples_clock_us() - began_us;
            most_awake = (int)fmax(most_awake, plain_awake_count(plain));
        }
        plain_destroy(plain);
    }
    field_close(&field);
    return ok && (most_awake >= LEAST_FALLEN ||
                  error_set(error, "pile: only %d cans woke in plain Bullet", most_awake));
}

static bool measure(const Pile *pile, Results *results, Error *error) {
    FieldText text = {""};
    field_write(&text, "\"props\": [{\"kind\": \"can\", \"at\": [0, 0, -5], \"pyramid\": %s}]",
                pile->pyramid);
    double ours_us[TICKS], plain_us[TICKS];
    for (int tick = 0; tick < TICKS; tick++)
        ours_us[tick] = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        if (!time_ours(&text, ours_us, error))
            return false;
    }
    if (!time_plain(&text, plain_us, error))
        return false;
    TickCosts ours = costs_of(ours_us), plain = costs_of(plain_us);
    const char *against = "Bullet, with every can a body";
    LIST_PUSH(*results, (Result){pile->worst_name, "us", ours.worst_us, plain.worst_us, against,
                                 .most_ours = 1e6 / SIM_TICK_HZ});
    LIST_PUSH(*results,
              (Result){pile->mean_name, "us", ours.mean_us, plain.mean_us, .against = against});
    return true;
}

bool pile_measure(Results *results, Error *error) {
    bool ok = true;
    for (int i = 0; i < COUNT_OF(PILES) && ok; i++)
        ok = measure(&PILES[i], results, error);
    return ok;
}

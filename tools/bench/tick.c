// A tick among 50,000 props, against 1,000 and against plain Bullet with all of them asleep.
#include "benchmarks.h"
#include "field.h"
#include "physics/plain.h"
#include "samples.h"

enum { FEW = 1000, MANY = 50000, CAN_ONE_IN = 50 };
enum { ROUNDS = 9, TICKS = 10 * SIM_TICK_HZ, PLAIN_TICKS = 30, MOST_PLAIN_AWAKE = 50 };

static const float PROPS_PER_M2 = 4, CIRCLE_RADIUS_M = 5, LOOK_AHEAD_RAD = 0.4f;

static void scatter(FieldText *text, int count, float left, float back, float right, float front) {
    const char *kinds[] = {"can", "sweet"};
    const int counts[] = {count / CAN_ONE_IN, count - count / CAN_ONE_IN};
    for (int i = 0; i < 2; i++)
        field_write(text, "{\"kind\": \"%s\", \"count\": %d, \"area\": [[%f, %f], [%f, %f]]},",
                    kinds[i], counts[i], left, back, right, front);
}

// The ball's own patch is scattered first, so the seed makes it the same whatever lies round it.
static FieldText level_of(int count) {
    float inner = sqrtf(FEW / PROPS_PER_M2) / 2, outer = sqrtf(count / PROPS_PER_M2) / 2;
    FieldText text = {"\"scatter\": ["};
    scatter(&text, FEW, -inner, -inner, inner, inner);
    if (count > FEW) {
        int quarter = (count - FEW) / 4;
        scatter(&text, quarter, -outer, -outer, inner, -inner);
        scatter(&text, quarter, inner, -outer, outer, inner);
        scatter(&text, quarter, -inner, inner, outer, outer);
        scatter(&text, quarter, -outer, -inner, -inner, outer);
    }
    field_write(&text, "]");
    return text;
}

static bool time_round(int count, Measurements *tick_us, Error *error) {
    FieldText text = level_of(count);
    Field field;
    bool ok = field_open(&field, &text, error);
    if (ok) {
        const Ball *ball = &field.sim->balls[0];
        double began_us = samples_clock_us();
        for (int tick = 0; tick < TICKS; tick++) {
            vec3s ahead = heading_forward(heading_of(ball->pose.position) + LOOK_AHEAD_RAD);
            field_roll_toward(&field, glms_vec3_scale(ahead, CIRCLE_RADIUS_M));
        }
        samples_add(tick_us, (samples_clock_us() - began_us) / TICKS);
        if (field.sim->tick != TICKS || field.sim->props.count != count || ball->picked_count == 0)
            ok = error_set(error, "tick: %d ticks among %d props picked up %d", field.sim->tick,
                           field.sim->props.count, ball->picked_count);
    }
    field_close(&field);
    return ok;
}

static double time_plain(Plain *plain, vec3s velocity) {
    double began_us = samples_clock_us();
    for (int tick = 0; tick < PLAIN_TICKS; tick++)
        plain_step(plain, velocity, SIM_TICK_S);
    return (samples_clock_us() - began_us) / PLAIN_TICKS;
}

static bool compare(const Sim *crowded, Results *results, Error *error) {
    const Ball *ball = &crowded->balls[0];
    vec3s velocity = v3(0, 0, -tuning_top_speed(&crowded->tuning, (float)ball->diameter_m));
    Plain *plain = plain_copy(crowded->physics, ball->body);
    time_plain(plain, velocity); // its broadphase takes a few steps to settle

    Measurements few_us = {0}, many_us = {0}, plain_us = {0};
    bool ok = true;
    for (int round = 0; round < ROUNDS && ok; round++) {
        ok = time_round(FEW, &few_us, error) && time_round(MANY, &many_us, error);
        samples_add(&plain_us, time_plain(plain, velocity));
        if (plain_awake_count(plain) > MOST_PLAIN_AWAKE)
            ok = error_set(error, "tick: %d of the baseline's bodies are awake",
                           plain_awake_count(plain));
    }
    plain_destroy(plain);
    if (!ok)
        return false;
    double ours = samples_median(&many_us);
    LIST_PUSH(*results, (Result){"tick.50k_vs_1k", "us", ours, samples_median(&few_us),
                                 "ours, with 1,000 props", .most_ratio = 2});
    LIST_PUSH(*results, (Result){"tick.50k_vs_plain", "us", ours, samples_median(&plain_us),
                                 "Bullet, all asleep in its world", .most_ratio = 1.0 / 200});
    return true;
}

bool tick_measure(Results *results, Error *error) {
    FieldText text = level_of(MANY);
    Field crowded;
    bool ok = field_open(&crowded, &text, error) && compare(crowded.sim, results, error);
    field_close(&crowded);
    return ok;
}

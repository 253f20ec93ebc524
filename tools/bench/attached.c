// A tick and a pickup with 5,000 props on the ball, against 100 and against plain Bullet with all
// of them in one compound.
#include "benchmarks.h"
#include "field.h"
#include "physics/plain.h"
#include "samples.h"
#include "sim/ball.h"
#include "sim/sticking.h"

enum { FEW = 100, MANY = 5000, LANE_WIDTH = 4 };
enum { ROUNDS = 20, TICKS = 2 * SIM_TICK_HZ, PLAIN_TICKS = 60, PLAIN_PICKUPS = 3 };

static const float LANE_STEP_M = 0.08f, LOOK_AHEAD_M = 3;

typedef struct {
    Measurements tick_us, pickup_us;
} Costs;

// A lane that holds exactly `count`, and beside it a row of spares: one to pick up in each round,
// and one left over so that the level is never won.
static FieldText level_of(int count) {
    FieldText text = {""};
    int length = count / LANE_WIDTH;
    field_write(&text,
                "\"props\": [{\"kind\": \"sweet\", \"at\": [20, 0, 0],"
                "  \"row\": {\"count\": %d, \"step\": [3, 0, 0]}},"
                "{\"kind\": \"sweet\", \"at\": [0, 0, %f],"
                "  \"grid\": {\"count\": [%d, 1, %d], \"step\": [%f, 0, %f]}}]",
                ROUNDS + 1, -2 - length * LANE_STEP_M / 2, LANE_WIDTH, length, LANE_STEP_M,
                LANE_STEP_M);
    return text;
}

static void roll_down_lane(Field *field, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        field_roll_toward(field, v3(0, 0, field->sim->balls[0].pose.position.z - LOOK_AHEAD_M));
}

// All that a pickup causes: finding the prop, moving it to the heap, and resizing the collider.
static double time_pickup(Sim *sim, int prop) {
    Ball *ball = &sim->balls[0];
    vec3s spot = sim->props.items[prop].pose.position;
    ball_place(sim, ball, v3(spot.x, (float)ball->diameter_m / 2, spot.z));
    double before_us = samples_clock_us(), began_us = samples_clock_us();
    sticking_collect(sim, ball);
    ball_grow(sim, ball);
    // Reading the clock takes a fair share of so short a time.
    return samples_clock_us() - began_us - (began_us - before_us);
}

static bool roll_up(Field *field, int count, Error *error) {
    FieldText text = level_of(count);
    if (!field_open(field, &text, error))
        return false;
    const Ball *ball = &field->sim->balls[0];
    for (int second = 0; second < count && ball->picked_count < count; second++)
        roll_down_lane(field, SIM_TICK_HZ);
    return ball->picked_count == count ||
           error_set(error, "attached: the ball took %d of %d props", ball->picked_count, count);
}

static bool time_ours(Field *field, int spare, Costs *costs, Error *error) {
    const Ball *ball = &field->sim->balls[0];
    int picked_count = ball->picked_count;
    roll_down_lane(field, SIM_TICK_HZ); // until it is up to speed
    double began_us = samples_clock_us();
    roll_down_lane(field, TICKS);
    samples_add(&costs->tick_us, (samples_clock_us() - began_us) / TICKS);
    samples_add(&costs->pickup_us, time_pickup(field->sim, spare));
    return (ball->picked_count == picked_count + 1 && field->sim->outcome == OUTCOME_PLAYING) ||
           error_set(error, "attached: the round ended, or %d props stuck instead of one",
                     ball->picked_count - picked_count);
}

// Anywhere on the surface, at any angle.
static Pose *poses_on_ball(float radius_m) {
    Pose *poses = memory_zeroed(MANY, sizeof *poses);
    Random random = {1};
    for (int i = 0; i < MANY; i++) {
        vec3s normal = v3(0, random_between(&random, -0.999f, 1), 0);
        float heading_rad = random_between(&random, -GLM_PIf, GLM_PIf);
        normal = v3_along(normal, heading_forward(heading_rad), sqrtf(1 - normal.y * normal.y));
        poses[i] = pose_of(glms_vec3_scale(normal, radius_m), slope_rotation(normal));
    }
    return poses;
}

static void time_plain(const Sim *bare, const Pose *poses, Costs *costs) {
    const Ball *ball = &bare->balls[0];
    vec3s velocity = v3(0, 0, tuning_top_speed(&bare->tuning, (float)ball->diameter_m));
    ShapeId sweet = bare->kinds[bare->props.items[0].placement.kind].shape;
    Plain *plain = plain_copy(bare->physics, ball->body);
    plain_rebuild_ball(plain, sweet, poses, MANY - PLAIN_PICKUPS);

    double began_us = samples_clock_us();
    for (int count = MANY - PLAIN_PICKUPS + 1; count <= MANY; count++)
        plain_rebuild_ball(plain, sweet, poses, count);
    samples_add(&costs->pickup_us, (samples_clock_us() - began_us) / PLAIN_PICKUPS);

    for (int tick = 0; tick < PLAIN_TICKS; tick++) // until it has risen onto its props
        plain_step(plain, velocity, SIM_TICK_S);
    began_us = samples_clock_us();
    for (int tick = 0; tick < PLAIN_TICKS; tick++)
        plain_step(plain, velocity, SIM_TICK_S);
    samples_add(&costs->tick_us, (samples_clock_us() - began_us) / PLAIN_TICKS);
    plain_destroy(plain);
}

static void add_results(Results *results, const Costs *few, const Costs *many, const Costs *plain) {
    double tick_us = samples_median(&many->tick_us), pickup_us = samples_median(&many->pickup_us);
    const Result rows[] = {
        {"attached.tick_5k_vs_100", "us", tick_us, samples_median(&few->tick_us),
         "ours, with 100 attached", .most_ratio = 2},
        {"attached.tick_5k_vs_plain", "us", tick_us, samples_median(&plain->tick_us),
         .against = "Bullet, all in one compound"},
        {"attached.pickup_5k_vs_100", "us", pickup_us, samples_median(&few->pickup_us),
         "ours, with 100 attached", .most_ratio = 2},
        {"attached.pickup_5k_vs_plain", "us", pickup_us, samples_median(&plain->pickup_us),
         "Bullet, rebuilding that compound", .most_ratio = 1.0 / 100},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        LIST_PUSH(*results, rows[i]);
}

static bool compare(Field *few, Field *many, const Sim *bare, Results *results, Error *error) {
    Pose *poses = poses_on_ball(bare->balls[0].radius_m);
    Costs few_costs = {0}, many_costs = {0}, plain_costs = {0};
    bool ok = true;
    for (int round = 0; round < ROUNDS && ok; round++) {
        // Whichever follows the baseline finds the caches cold, so they take turns at that.
        for (int turn = round; turn < round + 2 && ok; turn++)
            ok = turn % 2 ? time_ours(many, round, &many_costs, error)
                          : time_ours(few, round, &few_costs, error);
        time_plain(bare, poses, &plain_costs);
    }
    if (ok)
        add_results(results, &few_costs, &many_costs, &plain_costs);
    free(poses);
    return ok;
}

bool attached_measure(Results *results, Error *error) {
    FieldText text = level_of(LANE_WIDTH);
    Field few = {0}, many = {0}, bare = {0};
    bool ok = roll_up(&few, FEW, error) && roll_up(&many, MANY, error) &&
              field_open(&bare, &text, error) && compare(&few, &many, bare.sim, results, error);
    field_close(&few);
    field_close(&many);
    field_close(&bare);
    return ok;
}

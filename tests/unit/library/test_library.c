#include "core/memory.h"
#include "core/parallel.h"
#include "korokoro_sim.h"
#include "scratch.h"
#include "testing.h"

#include <stdio.h>

// A cube lies ahead, a wall stands behind it, and a plank swings beside them.
static Path field(void) {
    return scratch_write_text(
        "field.json",
        "{\"ball\": {\"diameter\": 1}, \"rules\": {\"goal_diameter\": 9, \"seconds\": 8},"
        " \"kinds\": {\"cube\": {\"parts\": [{\"box\": [0.1, 0.1, 0.1]}]},"
        "  \"plank\": {\"parts\": [{\"box\": [3, 0.1, 1]}]}},"
        " \"scenery\": [{\"box\": [40, 1, 40], \"at\": [0, -0.5, 0]},"
        "  {\"box\": [9, 9, 2], \"at\": [0, 0, -7]}],"
        " \"props\": [{\"kind\": \"cube\", \"name\": \"first\", \"at\": [0, 0, -2]},"
        "  {\"kind\": \"plank\", \"at\": [5, 2, 0], \"hinge\": {\"axis\": [0, 0, 1]}}],"
        " \"scatter\": [{\"kind\": \"cube\", \"count\": 40, \"area\": [[2, 2], [9, 9]]}]}");
}

static KorokoroSim *open_field(const char *option) {
    KorokoroSim *sim = korokoro_sim_open(field().text, (const char *[]){option, NULL});
    require(sim, "%s", korokoro_sim_error());
    return sim;
}

typedef struct {
    char text[17];
} HashText;

static HashText hash_of(KorokoroSim *sim) {
    HashText hash = {""};
    const char *report = korokoro_sim_report(sim), *at = report ? strstr(report, "\"hash\"") : NULL;
    snprintf(hash.text, sizeof hash.text, "%s", at ? at + strlen("\"hash\":\"") : "");
    return hash;
}

static void an_input_holds_and_events_tell_of_the_whole_step(void **state) {
    (void)state;
    KorokoroSim *sim = open_field(NULL);
    KorokoroSimInput input = {.move = {0, 1}, .presses = KOROKORO_SIM_DASH};
    assert_true(korokoro_sim_input(sim, 0, &input));
    assert_int_equal(korokoro_sim_step(sim, 70), 70);
    const KorokoroSimEvent *events;
    assert_int_equal(korokoro_sim_events(sim, &events), 2);
    assert_string_equal(events[0].type, "dash");
    assert_string_equal(events[1].type, "stick");
    assert_true(events[0].tick == 1 && events[1].tick > 20 && events[1].prop == 0);

    KorokoroSimBody ball = {0}, prop = {.kind = ""};
    assert_true(korokoro_sim_ball(sim, 0, &ball) && korokoro_sim_prop(sim, 0, &prop));
    assert_true(ball.velocity[2] < -5 && ball.spin[0] < -5 && ball.diameter > 1);
    assert_true(prop.carrier == 0 && strcmp(prop.kind, "cube") == 0);
    assert_near(korokoro_sim_measure(sim, "prop[first].z"), prop.position[2], 1e-9);

    KorokoroSimState round;
    assert_int_equal(korokoro_sim_step(sim, 5000), 8 * KOROKORO_SIM_HZ - 70);
    assert_near(korokoro_sim_measure(sim, "events.dash"), 1, 0);
    assert_true(korokoro_sim_state(sim, &round) && round.has_ended);
    assert_string_equal(round.outcome, "timeout");
    assert_true(korokoro_sim_close(sim));
}

static void a_reset_is_the_same_as_a_fresh_round(void **state) {
    (void)state;
    KorokoroSim *used = open_field(NULL);
    KorokoroSim *fresh =
        korokoro_sim_open(field().text, (const char *[]){"seed=7", "set=gravity_scale=2", NULL});
    korokoro_sim_input(used, 0, &(KorokoroSimInput){.move = {1, 1}, .look = {0.3, 0}});
    korokoro_sim_step(used, 200);
    korokoro_sim_command(used, "join", 1, -1, NULL);
    assert_true(korokoro_sim_set(used, "gravity_scale", 2) && korokoro_sim_reset(used, 7));
    KorokoroSim *both[] = {used, fresh};
    for (int i = 0; i < COUNT_OF(both); i++) {
        korokoro_sim_command(both[i], "impulse", 0, -1, (double[]){0, 9, 0});
        korokoro_sim_step(both[i], 20);
    }
    assert_true(korokoro_sim_measure(used, "ball.y") > 1.3);
    assert_string_equal(hash_of(used).text, hash_of(fresh).text);
    korokoro_sim_close(used);
    korokoro_sim_close(fresh);
}

static void rays_meet_scenery_props_and_balls(void **state) {
    (void)state;
    KorokoroSim *sim = open_field(NULL);
    KorokoroSimHit hit;
    const double centre[] = {0, 0.5, 0}, ahead[] = {0, 0.5, -20};
    assert_int_equal(korokoro_sim_cast(sim, centre, ahead, 0, 0, &hit), 1);
    assert_true(hit.prop == -1 && hit.ball == -1 && hit.normal[2] > 0.99);
    assert_near(hit.distance, 6, 0.001);
    assert_int_equal(korokoro_sim_cast(sim, centre, ahead, 0.45, 0, &hit), 1);
    assert_int_equal(hit.prop, 0);
    assert_int_equal(korokoro_sim_cast(sim, (double[]){0, 5, 0}, centre, 0, -1, &hit), 1);
    assert_int_equal(hit.ball, 0);
    assert_int_equal(korokoro_sim_cast(sim, centre, (double[]){0, 9, 0}, 0, 0, &hit), 0);
    korokoro_sim_close(sim);
}

#define assert_refused(has_failed, reason)                                                         \
    (assert_true(has_failed), assert_contains(korokoro_sim_error(), reason))

static void mistakes_are_errors_and_warnings_are_handed_back(void **state) {
    (void)state;
    assert_refused(!korokoro_sim_open("no-such-level", NULL), "no level \"no-such-level\"");
    assert_refused(!korokoro_sim_open(NULL, NULL), "name a level");
    assert_refused(!korokoro_sim_open("desk", (const char *[]){"sead=2", NULL}), "\"seed\"");
    assert_refused(!korokoro_sim_open("desk", (const char *[]){"seed", NULL}), "seed=N");
    assert_refused(korokoro_sim_step(NULL, 1) == -1, "`sim` is NULL");

    KorokoroSim *sim = open_field("skill=novice");
    KorokoroSimBody body;
    assert_refused(!korokoro_sim_input(sim, 0, &(KorokoroSimInput){0}), "a bot");
    assert_refused(!korokoro_sim_input(sim, 1, &(KorokoroSimInput){.move = {NAN}}), "not a number");
    assert_refused(!korokoro_sim_ball(sim, 1, &body), "not in the round");
    assert_refused(!korokoro_sim_ball(sim, 4, &body), "no ball 4");
    assert_refused(!korokoro_sim_prop(sim, 42, &body), "no prop 42");
    assert_refused(!korokoro_sim_state(sim, NULL), "`state` is NULL");
    assert_refused(!korokoro_sim_command(sim, "jump", 0, -1, NULL), "use one of join");
    assert_refused(!korokoro_sim_command(sim, "impulse", 0, 0, (double[]){NAN, 0, 0}), "too long");
    assert_refused(!korokoro_sim_set(sim, "brake", -1), "use 0 to 20");
    assert_refused(isnan(korokoro_sim_measure(sim, "ball.sped")), "\"ball.speed\"");
    assert_int_equal(korokoro_sim_step(sim, 1), 1);
    assert_string_equal(korokoro_sim_error(), "");
    korokoro_sim_close(sim);

    sim = korokoro_sim_open(
        scratch_write_text("typo.json", "{\"base\": \"desk\", \"skye\": 1}").text, NULL);
    assert_contains(korokoro_sim_warnings(), "skye");
    assert_true(korokoro_sim_close(sim));
}

enum { ROUNDS = 8 };

typedef struct {
    Path level;
    HashText hashes[ROUNDS];
} ThreadedRounds;

static void play_round(void *context, int index) {
    ThreadedRounds *rounds = context;
    KorokoroSim *sim =
        korokoro_sim_open(rounds->level.text, (const char *[]){"skill=evolved", NULL});
    korokoro_sim_reset(sim, index);
    korokoro_sim_command(sim, "set_spin", 0, 1, (double[]){0, 0, 3});
    korokoro_sim_step(sim, 4 * KOROKORO_SIM_HZ);
    rounds->hashes[index] = hash_of(sim);
    korokoro_sim_close(sim);
}

static void rounds_on_threads_go_as_they_do_alone(void **state) {
    (void)state;
    ThreadedRounds alone = {.level = field()}, together = alone;
    parallel_run(&(ParallelJob){ROUNDS, 1, &alone, play_round, NULL});
    parallel_run(&(ParallelJob){ROUNDS, 4, &together, play_round, NULL});
    assert_memory_equal(alone.hashes, together.hashes, sizeof alone.hashes);
    assert_string_not_equal(alone.hashes[0].text, alone.hashes[1].text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_holds_and_events_tell_of_the_whole_step),
        cmocka_unit_test(a_reset_is_the_same_as_a_fresh_round),
        cmocka_unit_test(rays_meet_scenery_props_and_balls),
        cmocka_unit_test(mistakes_are_errors_and_warnings_are_handed_back),
        cmocka_unit_test(rounds_on_threads_go_as_they_do_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

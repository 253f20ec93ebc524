// The shipped room: what it holds, that its ladder has volume to spare, and that all of it rests.
// tests/end-to-end/check-shipped.test.js has the bot play it.
#include "round/round.h"
#include "sim/outcome.h"
#include "sim/sticking.h"
#include "testing.h"

#include <string.h>

static const double SPARE_VOLUME = 1.5;
static const float OVERLAP_M = 0.001f, FLOATING_M = 0.004f;

static int start_room(void **state) {
    Error error;
    Level *level = level_load("room", &error);
    require(level, "%s", error.text);
    SimSettings settings = sim_settings(level);
    *state = sim_create(level, &settings, &error);
    require(*state, "%s", error.text);
    return 0;
}

static int end_room(void **state) {
    Sim *sim = *state;
    Level *level = sim ? (Level *)sim->level : NULL;
    sim_destroy(sim);
    level_destroy(level);
    return 0;
}

static int rung_of(const Sim *sim, const char *id) {
    for (int rung = 0; rung < sim->ladder.count; rung++) {
        if (strcmp(sim->level->kinds.items[sim->ladder.items[rung]].id, id) == 0)
            return rung;
    }
    fail_msg("the room has no %s", id);
    return 0;
}

static void climbs_from_matchboxes_to_cartons(void **state) {
    const Sim *sim = *state;
    assert_true(sim->rules.stick_ratio == 0.0064);
    assert_true(sim->ladder.count >= 30);
    assert_true(sim->props.count >= 600);
    const char *order[] = {"matchbox", "banana", "apple", "handheld-console", "milk-carton"};
    for (int i = 1; i < COUNT_OF(order); i++)
        assert_true(rung_of(sim, order[i - 1]) < rung_of(sim, order[i]));
    assert_int_equal(sim->level->goal_kinds.count, 2);
    assert_true(sim->kinds[sim->ladder.items[rung_of(sim, "milk-carton")]].is_goal);
    assert_true(sim->kinds[sim->ladder.items[rung_of(sim, "juice-carton")]].is_goal);
}

// Only props on the floor count, so a player who never finds a ramp still has enough.
static double floor_volume_of(const Sim *sim, int kind) {
    double volume_m3 = 0;
    LIST_EACH (prop, sim->props) {
        if (prop->placement.kind == kind && prop->pose.position.y < sim->level->ball.at.y + 0.2f)
            volume_m3 += sim->level->kinds.items[kind].volume_m3;
    }
    return volume_m3;
}

static void every_rung_has_volume_to_spare(void **state) {
    const Sim *sim = *state;
    double start_m3 = sim->balls[0].volume_m3, offered_m3 = 0, tightest = INFINITY;
    int goals_left = sim->level->goal_kinds.count;
    LIST_EACH (index, sim->ladder) {
        const Kind *kind = &sim->level->kinds.items[*index];
        double needed_m3 =
            (kind->volume_m3 / sim->rules.stick_ratio - start_m3) / sim->rules.growth;
        double spare = needed_m3 > 0 && goals_left > 0 ? offered_m3 / needed_m3 : INFINITY;
        print_message("%-20s %4d x %7.1f ml, from %5.1f cm, offered/needed %.2f\n", kind->id,
                      sim->kinds[*index].prop_count, kind->volume_m3 * 1e6,
                      100 * sticking_diameter_for(sim->rules, kind->volume_m3), spare);
        tightest = fmin(tightest, spare);
        offered_m3 += floor_volume_of(sim, *index);
        goals_left -= sim->kinds[*index].is_goal;
    }
    require(tightest >= SPARE_VOLUME, "the tightest rung offers %.2f of what it needs", tightest);
}

static void no_prop_floats_or_overlaps(void **state) {
    const Sim *sim = *state;
    int faults = 0;
    LIST_EACH (prop, sim->props) {
        Filter others = {.layers = PHYSICS_SOLID | PHYSICS_LOOSE | PHYSICS_BALL,
                         .except = prop->body};
        float gap_m = physics_clearance(sim->physics, sim->kinds[prop->placement.kind].shape,
                                        prop->pose, 0.05f, others);
        if (gap_m >= -OVERLAP_M && (gap_m <= FLOATING_M || prop->placement.fixed))
            continue;
        vec3s at = prop->pose.position;
        print_error("%s at [%.3f, %.3f, %.3f] %s by %.1f mm\n",
                    sim->level->kinds.items[prop->placement.kind].id, at.x, at.y, at.z,
                    gap_m < 0 ? "overlaps" : "floats", 1000 * fabsf(gap_m));
        faults++;
    }
    assert_int_equal(faults, 0);
}

static void something_sticks_within_three_seconds(void **state) {
    Sim *sim = *state;
    while (sim->tick < 3 * SIM_TICK_HZ)
        sim_step(sim, &(TickInput){.inputs = {{.forward = 127}}});
    assert_true(sim->balls[0].picked_count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(climbs_from_matchboxes_to_cartons),
        cmocka_unit_test(every_rung_has_volume_to_spare),
        cmocka_unit_test(no_prop_floats_or_overlaps),
        cmocka_unit_test(something_sticks_within_three_seconds),
    };
    return cmocka_run_group_tests(tests, start_room, end_room);
}

// A ball that grows inside a ring of trees or shops can always leave it again.
#include "planner/paths/survey.h"
#include "quoted.h"
#include "rounds.h"
#include "testing.h"

static const float LUMPS = 1.08f, BLOCK_HALF_M = 25;

static bool wants_none(const void *context, int prop) {
    (void)context, (void)prop;
    return false;
}

// Whether the ball has room to roll about here, and no way out of the block.
static bool is_pen(Survey *survey, GroundGraph *terrain, vec3s at, vec3s block) {
    Walker *walker = &terrain->walker;
    if (physics_near(walker->sim->physics, at, walker->radius_m, walker->blockers).count)
        return false;
    survey_begin(survey, terrain, ground_graph_enter(terrain, at),
                 (SurveyQuery){.wants = wants_none});
    float room_m = 0;
    while (survey_step(survey)) {
        vec3s centre = terrain->spots.items[survey->spot].perch.centre;
        if (fmaxf(fabsf(centre.x - block.x), fabsf(centre.z - block.z)) > BLOCK_HALF_M)
            return false;
        room_m = fmaxf(room_m, glms_vec3_distance(centre, at));
    }
    return room_m > 2 * walker->radius_m;
}

// The first diameter that is penned in round the block's middle, or zero.
static float penned_diameter_m(const Sim *sim, vec3s block) {
    GroundGraph terrain = {0};
    Survey survey = {0};
    float penned_m = 0;
    for (int size = 0; size < 20 && penned_m == 0; size++) {
        float diameter_m = 3 * powf(1.07f, (float)size);
        ground_graph_reset(&terrain, sim, sphere_volume(diameter_m));
        terrain.walker.radius_m *= LUMPS;
        for (int place = 0; place < 6 && penned_m == 0; place++) {
            vec3s at = v3_along(block, heading_forward((float)place), 5 + (float)place);
            at.y = 1.02f * terrain.walker.radius_m;
            penned_m = is_pen(&survey, &terrain, at, block) ? diameter_m : 0;
        }
    }
    survey_destroy(&survey);
    ground_graph_destroy(&terrain);
    return penned_m;
}

static void a_close_ring_of_trees_is_a_pen(void **state) {
    (void)state;
    Round round = round_of(
        quoted_level("{'rules': {'stick_ratio': 0.1}, 'ball': {'diameter': 1}, 'scenery': [{'box': "
                     "[90, 1, 90], 'at': [0, -0.5, 0]}], 'props': [{'kind': 'cherry-tree', 'ring': "
                     "{'count': 10, 'radius': 10}, 'fixed': true}]}"),
        1);
    assert_near(penned_diameter_m(round.sim, V3_ZERO), 4.5, 0.5);
    round_end(&round);
}

static void no_sort_of_block_in_the_town_is_one(void **state) {
    (void)state;
    static const struct {
        const char *name;
        float x, z;
    } BLOCKS[] = {{"market", 0, 0},      {"houses", 120, 0}, {"estate", -180, -120},
                  {"offices", 60, -120}, {"shops", 60, 0},   {"park", -180, 0},
                  {"depot", 180, 180},   {"tower", 0, -120}, {"church", 0, 120},
                  {"fair", 0, 180},      {"wood", 60, 240},  {"farm", 0, 240}};
    Error error;
    Level *level = level_load("town", &error);
    require(level, "%s", error.text);
    Round round = round_of(level, 1);
    for (int i = 0; i < COUNT_OF(BLOCKS); i++) {
        float penned_m = penned_diameter_m(round.sim, v3(BLOCKS[i].x, 0, BLOCKS[i].z));
        require(penned_m == 0, "the %s pens in a ball of %.1f m", BLOCKS[i].name, penned_m);
    }
    round_end(&round);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_close_ring_of_trees_is_a_pen),
        cmocka_unit_test(no_sort_of_block_in_the_town_is_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Casts and distances against hulls, where Bullet's quicker solver now and then stops short.
#include "quoted.h"
#include "sim/sim.h"
#include "testing.h"

static void a_cast_sphere_stops_on_the_surface_of_a_dome(void **state) {
    (void)state;
    Level *level = quoted_level("{'ball': {'at': [0, 9, 0], 'diameter': 1}, 'scenery': [{'sphere': "
                                "[2.6, 1.1, 1.7], 'heading': 20}]}");
    SimSettings settings = sim_settings(level);
    Error error;
    Sim *sim = sim_create(level, &settings, &error);
    require(sim, "%s", error.text);
    const Filter dome = {.layers = PHYSICS_SCENERY};
    const float radius_m = 0.1f;
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        vec3s from, to;
        for (int axis = 0; axis < 3; axis++) {
            from.raw[axis] = random_between(&random, -1, 1);
            to.raw[axis] = random_between(&random, -0.3f, 0.3f);
        }
        from = glms_vec3_scale_as(from, 2);
        Hit hit;
        require(physics_cast(sim->physics, from, to, radius_m, dome, &hit), "cast %d went in", i);
        vec3s stop = v3_along(from, glms_vec3_normalize(glms_vec3_sub(to, from)), hit.distance_m);
        Hits near = physics_near(sim->physics, stop, 2 * radius_m, dome);
        require(near.count == 1, "cast %d stopped short", i);
        assert_near(near.items[0].distance_m, radius_m, 0.002);
    }
    sim_destroy(sim);
    level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_sphere_stops_on_the_surface_of_a_dome)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

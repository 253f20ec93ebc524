// What an exhibitor adds to a level: a folder of models, and a logo.
#include "overhear.h"
#include "quoted.h"
#include "rounds.h"
#include "scratch.h"
#include "sim/sticking.h"
#include "sketch.h"
#include "testing.h"
#include "view/world/posters.h"

static Error error;

static void write_box(const char *name, double x, double y, double z) {
    Path text = {""};
    for (int i = 0; i < 8; i++)
        text =
            paths_format("%sv %g %g %g\n", text.text, i & 1 ? x : 0, i & 2 ? y : 0, i & 4 ? z : 0);
    text = paths_format("%sf 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n",
                        text.text);
    scratch_write_text(name, text.text);
}

static Level *load(const char *json, const char *folder, const char *logo) {
    Path props = scratch_path(folder ? folder : ""), level = scratch_write_text("level.json", json);
    return level_load_with(level.text, &(LevelExtras){folder ? props.text : NULL, logo}, NULL,
                           &error);
}

// Half of the floor is behind a wall, and a low shelf covers some of the rest.
static const char *yard(double scale, const char *rules) {
    return quoted_json(
        "{'scale': %g, 'ball': {'at': [-1, 0, 0]}, 'rules': {%s},"
        " 'kinds': {'bead': {'parts': [{'box': [0.03, 0.03, 0.03]}]}},"
        " 'scenery': [{'box': [8, 1, 8], 'at': [0, -0.5, 0]}, {'box': [0.1, 3, 8], 'at': [1, 1.5, "
        "0]},"
        "             {'box': [5, 0.1, 2], 'at': [-1.5, 0.2, 3]}],"
        " 'scatter': [{'kind': 'bead', 'count': 60, 'area': [[-3, -3], [0.5, 1.5]]}]}",
        scale, rules);
}

static void models_are_named_and_ordered_by_file_and_bad_ones_skipped(void **state) {
    (void)state;
    write_box("mixed/zesty-lemon.obj", 1, 2, 1);
    write_box("mixed/Caf\u00e9 cr\u00e8me.OBJ", 1, 2, 1);
    scratch_write_text("mixed/._hidden.obj", "");
    scratch_write_text("mixed/notes.txt", "");
    Level *clean = load(yard(1, ""), "mixed/", NULL);
    require(clean, "%s", error.text);
    scratch_write_text("mixed/broken.glb", "glTF");
    overhear_start();
    Level *level = load(yard(1, ""), "mixed", NULL);
    const char *heard = overhear_stop();
    require(level, "%s", error.text);
    assert_contains(heard, "broken.glb");
    assert_null(strstr(heard, "hidden"));
    assert_int_equal(level->scatters.count, 3);
    assert_string_equal(level->kinds.items[level->scatters.items[1].kind].name,
                        "Caf\u00e9 cr\u00e8me");
    assert_string_equal(level->kinds.items[level->scatters.items[2].kind].name, "Zesty lemon");
    assert_true(level->fingerprint == clean->fingerprint);
    level_destroy(level);

    write_box("mixed/zesty-lemon.obj", 1, 3, 1);
    overhear_start();
    level = load(yard(1, ""), "mixed", NULL);
    overhear_stop();
    require(level, "%s", error.text);
    assert_true(level->fingerprint != clean->fingerprint);
    level_destroy(level);
    level_destroy(clean);
}

static void a_folder_with_nothing_to_use_is_refused(void **state) {
    (void)state;
    scratch_write_text("empty/notes.txt", "");
    scratch_write_text("bad/a.stl", "");
    const char *cases[][2] = {{"none", "none: cannot open this folder"},
                              {"empty/notes.txt", "--props takes a folder"},
                              {"empty", "empty: there is no model in this folder"},
                              {"bad", "bad: none of its models can be read"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(load(yard(1, ""), cases[i][0], NULL));
        assert_contains(error.text, cases[i][1]);
    }
}

static void models_in_any_units_fit_any_level_and_can_be_reached(void **state) {
    (void)state;
    write_box("units/millimetres.obj", 66, 115, 66);
    write_box("units/pencil.obj", 0.17, 0.007, 0.007);
    const struct {
        double scale;
        const char *rules;
    } cases[] = {{1, "'growth': 200, 'goal_diameter': 0.8"},
                 {40, "'growth': 4, 'goal_diameter': 0.28"},
                 {0.2, "'growth': 0"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        double scale = cases[i].scale, start_m = 0.25 * scale, gain_m3 = 0;
        Round plain = round_of(load(yard(scale, cases[i].rules), NULL, NULL), 2);
        Level *level = load(yard(scale, cases[i].rules), "units", NULL);
        require(level, "%s", error.text);
        Round round = round_of(level, 2);
        const Sim *sim = round.sim;
        double goal_m = fmax(level->rules.goal_diameter_m, start_m);
        assert_int_equal(sim->props.count, 60 + 24);
        assert_memory_equal(sim->props.items[59].pose.position.raw,
                            plain.sim->props.items[59].pose.position.raw, sizeof(vec3s));
        for (int prop = 60; prop < sim->props.count; prop++) {
            const Kind *kind = sim_kind_of(sim, prop);
            double longest_m = glms_vec3_max(bounds_size(kind->bounds));
            assert_true(longest_m > 0.44 * start_m && longest_m < start_m);
            assert_true(sticking_diameter_for(sim->rules, kind->volume_m3) <=
                        sqrt(start_m * goal_m));
            vec3s at = glms_vec3_divs(sim->props.items[prop].pose.position, (float)scale);
            assert_true(at.x < 1 && at.z < 2.1 && at.y < 0.15);
            gain_m3 += sim->rules.growth * kind->volume_m3;
        }
        assert_true(gain_m3 <= 0.21 * (sphere_volume(goal_m) - sphere_volume(start_m)));
        assert_true(sim->props.items[60].pose.position.z < 0); // ahead
        round_end(&plain);
        round_end(&round);
    }
}

static Logo logo_of(const char *const *rows, Arena *arena) {
    Logo logo;
    require(logo_load(sketch_write("logo.png", rows).text, arena, &logo, &error), "%s", error.text);
    return logo;
}

static void a_logo_is_trimmed_and_stands_out_from_its_ground(void **state) {
    (void)state;
    const struct {
        const char *rows[5];
        int darkest, lightest; // of the ground
    } cases[] = {
        {{"______", "_##___", "______"}, 0, 60},    {{"      ", "   .. ", "      "}, 255, 255},
        {{"      ", " #.   ", "      "}, 100, 160}, {{"......", ".rr...", "......"}, 0, 0},
        {{"######", "###rr#", "######"}, 255, 255},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Logo logo = logo_of(cases[i].rows, &arena);
        assert_in_range(color_lightness(logo.ground), cases[i].darkest, cases[i].lightest);
        assert_near((double)logo.image.width / logo.image.height, 2, 0.1);
        const Color *pixels = (const Color *)logo.image.rgba;
        assert_memory_equal(pixels, &logo.ground, sizeof(Color));
        Color inside = pixels[logo.image.height / 2 * logo.image.width + logo.image.width / 4];
        assert_true(inside.a == 255 &&
                    abs(color_lightness(inside) - color_lightness(logo.ground)) > 80);
    }
    assert_false(logo_load(sketch_write("logo.png", (const char *[]){" _", NULL}).text, &arena,
                           &(Logo){0}, &error));
    assert_contains(error.text, "logo.png: every pixel of the logo is clear");
    arena_destroy(&arena);
}

// The ball starts with a wall close by on its left.
static void a_signboard_stands_in_view_and_a_poster_hangs_on_the_wall(void **state) {
    (void)state;
    Round round = round_of(quoted_level("{'ball': {'heading': 90}, 'scenery': [" QUOTED_FLOOR
                                        ", {'box': [20, 4, 0.2], 'at': [0, 2, 0.5]}]}"),
                           1);
    Poster posters[POSTERS_MOST];
    int count = posters_place(round.sim, 2, posters);
    assert_true(count >= 2);
    assert_near(posters[0].pose.position.z, 0.38, 0.02);
    assert_vector(glms_quat_rotatev(posters[0].pose.rotation, v3(0, 0, 1)), 0, 0, -1, 0.01);

    const Poster *sign = &posters[count - 1];
    vec3s at = sign->pose.position, eye = round.sim->balls[0].camera.pose.position;
    assert_true(at.x < 0 && at.z < -sign->half_size.x && at.y + sign->half_size.y < eye.y);
    assert_near(at.y - sign->half_size.y - sign->legs_m, 0, 0.01);
    assert_near(poster_opacity(sign, eye, v3(0, 0.125f, 0), 0.125f), 1, 0);
    assert_true(poster_opacity(sign, eye, at, 0.125f) < 0.3);
    assert_true(poster_opacity(sign, eye, glms_vec3_sub(glms_vec3_scale(at, 2), eye), 0.125f) <
                0.3);
    round_end(&round);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_are_named_and_ordered_by_file_and_bad_ones_skipped),
        cmocka_unit_test(a_folder_with_nothing_to_use_is_refused),
        cmocka_unit_test(models_in_any_units_fit_any_level_and_can_be_reached),
        cmocka_unit_test(a_logo_is_trimmed_and_stands_out_from_its_ground),
        cmocka_unit_test(a_signboard_stands_in_view_and_a_poster_hangs_on_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

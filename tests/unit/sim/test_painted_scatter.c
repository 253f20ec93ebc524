// Props spread over a picture: where they go, how evenly, and what is refused.
#include "quoted.h"
#include "scratch.h"
#include "sim/sim.h"
#include "sketch.h"
#include "testing.h"

// An F has no symmetry, so it shows any turn or flip.
static const char *const LETTER[] = {"###", "#..", "##.", "#..", NULL};

static Error error;

static Level *load(const char *rule, LevelSources *sources) {
    Path path = scratch_write_text(
        "level/painted.json",
        quoted_json("{'ball': {'at': [8, 0, 8]}, 'kinds': {'bead': {'parts': [{'sphere': 0.04}]}},"
                    " 'scenery': [" QUOTED_FLOOR ", {'box': [1, 4, 1], 'at': [-5.5, 2, -5.5]}],"
                    " 'scatter': [{'kind': 'bead', %s}]}",
                    rule));
    return level_load_with(path.text, NULL, sources, &error);
}

static Sim *start(const Level *level, uint64_t seed) {
    require(level, "%s", error.text);
    SimSettings settings = sim_settings(level);
    settings.seed = seed;
    return sim_create(level, &settings, &error);
}

// The area starts at `corner` on both axes, with a square metre for each character of `map`. Each
// '#' must have about its share of the props, and nothing else may have any.
static void assert_spelt(const char *rule, float corner, const char *const *map) {
    Level *level = load(rule, NULL);
    Sim *sim = start(level, 1);
    require(sim, "%s", error.text);
    assert_int_equal(sim->props.count, level->scatters.items[0].count);
    int counts[4][4] = {{0}}, painted = 0;
    LIST_EACH (prop, sim->props) {
        int x = (int)floorf(prop->pose.position.x - corner),
            z = (int)floorf(prop->pose.position.z - corner);
        require(x >= 0 && x < 4 && z >= 0 && z < 4, "a prop is outside the area");
        painted += counts[z][x]++ == 0;
    }
    for (int z = 0; map[z]; z++) {
        for (int x = 0; map[z][x]; x++) {
            double share = map[z][x] == '#' ? (double)sim->props.count / painted : 0;
            assert_near(counts[z][x], share, 0.25 * share);
        }
    }
    sim_destroy(sim);
    level_destroy(level);
}

#define OVER_LETTER "'count': 700, 'area': [[0, 0], [3, 4]], 'image': 'f.png'"

static void a_letter_reads_from_its_heading(void **state) {
    (void)state;
    sketch_write("level/f.png", LETTER);
    assert_spelt(OVER_LETTER, 0, LETTER);
    assert_spelt("'count': 700, 'area': [[3, 4], [0, 0]], 'image': 'f.png', 'heading': 180", 0,
                 (const char *[]){"..#", ".##", "..#", "###", NULL});
    // Heading 90 looks along -X, with -Z to its right.
    assert_spelt("'count': 700, 'area': [[0, 0], [4, 3]], 'image': 'f.png', 'heading': 90", 0,
                 (const char *[]){"#...", "#.#.", "####", NULL});
    assert_spelt("'count': 700, 'area': [[0, 0], [4, 3]], 'image': 'f.png', 'heading': -90", 0,
                 (const char *[]){"####", ".#.#", "...#", NULL});
}

static void clear_pixels_never_count(void **state) {
    (void)state;
    sketch_write("level/f.png", (const char *[]){"#. ", "_#.", " _#", "..#", NULL});
    assert_spelt(OVER_LETTER, 0, (const char *[]){"#..", ".#.", "..#", "..#", NULL});
    assert_spelt(OVER_LETTER ", 'invert': true", 0,
                 (const char *[]){".#.", "..#", "...", "##.", NULL});
}

static void an_obstacle_leaves_a_gap(void **state) {
    (void)state;
    sketch_write("level/f.png", (const char *[]){"#", NULL});
    assert_spelt("'count': 300, 'area': [[-6, -6], [-4, -4]], 'image': 'f.png'", -6,
                 (const char *[]){".#", "##", NULL});
}

// At random, the closest two of these would touch and the loneliest be twice the spacing from any.
static void props_are_evenly_spaced_and_the_seed_repeats(void **state) {
    (void)state;
    sketch_write("level/f.png", LETTER);
    Level *level = load(OVER_LETTER, NULL);
    Sim *sims[] = {start(level, 3), start(level, 3), start(level, 4)};
    require(sims[0] && sims[1] && sims[2], "%s", error.text);
    const float spacing_m = sqrtf(7.0f / 700);
    LIST_EACH (prop, sims[0]->props) {
        float nearest_m = INFINITY;
        LIST_EACH (other, sims[0]->props) {
            if (other != prop)
                nearest_m =
                    fminf(nearest_m, glms_vec3_distance(prop->pose.position, other->pose.position));
        }
        assert_near(nearest_m, 1.1 * spacing_m, 0.25 * spacing_m);
    }
    assert_true(sim_hash(sims[0]) == sim_hash(sims[1]));
    assert_true(glms_vec3_distance(sims[0]->props.items[0].pose.position,
                                   sims[2]->props.items[0].pose.position) > 0);
    for (int i = 0; i < COUNT_OF(sims); i++)
        sim_destroy(sims[i]);
    level_destroy(level);
}

static void the_picture_is_a_source_and_part_of_the_identity(void **state) {
    (void)state;
    uint64_t fingerprints[3];
    for (int i = 0; i < COUNT_OF(fingerprints); i++) {
        sketch_write("level/f.png",
                     i == 1 ? (const char *[]){"###", "#..", "##.", "###", NULL} : LETTER);
        Level *level = load(OVER_LETTER, NULL);
        require(level, "%s", error.text);
        fingerprints[i] = level->fingerprint;
        assert_false(level_spares(level, scratch_path("level/f.png").text, &error));
        level_destroy(level);
    }
    assert_true(fingerprints[0] != fingerprints[1] && fingerprints[0] == fingerprints[2]);

    LevelSources sources = {0};
    assert_null(load("'count': 9, 'area': [[0, 0], [1, 1]], 'image': 'later.png'", &sources));
    assert_contains(sources.paths.items[sources.paths.count - 1], "level/later.png");
    level_sources_destroy(&sources);
}

static void bad_pictures_are_refused(void **state) {
    (void)state;
    sketch_write("outside.png", LETTER);
    sketch_write("level/dark.png", (const char *[]){". ", NULL});
    sketch_write("level/light.png", (const char *[]){"#_", NULL});
    scratch_write_text("level/text.png", "not a picture");
    const char *cases[][2] = {
        {"'none.png'", "scatter[0].image: no picture \"none.png\""},
        {"'../outside.png'", "outside"},
        {"'text.png'", "text.png"},
        {"'dark.png'",
         "no light pixels, and clear ones do not count: paint some, or add \"invert\""},
        {"'light.png', 'invert': true", "no dark pixels"},
        {"'light.png', 'heading': 45", "scatter[0].heading: turns the image by quarters"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_null(load(
            paths_format("'count': 9, 'area': [[0, 0], [1, 1]], 'image': %s", cases[i][0]).text,
            NULL));
        assert_contains(error.text, cases[i][1]);
    }
}

static void too_little_room_is_an_error(void **state) {
    (void)state;
    sketch_write("level/f.png", LETTER);
    const char *cases[] = {"'count': 999999, 'area': [[0, 0], [0.3, 0.4]]",
                           "'count': 100, 'area': [[0, 0], [0.3, 0.4]]",
                           "'count': 9, 'area': [[50, 50], [60, 60]]",
                           "'count': 20, 'area': [[0, 0], [0, 0]]"};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Level *level = load(paths_format("%s, 'image': 'f.png'", cases[i]).text, NULL);
        assert_null(start(level, 1));
        assert_contains(error.text, "scatter[0]: too little room");
        assert_contains(error.text, "where the image is painted (about ");
        level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_letter_reads_from_its_heading),
        cmocka_unit_test(clear_pixels_never_count),
        cmocka_unit_test(an_obstacle_leaves_a_gap),
        cmocka_unit_test(props_are_evenly_spaced_and_the_seed_repeats),
        cmocka_unit_test(the_picture_is_a_source_and_part_of_the_identity),
        cmocka_unit_test(bad_pictures_are_refused),
        cmocka_unit_test(too_little_room_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Seeded runs of every sort of edit, on a hand-written level that has a base.
#include "core/log.h"
#include "core/random.h"
#include "edited.h"

#include <limits.h>
#include <stdlib.h>

enum { EDITS = 45, STROKE_POINTS = 40 };

static int seed_count = 4;

static const char BASE[] =
    "{\"ball\": {\"at\": [0, 0, 7], \"diameter\": 0.25}, \"rules\": {\"stick_ratio\": 0.1, "
    "\"goal_diameter\": 0.4},\n"
    " \"kinds\": {\"die\": {\"tints\": [\"red\", \"blue\"], \"parts\": [{\"box\": [0.1, 0.1, 0.1], "
    "\"color\": \"tint\"}]}},\n"
    " \"terrain\": {\"size\": [24, 24], \"cell\": 0.75},\n"
    " \"scenery\": [{\"box\": [1, 0.3, 2], \"at\": [3, 0.15, 3]}, {\"kind\": \"die\", \"at\": [-3, "
    "0, 3], \"scale\": 4}],\n"
    " \"props\": [{\"kind\": \"die\", \"grid\": {\"count\": [4, 1, 4], \"step\": [0.9, 0, "
    "0.9]}}],\n"
    " \"scatter\": [{\"kind\": \"die\", \"count\": 6, \"area\": [[-5, -5], [-2, -2]]}]}";

static const char *const COMMENTS[] = {"// My own corner.", "// by the door", "/* the tall one */",
                                       "// last of all"};

static const char LEVEL[] =
    "\xef\xbb\xbf// My own corner.\r\n"
    "{\r\n"
    "\t\"Props\": [\r\n"
    "\t\t{ \"kind\": \"die\", \"at\": [ 2.50, 0, -2 ] }, // by the door\r\n"
    "\t\t/* the tall one */ "
    "{\"KIND\":\"die\",\"at\":[1,0,-4],\"row\":{\"count\":3,\"step\":[0.3,0,0]}},\r\n"
    "\t\t{ \"group\": \"pair\", \"at\": [-1, 0, 4] },\r\n"
    "\t],\r\n"
    "\t\"base\"   :   \"base.json\",\r\n"
    "\t\"groups\": { \"pair\": [{ \"kind\": \"die\" }, { \"kind\": \"die\", \"at\": [0.2, 0, 0] }] "
    "},\r\n"
    "\t\"scatter\": [{ \"kind\": \"die\", \"count\": 4, \"circle\": { \"at\": [4, -4], \"radius\": "
    "1.5 } }]\r\n"
    "} // last of all\r\n";

static vec3s any_place(Random *random) {
    float x = random_between(random, -5, 5);
    return v3(x, 0, random_between(random, -5, 5));
}

static void select_some(Random *random) {
    editing_select_none(&editing);
    for (int count = 1 + random_below(random, 3); count > 0; count--)
        editing_select(&editing, thing_near(any_place(random))->item, true);
    Item other = {(SourceList)(SOURCE_PATHS + random_below(random, 3)), 0};
    if (random_below(random, 4) == 0 &&
        (other.list == SOURCE_BALL || node_present(editing_node(&editing, other))))
        editing_select(&editing, other, true);
    editing_mark_selection(&editing);
}

static void move_some(Random *random) {
    select_some(random);
    Motion motion = changing_motion(&editing);
    motion.by = glms_vec3_scale(any_place(random), random_below(random, 2) ? 0.2f : 0);
    motion.turn_rad = random_below(random, 2) ? random_between(random, -3, 3) : 0;
    motion.scale = random_below(random, 3) ? 1 : random_between(random, 0.8f, 1.25f);
    motion.leaves_ground = random_below(random, 8) == 0;
    motion.by.y = motion.leaves_ground ? 0.2f : 0;
    changing_move(&editing, motion, false);
}

static void sketch(Random *random, const ChosenKind *kind) {
    vec3s points[STROKE_POINTS], middle = any_place(random);
    float radius_m = random_between(random, 0.4f, 1.2f), turns = random_below(random, 2) ? 1 : 0.4f;
    for (int i = 0; i < STROKE_POINTS; i++)
        points[i] = v3_along(
            middle, heading_forward(2 * GLM_PIf * turns * (float)i / STROKE_POINTS), radius_m);
    GroundStroke stroke = {points, STROKE_POINTS, 0};
    int shape = random_below(random, STROKE_SHAPE_COUNT + 2);
    if (shape < STROKE_SHAPE_COUNT)
        sketching_add(&editing, kind, stroke, (StrokeShape)shape);
    else
        sketching_add_path(&editing, shape % 2 ? kind : NULL, 2, stroke);
}

static void edit_at_random(Random *random, const ChosenKind *kind) {
    int sort = random_below(random, 16);
    vec3s at = any_place(random);
    if (sort < 4) {
        move_some(random);
    } else if (sort < 8) {
        select_some(random);
        static bool (*const CHANGES[])(Editing *) = {changing_copy, changing_delete,
                                                     changing_break_apart};
        if (sort == 7)
            changing_recolour(&editing, "pink");
        else
            CHANGES[sort - 4](&editing);
    } else if (sort < 11) {
        sketch(random, kind);
    } else if (sort == 11) {
        adding_kind(&editing, kind, (SurfaceSpot){at, true});
    } else if (sort == 12) {
        pieces_add(&editing, (PiecePlan){(PieceType)random_below(random, PIECE_COUNT), at,
                                         v3(at.x + 1, 0, at.z + 1), 0.3f, "oak", true});
    } else if (sort == 13) {
        raise_ground((BrushMode)random_below(random, BRUSH_COUNT), at, 2, 0.3f);
    } else if (sort == 14) {
        adding_note(&editing, at);
        changing_set(&editing, NULL, "text", snippet_text("\"/* 林檎 */\" \\ // ]").text);
    } else if (random_below(random, 2)) {
        editing_undo(&editing);
    } else {
        editing_set(&editing, "rules", "growth", snippet_number(random_between(random, 1, 5)).text);
    }
}

static void assert_same_level(const Build *edited, const char *path) {
    Error error;
    Level *level = level_load(path, &error);
    require(level, "%s", error.text);
    SimSettings settings = sim_settings(level);
    Sim *sim = sim_create(level, &settings, &error);
    require(sim, "%s", error.text);
    assert_int_equal(level->fingerprint, edited->level->fingerprint);
    assert_int_equal(level->scenery.count, edited->level->scenery.count);
    assert_int_equal(sim_hash(sim), sim_hash(edited->sim));
    sim_destroy(sim);
    level_destroy(level);
}

static void assert_file_holds(const char *path, const char *text) {
    FileData bytes;
    assert_true(file_read(path, 1, &bytes, &(Error){""}));
    assert_string_equal(bytes.bytes, text);
    free(bytes.bytes);
}

static void run_seed(int seed, const ChosenKind *kind) {
    Random random = {(uint64_t)seed};
    Path path = scratch_write_text("level.json", LEVEL);
    open_level(path.text);
    // While the ground is still to be built, only a later build finds a thing that is off it.
    int unjudged_from = INT_MAX;
    for (int i = 0; i < EDITS; i++) {
        if (editing.things.awaits_ground && editing.history.done < unjudged_from)
            unjudged_from = editing.history.done;
        edit_at_random(&random, kind);
        // Most edits meet a build that is behind. One that leaves scatter no room is undone.
        if (random_below(&random, 3) == 0 || i == EDITS - 1)
            editing_await_build(&editing);
        while (editing.tried_revision == editing.revision && *editing.fault.text &&
               editing_undo(&editing)) {
            if (editing.history.done < unjudged_from ||
                !strstr(editing.fault.text, "on_ground finds nothing"))
                assert_contains(editing.fault.text, "too little room");
            editing_await_build(&editing);
        }
    }
    int steps = editing.history.done;
    assert_in_range(steps, EDITS / 3, 2 * EDITS);
    for (int i = 0; i < COUNT_OF(COMMENTS); i++)
        assert_contains(editing.history.text, COMMENTS[i]);
    assert_contains(editing.history.text, "\r\n\t\"base\"   :   \"base.json\",\r\n\t\"groups\": { "
                                          "\"pair\": [{ \"kind\": \"die\" }, ");
    for (const char *end = strchr(editing.history.text, '\n'); end; end = strchr(end + 1, '\n'))
        assert_int_equal(end[-1], '\r');
    save_level();
    assert_same_level(editing.build, path.text);

    char *last = strdup(editing.history.text);
    while (editing_undo(&editing))
        continue;
    save_level();
    assert_file_holds(path.text, LEVEL);
    for (int i = 0; i < steps; i++)
        assert_true(editing_redo(&editing));
    assert_string_equal(editing.history.text, last);
    free(last);
    editing_close(&editing);
}

static void undoing_all_gives_the_first_bytes_and_a_saved_level_opens_the_same(void **state) {
    (void)state;
    Level *kinds = level_load_kinds(scratch_write_text("base.json", BASE).text, &(Error){""});
    require(kinds, "the base has no kinds");
    ChosenKind kind = chosen_kind(kinds);
    for (int seed = 1; seed <= seed_count; seed++)
        run_seed(seed, &kind);
    level_destroy(kinds);
}

int main(int argc, char **argv) {
    seed_count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : seed_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undoing_all_gives_the_first_bytes_and_a_saved_level_opens_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

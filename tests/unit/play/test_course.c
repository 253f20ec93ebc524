// A course's ghost, its keys in a scene, and drawn props that leave a round as it was.
#include "core/file.h"
#include "overhear.h"
#include "play/session.h"
#include "quoted.h"
#include "scratch.h"
#include "sim/outcome.h"
#include "staging.h"

static Session session;

static void start(const char *data_folder) {
    static Path level, folder;
    level = scratch_write_text(
        "course.json",
        quoted_json(
            "{'ball': {'diameter': 0.6}, 'scenery': [{'box': [40, 1, 40], 'at': [0, -0.5, 0]},"
            " {'kind': 'finish-line', 'at': [0, 0, -4]}]}"));
    folder = scratch_path(data_folder);
    Error error;
    require(session_open(&session, &(RoundOptions){.level = level.text, .seed = -1}, &error), "%s",
            error.text);
    session_keep_ghosts(&session, folder.text);
}

static void end(void) {
    assert_true(session_close(&session, &(Error){""}));
}

static double race(float push) {
    session_choose(&session, CHOICE_AGAIN);
    steering_offer(&session.players[0].steering, DEVICE_KEYS, (Intent){.move = {{0, push}}});
    for (int frame = 0; frame < 600 && session.phase != PHASE_RESULT; frame++)
        session_advance(&session, 1.0 / 60);
    assert_int_equal(session.round.sim->outcome, OUTCOME_WON);
    return sim_seconds(session.round.sim);
}

static void only_the_best_run_is_the_ghost_of_later_ones(void **state) {
    (void)state;
    start("kept");
    race(0.5f);
    double best_s = race(1);
    vec3s finish = session.round.sim->balls[0].pose.position;
    assert_true(race(0.7f) > best_s);
    end();
    start("kept");
    Pose pose;
    float diameter_m;
    assert_near(session.ghost.best.seconds, best_s, 1e-5);
    assert_true(ghost_pose(&session.ghost, best_s - 0.01, &pose, &diameter_m));
    assert_vector(pose.position, 0, finish.y, finish.z, 0.3);
    assert_false(ghost_pose(&session.ghost, best_s + 0.11, &pose, &diameter_m));
    end();
}

// Returns what was said on loading it.
static const char *start_with(const char *folder, const char *text, Path *path) {
    start(folder);
    *path = session.ghost.path;
    race(1);
    end();
    assert_true(file_write(path->text, text, strlen(text), &(Error){""}));
    overhear_start();
    start(folder);
    return overhear_stop();
}

static void the_first_format_opens(void **state) {
    (void)state;
    FileData sample;
    Path path;
    assert_true(
        file_read(SOURCE_ROOT "/tests/unit/samples/ghost-1.json", 1, &sample, &(Error){""}));
    assert_string_equal(start_with("sample", sample.bytes, &path), "");
    Pose pose;
    float diameter_m;
    assert_true(ghost_pose(&session.ghost, 0.15, &pose, &diameter_m));
    assert_vector(pose.position, 0, 0.3, -1.5, 1e-5);
    assert_near(diameter_m, 0.65, 1e-5);
    free(sample.bytes);
    end();
}

static void a_damaged_ghost_is_set_aside_and_a_later_one_left_alone(void **state) {
    (void)state;
    Path path;
    assert_contains(
        start_with("damaged", "{\"format\": 1, \"seconds\": 3, \"poses\": [[1]]}", &path),
        "set aside");
    assert_false(file_exists(path.text));
    end();
    assert_contains(start_with("later", "{\"format\": 2}", &path), "left alone");
    race(1);
    FileData kept;
    assert_true(file_read(path.text, 1, &kept, &(Error){""}));
    assert_string_equal(kept.bytes, "{\"format\": 2}");
    free(kept.bytes);
    end();
}

static void a_drawn_prop_is_rolled_up_and_changes_nothing(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int gives = 0; gives < 2; gives++) {
        Round round;
        Error error;
        require(round_open(&round, &(RoundOptions){.level = "shrine", .seed = -1}, &error), "%s",
                error.text);
        Drawing drawing = {{{0, 0}, {1000, 0}, {500, 900}}, 3, .name = "Ren"};
        assert_true(!gives || round_give(&round, 0, &drawing, 7));
        for (int tick = 0; tick < 7 * SIM_TICK_HZ; tick++)
            round_step(&round, (Input){.forward = tick > 3 * SIM_TICK_HZ ? 127 : 0});
        hashes[gives] = sim_hash(round.sim);
        assert_true(!gives || round.sim->gifts.items[0].state == GIFT_STUCK);
        assert_true(round_close(&round, &error));
    }
    assert_true(hashes[0] == hashes[1]);
}

static void a_scene_places_altars_barriers_and_a_finish(void **state) {
    (void)state;
    staging_box("Floor", v3(20, 1, 20), v3(0, -0.5f, 0), "");
    staging_box("Slab", v3(1, 0.02f, 1), v3(0, 0.01f, -2), "'extras': {'altar': 'Ice'}");
    staging_box("Hedge", v3(3, 1, 0.5f), v3(0, 0.5f, -5), "'extras': {'barrier': 'fire'}");
    staging_box("Line", v3(3, 0.03f, 1), v3(0, 0.015f, -8), "'extras': {'finish': 1}");
    const Level *level = staging_level();
    unsigned seen = 0;
    LIST_EACH (piece, level->scenery) {
        Feature feature = level->kinds.items[piece->kind].feature;
        seen |= 1u << feature.role;
        assert_int_equal(feature.element, feature.role == FEATURE_ALTAR     ? ELEMENT_ICE
                                          : feature.role == FEATURE_BARRIER ? ELEMENT_FIRE
                                                                            : ELEMENT_NEUTRAL);
    }
    assert_true(seen == 15 && level->has_finish);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_best_run_is_the_ghost_of_later_ones),
        cmocka_unit_test(the_first_format_opens),
        cmocka_unit_test(a_damaged_ghost_is_set_aside_and_a_later_one_left_alone),
        cmocka_unit_test(a_drawn_prop_is_rolled_up_and_changes_nothing),
        cmocka_unit_test(a_scene_places_altars_barriers_and_a_finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

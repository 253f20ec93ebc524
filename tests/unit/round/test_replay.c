// Replays: their bytes, their round trip, and what becomes of one that is cut, damaged or stale.
#include "core/random.h"
#include "overhear.h"
#include "quoted.h"
#include "round/report.h"
#include "round/settings.h"
#include "scratch.h"
#include "testing.h"

#define SAMPLES SOURCE_ROOT "/tests/unit/samples/"

enum { SIM_VERSION_AT = 10 };

static Error error;

// Written from docs/replays.md: three ticks, and their ending.
// clang-format off
static const char LITERAL[] =
    "KOROKORO" "\1\0" "\7\0" "\x2a\0\0\0\0\0\0\0" "\1\2\3\4\5\6\7\x08"
    "\3\0" "Den" "\4\0" "room" "\4\0" "3.24"
    "\1" "\6\0" "growth" "\0\0\0\0\0\0\x04\x40"      // byte 45: a setting
    "\2" "\x1e" "\x81\x7f" "\x2c\x01\xfe\xff" "\x09" // 62: all of ball 2's input
    "\3" "\3\2" "\xff\xff\xff\xff"                   // 71: a command, and its offset
    "\0\0\0\0\0\0\xf0\x3f" "\0\0\0\0\0\0\0\0" "\0\0\0\0\0\0\0\xc0"
    "\4" "\2" "\xaa\xbb"                             // 102: two ticks
    "\2" "\x12" "\0"                                 // 106: ball 2's buttons
    "\4" "\1" "\xcc"                                 // 109: one tick
    "\5" "\1" "\0\0\0\0\0\0\xe0\x3f" "\x05\0\0\0"    // 112: the end, and its hash
    "\x11\x22\x33\x44\x55\x66\x77\x88";
// clang-format on

enum { LITERAL_SIZE = sizeof LITERAL - 1, LITERAL_HEADER_SIZE = 45 };

static bool parse(Replay *replay, const char *bytes, size_t size) {
    return replay_parse(replay, "a.replay",
                        (FileData){memcpy(memory_zeroed(size + 1, 1), bytes, size), size}, &error);
}

static FileData read_whole(const char *path) {
    FileData data;
    require(file_read(path, 1, &data, &error), "%s", error.text);
    return data;
}

static Path write_level(const char *file, const char *name, double ball_x) {
    return scratch_write_text(
        file,
        quoted_json("{'name': '%s', 'ball': {'at': [%g, 0, 0]}, 'scenery': [" QUOTED_FLOOR "],"
                    " 'kinds': {'cube': {'parts': [{'box': [0.03, 0.03, 0.03]}]}},"
                    " 'props': [{'kind': 'cube', 'at': [0, 0, -0.2]}],"
                    " 'scatter': [{'kind': 'cube', 'count': 12, 'area': [[-1, -1], [1, 1]]}]}",
                    name, ball_x));
}

static void start(Round *round, RoundOptions plan) {
    require(round_open(round, &plan, &error), "%s", error.text);
}

static void finish(Round *round) {
    require(round_close(round, &error), "%s", error.text);
}

// Rolls forward, and turns right from tick 21.
static FileData record_round(const char *level, int ticks) {
    Path path = scratch_path("round.replay");
    Round round;
    start(&round, (RoundOptions){.level = level, .seed = 5, .record = path.text});
    for (int tick = 1; tick <= ticks; tick++)
        round_step(&round, (Input){.forward = 127, .right = tick > 20 ? 99 : 0});
    finish(&round);
    return read_whole(path.text);
}

typedef struct {
    bool started;
    int ticks, diverged_at;
    const char *heard;
    char report[2000];
} Playing;

static Playing play(const char *level, const char *bytes, size_t size) {
    Path path = scratch_write("played.replay", bytes, size);
    Round round;
    overhear_start();
    Playing playing = {
        .started = round_open(
            &round, &(RoundOptions){.level = level, .seed = -1, .replay = path.text}, &error)};
    if (playing.started) {
        while (!round_has_ended(&round))
            round_step(&round, (Input){0});
        playing.ticks = round.sim->tick;
        playing.diverged_at = round.diverged_at;
        JsonWriter writer = {.file = fmemopen(playing.report, sizeof playing.report, "w"),
                             .depth = 1};
        report_write_round(&writer, &round);
        fclose(writer.file);
    }
    playing.heard = overhear_stop();
    finish(&round);
    return playing;
}

static char *find_bytes(FileData data, const char *bytes, size_t size) {
    for (size_t at = 0; at + size <= data.size; at++) {
        if (memcmp(data.bytes + at, bytes, size) == 0)
            return data.bytes + at;
    }
    require(false, "the bytes are not in the replay");
}

static void reads_the_documented_bytes(void **state) {
    (void)state;
    Replay replay;
    require(parse(&replay, LITERAL, LITERAL_SIZE), "%s", error.text);
    assert_true(replay.sim_version == 7 && replay.seed == 42);
    assert_true(replay.level_fingerprint == 0x0807060504030201u);
    assert_string_equal(replay.level_name, "Den");
    assert_string_equal(replay.level_source, "room");
    assert_string_equal(replay.physics, "3.24");
    assert_true(replay.tick_count == 3 && replay.complete && replay.outcome == OUTCOME_WON);
    assert_true(replay.diameter_m == 0.5 && replay.picked_count == 5);
    assert_true(replay.hash == 0x8877665544332211u);

    SimSettings settings;
    Level level = {.name = "Den", .fingerprint = replay.level_fingerprint};
    assert_true(replay_settings(&replay, &level, &settings, &error));
    assert_true(settings.rules.growth == 2.5 && settings.seed == 42);

    for (int i = 0; i < 3; i++) {
        uint8_t check;
        TickInput tick = replay_next(&replay, &check);
        Input input = tick.inputs[2];
        assert_int_equal(check, 0xaa + 0x11 * i);
        assert_true(input.right == -127 && input.forward == 127 && tick.inputs[0].forward == 0);
        assert_true(input.turn_right == 300 && input.look_up == -2);
        assert_int_equal(input.buttons, i < 2 ? INPUT_DASH | INPUT_LOOKING : 0);
        assert_int_equal(tick.command_count, i == 0);
        for (const Command *command = tick.commands; command < tick.commands + tick.command_count;
             command++) {
            assert_true(command->type == COMMAND_BIND_CAMERA && command->ball == 2 &&
                        command->prop == -1);
            assert_vector(command->offset, 1, 0, -2, 0);
        }
    }
    replay_close(&replay);
}

static void writes_the_documented_bytes(void **state) {
    (void)state;
    Path level = write_level("level.json", "Den", 0), path = scratch_path("bytes.replay");
    Round round;
    start(&round,
          (RoundOptions){
              .level = level.text, .seed = 42, .sets = {{"growth=2.5"}, 1}, .record = path.text});
    Command bind = {COMMAND_BIND_CAMERA, 2, -1, v3(1, 0, -2), NULL};
    TickInput tick = {.inputs[2] = {.turn_right = 300,
                                    .look_up = -2,
                                    .right = -127,
                                    .forward = 127,
                                    .buttons = 9},
                      .commands = &bind,
                      .command_count = 1};
    sim_step(round.stepped_sim, &tick);
    recorder_add_tick(&round.recorder, round.sim, &tick);
    finish(&round);

    FileData data = read_whole(path.text);
    const char *growth = LITERAL + LITERAL_HEADER_SIZE, *input_and_command = growth + 17;
    assert_memory_equal(data.bytes, "KOROKORO\3\0", 10);
    assert_memory_equal(data.bytes + 12, "\x2a\0\0\0\0\0\0\0", 8);
    assert_memory_equal(data.bytes + 28, "\3\0Den", 5);
    assert_non_null(find_bytes(data, growth, 17));
    const char *run = find_bytes(data, input_and_command, 9 + 31) + 9 + 31;
    assert_memory_equal(run, "\4\1", 2);
    assert_memory_equal(run + 3,
                        "\5\0"
                        "\0\0\0\0\0\0\xd0\x3f"
                        "\0\0\0\0",
                        14);
    assert_ptr_equal(run + 3 + 22, data.bytes + data.size);
    free(data.bytes);
}

static void four_balls_commands_and_settings_come_back_bit_for_bit(void **state) {
    (void)state;
    Path level = write_level("level.json", "Den", 0), path = scratch_path("four.replay");
    Round round;
    start(&round, (RoundOptions){.level = level.text,
                                 .seed = 9,
                                 .record = path.text,
                                 .sets = {{"growth=7.1", "speed_scale=1.3", "seconds=4"}, 3}});
    // The last three make no sense, and must make none in the replay either.
    const Command commands[] = {
        {.type = COMMAND_JOIN, .ball = 1},
        {.type = COMMAND_JOIN, .ball = 2},
        {.type = COMMAND_JOIN, .ball = 3},
        {COMMAND_BIND_CAMERA, 1, 3, v3(0.1f, 0.2f, 0.3f), NULL},
        {.type = COMMAND_PUT_BACK, .prop = 2},
        {.type = COMMAND_FREE_CAMERA, .ball = 1},
        {.type = COMMAND_LEAVE, .ball = 2},
        {.type = COMMAND_LEAVE, .ball = 256},
        {.type = (CommandType)99},
        {COMMAND_BIND_CAMERA, 0, -1, v3(NAN, 0, 0), NULL},
    };
    Random random = {3};
    TickInput tick = {.inputs[0].forward = 127};
    for (int i = 0; i < 700; i++) { // past the end of the round
        Input *input = &tick.inputs[random_below(&random, SIM_MAX_BALLS)];
        uint64_t bits = random_next(&random);
        if (i > 60 && i % 7 == 0)
            *input = (Input){(int8_t)bits, (int8_t)(bits >> 8), (int8_t)(bits >> 16),
                             (int8_t)(bits >> 24), bits >> 60};
        tick.command_count = i % 40 == 0 && i / 40 < COUNT_OF(commands);
        tick.commands = tick.command_count ? &commands[i / 40] : NULL;
        sim_step(round.stepped_sim, &tick);
        recorder_add_tick(&round.recorder, round.sim, &tick);
    }
    assert_true(round.sim->balls[3].present && round.sim->balls[0].picked_count > 0);
    uint64_t hash = sim_hash(round.sim);
    finish(&round);

    start(&round, (RoundOptions){.seed = -1, .replay = path.text});
    assert_int_equal(round.replay.tick_count, 480);
    for (int i = 0; i < 700; i++)
        round_step(&round, (Input){.right = 50});
    assert_true(round.sim->rules.growth == 7.1 && round.sim->tuning.speed_scale == 1.3f);
    assert_int_equal(round.sim->outcome, OUTCOME_TIMEOUT);
    assert_int_equal(round.diverged_at, 0);
    assert_true(sim_hash(round.sim) == hash);
    finish(&round);
}

static void one_cut_at_any_byte_holds_its_whole_ticks(void **state) {
    (void)state;
    const size_t first_check = LITERAL_HEADER_SIZE + 17 + 9 + 31 + 2;
    for (size_t size = 0; size < LITERAL_SIZE; size++) {
        Replay replay;
        assert_int_equal(parse(&replay, LITERAL, size), size >= LITERAL_HEADER_SIZE);
        if (size < LITERAL_HEADER_SIZE)
            assert_contains(error.text, size ? "cut short before its first tick" : "not a replay");
        assert_false(replay.complete);
        assert_int_equal(replay.tick_count, (size > first_check) + (size > first_check + 1) +
                                                (size > first_check + 7));
        replay_close(&replay);
    }
}

static void one_cut_short_plays_true_as_far_as_it_goes(void **state) {
    (void)state;
    Path level = write_level("level.json", "Den", 0);
    FileData data = record_round(level.text, 25);
    int ticks = 25;
    for (size_t size = data.size - 1; ticks > 0; size--) {
        Playing playing = play(level.text, data.bytes, size);
        assert_true(playing.started);
        assert_contains(playing.heard, "the replay is cut short");
        assert_int_equal(playing.diverged_at, 0);
        assert_in_range(playing.ticks, ticks - 1, ticks);
        ticks = playing.ticks;
    }
    free(data.bytes);
}

static void damage_is_refused_or_played_to_an_end(void **state) {
    (void)state;
    Path level = write_level("level.json", "Den", 0);
    FileData data = record_round(level.text, 25);
    int refused = 0, diverged = 0;
    for (int seed = 0; seed < 400; seed++) {
        Random random = {seed};
        FileData from = seed % 2 ? data : (FileData){(char *)LITERAL, LITERAL_SIZE};
        char *bytes = memcpy(memory_zeroed(from.size, 1), from.bytes, from.size);
        for (int hits = 1 + random_below(&random, 3); hits > 0; hits--) {
            int at = random_below(&random, (int)from.size);
            bytes[at] = (char)random_next(&random);
        }
        Playing playing = play(level.text, bytes, from.size);
        if (!playing.started)
            assert_contains(error.text, ".replay: ");
        assert_in_range(playing.ticks, 0, from.size);
        refused += !playing.started;
        diverged += playing.diverged_at > 0;
        free(bytes);
    }
    assert_true(refused > 20 && diverged > 20);
    free(data.bytes);
}

static void says_what_is_wrong_with_a_file_that_it_refuses(void **state) {
    (void)state;
    const struct {
        int at, byte;
        const char *reason;
    } cases[] = {
        {0, '{', "a.replay: this is not a replay"},
        {8, 4, "replay format 4 is newer than this program reads (3): update Korokoro"},
        {8, 0, "byte 8: the replay is damaged"},
        {63, 0x3e, "byte 62: the replay is damaged after tick 0"}, // an input's unused bit
        {72, 200, "byte 71: the replay is damaged after tick 0"},  // a command's type
        {103, 0, "byte 102: the replay is damaged after tick 0"},  // a run's length
        {103, 121, "byte 102: the replay is damaged after tick 0"},
        {106, 9, "byte 106: the replay is damaged after tick 2"}, // a record's type
        {113, 4, "byte 112: the replay is damaged after tick 3"}, // the outcome
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char bytes[sizeof LITERAL];
        memcpy(bytes, LITERAL, sizeof bytes);
        bytes[cases[i].at] = (char)cases[i].byte;
        Replay replay;
        assert_false(parse(&replay, bytes, LITERAL_SIZE));
        assert_contains(error.text, cases[i].reason);
        replay_close(&replay);
    }
}

static void divergence_names_its_tick(void **state) {
    (void)state;
    Path level = write_level("level.json", "Den", 0);
    FileData data = record_round(level.text, 130);
    assert_string_equal(play(level.text, data.bytes, data.size).heard, "");

    char *turn = find_bytes(data, "\2\4\x63\x7f\4\x64", 6), *checks = turn + 6;
    checks[36] ^= 1;
    Playing playing = play(level.text, data.bytes, data.size);
    assert_contains(playing.heard, "played.replay: the replay diverges at tick 57 (0.47 s)");
    assert_true(playing.diverged_at == 57 && playing.ticks == 130);
    checks[36] ^= 1;

    data.bytes[data.size - 1] ^= 1; // the final hash
    assert_int_equal(play(level.text, data.bytes, data.size).diverged_at, 130);

    // One check in 256 matches by chance, and then it is the next that shows.
    int exact = 0;
    for (turn[2] = -10; turn[2] < 0; turn[2]++) {
        int tick = play(level.text, data.bytes, data.size).diverged_at;
        assert_in_range(tick, 21, 22);
        exact += tick == 21;
    }
    assert_true(exact >= 9);
    free(data.bytes);
}

static void another_level_is_refused_and_an_edited_one_warns(void **state) {
    (void)state;
    Path level = write_level("level.json", "Den", 0);
    FileData data = record_round(level.text, 10);
    assert_false(play(write_level("other.json", "Attic", 0).text, data.bytes, data.size).started);
    assert_contains(error.text, "this replay is of another level, \"Den\", not \"Attic\"");
    assert_contains(error.text, level.text);

    Playing playing = play(write_level("other.json", "Den", 2).text, data.bytes, data.size);
    assert_contains(playing.heard, "recorded in another version of the level \"Den\"");
    assert_in_range(playing.diverged_at, 1, 2);
    free(data.bytes);
}

static void a_level_that_has_moved_is_found_beside_the_replay(void **state) {
    (void)state;
    Path was = write_level("far/moved.json", "Den", 0);
    FileData data = record_round(was.text, 10);
    assert_int_equal(remove(was.text), 0);
    assert_false(play(NULL, data.bytes, data.size).started);
    assert_contains(error.text, "played.replay: its level is no longer at ");
    write_level("moved.json", "Den", 0);
    assert_int_equal(play(NULL, data.bytes, data.size).ticks, 10);
    free(data.bytes);
}

static void the_result_of_an_older_simulation_stands(void **state) {
    (void)state;
    Path level = write_level("level.json", "Den", 0);
    char bytes[sizeof LITERAL];
    memcpy(bytes, LITERAL, sizeof bytes);
    bytes[SIM_VERSION_AT] = 0;
    Playing playing = play(level.text, bytes, LITERAL_SIZE);
    assert_contains(playing.heard, "it is from simulation 0 on Bullet 3.24");
    assert_contains(playing.heard, "its own result stands: 0.5000 m, 5 picked up");
    assert_contains(
        playing.report,
        quoted_json("'ticks':3,'complete':true,'outcome':'won','diameter':0.5,'picked':5}"));
}

static void check_sample(const char *path) {
    Replay replay;
    require(replay_open(&replay, path, &error), "%s", error.text);
    Level *level = level_load(SAMPLES "format-1.json", &error);
    require(level, "%s", error.text);
    assert_int_equal(level_prop_count(level), 13);
    assert_true(replay.complete && replay.tick_count == 240 && replay.picked_count > 0);
    assert_true(replay.level_fingerprint == level->fingerprint);
    SimSettings settings;
    assert_true(replay_settings(&replay, level, &settings, &error));
    assert_true(settings.seed == 3 && settings.rules.growth == 4 && settings.rules.seconds == 2);
    level_destroy(level);
    replay_close(&replay);
}

static void the_stored_samples_open(void **state) {
    (void)state;
    check_sample(SAMPLES "format-1.replay");
    check_sample(SAMPLES "format-3.replay");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_documented_bytes),
        cmocka_unit_test(writes_the_documented_bytes),
        cmocka_unit_test(four_balls_commands_and_settings_come_back_bit_for_bit),
        cmocka_unit_test(one_cut_at_any_byte_holds_its_whole_ticks),
        cmocka_unit_test(one_cut_short_plays_true_as_far_as_it_goes),
        cmocka_unit_test(damage_is_refused_or_played_to_an_end),
        cmocka_unit_test(says_what_is_wrong_with_a_file_that_it_refuses),
        cmocka_unit_test(divergence_names_its_tick),
        cmocka_unit_test(another_level_is_refused_and_an_edited_one_warns),
        cmocka_unit_test(a_level_that_has_moved_is_found_beside_the_replay),
        cmocka_unit_test(the_result_of_an_older_simulation_stands),
        cmocka_unit_test(the_stored_samples_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

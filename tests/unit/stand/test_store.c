// Scores on a sound disk: what is kept, how it ranks, and what gives way at the cap.
#include "scoring.h"
#include "scratch.h"
#include "testing.h"

#include <sys/stat.h>
#include <time.h>

#define assert_names(store, names, ...)                                                            \
    assert_string_equal(scoring_names(store, (ScoreQuery){__VA_ARGS__}), names)
#define assert_rank(rank, place_, of_)                                                             \
    (assert_int_equal((rank).place, place_), assert_int_equal((rank).of, of_))

static void keeps_every_field_of_a_round(void **state) {
    (void)state;
    Path folder = scratch_path("it's 100%/new?");
    const Spot stalls[] = {{1, 2, 0.25f, 30}, {-3, 4, 0.5f, 90}};
    const char *name = "'); DROP TABLE scores; --%s ころ";
    PlayedRound round = {{0, "levels/o'clock.json", "", 5000000000, 20261224, ENDING_STUCK,
                          0.1 + 0.2, 61.5, 77, 0.0064, 4, 180, -1.5f, 2.25f, false, false, "61 s"},
                         stalls,
                         2,
                         {"re\0play", 7},
                         {"\x89PNG", 4}};
    snprintf(round.score.name, sizeof round.score.name, "%s", name);
    Store *store = store_open(folder.text, 10);
    uint32_t id = store_add(store, &round);
    assert_null(store_warning(store));
    store_close(store);

    store = store_open(folder.text, 10);
    Score score;
    assert_true(store_find(store, id, &score));
    assert_string_equal(score.name, name);
    assert_string_equal(score.level, "levels/o'clock.json");
    assert_true(score.id == id && score.played_at == 5000000000 && score.day == 20261224);
    assert_true(score.ending == ENDING_STUCK && score.picked == 77);
    assert_true(score.diameter_m == 0.1 + 0.2 && score.seconds == 61.5);
    assert_true(score.stick_ratio == 0.0064 && score.growth == 4 && score.round_seconds == 180);
    assert_true(score.end_x == -1.5f && score.end_z == 2.25f && score.has_photo &&
                score.has_replay);
    FileData replay, photo;
    assert_true(store_replay(store, id, &replay));
    assert_true(store_photo(store, id, &photo));
    assert_true(replay.size == 7 && photo.size == 4);
    assert_memory_equal(replay.bytes, "re\0play", 7);
    assert_string_equal(photo.bytes, "\x89PNG");
    free(replay.bytes), free(photo.bytes);
    SpotList spots = {0};
    store_stalls(store, (ScoreQuery){.level = score.level}, &spots);
    assert_int_equal(spots.count, 2);
    assert_memory_equal(spots.items, stalls, sizeof stalls);
    store_stalls(store, (ScoreQuery){.level = "' OR 1 --"}, &spots);
    assert_int_equal(spots.count, 0);
    LIST_FREE(spots);

    assert_true(store_find(store, scoring_add(store, "NaN", NAN), &score));
    assert_true(score.diameter_m == 0 && !score.has_photo && !score.has_replay);
    assert_false(store_photo(store, score.id, &photo));
    store_close(store);
}

static Path boards_of(Store *store) {
    BoardList boards = {0};
    store_boards(store, &boards);
    Path text = {""};
    LIST_EACH (board, boards)
        text = paths_format("%s%s: %s;", text.text, paths_stem(board->level).text, board->rules);
    LIST_FREE(boards);
    return text;
}

static void ranks_wins_by_time_then_the_rest_by_size(void **state) {
    (void)state;
    const struct {
        const char *name, *level;
        int day;
        Ending ending;
        double diameter_m, seconds;
    } rounds[] = {
        {"big", "room", 1, ENDING_TIME_UP, 3, 180}, {"slow", "room", 1, ENDING_WON, 2, 170},
        {"small", "room", 2, ENDING_IDLE, 1, 30},   {"quick", "room", 2, ENDING_WON, 1, 100},
        {"tied", "room", 2, ENDING_LEFT, 3, 20},    {"away", "garden", 2, ENDING_TIME_UP, 9, 180},
    };
    Store *store = store_open(scratch_path("ranks").text, 10);
    uint32_t ids[COUNT_OF(rounds)];
    for (int i = 0; i < COUNT_OF(rounds); i++) {
        PlayedRound round = scoring_round(rounds[i].name, rounds[i].diameter_m);
        snprintf(round.score.level, sizeof round.score.level, "%s", rounds[i].level);
        round.score.day = rounds[i].day;
        round.score.ending = rounds[i].ending;
        round.score.seconds = rounds[i].seconds;
        ids[i] = store_add(store, &round);
    }
    assert_names(store, "quick slow big tied small", .level = "room");
    assert_names(store, "quick tied small", .level = "room", .day = 2);
    assert_names(store, "quick away tied small", .day = 2);
    assert_names(store, "slow big", .level = "room", .offset = 1, .limit = 2);
    assert_names(store, "small slow big", .newest_first = true, .offset = 3);
    assert_int_equal(store_count(store, (ScoreQuery){.day = 2, .limit = 1}), 4);
    assert_rank(store_rank(store, ids[0], 0), 3, 5);
    assert_rank(store_rank(store, ids[4], 0), 4, 5);
    assert_rank(store_rank(store, ids[4], 2), 2, 3);
    assert_rank(store_rank(store, ids[1], 2), 2, 4);
    assert_rank(store_rank(store, 999, 0), 0, 0);
    assert_string_equal(boards_of(store).text, "garden: 180 s;room: 180 s;");
    store_close(store);
}

static void renames_and_deletes_and_never_reuses_an_id(void **state) {
    (void)state;
    Path folder = scratch_path("edits");
    Store *store = store_open(folder.text, 10);
    uint32_t first = scoring_add(store, "A", 2), last = scoring_add_files(store, "B", 1, 100);
    uint32_t revision = store_revision(store);
    Error error;
    assert_true(store_rename(store, first, "O'Neil", &error));
    assert_int_not_equal(store_revision(store), revision);
    revision = store_revision(store);
    assert_true(store_delete(store, last, &error));
    assert_int_not_equal(store_revision(store), revision);
    assert_false(store_rename(store, last, "C", &error));
    assert_contains(error.text, "there is no score 2");
    store_close(store);

    store = store_open(folder.text, 10);
    revision = store_revision(store);
    assert_board(store, "O'Neil");
    assert_false(store_photo(store, last, &(FileData){0}));
    assert_int_equal(store_revision(store), revision);
    assert_true(scoring_add(store, "C", 1) > last);
    store_close(store);
}

static void two_games_share_a_folder(void **state) {
    (void)state;
    Path folder = scratch_path("two");
    Store *one = store_open(folder.text, 10), *other = store_open(folder.text, 10);
    assert_int_equal(scoring_add(one, "A", 3), 1);
    assert_int_equal(scoring_add(other, "B", 2), 2);
    assert_int_equal(scoring_add(one, "C", 1), 3);
    assert_board(other, "A B C");
    store_close(one);
    store_close(other);
}

static int64_t size_of(Path path) {
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    return status.st_size;
}

static bool has_files(Store *store, uint32_t id) {
    Score score;
    assert_true(store_find(store, id, &score));
    return score.has_photo && score.has_replay;
}

static void the_oldest_files_outside_the_best_give_way(void **state) {
    (void)state;
    Path folder = scratch_path("cap");
    Store *store = store_open(folder.text, 4);
    for (int i = 1; i <= 50; i++) { // the first ten are the best
        scoring_add_files(store, "A", 100 - i, 50000);
        assert_true(size_of(scoring_file(folder)) <= 4 << 20);
    }
    assert_true(has_files(store, 1) && has_files(store, 10) && !has_files(store, 11));
    assert_true(has_files(store, 30) && has_files(store, 50));
    assert_false(has_files(store, scoring_add_files(store, "Huge", 1, 5 << 20)));
    assert_true(has_files(store, 30));
    store_close(store);

    store = store_open(folder.text, 2);
    assert_true(size_of(scoring_file(folder)) <= 2 << 20);
    assert_true(has_files(store, 1) && !has_files(store, 30) && has_files(store, 50));
    assert_int_equal(store_count(store, (ScoreQuery){0}), 51);
    assert_null(store_warning(store));
    store_close(store);
}

// Scores on two levels over many days, of which the oldest are the largest.
static void fill(Path folder, int count) {
    store_close(store_open(folder.text, 100));
    char *insert = sqlite3_mprintf(
        "PRAGMA synchronous = OFF; WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n "
        "WHERE i < %d) INSERT INTO scores SELECT i, iif(i %% 2, 'room', 'garden'), 'N' || i, i, "
        "1 + i / 100, 'time up', 1e6 - i, 180, 1, 0, 0, 0, 0, 0, '180 s' FROM n",
        count);
    sqlite3_close(scoring_visit(folder, insert));
    sqlite3_free(insert);
}

static void scores_give_way_last_and_never_the_best(void **state) {
    (void)state;
    Path folder = scratch_path("crowd");
    fill(folder, 20000);
    Store *store = store_open(folder.text, 2);
    uint32_t id = scoring_add_files(store, "New", 1, 50000);
    assert_true(size_of(scoring_file(folder)) <= 2 << 20);
    assert_false(has_files(store, id));
    Score score;
    assert_true(store_find(store, 1, &score) && store_find(store, 20, &score));
    assert_false(store_find(store, 21, &score));
    assert_in_range(store_count(store, (ScoreQuery){0}), 8000, 19000);
    store_close(store);
}

static int count_step(void *steps) {
    ++*(int *)steps;
    return 0;
}

// Counted in steps of SQLite's machine, of which a walk over every score would take 20,000 or more.
static void queries_do_not_walk_every_score(void **state) {
    (void)state;
    Path folder = scratch_path("many");
    fill(folder, 20000);
    sqlite3 *db;
    Store *store = scoring_open_watched(folder, 100, &db);
    int steps = 0;
    sqlite3_progress_handler(db, 1, count_step, &steps);
    for (int i = 0; i < 16; i++) {
        steps = 0;
        ScoreQuery query = {i & 1 ? "room" : NULL,        i & 2 ? 150 : 0, i & 4, 0, 10,
                            (i & 9) == 9 ? "180 s" : NULL};
        assert_contains(scoring_names(store, query), "N");
        store_stalls(store, query, &(SpotList){0});
        assert_in_range(steps, 100, 10000);
    }
    steps = 0;
    assert_rank(store_rank(store, 14903, 150), 2, 50);
    boards_of(store);
    assert_true(store_rename(store, scoring_add(store, "A", 1), "B", &(Error){0}));
    assert_in_range(steps, 100, 10000);
    store_close(store);
}

static void assert_sample_opens(const char *name) {
    FileData sample;
    Error error;
    require(file_read(paths_format(SOURCE_ROOT "/tests/unit/samples/%s", name).text, 1, &sample,
                      &error),
            "%s", error.text);
    Path folder = scratch_path(name);
    sqlite3_close(scoring_visit(folder, sample.bytes));
    free(sample.bytes);
    Store *store = store_open(folder.text, 10);
    assert_names(store, "ころころパンダ Sunny Otter", .level = "room-3min", .day = 20261225);
    assert_true(has_files(store, 1));
    SpotList stalls = {0};
    store_stalls(store, (ScoreQuery){0}, &stalls);
    require(stalls.count == 1, "%d stalls", stalls.count);
    assert_near(stalls.items[0].seconds, 42, 0);
    LIST_FREE(stalls);
    assert_int_equal(scoring_add(store, "A", 1), 4);
    assert_null(store_warning(store));
    store_close(store);
}

static void opens_formats_1_and_2(void **state) {
    (void)state;
    assert_sample_opens("scores-1.sql");
    assert_sample_opens("scores-2.sql");
}

// The release that wrote format 1 played these rounds. Only photos were then deleted, for their
// size.
static void migrates_rounds_that_were_really_played(void **state) {
    (void)state;
    FileData sample = {0};
    Error error;
    Path folder = scratch_path("played");
    require(file_read(SOURCE_ROOT "/tests/unit/samples/scores-1-played.db", 1, &sample, &error) &&
                file_make_folder(folder.text, &error) &&
                file_write(scoring_file(folder).text, sample.bytes, sample.size, &error),
            "%s", error.text);
    free(sample.bytes);
    for (int opening = 0; opening < 2; opening++) {
        Store *store = store_open(folder.text, 10);
        assert_null(store_warning(store));
        assert_names(store, "Grown Idle Large GoneLarge Still Small GoneSmall Ada",
                     .newest_first = true);
        // Both leaders were stored as having won in 6 s, and the smaller came first.
        assert_names(store, "Large Small", "desk-3min+party",
                     .rules = "6 s, stick ratio 0.1, growth 1.35");
        assert_names(store, "Grown", "desk-3min", .rules = "6 s, stick ratio 0.1, growth 3");
        assert_names(store, "Ada", "/tmp/zqxlogin/zqxlevel.json",
                     .rules = "180 s, stick ratio 0.1, growth 1, props");
        assert_rank(store_rank(store, 2, 0), 0, 0);
        FileData replay = {0};
        assert_true(has_files(store, 1) && store_replay(store, 8, &replay));
        assert_int_equal(replay.size, 918);
        free(replay.bytes);
        store_close(store);
    }
}

static void a_day_is_the_local_date(void **state) {
    (void)state;
    setenv("TZ", "JST-9", 1);
    tzset();
    assert_int_equal(store_day_of(1798210799), 20261225);
    assert_int_equal(store_day_of(1798210800), 20261226);
}

static void a_round_ranks_only_under_its_rules_and_with_a_pickup(void **state) {
    (void)state;
    Store *store = store_open(scratch_path("rules").text, 10);
    scoring_add(store, "Long", 3);
    PlayedRound brief = scoring_round("Brief", 1), bare = scoring_round("Bare", 0.25);
    memcpy(brief.score.rules, "60 s", sizeof "60 s");
    bare.score.picked = 0;
    uint32_t id = store_add(store, &brief);
    assert_rank(store_rank(store, id, 0), 1, 1);
    id = store_add(store, &bare);
    assert_rank(store_rank(store, id, 0), 0, 0);
    assert_names(store, "Long", .level = "room", .rules = "180 s");
    assert_names(store, "Long Brief Bare", .level = "room");
    store_close(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_ranks_only_under_its_rules_and_with_a_pickup),
        cmocka_unit_test(keeps_every_field_of_a_round),
        cmocka_unit_test(ranks_wins_by_time_then_the_rest_by_size),
        cmocka_unit_test(renames_and_deletes_and_never_reuses_an_id),
        cmocka_unit_test(two_games_share_a_folder),
        cmocka_unit_test(the_oldest_files_outside_the_best_give_way),
        cmocka_unit_test(scores_give_way_last_and_never_the_best),
        cmocka_unit_test(queries_do_not_walk_every_score),
        cmocka_unit_test(opens_formats_1_and_2),
        cmocka_unit_test(migrates_rounds_that_were_really_played),
        cmocka_unit_test(a_day_is_the_local_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

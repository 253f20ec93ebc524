// Scores when things go wrong: kills, damage, files that are not ours, locks and bad disks.
#include "core/hash.h"
#include "core/random.h"
#include "platform/clock.h"
#include "scoring.h"
#include "scratch.h"
#include "testing.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/sched.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#endif

enum { PAGE = 4096 };

static void assert_warned(Store *store, const char *part) {
    require(store_warning(store), "no warning of %s", part);
    assert_contains(store_warning(store), part);
}

static void assert_saved(Path folder, const char *names) {
    Store *store = store_open(folder.text, 100);
    assert_board(store, names);
    assert_null(store_warning(store));
    store_close(store);
}

static Path folder_with_a_score(const char *name) {
    Path folder = scratch_path(name);
    Store *store = store_open(folder.text, 100);
    scoring_add_files(store, "Old", 2, 1000);
    store_close(store);
    return folder;
}

static uint64_t hash_of(Path folder, const char *name) {
    FileData file;
    Error error;
    require(file_read(paths_format("%s/%s", folder.text, name).text, 100, &file, &error), "%s",
            error.text);
    uint64_t hash = hash_bytes(HASH_START, file.bytes, file.size);
    free(file.bytes);
    return hash;
}

static void overwrite(Path folder, long offset, int size, Random *random) {
    FILE *file = fopen(scoring_file(folder).text, "r+b");
    require(file, "cannot open the database");
    fseek(file, offset, SEEK_SET);
    for (int i = 0; i < size; i++)
        fputc(random_below(random, 256), file);
    fclose(file);
}

static void wreck_table(Path folder, const char *name) {
    sqlite3 *db = scoring_visit(
        folder,
        "UPDATE ledger SET last_id = last_id + 1; PRAGMA wal_checkpoint(TRUNCATE)"); // ends caching
    sqlite3_stmt *row;
    sqlite3_prepare_v2(db, "SELECT rootpage FROM sqlite_schema WHERE name = ?", -1, &row, NULL);
    sqlite3_bind_text(row, 1, name, -1, SQLITE_STATIC);
    assert_int_equal(sqlite3_step(row), SQLITE_ROW);
    long page = sqlite3_column_int(row, 0);
    sqlite3_finalize(row);
    sqlite3_close(db);
    overwrite(folder, (page - 1) * PAGE, PAGE, &(Random){1});
}

static _Noreturn void add_until_killed(Path folder, int out) {
    Store *store = store_open(folder.text, 2);
    for (;;) {
        uint32_t id = scoring_add_files(store, "K", 1, 40000);
        if (store_warning(store) || write(out, &id, sizeof id) != sizeof id)
            _exit(1);
    }
}

static void a_kill_loses_no_round_that_was_added(void **state) {
    (void)state;
    Path folder = scratch_path("kills");
    Random random = {6};
    LIST(uint32_t) shown = {0};
    for (int kills = 0; kills < 30; kills++) {
        int ends[2], status;
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        if (child == 0)
            add_until_killed(folder, ends[1]);
        close(ends[1]);
        uint32_t id;
        // The first few land while the file is being made; the rest in the middle of adding.
        if (kills >= 6 && read(ends[0], &id, sizeof id) == sizeof id)
            LIST_PUSH(shown, id);
        clock_sleep(random_between(&random, 0, 0.006f));
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
        while (read(ends[0], &id, sizeof id) == sizeof id)
            LIST_PUSH(shown, id);
        close(ends[0]);
    }
    Store *store = store_open(folder.text, 2);
    assert_null(store_warning(store));
    assert_true(shown.count >= 24);
    for (int i = 0; i < shown.count; i++)
        assert_true(store_find(store, shown.items[i], &(Score){0}) &&
                    (!i || shown.items[i] > shown.items[i - 1]));
    LIST_FREE(shown);
    store_close(store);
}

static void each_damaged_file_is_set_aside_with_its_journals(void **state) {
    (void)state;
    Path folder = scratch_path("twice");
    const char *suffixes[] = {"", "-journal", "-wal"};
    uint64_t hashes[2][3];
    for (int time = 0; time < 2; time++) {
        for (int i = 0; i < 3; i++) {
            scratch_write_text(paths_format("twice/scores.db%s", suffixes[i]).text,
                               paths_format("rubbish %d %d", time, i).text);
            hashes[time][i] = hash_of(folder, paths_format("scores.db%s", suffixes[i]).text);
        }
        Store *store = store_open(folder.text, 100);
        assert_warned(store, time ? "set aside as" : "scores.damaged-1.db");
        assert_true(scoring_add(store, "New", 1) > 1000000); // above any that was lost
        store_close(store);
        assert_saved(folder, "New");
    }
    for (int i = 0; i < 6; i++)
        assert_true(
            hash_of(folder,
                    paths_format("scores.damaged-%d.db%s", i / 3 + 1, suffixes[i % 3]).text) ==
            hashes[i / 3][i % 3]);
}

static void what_can_be_read_outlives_damage(void **state) {
    (void)state;
    for (int found_by = 0; found_by < 3; found_by++) { // opening, reading, writing
        Path folder = folder_with_a_score(paths_format("salvage%d", found_by).text);
        Store *store = found_by ? store_open(folder.text, 100) : NULL;
        wreck_table(folder, "by_rank");
        uint64_t hash = hash_of(folder, "scores.db");
        store = store ? store : store_open(folder.text, 100);
        if (found_by == 1)
            assert_board(store, "Old");
        if (found_by < 2)
            assert_warned(store, "was damaged");
        uint32_t id = scoring_add(store, "New", 3);
        assert_warned(store, "was damaged");
        assert_int_equal(store_rank(store, id, 0).of, 2);
        Score score;
        assert_true(store_find(store, 1, &score) && score.has_photo);
        store_close(store);
        assert_true(hash_of(folder, "scores.damaged-1.db") == hash);
        assert_saved(folder, "New Old");
    }
}

static void a_changed_table_is_damage(void **state) {
    (void)state;
    Path folder = folder_with_a_score("altered");
    sqlite3_close(scoring_visit(folder, "ALTER TABLE stalls RENAME COLUMN z TO y"));
    Store *store = store_open(folder.text, 100);
    assert_warned(store, "was damaged");
    store_close(store);
    assert_saved(folder, "Old");
}

static void play_goes_on_whatever_is_damaged(void **state) {
    (void)state;
    Path sound = folder_with_a_score("sound");
    FileData file;
    assert_true(file_read(scoring_file(sound).text, 1, &file, &(Error){0}));
    Random random = {7};
    const char *trials = getenv("DAMAGE_TRIALS");
    for (int trial = 0; trial < (trials ? strtol(trials, NULL, 10) : 30); trial++) {
        Path folder = scratch_path(paths_format("any%d", trial).text);
        Path name = paths_format("any%d/scores.db", trial);
        scratch_write(name.text, file.bytes, file.size);
        Store *store = trial % 3 ? NULL : store_open(folder.text, 1);
        int at = 100 + random_below(&random, (int)file.size - 100);
        if (trial % 5 == 0)
            assert_int_equal(truncate(scoring_file(folder).text, at), 0);
        else
            overwrite(folder, trial % 2 || at < PAGE ? at : at / PAGE * PAGE,
                      1 << random_below(&random, 12), &random);
        store = store ? store : store_open(folder.text, 1);
        uint32_t id = scoring_add_files(store, "New", 3, 5000);
        require(strstr(scoring_names(store, (ScoreQuery){0}), "New"), "trial %d: not shown", trial);
        store_close(store);
        store = store_open(folder.text, 100);
        require(store_find(store, id, &(Score){0}), "trial %d: not kept", trial);
        store_close(store);
    }
    free(file.bytes);
}

static void a_file_that_is_not_ours_is_left_alone(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"PRAGMA application_id = 0x4b6f726f; PRAGMA user_version = 3; CREATE TABLE t (x)",
         "newer"},
        {"CREATE TABLE scores (x); INSERT INTO scores VALUES (1)", "another program's"},
        {"PRAGMA journal_mode = WAL; CREATE TABLE t (x)", "another program's"},
        {"PRAGMA application_id = 0x4b6f726f; PRAGMA user_version = 1; PRAGMA journal_mode = WAL;"
         "PRAGMA user_version = 3",
         "newer"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Path folder = scratch_path(paths_format("alien%d", i).text);
        sqlite3 *db = scoring_visit(folder, cases[i][0]);
        sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
        sqlite3_close(db);
        uint64_t hash = hash_of(folder, "scores.db"),
                 log_hash = i < 2 ? 0 : hash_of(folder, "scores.db-wal");
        Store *store = store_open(folder.text, 100);
        scoring_add(store, "Small", 1);
        assert_int_equal(store_rank(store, scoring_add(store, "Big", 2), SCORING_DAY).place, 1);
        assert_board(store, "Big Small");
        assert_warned(store, cases[i][1]);
        store_close(store);
        assert_true(hash_of(folder, "scores.db") == hash);
        assert_true(i < 2 || hash_of(folder, "scores.db-wal") == log_hash);
    }
}

static void notices_a_file_that_is_upgraded_or_removed_under_it(void **state) {
    (void)state;
    Path folder = folder_with_a_score("under");
    Store *store = store_open(folder.text, 100);
    sqlite3_close(scoring_visit(folder, "PRAGMA user_version = 3"));
    uint64_t hash = hash_of(folder, "scores.db");
    scoring_add(store, "A", 3);
    assert_warned(store, "newer");
    assert_true(hash_of(folder, "scores.db") == hash);
    for (int i = 0; i < 2; i++) {
        unlink(scoring_file(folder).text);
        scoring_add(store, "B", 1);
        assert_saved(folder, i ? "B" : "A B");
    }
    assert_warned(store, "was deleted");
    store_close(store);
}

static void a_lock_delays_only_the_saving(void **state) {
    (void)state;
    const char *locks[] = {"BEGIN; SELECT * FROM scores", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"};
    for (int i = 0; i < 4; i++) { // the last is there before the game starts
        Path folder = folder_with_a_score(paths_format("lock%d", i).text);
        Store *store = i < 3 ? store_open(folder.text, 100) : NULL;
        sqlite3 *shell = scoring_visit(folder, locks[i < 3 ? i : 2]);
        store = store ? store : store_open(folder.text, 100);
        uint32_t id = scoring_add(store, "New", 3);
        assert_board(store, "New Old");
        assert_int_equal(store_is_saved(store), i == 0); // a reader holds up no write
        if (i == 0)
            assert_null(store_warning(store));
        else
            assert_warned(store, "locked");
        sqlite3_close(shell);
        for (; i == 2 && !store_is_saved(store); clock_sleep(0.01))
            store_tend(store);
        assert_true(store_rename(store, id, "Mine", &(Error){0}));
        assert_null(store_warning(store));
        assert_saved(folder, "Mine Old");
        store_close(store);
    }
}

// Plays on a disk that has gone bad, with "Old" on it. `mend` makes it good again.
static void play_through(Store *store, Path folder, const char *problem,
                         void (*mend)(Path folder)) {
    uint32_t big = scoring_add_files(store, "Big", 3, 300000),
             small = scoring_add(store, "Small", 1);
    uint32_t gone = scoring_add(store, "Gone", 4);
    char warning[1024];
    snprintf(warning, sizeof warning, "%s", store_warning(store) ? store_warning(store) : "");
    bool edited =
        store_rename(store, 1, "Elder", &(Error){0}) && store_delete(store, gone, &(Error){0});
    Path board = paths_format("%s", scoring_names(store, (ScoreQuery){0}));
    Rank rank = store_rank(store, small, SCORING_DAY);
    FileData photo;
    store_photo(store, big, &photo);
    free(photo.bytes);
    mend(folder); // before any check can fail and leave it bad
    assert_contains(warning, problem);
    assert_string_equal(board.text, "Big Elder Small");
    assert_true(edited && rank.place == 3 && rank.of == 3 && photo.size == 300000);

    assert_true(scoring_add(store, "Last", 0.5) > gone);
    assert_null(store_warning(store));
    assert_saved(folder, "Big Elder Small Last");
    store_close(store);
    store = store_open(folder.text, 100);
    Score score;
    assert_true(store_find(store, big, &score) && score.has_photo && score.has_replay);
    store_close(store);
}

static struct rlimit usual_limit;

static void limit_file_size(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &usual_limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual_limit.rlim_max});
}

static void lift_limit(Path folder) {
    (void)folder;
    setrlimit(RLIMIT_FSIZE, &usual_limit);
}

static void outlasts_a_limit_on_file_size(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) { // no room at all, and room for scores alone
        Path folder = folder_with_a_score(paths_format("limit%d", i).text);
        Store *store = store_open(folder.text, 100);
        limit_file_size(i ? 400000 : PAGE);
        play_through(store, folder, "the disk is full", lift_limit);
    }
}

static void a_write_that_fails_half_way_keeps_the_score(void **state) {
    (void)state;
    Path folder = folder_with_a_score("half");
    sqlite3 *db;
    Store *store = scoring_open_watched(folder, 100, &db);
    assert_int_equal(sqlite3_exec(db, "PRAGMA disk.max_page_count = 30", NULL, NULL, NULL),
                     SQLITE_OK);
    uint32_t id = scoring_add_files(store, "New", 3, 300000);
    assert_warned(store, "the disk is full");
    assert_saved(folder, "New Old");
    Score score;
    assert_true(store_find(store, id, &score) && score.has_photo);
    store_close(store);
}

static void memory_is_bounded_and_ids_of_lost_rounds_stay_used(void **state) {
    (void)state;
    Path folder = folder_with_a_score("bound");
    Store *store = store_open(folder.text, 100);
    limit_file_size(PAGE);
    uint32_t first = scoring_add(store, "First", 1), last = 0;
    for (int i = 0; i < 32; i++)
        last = scoring_add_files(store, "A", 1, 1 << 20);
    int64_t used = sqlite3_memory_used();
    Score score = {0};
    int count = store_count(store, (ScoreQuery){0});
    store_find(store, last, &score);
    store_close(store);
    lift_limit(folder);
    assert_in_range(used, 16 << 20, 44 << 20);
    assert_true(count == 34 && score.has_photo);

    store = store_open(folder.text, 100);
    assert_not_in_range(scoring_add(store, "Next", 1), first, last);
    store_close(store);
}

#ifdef __linux__
static void remount(Path folder, unsigned long flags, const char *size) {
    assert_int_equal(mount("none", folder.text, "tmpfs", MS_REMOUNT | flags, size), 0);
}

static void make_roomy(Path folder) {
    remount(folder, 0, "size=4m");
}

// In a mount namespace of this process's own.
static void outlasts_a_disk_that_is_really_full_or_read_only(void **state) {
    (void)state;
    Path folder = scratch_path("tmpfs");
    mkdir(folder.text, 0700);
    if (syscall(SYS_unshare, CLONE_NEWNS) != 0 ||
        mount("none", "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        skip();
    for (int read_only = 0; read_only < 2; read_only++) {
        if (mount("none", folder.text, "tmpfs", 0, "size=400k") != 0)
            skip();
        folder_with_a_score("tmpfs");
        static const char filler[400 << 10];
        assert_false(
            file_write(scratch_path("tmpfs/filler").text, filler, sizeof filler, &(Error){0}));
        remount(folder, read_only ? MS_RDONLY : 0, "");
        Store *store = store_open(folder.text, 100);
        assert_non_null(store_warning(store));
        play_through(store, folder, read_only ? "read-only" : "the disk is full", make_roomy);
        assert_int_equal(umount(folder.text), 0);
    }
}
#endif

static void keeps_scores_with_no_folder_at_all(void **state) {
    (void)state;
    Path in_the_way = scratch_write_text("in the way", "");
    Store *store = store_open(in_the_way.text, 100);
    scoring_add(store, "A", 1);
    assert_warned(store, "cannot be opened");
    assert_board(store, "A");
    unlink(in_the_way.text);
    store_close(store);
    assert_saved(in_the_way, "A");
}

static void a_deleted_file_is_noticed_with_no_round_played(void **state) {
    (void)state;
    Path folder = folder_with_a_score("deleted");
    Store *store = store_open(folder.text, 100);
    unlink(scoring_file(folder).text);
    for (double end_s = clock_seconds() + 30; !store_warning(store) && clock_seconds() < end_s;
         clock_sleep(0.01))
        store_tend(store);
    assert_warned(store, "was deleted");
    store_close(store);
}

static void format_1_shows_its_scores_until_it_can_be_migrated(void **state) {
    (void)state;
    FileData sample;
    assert_true(file_read(SOURCE_ROOT "/tests/unit/samples/scores-1.sql", 1, &sample, &(Error){0}));
    for (int is_damaged = 0; is_damaged < 2; is_damaged++) {
        Path folder = scratch_path(paths_format("first%d", is_damaged).text);
        sqlite3_close(scoring_visit(folder, sample.bytes));
        if (is_damaged)
            wreck_table(folder, "by_rank");
        sqlite3 *reader = scoring_visit(folder, is_damaged ? "" : "BEGIN; SELECT * FROM scores");
        Store *store = store_open(folder.text, 100);
        assert_warned(store, is_damaged ? "was damaged" : "locked");
        ScoreQuery board = {.level = "room-3min", .rules = "180 s, stick ratio 0.1, growth 1"};
        assert_string_equal(scoring_names(store, board), "ころころパンダ Sunny Otter");
        scoring_add(store, "New", 3);
        sqlite3_close(reader);
        store_close(store);
        assert_saved(folder, "ころころパンダ New Sunny Otter");
    }
    free(sample.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deleted_file_is_noticed_with_no_round_played),
        cmocka_unit_test(format_1_shows_its_scores_until_it_can_be_migrated),
        cmocka_unit_test(a_kill_loses_no_round_that_was_added),
        cmocka_unit_test(each_damaged_file_is_set_aside_with_its_journals),
        cmocka_unit_test(what_can_be_read_outlives_damage),
        cmocka_unit_test(a_changed_table_is_damage),
        cmocka_unit_test(play_goes_on_whatever_is_damaged),
        cmocka_unit_test(a_file_that_is_not_ours_is_left_alone),
        cmocka_unit_test(notices_a_file_that_is_upgraded_or_removed_under_it),
        cmocka_unit_test(a_lock_delays_only_the_saving),
        cmocka_unit_test(outlasts_a_limit_on_file_size),
        cmocka_unit_test(a_write_that_fails_half_way_keeps_the_score),
        cmocka_unit_test(memory_is_bounded_and_ids_of_lost_rounds_stay_used),
        cmocka_unit_test(keeps_scores_with_no_folder_at_all),
#ifdef __linux__
        cmocka_unit_test(outlasts_a_disk_that_is_really_full_or_read_only),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What a stand's routes show and change.
#include "core/subprocess.h"
#include "platform/clock.h"
#include "testing.h"
#include "website.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define BODY (website->reply.body.bytes)

enum { PATIENCE_S = 240 };

static int order(Website *website, const char *name, const char *body) {
    return ASK(website, .path = paths_format("/operator/%s", name).text, .body = body);
}

static const char *scores(Website *website, const char *query) {
    assert_int_equal(ASK(website, .path = "/board/scores", .query = query, .plain = true), 200);
    return BODY;
}

static void the_board_goes_by_level_day_and_page(void **state) {
    Website *website = *state;
    website_add_score(website, "Yesterday", 0.9);
    website->unix_s += 24L * 60 * 60;
    website_add_score(website, "Big", 0.8);
    website_add_score(website, "Small", 0.3);
    assert_contains(scores(website, "limit=1"), "\"total\":3");
    assert_contains(BODY, "Yesterday");
    assert_contains(scores(website, "period=today&limit=1"), "Big");
    assert_contains(scores(website, "period=today&limit=1&offset=1"), "Small");
    assert_contains(scores(website, "order=newest&limit=1"), "Small");
    assert_contains(scores(website, "limit=-1&offset=99999999999999999999&%"), "Yesterday");
    assert_contains(scores(website, "level=%27+OR+1%3D1+--"), "\"total\":0");
    website->unix_s += 24L * 60 * 60;
    assert_contains(scores(website, "period=today&limit=1"), "\"total\":0");

    website->board = (Board){"/home/secret/secret-garden.json", "180 s"};
    website_add_score(website, "Gardener", 0.5);
    assert_contains(scores(website, "limit=1"), "Gardener");
    assert_contains(scores(website, "level=yard"), "\"total\":3");
    website->board = (Board){"yard", "180 s"};
    assert_null(strstr(scores(website, ""), "secret"));
    const char *key = strstr(BODY, "own-");
    require(key, "the other level is not listed in %s", BODY);
    assert_contains(scores(website, paths_format("level=%.12s", key).text), "Gardener");
}

static void the_board_is_kept_until_a_score_changes(void **state) {
    Website *website = *state;
    website_sign_in(website);
    uint32_t id = website_add_score(website, "Before", 0.5);
    scores(website, "");
    *strstr(website->site.cache.slots[0].body.bytes, "Before") = 'b';
    assert_contains(scores(website, ""), "before");
    Path change = paths_format("{\"id\": %u, \"name\": \" <b>\\\"あと\\\" \"}", id);
    assert_int_equal(order(website, "rename-score", change.text), 200);
    assert_contains(scores(website, ""), "\"name\":\"<b>\\\"あと\\\"\"");
    assert_int_equal(order(website, "delete-score", change.text), 200);
    assert_contains(scores(website, ""), "\"total\":0");
    assert_int_equal(order(website, "delete-score", change.text), 409);
}

static void pictures_replays_and_files_are_found_only_by_their_names(void **state) {
    Website *website = *state;
    uint32_t id = website_add_score(website, "Someone", 0.5);
    assert_int_equal(ASK(website, .path = paths_format("/photo/%u.png", id).text), 200);
    assert_int_equal(website->reply.body.size, 7);
    assert_memory_equal(BODY, "a\0photo", 7);
    assert_int_equal(ASK(website, .path = paths_format("/board/replay/%u.replay", id).text), 200);
    assert_contains(website->reply.disposition, "attachment");
    assert_int_equal(ASK(website, .path = "/pages/board.js"), 200);
    Path wrapped = paths_format("/photo/%llu.png", (1ULL << 32) + id);
    Path extended = paths_format("/photo/%u.png.exe", id);
    const char *const missing[] = {
        wrapped.text, extended.text,    "/photo/0.png", "/photo/.png", "/pages/../web/main.js",
        "/pages/",    "/pages/none.js", "/boards"};
    for (int i = 0; i < COUNT_OF(missing); i++)
        assert_int_equal(ASK(website, .path = missing[i]), 404);
}

static void exports_keep_names_as_text(void **state) {
    Website *website = *state;
    website_sign_in(website);
    static const char *const CELLS[][2] = {{"=1+1", ",\"'=1+1\","},
                                           {"+1", ",\"'+1\","},
                                           {"-2", ",\"'-2\","},
                                           {"@SUM(A1)", ",\"'@SUM(A1)\","},
                                           {"＝1＋1", ",\"'＝1＋1\","},
                                           {"a;=1+1", ",\"a;'=1+1\","},
                                           {"a,\"b\"", ",\"a,\"\"b\"\"\","},
                                           {"みお", ",\"みお\",time up,0.5000,180.00,"}};
    for (int i = 0; i < COUNT_OF(CELLS); i++)
        website_add_score(website, CELLS[i][0], 0.5);
    assert_int_equal(ASK(website, .path = "/operator/scores.csv"), 200);
    assert_memory_equal(BODY, "\xEF\xBB\xBFid,", 6);
    const char *rest = BODY;
    for (int i = 0; i < COUNT_OF(CELLS); i++) {
        rest = strstr(rest, CELLS[i][1]);
        require(rest, "%s is missing, or out of order, in %s", CELLS[i][1], BODY);
    }
    assert_contains(rest, ",-1.500,0.000\r\n");

    assert_int_equal(ASK(website, .path = "/operator/scores.json"), 200);
    Document document;
    Error error;
    require(document_parse(&document, "export", BODY, &error), "%s", error.text);
    Node root = node_root(&document);
    assert_int_equal(node_integer(node_get(root, "format"), (Range){0, 9}, 0), 1);
    for (int i = 0; i < COUNT_OF(CELLS); i++)
        assert_string_equal(node_text(node_get(node_at(node_get(root, "scores"), i), "name"), ""),
                            CELLS[i][0]);
    document_close(&document);
}

static void settings_are_checked_and_last(void **state) {
    Website *website = *state;
    website_sign_in(website);
    const char *const refused[] = {"{\"level\": \"/etc/passwd\"}",
                                   "{\"level\": \"../levels/room.json\"}",
                                   "{\"level\": \"\"}",
                                   "{\"Level\": \"/etc/passwd\"}",
                                   "{\"growth\": 2, \"disk-mib\": 2}",
                                   "{\"volume\": 101}",
                                   "{\"growth\": \"lots\"}",
                                   "{\"growth\": [1]}",
                                   "{\"wifi-name\": \"Hall\", \"wifi-password\": \"short\"}",
                                   "{\"wifi-name\": \"あいうえおかきくけこさ\"}"};
    for (int i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(order(website, "settings", refused[i]), 400);
    assert_string_equal(website->rules.level, website->level->path);
    assert_true(website->rules.growth == 0 && website->rules.volume == 80 &&
                !website->rules.wifi_name);

    const char *good = "{\"level\": \"room\", \"stick-ratio\": 0.01, \"wifi-name\": \"a;\\\"b\"}";
    assert_int_equal(order(website, "settings", good), 200);
    assert_int_equal(order(website, "block-list", "{\"text\": \"*turnip*\\n\"}"), 200);
    assert_int_equal(order(website, "block-list", "{}"), 400);
    website_restart(website);
    assert_string_equal(website->rules.level, "room");
    assert_string_equal(website->rules.wifi_name, "a;\"b");
    assert_near(website->rules.stick_ratio, 0.01, 0);
    assert_int_equal(order(website, "rename", "{\"id\": 1, \"name\": \"Turnips\"}"), 400);
    assert_contains(BODY, "block list");
    assert_int_equal(order(website, "settings", "{\"level\": null}"), 200);
    assert_string_equal(website->rules.level, website->level->path);
}

static void a_late_skip_spares_the_next_person(void **state) {
    Website *website = *state;
    website_sign_in(website);
    Queue *queue = &website->queue;
    for (VisitorId id = 1; id <= 2; id++)
        queue_wish(queue, queue_arrive(queue, id, id, false), WIRE_WISH_JOIN);
    queue_advance(queue, 0.1, (RoundNews){0});
    assert_int_equal(queue->current, 1);
    assert_int_equal(order(website, "skip", "{\"id\": 1, \"phase\": \"round\"}"), 409);
    assert_int_equal(order(website, "skip", "{\"id\": 1, \"phase\": \"call\"}"), 200);
    queue_advance(queue, 0.1, (RoundNews){0});
    assert_int_equal(order(website, "skip", "{\"id\": 1, \"phase\": \"call\"}"), 409);
    assert_int_equal(queue->current, 2);
    const char *const nobody[] = {"{}", "{\"id\": 9}", "{\"id\": 2.5}", "{\"id\": 4294967298}"};
    for (int i = 0; i < COUNT_OF(nobody); i++)
        assert_int_equal(order(website, "remove", nobody[i]), 409);
}

static void the_state_has_warnings_and_latency(void **state) {
    Website *website = *state;
    website_sign_in(website);
    queue_arrive(&website->queue, 7, 0, false);
    static const ServerPhone PHONE = {.id = 7, .round_trip_s = 0.042};
    website->moment.phones = &PHONE;
    website->moment.phone_count = 1;
    website->moment.warning = "no sound";
    assert_int_equal(ASK(website, .path = "/operator/state"), 200);
    assert_contains(BODY, "\"warnings\":[\"no sound\"]");
    assert_contains(BODY, "\"round_trip_ms\":42,");
    assert_null(strstr(BODY, website->site.pin.digits));
}

static void the_plan_and_the_stalls_are_in_millimetres(void **state) {
    Website *website = *state;
    website_sign_in(website);
    website_add_score(website, "Someone", 0.5);
    assert_int_equal(ASK(website, .path = "/operator/plan"), 200);
    assert_contains(BODY, "\"scenery\":[[0,0,0,-200,0,2000,0,0,0,0,3000]]");
    assert_contains(BODY, "\"props\":[[0,-1000]]");
    assert_int_equal(ASK(website, .path = "/operator/rounds", .query = "period=today"), 200);
    assert_contains(BODY, "\"rounds\":[[-1500,0,500,\"time up\"]],\"stalls\":[[1000,-2000,300]]");
}

// Gives the first level's findings.
static const LevelVerdict *judge(Website *website, const char *rules) {
    Verdict *verdict = &website->site.verdict;
    verdict->program = paths_program("../bin/korokoro-level");
    assert_int_equal(order(website, "check", rules), 200);
    for (double end_s = clock_seconds() + PATIENCE_S;
         verdict->levels[verdict->running].stage != VERDICT_DONE;) {
        require(clock_seconds() < end_s, "no verdict");
        clock_sleep(0.005);
        verdict_poll(verdict, website->moment.now_s);
    }
    return verdict->levels;
}

static void the_verdict_follows_the_rules(void **state) {
    Website *website = *state;
    website_sign_in(website);
    const LevelVerdict *findings = judge(website, "{\"stick-ratio\": 0.0001}");
    assert_true(findings->proved.known && !findings->proved.winnable);
    assert_contains(findings->proved.advice, "stick_ratio");

    assert_true(judge(website, "{}")->proved.winnable);
    assert_true(findings->expert.won_in_time == 1 && findings->novice.won_in_time == 3);
    judge(website, "{\"round-seconds\": 0.1}");
    assert_true(findings->expert.runs == 1 && findings->expert.won_in_time == 0);
    website->plan.sets = (OptionList){{"goal_diameter=50"}, 1};
    assert_false(judge(website, "{}")->proved.winnable);
    website->plan.sets.count = 0;

    assert_int_equal(order(website, "check", "{\"growth\": \"1; reboot\"}"), 400);
    website->rules.level = "--no-such-level";
    assert_contains(judge(website, "{}")->problem.text, "no level \"--no-such-level\"");
    website->rules.level = "room";
    assert_int_equal(order(website, "check", "{}"), 200);
    verdict_poll(&website->site.verdict, website->moment.now_s + 1000);
    assert_contains(findings->problem.text, "the proof was stopped");
}

static void a_subprocess_inherits_nothing_and_leaves_nothing(void **state) {
    (void)state;
    int descriptor = fcntl(STDERR_FILENO, F_DUPFD, 50);
    Path script = paths_format("test -e /dev/fd/%d || echo closed", descriptor);
    Subprocess subprocess = {0};
    Error error;
    assert_true(subprocess_start(&subprocess, (const char *[]){"/bin/sh", "-c", script.text, NULL},
                                 &error));
    while (!subprocess_poll(&subprocess))
        clock_sleep(0.005);
    assert_string_equal(subprocess.output.items, "closed\n");
    close(descriptor);

    assert_false(subprocess_start(&subprocess, (const char *[]){"/no/such/program", NULL}, &error));
    assert_true(subprocess_start(&subprocess, (const char *[]){"/bin/sleep", "600", NULL}, &error));
    pid_t pid = subprocess.process.id;
    assert_false(subprocess_poll(&subprocess));
    assert_int_equal(getpriority(PRIO_PROCESS, (id_t)pid), 19);
    subprocess_destroy(&subprocess);
    assert_true(kill(pid, 0) != 0 && errno == ESRCH);
}

static void a_tour_has_a_verdict_for_each_level(void **state) {
    Website *website = *state;
    website_sign_in(website);
    website->rules.level = STAND_TOUR;
    const LevelVerdict *levels = judge(website, "{\"stick-ratio\": 0.000001}");
    assert_int_equal(ASK(website, .path = "/operator/state"), 200);
    for (int i = 0; i < SHIPPED_TOUR_LENGTH; i++) {
        assert_true(levels[i].proved.known && !levels[i].proved.winnable);
        assert_contains(
            BODY,
            paths_format("{\"level\":\"%s\",\"stage\":\"done\"", SHIPPED_LEVELS[i].timed_key).text);
    }
}

static void new_rules_get_a_board_of_their_own_and_the_old_one_stays(void **state) {
    Website *website = *state;
    uint32_t first = website_add_score(website, "Long", 0.9);
    Path old = paths_format("level=%.13s", strstr(scores(website, ""), "yard."));
    website->board = (Board){"yard", "60 s"};
    assert_contains(scores(website, ""), "\"total\":0");
    assert_contains(BODY, "Yard · 180 s");
    website_add_score(website, "Short", 0.3);
    assert_null(strstr(scores(website, "level=yard"), "Long"));
    assert_contains(scores(website, old.text), "Long");
    assert_null(strstr(BODY, "Short"));

    website->board = (Board){"room", "180 s"};
    assert_contains(scores(website, "level=yard"), "Short");
    assert_contains(scores(website, paths_format("score=%u", first).text), "\"own_rank\":1");
    assert_contains(BODY, "Long");
}

static void a_rename_reaches_every_score_drawing_and_result(void **state) {
    Website *website = *state;
    website_sign_in(website);
    Queue *queue = &website->queue;
    queue_arrive(queue, 2, 2, false)->name = (Name){"Other"};
    queue_arrive(queue, 1, 1, false)->name = (Name){"Rude"};
    uint32_t ids[2];
    for (int turn = 0; turn < 2; turn++) {
        queue_wish(queue, queue_visitor(queue, 1), WIRE_WISH_READY);
        queue_advance(queue, 0.1, (RoundNews){0});
        ids[turn] = website_add_score(website, "Rude", 0.5);
        queue_finish_round(queue, &(WireResult){.score = ids[turn]});
    }
    queue_visitor(queue, 2)->result = (WireResult){.winner = "Rude"};
    website->drawings.items[0] = (VisitorDrawing){
        .number = 1, .drawer = 1, .state = WIRE_DRAWING_QUEUED, .drawing.name = "Rude"};

    assert_int_equal(order(website, "rename", "{\"id\": 1, \"name\": \"OTHER\"}"), 400);
    assert_int_equal(order(website, "rename", "{\"id\": 1, \"name\": \"Kind\"}"), 200);
    assert_null(strstr(scores(website, ""), "Rude"));
    assert_string_equal(website->drawings.items[0].drawing.name, "Kind");
    assert_string_equal(queue_visitor(queue, 2)->result.winner, "Kind");

    assert_int_equal(order(website, "rename-score",
                           paths_format("{\"id\": %u, \"name\": \"Kinder\"}", ids[0]).text),
                     200);
    assert_string_equal(queue_visitor(queue, 1)->name.text, "Kinder");
    assert_null(strstr(scores(website, ""), "\"Kind\""));
}

static void a_word_that_is_blocked_later_leaves_the_board_until_it_is_let_in(void **state) {
    Website *website = *state;
    website_sign_in(website);
    website_add_score(website, "Big Turnip", 0.5);
    assert_contains(scores(website, ""), "Turnip");
    assert_int_equal(order(website, "block-list", "{\"text\": \"turnip\"}"), 200);
    assert_null(strstr(scores(website, ""), "Turnip"));
    assert_int_equal(order(website, "block-list", "{\"text\": \"swede\"}"), 200);
    assert_contains(scores(website, ""), "Turnip");
}

static void a_block_list_is_not_saved_over_a_newer_or_an_unread_one(void **state) {
    Website *website = *state;
    website_sign_in(website);
    Path late = paths_format("{\"text\": \"swede\", \"revision\": %u}",
                             block_list_revision(website->world.block_list));
    assert_int_equal(order(website, "block-list", "{\"text\": \"turnip\"}"), 200);
    assert_int_equal(order(website, "block-list", late.text), 409);

    const char windows_1252[] = "cr\xe8me\r\n";
    assert_true(file_write(paths_format("%s/block-list.txt", website->folder.text).text,
                           windows_1252, strlen(windows_1252), &(Error){0}));
    assert_int_equal(ASK(website, .path = "/operator/state"), 200);
    assert_contains(BODY, "block-list.txt:1: this is not UTF-8");
    assert_int_equal(ASK(website, .path = "/operator/block-list"), 409);
    assert_contains(BODY, "save the list as UTF-8");
}

static void a_level_that_is_not_on_the_screen_has_its_plan_and_stalls(void **state) {
    Website *website = *state;
    website_sign_in(website);
    website->board = (Board){"desk", "180 s"};
    website_add_score(website, "Someone", 0.5);
    website->board = (Board){"yard", "180 s"};
    assert_int_equal(ASK(website, .path = "/operator/rounds", .query = "level=desk"), 200);
    assert_contains(BODY, "\"total\":1");
    while (ASK(website, .path = "/operator/plan", .query = "level=desk") == 503)
        clock_sleep(0.005);
    assert_contains(BODY, "\"level\":\"desk\",\"start_diameter\":0.05");
    assert_int_equal(ASK(website, .path = "/operator/plan", .query = "level=/etc/passwd"), 404);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_SITE(a_tour_has_a_verdict_for_each_level),
        WITH_SITE(new_rules_get_a_board_of_their_own_and_the_old_one_stays),
        WITH_SITE(a_rename_reaches_every_score_drawing_and_result),
        WITH_SITE(a_word_that_is_blocked_later_leaves_the_board_until_it_is_let_in),
        WITH_SITE(a_block_list_is_not_saved_over_a_newer_or_an_unread_one),
        WITH_SITE(a_level_that_is_not_on_the_screen_has_its_plan_and_stalls),
        WITH_SITE(the_board_goes_by_level_day_and_page),
        WITH_SITE(the_board_is_kept_until_a_score_changes),
        WITH_SITE(pictures_replays_and_files_are_found_only_by_their_names),
        WITH_SITE(exports_keep_names_as_text),
        WITH_SITE(settings_are_checked_and_last),
        WITH_SITE(a_late_skip_spares_the_next_person),
        WITH_SITE(the_state_has_warnings_and_latency),
        WITH_SITE(the_plan_and_the_stalls_are_in_millimetres),
        WITH_SITE(the_verdict_follows_the_rules),
        cmocka_unit_test(a_subprocess_inherits_nothing_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Draws each of a stand's screens from made-up marquees, for marquee.test.js and for the eye.
//     marquee_sheets FOLDER WIDTH HEIGHT PORT [SHEET...]
#include "base/paths.h"
#include "screens/screens.h"
#include "window/snapshot.h"
#include "window/window.h"

#include <string.h>

static const Name NAMES[] = {
    {"Sunny Otter"}, {"ころころ太郎"}, {"محمد علي"}, {"Zoë 🦊"}, {"김민준"}};
static const Name SCRIPTS[] = {{"שרה כהן 7"},
                               {"प्रिया क्षत्रिय"},
                               {"น้ำผึ้ง ใจดี"},
                               {"张伟龙"},
                               {"ሰላም 👩🏽‍🚀🇧🇷❤️"}};
static const Name LONGEST = {"WWWWWWWWWWWWWWWW"};

typedef enum { LISTS_USUAL, LISTS_EMPTY, LISTS_LONGEST, LISTS_SCRIPTS } Lists;

typedef struct {
    const char *name;
    double at_s; // of the round, in order
    Phase phase;
    Lists lists;
    Marquee marquee; // but for its names and its Wi-Fi
} Sheet;

// clang-format off
static const Sheet SHEETS[] = {
    {"countdown", 0, PHASE_COUNTDOWN, LISTS_USUAL, {.phase = STAND_ROUND}},
    {"round-empty", 2, PHASE_PLAYING, LISTS_EMPTY, {.phase = STAND_ROUND}},
    {"attract", 12, PHASE_PLAYING, LISTS_USUAL, {.has_house_phone = true}},
    {"attract-empty", 12, PHASE_PLAYING, LISTS_EMPTY, {.needs_operator = true}},
    {"attract-longest", 12, PHASE_PLAYING, LISTS_LONGEST, {0}},
    {"round", 12, PHASE_PLAYING, LISTS_USUAL, {.phase = STAND_ROUND}},
    {"result-empty", 12, PHASE_RESULT, LISTS_EMPTY, {.phase = STAND_RESULT}},
    {"call", 22, PHASE_PLAYING, LISTS_USUAL, {.phase = STAND_CALL, .seconds_left = 11.2}},
    {"call-longest", 22, PHASE_PLAYING, LISTS_LONGEST, {.phase = STAND_CALL, .setting_up = true}},
    {"call-scripts", 22, PHASE_PLAYING, LISTS_SCRIPTS,
     {.phase = STAND_CALL, .on_house_phone = true, .seconds_left = 3}},
    {"dropped", 22, PHASE_PAUSED, LISTS_LONGEST,
     {.phase = STAND_ROUND, .hold = HOLD_DROPPED, .seconds_left = 9}},
    {"paused", 22, PHASE_PAUSED, LISTS_SCRIPTS, {.phase = STAND_ROUND, .hold = HOLD_PAUSED}},
    {"idle", 22, PHASE_PLAYING, LISTS_USUAL, {.phase = STAND_ROUND, .seconds_left = 7}},
    {"key", 22, PHASE_PLAYING, LISTS_USUAL, {.key_digits = 3}},
    {"result", 180, PHASE_RESULT, LISTS_USUAL, {.phase = STAND_RESULT, .rank = 3, .rank_of = 41}},
    {"result-scripts", 180, PHASE_RESULT, LISTS_SCRIPTS, {.phase = STAND_RESULT, .rank = 1}},
    {"result-longest", 180, PHASE_RESULT, LISTS_LONGEST,
     {.phase = STAND_RESULT, .rank = 1204, .rank_of = 1350}},
};
// clang-format on

static Marquee marquee_of(const Sheet *sheet) {
    Marquee marquee = sheet->marquee;
    bool longest = sheet->lists == LISTS_LONGEST;
    const Name *names = sheet->lists == LISTS_SCRIPTS ? SCRIPTS : NAMES;
    marquee.key_digits = marquee.key_digits ? marquee.key_digits : -1;
    marquee.name = longest ? LONGEST : names[sheet->lists == LISTS_SCRIPTS];
    if (sheet->lists == LISTS_EMPTY)
        return marquee;
    marquee.replay_of = marquee.name;
    marquee.wifi_name = longest ? "A network with the longest name!" : "Korokoro; stand";
    marquee.wifi_password = longest
                                ? "123456789 123456789 123456789 123456789 123456789 123456789 123"
                                : "a:b\\c,\"d\"";
    marquee.waiting = marquee.phase == STAND_ATTRACT ? 0 : longest ? 150 : 7;
    marquee.desk_name = sheet->lists == LISTS_USUAL ? names[0] : (Name){0};
    marquee.wait_s = 170 * marquee.waiting;
    marquee.best_count = MARQUEE_BEST;
    for (int i = 0; i < MARQUEE_BEST; i++) {
        marquee.next[i] = longest ? LONGEST : names[(i + 2) % MARQUEE_NEXT];
        marquee.best[i] = (MarqueeScore){longest ? LONGEST : names[i], 1.1 - 0.113 * i,
                                         141 + 17 * i, i < 2, i + 1 == marquee.rank};
    }
    return marquee;
}

static bool draw(Screens *screens, Session *session, Target *target, const Sheet *sheet,
                 const char *folder, Error *error) {
    session->phase = PHASE_PLAYING;
    while (session->phase == PHASE_PLAYING && session->runner.sim->tick < sheet->at_s * SIM_TICK_HZ)
        session_advance(session, 1.0 / SIM_TICK_HZ);
    session->phase = sheet->phase;
    session->phase_s = sheet->phase == PHASE_RESULT ? 4 : 0.5;
    Marquee marquee = marquee_of(sheet);
    screens_follow_stand(screens, &marquee);
    FileData photo = {0};
    if (sheet->phase == PHASE_RESULT) // before the frame, which it must leave unharmed
        photo = screens_photograph(screens, session->runner.sim, session->runner.sim->balls);
    session->runner.plan.bot = false; // so that the HUD is a player's
    screens_draw_world(screens, session, target, 1);
    screens_draw_page(screens, session, target, sheet->at_s, false);
    session->runner.plan.bot = true;
    screens_follow_stand(screens, NULL);
    bool saved =
        snapshot_save(target->width, target->height,
                      paths_format("%s/%s.png", folder, sheet->name).text, error) &&
        (!photo.bytes || file_write(paths_format("%s/%s.photo.png", folder, sheet->name).text,
                                    photo.bytes, photo.size, error));
    free(photo.bytes);
    return saved;
}

static bool is_wanted(const Sheet *sheet, char **names) {
    bool wanted = !*names;
    for (; *names; names++)
        wanted |= strcmp(*names, sheet->name) == 0;
    return wanted;
}

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv) {
    if (argc < 5)
        return EXIT_BAD_INPUT;
    static Session session;
    Path pages = paths_shared("web");
    HostConfig link = {.bind_address = "127.0.0.1",
                       .port = number(argv[4]),
                       .code = "TEST42",
                       .page_folder = pages.text,
                       .data_folder = argv[1]};
    RunnerPlan plan = {.level = "room-3min", .seed = 1, .bot = true, .no_hints = true};
    Target target = {.width = number(argv[2]), .height = number(argv[3])};
    Window window = {0};
    Error error;
    int status;
    bool fine = session_start(&session, &plan, &error) &&
                window_open(&window, "Sheets", target.width, target.height, true, &error);
    Host *host = fine ? host_start(&link, &error, &status) : NULL;
    Screens *screens = host ? screens_create(session.runner.level, false, &error) : NULL;
    fine = screens && screens_change_level(screens, session.runner.level, &error);
    if (fine) {
        host_announce(host);
        screens_follow_host(screens, host);
    }
    for (const Sheet *sheet = SHEETS; fine && sheet < SHEETS + COUNT_OF(SHEETS); sheet++)
        fine =
            !is_wanted(sheet, argv + 5) || draw(screens, &session, &target, sheet, argv[1], &error);
    status = fine ? EXIT_SUCCESS : error_report(&error, EXIT_CHECK_FAILED);
    screens_destroy(screens);
    host_stop(host);
    window_close(&window);
    session_finish(&session, &error);
    return status;
}

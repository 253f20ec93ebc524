// Draws each of a stand's screens from made-up views, for stand-screens.test.js and for the eye.
//     stand_screens FOLDER WIDTH HEIGHT PORT [SHEET...]
#include "gfx/window.h"
#include "platform/paths.h"
#include "stand/screens/stand_view.h"
#include "view/screens.h"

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
    StandView stand_view; // but for its names and its Wi-Fi
} Sheet;

// clang-format off
static const Sheet SHEETS[] = {
    {"countdown", 0, PHASE_COUNTDOWN, LISTS_USUAL, {.phase = QUEUE_ROUND}},
    {"round-empty", 2, PHASE_PLAYING, LISTS_EMPTY, {.phase = QUEUE_ROUND}},
    {"attract", 12, PHASE_PLAYING, LISTS_USUAL, {.has_house_phone = true}},
    {"attract-empty", 12, PHASE_PLAYING, LISTS_EMPTY, {.needs_operator = true}},
    {"attract-longest", 12, PHASE_PLAYING, LISTS_LONGEST, {0}},
    {"round", 12, PHASE_PLAYING, LISTS_USUAL, {.phase = QUEUE_ROUND}},
    {"result-empty", 0, PHASE_RESULT, LISTS_EMPTY, {.phase = QUEUE_RESULT}},
    {"call", 22, PHASE_PLAYING, LISTS_USUAL, {.phase = QUEUE_CALL, .seconds_left = 11.2}},
    {"call-longest", 22, PHASE_PLAYING, LISTS_LONGEST, {.phase = QUEUE_CALL, .setting_up = true}},
    {"call-scripts", 22, PHASE_PLAYING, LISTS_SCRIPTS,
     {.phase = QUEUE_CALL, .on_house_phone = true, .seconds_left = 3}},
    {"dropped", 22, PHASE_PAUSED, LISTS_LONGEST,
     {.phase = QUEUE_ROUND, .hold = HOLD_DROPPED, .seconds_left = 9}},
    {"paused", 22, PHASE_PAUSED, LISTS_SCRIPTS, {.phase = QUEUE_ROUND, .hold = HOLD_PAUSED}},
    {"idle", 22, PHASE_PLAYING, LISTS_USUAL, {.phase = QUEUE_ROUND, .seconds_left = 7}},
    {"key", 22, PHASE_PLAYING, LISTS_USUAL, {.key_digits = 3}},
    {"result", 180, PHASE_RESULT, LISTS_USUAL, {.phase = QUEUE_RESULT, .rank = 3, .rank_of = 41}},
    {"result-scripts", 180, PHASE_RESULT, LISTS_SCRIPTS, {.phase = QUEUE_RESULT, .rank = 1}},
    {"result-longest", 180, PHASE_RESULT, LISTS_LONGEST,
     {.phase = QUEUE_RESULT, .rank = 1204, .rank_of = 1350}},
};
// clang-format on

static StandView marquee_of(const Sheet *sheet) {
    StandView stand_view = sheet->stand_view;
    bool longest = sheet->lists == LISTS_LONGEST;
    const Name *names = sheet->lists == LISTS_SCRIPTS ? SCRIPTS : NAMES;
    stand_view.key_digits = stand_view.key_digits ? stand_view.key_digits : -1;
    stand_view.name = longest ? LONGEST : names[sheet->lists == LISTS_SCRIPTS];
    if (sheet->lists == LISTS_EMPTY)
        return stand_view;
    stand_view.replay_of = stand_view.name;
    stand_view.wifi_name = longest ? "A network with the longest name!" : "Korokoro; stand";
    stand_view.wifi_password =
        longest ? "123456789 123456789 123456789 123456789 123456789 123456789 123"
                : "a:b\\c,\"d\"";
    stand_view.waiting = stand_view.phase == QUEUE_ATTRACT ? 0 : longest ? 150 : 7;
    stand_view.keyboard_name = sheet->lists == LISTS_USUAL ? names[0] : (Name){0};
    stand_view.wait_s = 170 * stand_view.waiting;
    stand_view.best_count = STAND_VIEW_BEST;
    for (int i = 0; i < STAND_VIEW_BEST; i++) {
        stand_view.next[i] = longest ? LONGEST : names[(i + 2) % STAND_VIEW_NEXT];
        stand_view.best[i] = (StandViewScore){longest ? LONGEST : names[i], 1.1 - 0.113 * i,
                                              141 + 17 * i, i < 2, i + 1 == stand_view.rank};
    }
    return stand_view;
}

static bool draw(Screens *screens, Session *session, RenderTarget *target, const Sheet *sheet,
                 const char *folder, Error *error) {
    session->phase = PHASE_PLAYING;
    while (session->phase == PHASE_PLAYING && session->round.sim->tick < sheet->at_s * SIM_TICK_HZ)
        session_advance(session, 1.0 / SIM_TICK_HZ);
    session->phase = sheet->phase;
    session->phase_s = sheet->phase == PHASE_RESULT ? 4 : 0.5;
    StandView stand_view = marquee_of(sheet);
    stand_view_show(&stand_view, screens);
    FileData photo = {0};
    if (sheet->phase == PHASE_RESULT) // before the frame, which it must leave unharmed
        photo = screens_photograph(screens, session->round.sim, session->round.sim->balls);
    session->round.config.bot = false; // so that the HUD is a player's
    screens_draw_world(screens, session, target, 1);
    screens_draw_page(screens, session, target, sheet->at_s, false);
    session->round.config.bot = true;
    stand_view_destroy(&stand_view);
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
    ServerConfig link = {.bind_address = "127.0.0.1",
                         .port = number(argv[4]),
                         .code = "TEST42",
                         .page_folder = pages.text,
                         .data_folder = argv[1]};
    RoundOptions plan = {.level = "room-3min", .seed = 1, .bot = true, .no_hints = true};
    RenderTarget target = {.width = number(argv[2]), .height = number(argv[3])};
    Window window = {0};
    Error error;
    int status;
    bool fine = session_open(&session, &plan, &error) &&
                window_open(&window, "Sheets", target.width, target.height, true, &error);
    Server *server = fine ? server_start(&link, &error, &status) : NULL;
    Screens *screens = server ? screens_create(session.round.level, false, &error) : NULL;
    fine = screens && screens_change_level(screens, session.round.level, &error);
    if (fine) {
        server_announce(server);
        screens_follow_host(screens, server);
    }
    for (const Sheet *sheet = SHEETS; fine && sheet < SHEETS + COUNT_OF(SHEETS); sheet++)
        fine =
            !is_wanted(sheet, argv + 5) || draw(screens, &session, &target, sheet, argv[1], &error);
    status = fine ? EXIT_SUCCESS : error_report(&error, EXIT_CHECK_FAILED);
    screens_destroy(screens);
    server_stop(server);
    window_close(&window);
    session_close(&session, &error);
    return status;
}

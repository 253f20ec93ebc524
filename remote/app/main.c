// korokoro-remote: a native phone for the game.
#include "core/file.h"
#include "core/log.h"
#include "core/options.h"
#include "korokoro_client.h"
#include "platform/signals.h"
#include "platform/terminal.h"
#include "protocol/messages.h"
#include "session.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MOST_GAMES_LISTED = 32 };
static const int SEARCH_MS = 1500;

typedef struct {
    const char *code, *input_path, *report_path, *frames_folder;
    const char *name, *seat_path, *photos_folder;
    bool headless, joins_found;
    double seconds;
    OptionSize size;
    int frames_per_s;
    char host[256]; // empty: search
    int port;
} Settings;

static atomic_bool interrupted;

static void read_address(const Program *program, const char *address, Settings *settings) {
    if (strstr(address, "://"))
        options_refuse(program,
                       "that address is for a browser: give HOST[:PORT], where PORT is one "
                       "less than the page's");
    size_t host_length = strcspn(address, ":");
    char *end = NULL;
    long port = address[host_length] ? strtol(address + host_length + 1, &end, 10) : settings->port;
    if (!host_length || host_length >= sizeof settings->host || (end && *end) || port < 1 ||
        port > UINT16_MAX)
        options_refuse(program, "\"%.80s\" is not HOST[:PORT], such as 192.168.1.20:%d", address,
                       WIRE_DEFAULT_PORT);
    snprintf(settings->host, sizeof settings->host, "%.*s", (int)host_length, address);
    settings->port = (int)port;
}

static void read_settings(int argc, char **argv, Settings *settings) {
    *settings = (Settings){.seconds = INFINITY, .size = {640, 360}, .port = WIRE_DEFAULT_PORT};
    const Option options[] = {
        {"code", "CODE", "the join code on the game's screen", .text = &settings->code},
        {"join-found", NULL, "with no HOST: send the code to a lone game without asking",
         .flag = &settings->joins_found},
        {"headless", NULL, "open no window", .flag = &settings->headless},
        {"input", "FILE", "send this input file, timed from joining",
         .text = &settings->input_path},
        {"seconds", "N", "leave after N seconds", .number = &settings->seconds, .max = 1e7},
        {"report", "FILE", "write counts and delays as JSON", .text = &settings->report_path},
        {"frames", "DIR", "save each PNG exactly as received", .text = &settings->frames_folder},
        {"size", "WxH", "the largest picture to ask for (default 640x360)", .size = &settings->size,
         .min = 16, .max = WIRE_MAX_PICTURE_SIDE},
        {"rate", "N", "pictures a second at most (default: 30, or 60 on a fast link)",
         .integer = &settings->frames_per_s, .min = 1, .max = 60},
        {"name", "NAME", "your name at a demo stand", .text = &settings->name},
        {"photos", "DIR", "where a stand's picture of your ball is saved",
         .text = &settings->photos_folder},
        {"seat", "FILE", "keep the seat in this file, and come back to it next time",
         .text = &settings->seat_path},
    };
    const Program program = {
        .name = "korokoro-remote",
        .usage = "[HOST[:PORT]] --code CODE [OPTIONS]",
        .summary = "Joins a game as a phone does, and shows its picture.\n"
                   "With no HOST, it searches the local network, and asks before it joins.\n\n"
                   "Arrows, WASD or a left drag tilt; a right drag or a finger turns the camera.\n"
                   "Space dashes, Q turns round, C recentres, V changes the view, P pauses,\n"
                   "H turns hints on or off, Backspace starts over when that is offered,\n"
                   "M opens the menu, Enter confirms and Escape leaves.",
        .options = options,
        .option_count = COUNT_OF(options),
        .max_arguments = 1};
    if (options_parse(&program, argc, argv) > 0)
        read_address(&program, argv[1], settings);
    if (!settings->code || strlen(settings->code) > WIRE_MAX_CODE_SIZE)
        options_refuse(&program, "give the code on the game's screen with --code");
}

// Anyone on the network can answer a search, and would then be sent the code.
static bool user_accepts(const Settings *settings, Error *error) {
    char answer[16] = "";
    if (terminal_is_behind(stdin)) {
        fputs("Is that your game? It will be sent the code. [y/N] ", stderr);
        if (!fgets(answer, sizeof answer, stdin))
            answer[0] = '\0';
    }
    return tolower((unsigned char)answer[strspn(answer, " ")]) == 'y' ||
           error_set(error,
                     "the code was not sent: to join that game, name it (korokoro-remote "
                     "%s:%d), or pass --join-found",
                     settings->host, settings->port);
}

// The code is never tried on several games: it would be given away to all but one.
static bool find_game(Settings *settings, Error *error) {
    KorokoroGame games[MOST_GAMES_LISTED];
    int count = korokoro_search(games, COUNT_OF(games), SEARCH_MS);
    if (count < 0)
        return error_set(error, "cannot open a socket to search with: close other programs");
    if (count == 0)
        return error_set(error, "no game answered on this network: start one, or give the address "
                                "on its screen, such as korokoro-remote 192.168.1.20");
    if (count > 1) {
        for (int i = 0; i < count; i++)
            printf("%s:%d  %s%s\n", games[i].host, games[i].port, games[i].name,
                   games[i].compatible ? "" : "  (another version)");
        fflush(stdout);
        return error_set(error, "%d games answered: name one, such as korokoro-remote %s:%d", count,
                         games[0].host, games[0].port);
    }
    snprintf(settings->host, sizeof settings->host, "%s", games[0].host);
    settings->port = games[0].port;
    printf("Found: %s:%d  %s\n", games[0].host, games[0].port, games[0].name);
    fflush(stdout);
    return settings->joins_found || user_accepts(settings, error);
}

static int join_and_play(const Settings *settings, RemoteSession *session, FILE *report,
                         Error *error) {
    if (session->window && !window_open(session->window, error))
        return EXIT_CHECK_FAILED;
    session->largest_view =
        (RemoteScreen){settings->size.width, settings->size.height, settings->frames_per_s};
    int status = session_run(session, settings->host, settings->port, settings->code, error);
    if (report)
        session_write_report(session, report);
    return status;
}

static bool prepare_visit(const Settings *settings, Visit *visit, Error *error) {
    snprintf(visit->name, sizeof visit->name, "%s", settings->name ? settings->name : "");
    visit->unattended = settings->headless || settings->input_path;
    visit->photos_folder = settings->photos_folder;
    if (visit->photos_folder && !file_make_folder(visit->photos_folder, error))
        return false;
    if (settings->seat_path) {
        visit->seat.keeps_any_seat = true;
        return file_outputs_differ(settings->seat_path, settings->report_path, error) &&
               seat_file_open(&visit->seat, settings->seat_path, settings->code, error);
    }
    // A script must not take the house phone's seat by accident.
    Path usual = paths_format("%s/house-seat.json", paths_user_data().text);
    if (!visit->unattended && !seat_file_open(&visit->seat, usual.text, settings->code, error))
        log_warning("%s", error->text);
    return true;
}

// The files come first, so that a bad one is refused before the game is disturbed.
static int run(Settings *settings, RemoteSession *session, Error *error) {
    if (session->script && !script_load(session->script, settings->input_path, error))
        return EXIT_BAD_INPUT;
    if (settings->frames_folder && !file_make_folder(settings->frames_folder, error))
        return EXIT_BAD_INPUT;
    if (!prepare_visit(settings, &session->visit, error))
        return EXIT_BAD_INPUT;
    FILE *report = settings->report_path ? file_create(settings->report_path, error) : NULL;
    if (settings->report_path && !report)
        return EXIT_BAD_INPUT;
    int status = settings->host[0] || find_game(settings, error)
                     ? join_and_play(settings, session, report, error)
                     : EXIT_CHECK_FAILED;
    return file_finish(report, settings->report_path, error) ? status : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    Settings settings;
    read_settings(argc, argv, &settings);
    signals_catch_quit(&interrupted);
    signals_quit_with_terminal();

    RemoteWindow window = {0};
    SensorScript script = {0};
    RemoteSession *session = memory_zeroed(1, sizeof *session);
    session->window = settings.headless ? NULL : &window;
    session->script = settings.input_path ? &script : NULL;
    session->frames_folder = settings.frames_folder;
    session->seconds = settings.seconds;
    session->interrupted = &interrupted;

    Error error;
    int status = run(&settings, session, &error);
    session_destroy(session);
    free(session);
    script_destroy(&script);
    window_close(&window);
    return status ? error_report(&error, status) : EXIT_SUCCESS;
}

// korokoro: sets the parts up, runs the loop, and takes them down.
#include "base/file.h"
#include "base/paths.h"
#include "doctor/doctor.h"
#include "homing.h"
#include "keeper/keeper.h"
#include "loop.h"
#include "record/report.h"
#include "wire/picture.h"

#include <signal.h>
#include <string.h>

static bool is_at_home(const Arguments *arguments) {
    const RunnerPlan *plan = &arguments->plan;
    return !arguments->stand && !plan->replay && !plan->bot && !plan->skill;
}

// What can be wrong with files comes first, before a window flashes up.
static bool open_files(Game *game, FILE **report, Error *error) {
    const Arguments *arguments = &game->arguments;
    RunnerPlan plan = arguments->plan;
    plan.record = arguments->stand ? NULL : plan.record; // a stand records only its players
    home_open(&game->home, is_at_home(arguments) ? arguments->link.data_folder : NULL);
    game->home.given[PREFER_MUSIC] = arguments->music_volume;
    game->home.given[PREFER_EFFECTS] = arguments->effects_volume;
    if (!plan.level && !plan.replay)
        plan.level = home_usual_level(&game->home);
    if (!session_start(&game->session, &plan, error) ||
        (arguments->frames && !file_make_folder(arguments->frames, error)))
        return false;
    if (is_at_home(arguments) || arguments->stand)
        session_keep_ghosts(&game->session, arguments->link.data_folder);
    if (is_at_home(arguments))
        homing_begin(&game->session, &game->home);
    *report = arguments->report ? file_create(arguments->report, error) : NULL;
    return *report || !arguments->report;
}

// Closing the terminal is as closing the window. SDL turns SIGTERM into that.
static void quit_on_hang_up(int signal_number) {
    (void)signal_number;
    raise(SIGTERM);
}

// From here on this is the keeper's child, afresh after each crash.
static void be_kept(Game *game) {
    Arguments *arguments = &game->arguments;
    game->logbook = logbook_create(arguments->link.data_folder);
    Life life = keeper_begin(arguments->link.data_folder);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    game->restarts = life.restarts;
    if (arguments->seconds > 0)
        arguments->seconds = fmax(arguments->seconds - life.running_s, DBL_MIN);
    logbook_open(game->logbook);
    logbook_lend_seats(game->logbook, &arguments->link);
    arguments->link.seat_count = HOST_MAX_PHONES;
    arguments->link.routes = PAGES_ROUTES;
}

static void open_stand(Game *game) {
    Arguments *arguments = &game->arguments;
    game->amendments = amendments_open(&arguments->rules, arguments->link.data_folder);
    game->attendant = attendant_create(
        &(AttendantWorld){.session = &game->session,
                          .seats = &game->seats,
                          .screens = game->screens,
                          .audio = game->audio,
                          .logbook = game->logbook,
                          .rules = &arguments->rules,
                          .amendments = game->amendments,
                          .data_folder = arguments->link.data_folder,
                          .record = arguments->plan.record,
                          .has_moved_port = arguments->link.may_move_port &&
                                            host_port(game->seats.host) != HOST_DEFAULT_PORT,
                          .restarts = game->restarts});
}

// Returns the exit status of a failure, or EXIT_SUCCESS.
static int open_devices(Game *game, Error *error) {
    const Arguments *arguments = &game->arguments;
    if (!window_open(&game->window, "Korokoro", arguments->window.width, arguments->window.height,
                     arguments->headless, error))
        return EXIT_CHECK_FAILED;
    if (!arguments->headless)
        pads_start();
    if (!arguments->headless && arguments->stand)
        window_take_over(&game->window);
    if ((!arguments->headless || getenv("SDL_AUDIODRIVER")) && !arguments->fast)
        game->audio = audio_create();
    game->target.smooth = strcmp(arguments->quality, "auto") == 0
                              ? !target_is_software()
                              : strcmp(arguments->quality, "smooth") == 0;

    int status = EXIT_CHECK_FAILED;
    Image logo = game->session.runner.level->logo.image;
    if (logo.rgba)
        game->arguments.link.logo_png =
            picture_png_of_rgba(logo.rgba, logo.width, logo.height, (ptrdiff_t)4 * logo.width);
    game->seats.host = host_start(&arguments->link, error, &status);
    if (!game->seats.host)
        return status;
    game->screens = screens_create(game->session.runner.level, game->target.smooth, error);
    if (!game->screens)
        return EXIT_CHECK_FAILED;
    if (arguments->inspect) {
        inspector_next_xray(screens_inspector(game->screens));
        inspector_toggle_times(screens_inspector(game->screens), &game->session.runner);
    }
    if (arguments->stand)
        open_stand(game);
    else if (!arguments->fast)
        game->watch = reloading_start(&game->session.runner);
    host_announce(game->seats.host);
    return EXIT_SUCCESS;
}

static void write_report(const Game *game, FILE *file) {
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    report_write_round(&writer, &game->session.runner);
    writer_integer(&writer, "frames", (int64_t)game->frame_ms.count);
    writer_percentiles(&writer, "frame_ms", &game->frame_ms);
    writer_number(&writer, "frames_per_s", (double)game->frame_ms.count / game->running_s);
    writer_text(&writer, "renderer", target_renderer_name());
    writer_end_object(&writer);
}

int main(int argc, char **argv) {
    static const char *const HOME_ROUTES[] = {HOME_KINDS_ROUTE, NULL};
    signal(SIGPIPE, SIG_IGN);
    static Game game;
    game.arguments = arguments_parse(argc, argv);
    static Path page_folder, data_folder;
    page_folder = paths_shared("web");
    data_folder = paths_user_data();
    HostConfig *link = &game.arguments.link;
    link->page_folder = page_folder.text;
    link->data_folder = link->data_folder ? link->data_folder : data_folder.text;
    if (game.arguments.doctor)
        return doctor_run(link, game.arguments.headless);
    Error error;
    if ((game.arguments.stand || is_at_home(&game.arguments)) &&
        !file_claim_folder(link->data_folder, &error))
        return error_report(&error, EXIT_CHECK_FAILED);
    link->routes = HOME_ROUTES;
    if (game.arguments.stand)
        be_kept(&game);
    else if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // as it is under nohup
        signal(SIGHUP, quit_on_hang_up);

    FILE *report = NULL;
    int status = open_files(&game, &report, &error) ? open_devices(&game, &error) : EXIT_BAD_INPUT;
    if (status == EXIT_SUCCESS && !loop_run(&game, &error))
        status = EXIT_BAD_INPUT;
    if (status != EXIT_SUCCESS)
        error_report(&error, status);
    else if (game.session.runner.diverged_at && !game.arguments.stand)
        status = EXIT_CHECK_FAILED;
    if (report && game.screens)
        write_report(&game, report);
    if (!file_finish(report, game.arguments.report, &error))
        status = error_report(&error, EXIT_BAD_INPUT);
    level_watch_stop(game.watch);
    attendant_destroy(game.attendant);
    if (!session_finish(&game.session, &error))
        status = error_report(&error, EXIT_BAD_INPUT);

    host_stop(game.seats.host);
    LIST_FREE(link->logo_png);
    logbook_destroy(game.logbook);
    amendments_close(game.amendments);
    audio_destroy(game.audio);
    screens_destroy(game.screens);
    home_close(&game.home);
    target_destroy(&game.target);
    window_close(&game.window);

    return status;
}

// korokoro: sets the parts up, runs the loop, and takes them down.
#include "app/doctor/doctor.h"
#include "app/levels.h"
#include "app/loop.h"
#include "app/own_levels.h"
#include "core/file.h"
#include "core/text.h"
#include "platform/paths.h"
#include "platform/signals.h"
#include "protocol/picture.h"
#include "round/report.h"
#include "stand/supervisor/supervisor.h"

#include <string.h>

static bool is_at_home(const Arguments *arguments) {
    const RoundOptions *plan = &arguments->plan;
    return !arguments->stand && !arguments->is_trial && !plan->replay && !plan->bot && !plan->skill;
}

// What can be wrong with files comes first, before a window flashes up.
static bool open_files(Game *game, FILE **report, Error *error) {
    const Arguments *arguments = &game->arguments;
    RoundOptions plan = arguments->plan;
    plan.record = arguments->stand ? NULL : plan.record; // a stand records only its players
    lobby_open(&game->lobby, is_at_home(arguments) ? arguments->link.data_folder : NULL);
    game->lobby.given[PREFER_MUSIC] = arguments->music_volume;
    game->lobby.given[PREFER_EFFECTS] = arguments->effects_volume;
    if (!plan.level && !plan.replay)
        plan.level = lobby_usual_level(&game->lobby);
    if (!session_open(&game->session, &plan, error) ||
        (arguments->frames && !file_make_folder(arguments->frames, error)))
        return false;
    if (is_at_home(arguments) || arguments->stand)
        session_keep_ghosts(&game->session, arguments->link.data_folder);
    if (is_at_home(arguments)) {
        game->session.lobby = &game->lobby;
        game->lobby.given[PREFER_HINTS] = plan.no_hints ? 0 : -1;
        lobby_adopt(&game->lobby, round_level_source(&game->session.round).text,
                    game->session.round.level);
        session_keep_rounds(&game->session);
    }
    *report = arguments->report ? file_create(arguments->report, error) : NULL;
    return *report || !arguments->report;
}

// From here on this is the supervisor's child, afresh after each crash.
static void start_supervised(Game *game, LastingMemory *memory) {
    Arguments *arguments = &game->arguments;

    Launch life = supervisor_begin(arguments->link.data_folder);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    game->restarts = life.restarts;
    if (arguments->seconds > 0)
        arguments->seconds = fmax(arguments->seconds - life.running_s, DBL_MIN);
    game->saved_state = saved_state_open(arguments->link.data_folder, memory);
    saved_state_lend_seats(game->saved_state, &arguments->link);
    arguments->link.seat_count = SERVER_MAX_PHONES;
    arguments->link.routes = PAGES_ROUTES;
}

static void open_stand(Game *game) {
    Arguments *arguments = &game->arguments;
    game->overrides = overrides_open(&arguments->rules, arguments->link.data_folder);
    game->stand = stand_create(
        &(StandWorld){.session = &game->session,
                      .seats = &game->seats,
                      .screens = game->screens,
                      .audio = game->audio,
                      .saved_state = game->saved_state,
                      .rules = &arguments->rules,
                      .overrides = game->overrides,
                      .data_folder = arguments->link.data_folder,
                      .record = arguments->plan.record,
                      .has_moved_port = arguments->link.may_move_port &&
                                        server_port(game->seats.server) != SERVER_DEFAULT_PORT,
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
    Image logo = game->session.round.level->logo.image;
    if (logo.rgba)
        game->arguments.link.logo_png =
            picture_png_of_rgba(logo.rgba, logo.width, logo.height, (ptrdiff_t)4 * logo.width);
    game->seats.server = server_start(&arguments->link, error, &status);
    if (!game->seats.server)
        return status;
    game->screens = screens_create(game->session.round.level, game->target.smooth, error);
    if (!game->screens)
        return EXIT_CHECK_FAILED;
    if (arguments->inspect) {
        inspector_next_xray(screens_inspector(game->screens));
        inspector_toggle_times(screens_inspector(game->screens), &game->session.round);
    }
    if (arguments->stand)
        open_stand(game);
    else if (!arguments->fast)
        levels_watch(game);
    server_announce(game->seats.server);
    return EXIT_SUCCESS;
}

static void write_drawing(JsonWriter *writer, const Game *game) {
    writer_begin_object(writer, "detail");
    writer_number(writer, "mean", game->detail_sum / (double)game->triangles.count);
    writer_number(writer, "min", game->least_detail);
    writer_end_object(writer);
    writer_begin_object(writer, "triangles");
    writer_integer(writer, "p50",
                   (int64_t)fmin(histogram_percentile(&game->triangles, 50), game->triangles.max));
    writer_integer(writer, "max", (int64_t)game->triangles.max);
    writer_end_object(writer);
}

static void write_report(const Game *game, FILE *file) {
    JsonWriter writer = {.file = file};
    writer_begin_object(&writer, NULL);
    report_write_round(&writer, &game->session.round);
    writer_integer(&writer, "frames", (int64_t)game->frame_ms.count);
    writer_percentiles(&writer, "frame_ms", &game->frame_ms);
    writer_begin_list(&writer, "frame_ms_by_doubling");
    int doublings = GAME_DOUBLINGS;
    while (doublings > 0 && game->frame_ms_by_doubling[doublings - 1].count == 0)
        doublings--;
    for (int i = 0; i < doublings; i++)
        writer_percentiles(&writer, NULL, &game->frame_ms_by_doubling[i]);
    writer_end_list(&writer);
    writer_number(&writer, "frames_per_s", (double)game->frame_ms.count / game->running_s);
    write_drawing(&writer, game);
    writer_integer(&writer, "bytes_read_back", game->phone_pictures.readback.bytes);
    writer_text(&writer, "renderer", target_renderer_name());
    writer_end_object(&writer);
}

// What the game keeps while the editor has its place.
typedef struct {
    Path edited; // empty for a new level
    char code[WIRE_MAX_CODE_SIZE + 1];
    bool has_happened;
    Error failure; // empty for none
} EditorHandover;

static void greet(Game *game, const EditorHandover *handover) {
    Banner *banner = screens_banner(game->screens);
    if (game->arguments.is_trial)
        banner_note_news(banner, i18n_text("Esc goes back to the editor", lobby_language(NULL)), 6);
    if (handover->has_happened)
        lobby_show_own_levels(&game->lobby, handover->edited.text);
    if (*handover->failure.text)
        banner_note_failure(banner, &handover->failure);
}

static void prepare_interlude(Game *game, EditorHandover *handover) {
    ServerConfig *link = &game->arguments.link;
    *handover = (EditorHandover){paths_format("%s", game->lobby.edited ? game->lobby.edited : ""),
                                 .has_happened = true};
    text_copy(handover->code, sizeof handover->code, server_code(game->seats.server));
    link->code = handover->code;
    link->port = server_port(game->seats.server);
}

// From opening the window to closing it. Returns the exit status.
static int play(Game *game, EditorHandover *handover, Error *error) {
    FILE *report = NULL;
    int status = open_files(game, &report, error) ? open_devices(game, error) : EXIT_BAD_INPUT;
    if (status == EXIT_SUCCESS)
        greet(game, handover);
    if (status == EXIT_SUCCESS && !loop_run(game, error))
        status = EXIT_BAD_INPUT;
    if (status != EXIT_SUCCESS)
        error_report(error, status);
    else if (game->session.round.diverged_at && game->arguments.plan.replay)
        status = EXIT_CHECK_FAILED;
    if (report && game->screens)
        write_report(game, report);
    if (!file_finish(report, game->arguments.report, error))
        status = error_report(error, EXIT_BAD_INPUT);
    if (game->opens_editor)
        prepare_interlude(game, handover);
    own_levels_stop(game);
    level_watch_stop(game->watch);
    stand_destroy(game->stand);
    if (!session_close(&game->session, error))
        status = error_report(error, EXIT_BAD_INPUT);

    server_stop(game->seats.server);
    LIST_FREE(game->arguments.link.logo_png);
    saved_state_destroy(game->saved_state);
    overrides_close(game->overrides);
    audio_destroy(game->audio);
    screens_destroy(game->screens);
    lobby_close(&game->lobby);
    phone_pictures_destroy(&game->phone_pictures);
    target_destroy(&game->target);
    window_close(&game->window);

    return status;
}

int main(int argc, char **argv) {
    static const char *const HOME_ROUTES[] = {LOBBY_KINDS_ROUTE, LOBBY_LEVELS_ROUTE, NULL};
    LastingMemory *memory = supervisor_attach(argc, argv);
    signals_survive_failed_writes();
    static Game game;
    game.arguments = arguments_parse(argc, argv, memory->config_text);
    static Path page_folder, data_folder;
    page_folder = paths_shared("web");
    data_folder = paths_user_data();
    ServerConfig *link = &game.arguments.link;
    link->page_folder = page_folder.text;
    link->data_folder = link->data_folder ? link->data_folder : data_folder.text;
    if (game.arguments.doctor)
        return doctor_run(link, game.arguments.headless);
    Error error;
    if ((game.arguments.stand || is_at_home(&game.arguments)) && !supervisor_is_watching() &&
        !file_claim_folder(link->data_folder, &error))
        return error_report(&error, EXIT_CHECK_FAILED);
    link->routes = HOME_ROUTES;
    if (game.arguments.stand)
        start_supervised(&game, memory);
    else
        signals_quit_with_terminal(); // which SDL takes as closing the window

    static EditorHandover handover;
    for (;;) {
        int status = play(&game, &handover, &error);
        if (!game.opens_editor || status != EXIT_SUCCESS ||
            !own_levels_edit(&game.arguments, handover.edited.text, &handover.failure))
            return status;
        Arguments arguments = game.arguments;
        memset(&game, 0, sizeof game);
        game.arguments = arguments;
    }
}

#include "app/own_levels.h"

#include "core/file.h"
#include "platform/clock.h"

#include <string.h>

static const double EDITOR_POLL_S = 0.05;

static Path draft_of(Path picture) {
    return paths_format("%s.part.png", picture.text);
}

static void begin_picture(Game *game, int number) {
    UserLevel *level = &game->lobby.own_levels.levels.items[number];
    Path picture = user_levels_picture(level, game->lobby.data_folder), draft = draft_of(picture),
         program = paths_program("korokoro-level");
    level->picture_was_tried = true;
    level->has_picture = disk_entry(picture.text).modified_ns > level->read_as.changed_ns;
    const char *arguments[] = {program.text, "preview", level->path, "--level", "--size",
                               "384x216",    "-o",      draft.text,  NULL};
    game->pictured_level = number;
    if (!level->has_picture && disk_make_folder(paths_beside(picture.text, ".").text))
        subprocess_start(&game->picture_maker, arguments, &(Error){""});
}

static void tend_pictures(Game *game) {
    Lobby *lobby = &game->lobby;
    if (subprocess_poll(&game->picture_maker)) {
        UserLevel *level = &lobby->own_levels.levels.items[game->pictured_level];
        Path picture = user_levels_picture(level, lobby->data_folder);
        level->has_picture = disk_rename(draft_of(picture).text, picture.text);
    }
    const int *numbers = NULL;
    for (int i = 0, count = lobby_own_levels_shown(lobby, &numbers); i < count; i++) {
        if (!game->picture_maker.process.id &&
            !lobby->own_levels.levels.items[numbers[i]].picture_was_tried)
            begin_picture(game, numbers[i]);
    }
}

static void finish_installing(Game *game) {
    static const char DONE[] = "installed ";
    Session *session = &game->session;
    const char *line = subprocess_last_line(&game->installer);
    if (strncmp(line, DONE, strlen(DONE)) != 0) {
        Error fault;
        error_set(&fault, "%s", line);
        banner_note_failure(screens_banner(game->screens), &fault);
        return;
    }
    banner_note_news(screens_banner(game->screens), NULL, 0);
    if (session->phase == PHASE_PLAYING || session->phase == PHASE_COUNTDOWN)
        session_enter(session, PHASE_PAUSED);
    if (!session_is_viewing(session))
        lobby_show_own_levels(&game->lobby, line + strlen(DONE));
}

void own_levels_tend(Game *game) {
    if (!game->session.lobby)
        return;
    tend_pictures(game);
    if (subprocess_poll(&game->installer))
        finish_installing(game);
    if (game->installer.process.id || game->dropped_files.count == 0)
        return;
    char *zip = game->dropped_files.items[--game->dropped_files.count];
    Path program = paths_program("korokoro-level");
    const char *arguments[] = {program.text, "install", "--data-dir", game->lobby.data_folder,
                               zip,          NULL};
    Error error;
    if (subprocess_start(&game->installer, arguments, &error))
        banner_note_news(screens_banner(game->screens),
                         i18n_text("Installing…", lobby_language(&game->lobby)), INFINITY);
    else
        banner_note_failure(screens_banner(game->screens), &error);
    SDL_free(zip);
}

void own_levels_install(Game *game, const char *zip) {
    LIST_PUSH(game->dropped_files, SDL_strdup(zip));
}

void own_levels_stop(Game *game) {
    subprocess_destroy(&game->picture_maker);
    subprocess_destroy(&game->installer);
    LIST_EACH (file, game->dropped_files)
        SDL_free(*file);
    LIST_FREE(game->dropped_files);
}

bool own_levels_edit(const Arguments *arguments, const char *level, Error *failure) {
    const ServerConfig *link = &arguments->link;
    Path program = paths_program("korokoro-level"), port = paths_format("%d", link->port),
         size = paths_format("%dx%d", arguments->window.width, arguments->window.height);
    const char *options[][2] = {{"--data-dir", link->data_folder},
                                {"--window", size.text},
                                {"--port", port.text},
                                {"--code", link->code},
                                {"--bind", link->bind_address},
                                {"--advertise", link->advertised_address},
                                {"--", *level ? level : NULL}};
    const char *words[2 * COUNT_OF(options) + 3] = {program.text, "edit"};
    process_add_options(words + 2, options, COUNT_OF(options));
    Process editor = {0};
    ProcessConfig config = {words, .streams = {STREAM_INHERITED, STREAM_INHERITED}};
    if (!process_start(&editor, &config)) {
        error_of_system(failure, "start korokoro-level");
        return true;
    }
    bool quits = false;
    for (SDL_Init(SDL_INIT_EVENTS); !process_has_ended(&editor); clock_sleep(EDITOR_POLL_S)) {
        if (!quits && (quits = SDL_QuitRequested()))
            process_ask_to_quit(&editor);
    }
    SDL_Quit();
    process_finish(&editor);
    if (editor.exit_status != EXIT_SUCCESS)
        error_set(failure, "The editor has stopped: run korokoro-level edit %s to see why", level);
    return !quits;
}

#include "app/levels.h"

#include "core/log.h"

void levels_watch(Game *game) {
    const Round *round = &game->session.round;
    WatchPlan plan = {level_load_with, round->config.level_name, round->options.extras};
    level_watch_stop(game->watch);
    game->watch = round->config.replay ? NULL : level_watch_start(&plan, &round->sources);
}

static bool follow_saves(Game *game, Error *error) {
    Banner *banner = screens_banner(game->screens);
    banner_note_loading(banner, level_watch_is_loading(game->watch));
    Reload reload;
    if (!level_watch_take(game->watch, &reload))
        return true;
    if (!reload.level || !session_reload(&game->session, reload.level, &reload.fault)) {
        level_destroy(reload.level);
        banner_note_fault(banner, &reload.fault);
        return true;
    }
    banner_note_reload(banner, reload.level->path);
    return screens_change_level(game->screens, reload.level, error);
}

// Its level is loaded without --props, which no kept round had.
static Level *open_replay(Game *game, RoundConfig *config, Replay *replay, Path *name,
                          Error *fault) {
    Round *round = &game->session.round;
    *config = (RoundConfig){.level_name = name->text, .replay = replay, .ignores_flags = true};
    if (!replay_open(replay, game->lobby.watched.text, fault) ||
        !replay_find_level(replay, name, fault))
        return NULL;
    return level_load_with(name->text, &(LevelExtras){.logo = round->options.extras.logo},
                           &round->sources, fault);
}

static bool follow_menu(Game *game, Error *error) {
    Lobby *lobby = &game->lobby;
    if (!lobby->wants_round)
        return true;
    lobby->wants_round = false;
    if (lobby->then == LOBBY_EDITING) {
        game->opens_editor = game->session.quit = true;
        return true;
    }
    Round *round = &game->session.round;
    RoundConfig config = lobby_round_config(lobby);
    Replay replay = {0};
    Path name;
    Error fault;
    config.record = round->options.record;
    Level *level =
        lobby->then == LOBBY_WATCHING
            ? open_replay(game, &config, &replay, &name, &fault)
            : level_load_with(config.level_name, &round->options.extras, &round->sources, &fault);
    config.level = level;
    if (!level || !session_begin_round(&game->session, &config, &fault)) {
        level_destroy(level);
        replay_close(&replay);
        lobby->cannot_watch = lobby->then == LOBBY_WATCHING;
        if (lobby->cannot_watch)
            log_warning("%s", fault.text);
        else
            banner_note_fault(screens_banner(game->screens), &fault);
        return true;
    }
    lobby_begin(lobby);
    levels_watch(game);
    return screens_change_level(game->screens, level, error);
}

bool levels_follow(Game *game, Error *error) {
    return follow_saves(game, error) && follow_menu(game, error);
}

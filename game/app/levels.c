#include "app/levels.h"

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

static bool follow_menu(Game *game, Error *error) {
    if (!game->lobby.wants_round)
        return true;
    game->lobby.wants_round = false;
    Round *round = &game->session.round;
    RoundConfig config = lobby_round_config(&game->lobby);
    Error fault;
    config.record = round->options.record;
    config.level =
        level_load_with(config.level_name, &round->options.extras, &round->sources, &fault);
    if (!config.level || !session_begin_round(&game->session, &config, &fault)) {
        level_destroy(config.level);
        banner_note_fault(screens_banner(game->screens), &fault);
        return true;
    }
    lobby_begin(&game->lobby);
    levels_watch(game);
    return screens_change_level(game->screens, config.level, error);
}

bool levels_follow(Game *game, Error *error) {
    return follow_saves(game, error) && follow_menu(game, error);
}

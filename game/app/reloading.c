#include "app/reloading.h"

LevelWatch *reloading_start(const Round *round) {
    return round->plan.replay ? NULL
                              : level_watch_start(&(WatchPlan){level_load_with, round->plan, true},
                                                  &round->sources);
}

bool reloading_follow(LevelWatch *watch, Session *session, Screens *screens, Error *error) {
    Banner *banner = screens_banner(screens);
    banner_note_loading(banner, level_watch_is_loading(watch));
    Reload reload;
    if (!level_watch_take(watch, &reload))
        return true;
    if (!reload.level) {
        banner_note_fault(banner, &reload.fault);
        return true;
    }
    if (session->lobby && session->lobby->is_chosen) {
        lobby_set_rules(session->lobby->playing, &reload.settings.rules, &reload.settings.tuning);
        reload.sim->tuning.party = reload.settings.tuning.party;
        reload.sim->rules.seconds = reload.settings.rules.seconds;
    }
    session_reload(session, reload.level, reload.sim, &reload.settings);
    if (!screens_change_level(screens, reload.level, error))
        return false;
    banner_note_reload(banner, reload.level->path);
    return true;
}

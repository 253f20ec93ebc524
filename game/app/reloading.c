#include "reloading.h"

LevelWatch *reloading_start(const Runner *runner) {
    return runner->plan.replay
               ? NULL
               : level_watch_start(&(WatchPlan){level_load_with, runner->plan, true},
                                   &runner->sources);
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
    if (session->home && session->home->is_chosen) {
        home_set_rules(session->home->playing, &reload.settings.rules, &reload.settings.tuning);
        reload.sim->tuning.party = reload.settings.tuning.party;
        reload.sim->rules.seconds = reload.settings.rules.seconds;
    }
    session_reload(session, reload.level, reload.sim, &reload.settings);
    if (!screens_change_level(screens, reload.level, error))
        return false;
    banner_note_reload(banner, reload.level->path);
    return true;
}

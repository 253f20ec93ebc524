#include "homing.h"

void homing_begin(Session *session, Home *home) {
    session->home = home;
    session->runner.hints &= home->keepsakes.preferences[PREFER_HINTS];
    home_adopt(home, runner_level_source(&session->runner).text, session->runner.level);
}

bool homing_follow(Session *session, Screens *screens, LevelWatch **watch, Error *error) {
    Home *home = session->home;
    if (!home || !home->wants_round)
        return true;
    home->wants_round = false;
    Runner *runner = &session->runner;
    Error fault;
    Casting casting = {.level_name = home_wanted_level(home),
                       .players = home_players(home->choosing),
                       .record = runner->plan.record};
    casting.level =
        level_load_with(casting.level_name, &runner->plan.extras, &runner->sources, &fault);
    if (casting.level) {
        casting.settings = sim_settings(casting.level);
        home_set_rules(home->choosing, &casting.settings.rules, &casting.settings.tuning);
        runner->plan.party = NULL;                                 // the menu's word is the later
        runner_override(&runner->plan, &casting.settings, &fault); // it passed at the start
    }
    bool hints = runner->hints;
    if (!casting.level || !session_recast(session, &casting, &fault)) {
        level_destroy(casting.level);
        banner_note_fault(screens_banner(screens), &fault);
        return true;
    }
    runner->hints = hints;
    home_begin(home);
    level_watch_stop(*watch);
    *watch = reloading_start(runner);
    return screens_change_level(screens, casting.level, error);
}

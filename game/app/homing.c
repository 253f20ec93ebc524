#include "homing.h"

#include <stdlib.h>
#include <string.h>

void homing_begin(Session *session, Home *home) {
    session->home = home;
    home->given[PREFER_HINTS] = session->runner.plan.no_hints ? 0 : -1;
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
    if (!casting.level || !session_recast(session, &casting, &fault)) {
        level_destroy(casting.level);
        banner_note_fault(screens_banner(screens), &fault);
        return true;
    }
    home_begin(home);
    level_watch_stop(*watch);
    *watch = reloading_start(runner);
    return screens_change_level(screens, casting.level, error);
}

void homing_serve_pictures(const Home *home, Screens *screens, Host *host) {
    static RouteRequest request;
    if (!host_take_request(host, &request))
        return;
    const Level *kinds = home->book.kinds;
    const char *name = request.path + strlen(HOME_KINDS_ROUTE);
    char *end = NULL;
    long kind = *name ? strtol(name + 1, &end, 10) : -1;
    bool is_known = kinds && kind >= 0 && kind < kinds->kinds.count && strcmp(end, ".png") == 0;
    FileData png = is_known ? screens_picture_of_kind(screens, kinds, (int)kind) : (FileData){0};
    host_answer(host, &request,
                &(RouteAnswer){.status = png.size ? 200 : 404,
                               .type = "image/png",
                               .body = png.bytes,
                               .size = png.size});
    free(png.bytes);
}

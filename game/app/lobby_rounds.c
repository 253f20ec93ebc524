#include "app/lobby_rounds.h"

#include <stdlib.h>
#include <string.h>

void lobby_rounds_begin(Session *session, Lobby *lobby) {
    session->lobby = lobby;
    lobby->given[PREFER_HINTS] = session->round.plan.no_hints ? 0 : -1;
    lobby_adopt(lobby, round_level_source(&session->round).text, session->round.level);
}

bool lobby_rounds_follow(Session *session, Screens *screens, LevelWatch **watch, Error *error) {
    Lobby *lobby = session->lobby;
    if (!lobby || !lobby->wants_round)
        return true;
    lobby->wants_round = false;
    Round *round = &session->round;
    Error fault;
    RoundConfig casting = {.level_name = lobby_wanted_level(lobby),
                           .players = lobby_players(lobby->choosing),
                           .record = round->plan.record};
    casting.level =
        level_load_with(casting.level_name, &round->plan.extras, &round->sources, &fault);
    if (casting.level) {
        casting.settings = sim_settings(casting.level);
        lobby_set_rules(lobby->choosing, &casting.settings.rules, &casting.settings.tuning);
        round->plan.party = NULL;                                // the menu's word is the later
        round_override(&round->plan, &casting.settings, &fault); // it passed at the start
    }
    if (!casting.level || !session_recast(session, &casting, &fault)) {
        level_destroy(casting.level);
        banner_note_fault(screens_banner(screens), &fault);
        return true;
    }
    lobby_begin(lobby);
    level_watch_stop(*watch);
    *watch = reloading_start(round);
    return screens_change_level(screens, casting.level, error);
}

void lobby_serve_pictures(const Lobby *lobby, Screens *screens, Server *server) {
    static RouteRequest request;
    if (!server_take_request(server, &request))
        return;
    const Level *kinds = lobby->collection.kinds;
    const char *name = request.path + strlen(LOBBY_KINDS_ROUTE);
    char *end = NULL;
    long kind = *name ? strtol(name + 1, &end, 10) : -1;
    bool is_known = kinds && kind >= 0 && kind < kinds->kinds.count && strcmp(end, ".png") == 0;
    FileData png = is_known ? screens_picture_of_kind(screens, kinds, (int)kind) : (FileData){0};
    server_answer(server, &request,
                  &(RouteAnswer){.status = png.size ? 200 : 404,
                                 .type = "image/png",
                                 .body = png.bytes,
                                 .size = png.size});
    free(png.bytes);
}

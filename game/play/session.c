#include "play/session_internal.h"

#include "core/log.h"
#include "play/mode.h"
#include "play/places.h"

void session_enter(Session *session, Phase phase) {
    session->phase = phase;
    session->phase_s = 0;
    session->selected = 0;
    session->frozen = false;
    session->gathered_s = 0;
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        steering_discard(&session->players[place].steering);
}

static void forget_news(Session *session) {
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        session->players[place].news = news_none();
    session->bursts = (Bursts){0};
}

static bool wants_countdown(const Session *session) {
    return session->players[0].wants_countdown || places_are_shared(session);
}

static void choose_mode(Session *session) {
    if (!session->mode || !session->mode->runs_itself)
        session->mode = places_are_shared(session) ? &PARTY_MODE : &SOLO_MODE;
}

bool session_open(Session *session, const RoundOptions *plan, Error *error) {
    *session = (Session){0};
    forget_news(session);
    bool started = round_open(&session->round, plan, error);
    session->phase = session_has_player(session) ? PHASE_TITLE : PHASE_PLAYING;
    if (started)
        choose_mode(session);
    return started;
}

bool session_has_player(const Session *session) {
    return !session->round.config.replay && !session->round.config.bot;
}

static void raise_ghost(Session *session) {
    ghost_begin(&session->ghost, session->round.sim, round_level_source(&session->round).text);
}

void session_keep_ghosts(Session *session, const char *data_folder) {
    session->ghost.data_folder = data_folder;
    raise_ghost(session);
}

bool session_is_ranked(const Session *session) {
    const RoundOptions *plan = &session->round.options;
    return session_has_player(session) && plan->sets.count == 0 && !plan->extras.props_folder &&
           !places_are_shared(session) && !session->round.kept_place && !plan->resume;
}

void session_save_round(Session *session) {
    if (session->round.sim)
        autosave_save(&session->autosave, session->round.sim);
}

void session_keep_rounds(Session *session) {
    Round *round = &session->round;
    bool is_kept = session->lobby && session_is_ranked(session) && round->options.seed < 0 &&
                   !round->config.record;
    autosave_begin(&session->autosave, round, is_kept ? session->ghost.data_folder : NULL);
}

bool session_is_resuming(const Session *session) {
    return session->round.resumed_at && session->round.resumed_at == session->round.sim->tick;
}

bool session_close(Session *session, Error *error) {
    session_save_round(session);
    ghost_destroy(&session->ghost);
    LIST_FREE(session->events);
    return round_close(&session->round, error);
}

bool session_is_showing_off(const Session *session) {
    return session->mode->runs_itself && !session_has_player(session);
}

bool session_offers_lobby(const Session *session) {
    return session_is_viewing(session) ||
           (session->lobby && session->phase != PHASE_PLAYING && session->phase != PHASE_COUNTDOWN);
}

bool session_is_viewing(const Session *session) {
    return session->lobby && session->lobby->playback.is_on;
}

bool session_is_flying(const Session *session) {
    return session_is_viewing(session) && !session_shows_lobby(session);
}

bool session_shows_lobby(const Session *session) {
    return session->lobby && session->lobby->page != LOBBY_SHUT;
}

bool session_reduces_motion(const Session *session) {
    return session->lobby && session->lobby->save_file.preferences[PREFER_REDUCED_MOTION];
}

void session_open_round(Session *session, bool counts_down) {
    forget_news(session);
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        session->players[place].lesson = (Lesson){0};
    session->owed_s = 0;

    raise_ghost(session);
    session_enter(session,
                  counts_down && session_has_player(session) ? PHASE_COUNTDOWN : PHASE_PLAYING);
}

bool session_begin_round(Session *session, const RoundConfig *config, Error *error) {
    session_save_round(session);
    if (!round_start(&session->round, config, error))
        return false;
    choose_mode(session);
    session_keep_rounds(session);
    session->events.count = 0;
    for (Player *player = session->players; player < session->players + SIM_MAX_BALLS; player++) {
        player->steering = (Steering){0};
        player->is_held = false;
        player->name[0] = '\0';
    }
    session_open_round(session, !session->lobby || wants_countdown(session));
    if (session->lobby && !config->replay &&
        (places_are_shared(session) || session_is_resuming(session) ||
         session->lobby->then != LOBBY_SHUT))
        session_enter(session, PHASE_TITLE);
    return true;
}

// A recording has to begin at the level's start, and whoever moved the start wants to see it.
static bool keeps_place(const Session *session, const Level *level) {
    const Level *old = session->round.level;
    return session_has_player(session) && !session->round.config.record &&
           !places_are_shared(session) && session->phase != PHASE_TITLE &&
           session->phase != PHASE_RESULT && glms_vec3_eqv(old->ball.at, level->ball.at) &&
           old->ball.heading_rad == level->ball.heading_rad;
}

bool session_reload(Session *session, Level *level, Error *error) {
    RoundConfig config = session->round.config;
    config.level = level;
    config.carried_ball = keeps_place(session, level) ? &session->round.sim->balls[0] : NULL;
    session_save_round(session);
    if (!round_start(&session->round, &config, error))
        return false;
    session_keep_rounds(session);
    raise_ghost(session);
    session->events.count = 0;
    forget_news(session);
    session->owed_s = 0;
    if (session->phase == PHASE_RESULT)
        session_open_round(session, wants_countdown(session));
    return true;
}

void session_restart(Session *session) {
    Error error;
    bool has_begun = session->round.sim->tick > 0 || session->round.kept_place;
    if (has_begun && !round_start(&session->round, &session->round.config, &error)) {
        log_warning("%s", error.text);
        return;
    }
    autosave_discard(&session->autosave);
    session_open_round(session, wants_countdown(session));
}

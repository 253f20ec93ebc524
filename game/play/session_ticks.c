// Turns the time that passes into a session's ticks, and passes on what happened in them.
#include "platform/clock.h"
#include "play/mode.h"
#include "play/places.h"
#include "play/session_internal.h"
#include "sim/missions.h"
#include "sim/outcome.h"

static const double COUNTDOWN_S = 3;
static const double LONGEST_CATCH_UP_S = 0.25; // after a longer stall, the round just runs late
static const double LONGEST_SEEK_S = 0.1;      // in one frame

static void note_find(Lobby *lobby, const Sim *sim, const Event *event) {
    if (event->type == EVENT_STICK)
        lobby_note_pickup(lobby, sim, event->prop);
    if (event->type == EVENT_POWER && sim_kind_of(sim, event->prop)->power == POWER_PRESENT)
        lobby_note_present(lobby, sim->level->mood.hat);
}

static void announce(Session *session, const Event *event) {
    const Round *round = &session->round;
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (place == event->ball ||
            (event->type == EVENT_GOAL && round->sim->party == PARTY_TOGETHER))
            news_take(&session->players[place].news, event);
    }
    if (session->lobby && session_has_player(session) && !round->bots[event->ball])
        note_find(session->lobby, round->sim, event);
    bursts_take(&session->bursts, round->sim, event);
    if (event->ball == 0 || !missions_have_rival(round->sim)) // a rival is not heard
        LIST_PUSH(session->events, *event);
}

static void tick(Session *session) {
    Round *round = &session->round;
    Input inputs[SIM_MAX_BALLS];
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        Player *player = &session->players[place];
        inputs[place] = steering_next(&player->steering);
        player->settling_s = fmax(player->settling_s - 1.0 / SIM_TICK_HZ, 0);
        lesson_watch(&player->lesson, inputs[place]);
    }
    if (round->sim->tick == 0 && session->lobby && session_is_ranked(session))
        round_remember(round);
    round_step_all(round, inputs);
    bursts_follow(&session->bursts, round->sim);
    if (session_is_ranked(session) && !round->resumed_at)
        ghost_follow(&session->ghost, round->sim);
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        if (!round->coaches[place].hinting)
            session->players[place].news.hint_age_s = 0;
    }
    LIST_EACH (event, round->sim->events) {
        if (event->type == EVENT_MILESTONE)
            session->players[event->ball].news.waiting_kind = event->kind;
        else
            announce(session, event);
    }
    for (int place = 0; place < SIM_MAX_BALLS; place++) {
        int kind = news_next_milestone(&session->players[place].news);
        if (kind >= 0 && round->sim->balls[place].present)
            announce(session, &(Event){EVENT_MILESTONE, place, NO_PROP, .kind = kind});
    }
}

static void play(Session *session, double elapsed_s) {
    const double tick_s = 1.0 / SIM_TICK_HZ;
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        news_age(&session->players[place].news, (float)elapsed_s);
    session->owed_s += session->frozen ? 0 : fmin(elapsed_s, LONGEST_CATCH_UP_S);
    double began_s = clock_seconds();
    // The slack keeps rounding from putting off a tick that is exactly due.
    while (session->owed_s >= tick_s - 1e-9 && !round_has_ended(&session->round)) {
        tick(session);
        session->owed_s -= tick_s;
        // Where ticks take longer than they last, catching up only falls further behind.
        if (session->tick_budget_s > 0 && clock_seconds() - began_s > session->tick_budget_s)
            session->owed_s = fmin(session->owed_s, tick_s / 2);
    }
    round_flush(&session->round);
    autosave_follow(&session->autosave, session->round.sim);
    if (!round_has_ended(&session->round))
        return;
    session_enter(session, PHASE_RESULT);
    if (session->lobby)
        lobby_note_result(session->lobby, session->round.sim, session_is_ranked(session),
                          round_remembered(&session->round));
}

// The whole ticks that are due. The fraction stays owed.
static int take_ticks(double *owed_s, double elapsed_s) {
    int due = (int)((*owed_s + elapsed_s) * SIM_TICK_HZ);
    *owed_s += elapsed_s - (double)due / SIM_TICK_HZ;
    return due;
}

// A replay only goes forward, so seeking back begins it again. A long way takes several frames.
static void watch_replay(Session *session, Playback *playback, double elapsed_s) {
    Round *round = &session->round;
    elapsed_s = fmin(elapsed_s, LONGEST_CATCH_UP_S);
    for (int due = take_ticks(&playback->unflown_s, elapsed_s); due > 0; due--) {
        Input input = steering_next(&session->players[0].steering);
        if (session_is_flying(session))
            playback_fly(playback, round->sim, input);
    }
    if (playback->tick < round->sim->tick)
        session_restart(session);
    bool seeks = playback->tick > round->sim->tick;
    double played_s = seeks || playback->is_paused ? 0 : elapsed_s * playback_speed(playback);
    news_age(&session->players[0].news, seeks ? INFINITY : (float)played_s);
    playback->tick += take_ticks(&session->owed_s, played_s);
    double until_s = clock_seconds() + LONGEST_SEEK_S;
    while (round->sim->tick < playback->tick && !round_has_ended(round) &&
           clock_seconds() < until_s)
        tick(session);
    session->events.count = seeks ? 0 : session->events.count;

    playback->length = round_has_ended(round) ? round->sim->tick : round->replay.tick_count;
    playback->tick = playback->tick < playback->length ? playback->tick : playback->length;
    playback->is_paused |= round_has_ended(round);
    session->frozen = playback->is_paused;
}

double session_gathering_s(const Session *session) {
    return places_held_count(session) > 0 ? fmax(SESSION_GATHERING_S - session->gathered_s, 0) : 0;
}

static void follow_lobby(Session *session) {
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        session->players[place].steering.feel = lobby_feel(session->lobby);
    session->round.hints = lobby_preference(session->lobby, PREFER_HINTS);
    session->lobby->has_round =
        session->phase == PHASE_PAUSED && !autosave_keeps(&session->autosave, session->round.sim);
    if (session->phase == PHASE_PAUSED)
        session_save_round(session);
    if (session->lobby->wants_start && session->phase == PHASE_TITLE)
        session_choose(session, CHOICE_PLAY);
    session->lobby->wants_start = false;
}

void session_advance(Session *session, double elapsed_s) {
    session->events.count = 0;
    session->phase_s += elapsed_s;
    if (session->shown_list != session_list_on_show(session))
        session->list_age_s = 0;
    session->shown_list = session_list_on_show(session);
    if (session->lobby) {
        follow_lobby(session);
        if (session_is_viewing(session))
            watch_replay(session, &session->lobby->playback, elapsed_s);
    }
    if (session_shows_lobby(session) || session_is_viewing(session))
        return;
    if (session->phase == PHASE_PLAYING)
        play(session, elapsed_s);
    else if (session->phase == PHASE_COUNTDOWN && session->phase_s >= COUNTDOWN_S)
        session_enter(session, PHASE_PLAYING);
    else if (session->phase == PHASE_TITLE && session->mode->wait_at_title)
        session->mode->wait_at_title(session, elapsed_s);
}

void session_single_step(Session *session) {
    if (session->phase == PHASE_PLAYING && session->frozen)
        session->owed_s += 1.0 / SIM_TICK_HZ;
    session->frozen = true;
}

float session_blend(const Session *session) {
    if (session->phase == PHASE_RESULT)
        return 1 + (float)session->phase_s * SIM_TICK_HZ;
    return session->frozen ? 1 : glm_clamp_zo((float)session->owed_s * SIM_TICK_HZ);
}

double session_countdown_s(const Session *session) {
    return fmax(COUNTDOWN_S - session->phase_s, 0);
}

double session_clock_s(const Session *session) {
    const Sim *sim = session->round.sim;
    return sim->rules.seconds > 0 ? sim_time_left_s(sim) : sim_clock_s(sim);
}

#include "play/session.h"

#include "core/log.h"
#include "platform/clock.h"
#include "play/mode.h"
#include "play/places.h"
#include "play/tips.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/rescue.h"

static const double COUNTDOWN_S = 3;
static const double LONGEST_CATCH_UP_S = 0.25; // after a longer stall, the round just runs late
static const double RESULT_GUARD_S = 1;   // a press meant for the ball must not skip the result
static const double LONGEST_SEEK_S = 0.1; // in one frame
static const double DOUBLE_TAP_S = 0.4;
static const float TAKING_PUSH = 0.5f;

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

// Its result may stand as a best.
static bool is_ranked(const Session *session) {
    const RoundOptions *plan = &session->round.options;
    return session_has_player(session) && plan->sets.count == 0 && !plan->extras.props_folder &&
           !places_are_shared(session) && !session->round.kept_place && !plan->resume;
}

static void save_round(Session *session) {
    if (session->round.sim)
        autosave_save(&session->autosave, session->round.sim);
}

void session_keep_rounds(Session *session) {
    Round *round = &session->round;
    bool is_kept =
        session->lobby && is_ranked(session) && round->options.seed < 0 && !round->config.record;
    autosave_begin(&session->autosave, round, is_kept ? session->ghost.data_folder : NULL);
}

bool session_is_resuming(const Session *session) {
    return session->round.resumed_at && session->round.resumed_at == session->round.sim->tick;
}

bool session_close(Session *session, Error *error) {
    save_round(session);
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

Menu session_menu(const Session *session) {
    static const Menu TITLE = {{CHOICE_PLAY, CHOICE_LOBBY}, 2},
                      RESUMING = {{CHOICE_RESUME, CHOICE_RESTART, CHOICE_LOBBY}, 3},
                      RESULT = {{CHOICE_NEXT, CHOICE_AGAIN, CHOICE_LOBBY, CHOICE_QUIT}, 4},
                      PAUSED = {
                          {CHOICE_RESUME, CHOICE_RESTART, CHOICE_HINTS, CHOICE_LOBBY, CHOICE_QUIT},
                          5};
    Menu all = {0};
    if (session->phase == PHASE_TITLE)
        all = session_is_resuming(session) ? RESUMING : TITLE;
    else if (session->phase == PHASE_PAUSED)
        all = PAUSED;
    else if (session->phase == PHASE_RESULT && session->phase_s >= RESULT_GUARD_S)
        all = RESULT;
    bool leads_on = session->lobby && session->round.sim->outcome == OUTCOME_WON &&
                    lobby_next_mission(session->lobby) >= 0;
    Menu menu = {0};
    for (int i = 0; i < all.count && !session->mode->runs_itself; i++) {
        if (all.items[i] == CHOICE_NEXT ? leads_on : all.items[i] != CHOICE_LOBBY || session->lobby)
            menu.items[menu.count++] = all.items[i];
    }
    return menu;
}

static int list_on_show(const Session *session) {
    return session_shows_lobby(session) ? -(int)session->lobby->page : (int)session->phase;
}

void session_age_list(Session *session, double elapsed_s) {
    session->list_age_s += elapsed_s;
}

bool session_ignores_taps(const Session *session) {
    return session->shown_list != list_on_show(session) || session->list_age_s < DOUBLE_TAP_S;
}

static void open_round(Session *session, bool counts_down) {
    forget_news(session);
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        session->players[place].lesson = (Lesson){0};
    session->owed_s = 0;

    raise_ghost(session);
    session_enter(session,
                  counts_down && session_has_player(session) ? PHASE_COUNTDOWN : PHASE_PLAYING);
}

bool session_begin_round(Session *session, const RoundConfig *config, Error *error) {
    save_round(session);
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
    open_round(session, !session->lobby || wants_countdown(session));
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
    save_round(session);
    if (!round_start(&session->round, &config, error))
        return false;
    session_keep_rounds(session);
    raise_ghost(session);
    session->events.count = 0;
    forget_news(session);
    session->owed_s = 0;
    if (session->phase == PHASE_RESULT)
        open_round(session, wants_countdown(session));
    return true;
}

static void begin_round(Session *session) {
    Error error;
    bool has_begun = session->round.sim->tick > 0 || session->round.kept_place;
    if (has_begun && !round_start(&session->round, &session->round.config, &error)) {
        log_warning("%s", error.text);
        return;
    }
    autosave_discard(&session->autosave);
    open_round(session, wants_countdown(session));
}

static void switch_hints(Session *session) {
    session->round.hints = !session->round.hints;
    for (int place = 0; place < SIM_MAX_BALLS; place++)
        session->players[place].news.switch_age_s = 0;
    if (session->lobby)
        lobby_prefer(session->lobby, PREFER_HINTS, session->round.hints);
}

void session_choose(Session *session, Choice choice) {
    if (choice == CHOICE_QUIT)
        session->quit = true;
    else if ((choice == CHOICE_PLAY || choice == CHOICE_RESUME) && session_is_resuming(session))
        open_round(session, true);
    else if (choice == CHOICE_RESUME)
        session_enter(session, PHASE_PLAYING);
    else if (choice == CHOICE_HINTS)
        switch_hints(session);
    else if (choice == CHOICE_NEXT)
        lobby_choose_mission(session->lobby, lobby_next_mission(session->lobby));
    else if (choice == CHOICE_LOBBY)
        lobby_back(session->lobby);
    else
        begin_round(session);
}

static void act_in_lobby(Lobby *lobby, Action action) {
    if (action == ACTION_CONFIRM)
        lobby_choose(lobby, lobby->selected, 1);
    else if (action == ACTION_PREVIOUS || action == ACTION_NEXT)
        lobby_move(lobby, action == ACTION_NEXT ? 1 : -1);
    else if (action == ACTION_LEFT || action == ACTION_RIGHT)
        lobby_adjust(lobby, action == ACTION_RIGHT ? 1 : -1);
    else if (action != ACTION_HINTS)
        lobby_back(lobby);
}

void session_act(Session *session, Action action) {
    if (session_is_flying(session) &&
        (action == ACTION_PAUSE || action == ACTION_CONFIRM || action == ACTION_BACK))
        action = ACTION_LOBBY;
    if (session_shows_lobby(session) || (action == ACTION_LOBBY && session_offers_lobby(session))) {
        session->has_browsed = true;
        act_in_lobby(session->lobby, action);
        return;
    }
    Menu menu = session_menu(session);
    if (action == ACTION_CONFIRM && session->phase == PHASE_PAUSED && menu.count == 0)
        action = ACTION_PAUSE;
    if (action == ACTION_PAUSE) {
        if (session->phase == PHASE_PLAYING && session->mode->runs_itself &&
            places_are_shared(session))
            return; // strangers do not wait for each other
        if (session->phase == PHASE_PLAYING || session->phase == PHASE_PAUSED)
            session_enter(session, session->phase == PHASE_PLAYING ? PHASE_PAUSED : PHASE_PLAYING);
    } else if (action == ACTION_HINTS) {
        switch_hints(session);
    } else if (action == ACTION_RESTART) {
        if (tips_of(session, 0).offers_restart)
            begin_round(session);
    } else if (menu.count > 0 && action == ACTION_CONFIRM) {
        session_choose(session, menu.items[session->selected]);
    } else if (menu.count > 0 && (action == ACTION_NEXT || action == ACTION_PREVIOUS)) {
        if (session->phase == PHASE_TITLE && action == ACTION_PREVIOUS &&
            (!session->has_browsed || (places_are_shared(session) && session->selected == 0)))
            return; // it is a push forward
        session->has_browsed = true;
        session->selected =
            (session->selected + (action == ACTION_NEXT ? 1 : menu.count - 1)) % menu.count;
    }
}

// Using a device takes it a place in a party, unless it is being used in a menu.
static Steering *steering_of(Session *session, Holder holder, bool is_used) {
    bool is_in_menu = session_shows_lobby(session) || session->phase == PHASE_PAUSED;
    int place = session->mode->place_of(session, holder, is_used && !is_in_menu);
    return place == NO_PLACE ? NULL : &session->players[place].steering;
}

void session_hear(Session *session, const DeviceEvent *event) {
    if (event->is_press)
        session->players[0].last_pressed = event->holder.device;
    if (session->mode->intercept && session->mode->intercept(session, event))
        return;
    bool is_playing = session->phase == PHASE_PLAYING;
    Steering *steering = is_playing && event->button
                             ? steering_of(session, event->holder, event->button == INPUT_DASH)
                             : NULL;
    if (steering)
        steering_press(steering, event->button);

    bool may_freeze = is_playing && !session->mode->runs_itself;
    if (event->action == ACTION_QUIT)
        session->quit = true;
    else if (event->action == ACTION_FREEZE && may_freeze)
        session->frozen = !session->frozen;
    else if (event->action == ACTION_STEP && may_freeze)
        session_single_step(session);
    else if (event->action == ACTION_START && session->phase == PHASE_TITLE)
        session_act(session, ACTION_CONFIRM);
    else if (event->action == ACTION_START || event->action == ACTION_ESCAPE)
        session_act(session, ACTION_PAUSE);
    else if (event->action >= ACTION_CONFIRM && event->action <= ACTION_RESTART)
        session_act(session, event->action);
}

void session_steer(Session *session, const DeviceIntent *intents, int count) {
    for (const DeviceIntent *held = intents; held < intents + count; held++) {
        // Outside a round the mouse is for the menus.
        bool is_pointing = held->device == DEVICE_MOUSE && session->phase != PHASE_PLAYING;
        Intent intent = is_pointing ? (Intent){0} : held->intent;
        Steering *steering =
            steering_of(session, held->holder, glms_vec2_norm(intent.move) > TAKING_PUSH);
        if (steering)
            steering_offer(steering, held->device, intent);
    }
}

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
    if (round->sim->tick == 0 && session->lobby && is_ranked(session))
        round_remember(round);
    round_step_all(round, inputs);
    bursts_follow(&session->bursts, round->sim);
    if (is_ranked(session) && !round->resumed_at)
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
        lobby_note_result(session->lobby, session->round.sim, is_ranked(session),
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
        begin_round(session);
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
        save_round(session);
    if (session->lobby->wants_start && session->phase == PHASE_TITLE)
        session_choose(session, CHOICE_PLAY);
    session->lobby->wants_start = false;
}

void session_advance(Session *session, double elapsed_s) {
    session->events.count = 0;
    session->phase_s += elapsed_s;
    if (session->shown_list != list_on_show(session))
        session->list_age_s = 0;
    session->shown_list = list_on_show(session);
    if (session->lobby)
        follow_lobby(session);
    if (session_is_viewing(session))
        watch_replay(session, &session->lobby->playback, elapsed_s);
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

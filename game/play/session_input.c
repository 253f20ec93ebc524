// A session's menus, and what keys, buttons and taps do in each phase.
#include "play/mode.h"
#include "play/places.h"
#include "play/session_internal.h"
#include "play/tips.h"

static const double RESULT_GUARD_S = 1; // a press meant for the ball must not skip the result
static const double DOUBLE_TAP_S = 0.4;
static const float TAKING_PUSH = 0.5f;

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

int session_list_on_show(const Session *session) {
    return session_shows_lobby(session) ? -(int)session->lobby->page : (int)session->phase;
}

void session_age_list(Session *session, double elapsed_s) {
    session->list_age_s += elapsed_s;
}

bool session_ignores_taps(const Session *session) {
    return session->shown_list != session_list_on_show(session) ||
           session->list_age_s < DOUBLE_TAP_S;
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
        session_open_round(session, true);
    else if (choice == CHOICE_RESUME)
        session_enter(session, PHASE_PLAYING);
    else if (choice == CHOICE_HINTS)
        switch_hints(session);
    else if (choice == CHOICE_NEXT)
        lobby_choose_mission(session->lobby, lobby_next_mission(session->lobby));
    else if (choice == CHOICE_LOBBY)
        lobby_back(session->lobby);
    else
        session_restart(session);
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
            session_restart(session);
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

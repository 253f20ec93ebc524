#include "play/desk.h"

static void point_at_menu(const SDL_Event *event, Session *session, const Window *window,
                          const Screens *screens) {
    bool clicked = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    if (!clicked && event->type != SDL_MOUSEMOTION)
        return;
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    float x = clicked ? event->button.x : event->motion.x,
          y = clicked ? event->button.y : event->motion.y;
    int item = screens_item_at(screens, (vec2s){{x / width, y / height}});
    bool at_home = session_shows_lobby(session);
    if (item < 0 || (!at_home && item >= session_menu(session).count))
        return;
    *(at_home ? &session->lobby->selected : &session->selected) = item;
    if (clicked && !session_ignores_taps(session))
        session_act(session, ACTION_CONFIRM);
}

static void change_view(SDL_Scancode key, Session *session, const Window *window,
                        Screens *screens) {
    if (key == SDL_SCANCODE_F3)
        inspector_next_xray(screens_inspector(screens));
    else if (key == SDL_SCANCODE_F4)
        inspector_toggle_times(screens_inspector(screens), &session->round);
    else if (key == SDL_SCANCODE_F11)
        window_toggle_full_screen(window);
}

void desk_handle(Desk *desk, const SDL_Event *event, Session *session) {
    keys_handle(&desk->keys, event, session);
    mouse_handle(&desk->mouse, event, session);
    pads_handle(&desk->pads, event, session);
}

void desk_steer(Desk *desk, Session *session) {
    keys_steer(&desk->keys, session);
    mouse_steer(&desk->mouse, session);
    pads_steer(&desk->pads, session);
}

bool desk_poll(Desk *desk, Session *session, const Window *window, Screens *screens) {
    bool any = false;
    for (SDL_Event event; SDL_PollEvent(&event); any = true) {
        session->quit |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            change_view(event.key.keysym.scancode, session, window, screens);
        desk_handle(desk, &event, session);
        point_at_menu(&event, session, window, screens);
    }
    desk_steer(desk, session);
    return any;
}

#include "app/events.h"

#include "play/mode.h"

#include <string.h>

static void point_at_menu(Game *game, const DeviceEvent *event) {
    Session *session = &game->session;
    int width, height;
    SDL_GetWindowSize(game->window.handle, &width, &height);
    int item =
        screens_item_at(game->screens, glms_vec2_div(event->pointer, (vec2s){{width, height}}));
    bool in_lobby = session_shows_lobby(session);
    if (item < 0 || (!in_lobby && item >= session_menu(session).count))
        return;
    *(in_lobby ? &session->lobby->selected : &session->selected) = item;
    if (event->action == ACTION_CLICK && !session_ignores_taps(session))
        session_act(session, ACTION_CONFIRM);
}

static void act_on_window(Game *game, const DeviceEvent *event) {
    if (event->action == ACTION_COLLIDERS)
        inspector_next_xray(screens_inspector(game->screens));
    else if (event->action == ACTION_TIMES)
        inspector_toggle_times(screens_inspector(game->screens), &game->session.round);
    else if (event->action == ACTION_FULL_SCREEN)
        window_toggle_full_screen(&game->window);
    else if (event->action == ACTION_POINT || event->action == ACTION_CLICK)
        point_at_menu(game, event);
}

bool events_poll(Game *game) {
    Session *session = &game->session;
    bool any = false;
    for (SDL_Event raw; SDL_PollEvent(&raw); any = true) {
        DeviceEvent event = devices_translate(&game->devices, &raw);
        session_hear(session, &event);
        if (!session->mode->runs_itself)
            act_on_window(game, &event);
    }
    DeviceIntent intents[DEVICES_MOST_INTENTS];
    session_steer(session, intents,
                  devices_read(&game->devices, session->mode->keeps_devices_apart, intents));
    return any;
}

void events_serve_picture(Game *game) {
    Server *server = game->seats.server;
    static RouteRequest request;
    if (!server_take_request(server, &request))
        return;
    const Level *kinds = game->lobby.collection.kinds;
    const char *name = request.path + strlen(LOBBY_KINDS_ROUTE);
    char *end = NULL;
    long kind = *name ? strtol(name + 1, &end, 10) : -1;
    bool is_known = kinds && kind >= 0 && kind < kinds->kinds.count && strcmp(end, ".png") == 0;
    FileData png =
        is_known ? screens_picture_of_kind(game->screens, kinds, (int)kind) : (FileData){0};
    server_answer(server, &request,
                  &(RouteAnswer){.status = png.size ? 200 : 404,
                                 .type = "image/png",
                                 .body = png.bytes,
                                 .size = png.size});
    free(png.bytes);
}

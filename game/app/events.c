#include "app/events.h"

#include "app/own_levels.h"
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
        if (raw.type == SDL_DROPFILE) {
            own_levels_install(game, raw.drop.file);
            SDL_free(raw.drop.file);
        }
        DeviceEvent event = devices_translate(&game->devices, &raw);
        session->quit |= game->arguments.is_trial && event.action == ACTION_ESCAPE;
        session_hear(session, &event);
        if (!session->mode->runs_itself)
            act_on_window(game, &event);
    }
    DeviceIntent intents[DEVICES_MOST_INTENTS];
    session_steer(session, intents,
                  devices_read(&game->devices, session->mode->keeps_devices_apart, intents));
    return any;
}

static FileData picture_of_kind(Game *game, const char *name) {
    const Level *kinds = game->lobby.collection.kinds;
    char *end = NULL;
    long kind = *name ? strtol(name + 1, &end, 10) : -1;
    bool is_known = kinds && kind >= 0 && kind < kinds->kinds.count && strcmp(end, ".png") == 0;
    return is_known ? screens_picture_of_kind(game->screens, kinds, (int)kind) : (FileData){0};
}

void events_serve_picture(Game *game) {
    Server *server = game->seats.server;
    static RouteRequest request;
    if (!server_take_request(server, &request))
        return;
    FileData png = {0};
    if (strncmp(request.path, LOBBY_KINDS_ROUTE, strlen(LOBBY_KINDS_ROUTE)) == 0)
        png = picture_of_kind(game, request.path + strlen(LOBBY_KINDS_ROUTE));
    else if (strchr(request.path + 1, '/'))
        file_read(lobby_picture_file(&game->lobby, request.path + 1).text, 1, &png, &(Error){""});
    server_answer(server, &request,
                  &(RouteAnswer){.status = png.size ? 200 : 404,
                                 .type = "image/png",
                                 .body = png.bytes,
                                 .size = png.size});
    free(png.bytes);
}

#include "window_rig.h"

#include "core/memory.h"

#include <string.h>

static void act_as_stand(Remote *remote, const ServerPhone *phone) {
    static const char *const WORDS[] = {"join", "leave", "ready", "set-up", "rename "};
    size_t length = strlen(remote->wishes);
    if (phone->wish.number > remote->ticket.wish)
        snprintf(remote->wishes + length, sizeof remote->wishes - length, "%s%s, ",
                 WORDS[phone->wish.kind], phone->wish.text);
    remote->ticket.wish = phone->wish.number;
    server_set_ticket(remote->game->server, phone->id, &remote->ticket);
}

void turn(Remote *remote) {
    Error error;
    assert_int_equal(session_take_turn(&remote->session, &error), 0);
    Loopback *game = remote->game;
    if (!game->server || !loopback_look(game))
        return;
    remote->input = game->phones[0].input;
    server_set_status(game->server, game->phones[0].id, &remote->status);
    if (remote->ticket.name[0])
        act_as_stand(remote, &game->phones[0]);
}

void enter_phase(Remote *remote, WirePhase phase) {
    remote->status =
        (WireStatus){.phase = phase, .steering = true, .coaching.offers_restart = true};
    TURN_UNTIL(remote, (int)remote->window.hud.status.phase == (int)phase);
}

int open_remote(void **state) {
    void *game;
    if (loopback_start(&game) != 0)
        return -1;
    Remote *remote = *state = memory_zeroed(1, sizeof *remote);
    remote->game = game;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    SDL_setenv(SDL_HINT_RENDER_DRIVER, "software", 1);
    // Leaves alone whatever real gamepad is plugged in.
    SDL_setenv(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0001/0x0001", 1);
    Error error;
    assert_true(window_open(&remote->window, &error));
    remote->session.window = &remote->window;
    remote->session.largest_view = (RemoteScreen){64, 64, 0};
    session_join(&remote->session, "127.0.0.1", remote->game->config.port, LOOPBACK_CODE);
    enter_phase(remote, WIRE_PHASE_PLAYING);
    return 0;
}

int close_remote(void **state) {
    Remote *remote = *state;
    session_destroy(&remote->session);
    window_close(&remote->window);
    loopback_stop(&(void *){remote->game});
    free(remote);
    return 0;
}

void touch(const Remote *remote, SDL_EventType type, SDL_FingerID id, SDL_FPoint point) {
    const Layout *layout = &remote->window.layout;
    SDL_PushEvent(&(SDL_Event){.tfinger = {.type = type,
                                           .fingerId = id,
                                           .x = point.x / layout->width,
                                           .y = point.y / layout->height}});
}

bool has_colour_at(Remote *remote, SDL_FPoint point, SDL_Color wanted) {
    remote->window.stale = true;
    window_draw(&remote->window);
    SDL_Color pixel;
    SDL_RenderReadPixels(remote->window.renderer, &(SDL_Rect){(int)point.x, (int)point.y, 1, 1},
                         SDL_PIXELFORMAT_RGBA32, &pixel, sizeof pixel);
    return abs(pixel.r - wanted.r) + abs(pixel.g - wanted.g) + abs(pixel.b - wanted.b) < 12;
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
static int SDLCALL note_rumble(void *context, Uint16 heavy, Uint16 light) {
    if (heavy || light)
        *(Motors *)context = (Motors){heavy, light};
    return 0;
}

SDL_Joystick *attach_gamepad(Remote *remote, Motors *motors) {
    SDL_JoystickAttachVirtualEx(
        &(SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                   .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                   .naxes = SDL_CONTROLLER_AXIS_MAX,
                                   .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                   .vendor_id = 1,
                                   .product_id = 1,
                                   .userdata = motors,
                                   .Rumble = note_rumble});
    TURN_UNTIL(remote, remote->window.controls.gamepad);
    return SDL_GameControllerGetJoystick(remote->window.controls.gamepad);
}
#endif

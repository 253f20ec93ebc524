// Preloaded into the game, it plugs in one of SDL's virtual gamepads and works it as the first
// letter of the file $KOROKORO_PAD says: "a" holds that button, "f" pushes the stick forward, "r"
// rests, and anything else pulls the pad out.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT

#include <SDL.h>
#include <dlfcn.h>
#include <stdbool.h>

static int read_order(void) {
    const char *path = getenv("KOROKORO_PAD");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file)
        return EOF;
    int order = fgetc(file);
    fclose(file);
    return order;
}

static void obey(int order) {
    static int index = -1;
    bool plugged = order == 'a' || order == 'f' || order == 'r';
    if (plugged && index < 0) {
        index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    } else if (!plugged && index >= 0) {
        SDL_JoystickDetachVirtual(index);
        index = -1;
    }
    // Only the game opens it.
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    if (!pad)
        return;
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, order == 'a');
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY,
                               order == 'f' ? SDL_JOYSTICK_AXIS_MIN : 0);
}

int SDL_PollEvent(SDL_Event *event) {
    int (*poll_event)(SDL_Event *) = dlsym(RTLD_NEXT, "SDL_PollEvent");
    obey(read_order());
    return poll_event(event);
}

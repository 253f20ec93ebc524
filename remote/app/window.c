#include "window.h"

#include <math.h>

enum { START_WIDTH = 960, START_HEIGHT = 540 };

// Left to itself, SDL falls back to an invisible window when there is no display.
static void insist_on_a_display(void) {
#if defined(__linux__) && !defined(__ANDROID__)
    SDL_SetHint("SDL_VIDEODRIVER", SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
#endif
}

bool window_open(Window *window, Error *error) {
    insist_on_a_display();
    SDL_SetHint(SDL_HINT_ACCELEROMETER_AS_JOYSTICK, "0");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window->sdl =
            SDL_CreateWindow("Korokoro remote", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                             START_WIDTH, START_HEIGHT, SDL_WINDOW_RESIZABLE);
    // No vertical sync: input must not wait behind a picture.
    window->renderer = window->sdl ? SDL_CreateRenderer(window->sdl, -1, 0) : NULL;
    if (!window->renderer)
        return error_set(error, "no display (%s): run it on a desktop, or pass --headless",
                         SDL_GetError());
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    hud_open(&window->hud);
    controls_open(&window->controls);
    window->stale = true;
    return true;
}

void window_close(Window *window) {
    if (window->renderer) {
        controls_close(&window->controls);
        hud_close(&window->hud);
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    *window = (Window){0};
}

bool window_handle_events(Window *window, WireInput *input) {
    bool changed = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        window->closed |= event.type == SDL_QUIT ||
                          (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
        if (event.type == SDL_WINDOWEVENT) {
            window->stale = true;
            window->resized |= event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        }
        changed |= controls_handle(&window->controls, &event, window->sdl, input);
    }
    return changed;
}

WireView window_view(const Window *window, WireView largest) {
    int width, height;
    SDL_GetWindowSize(window->sdl, &width, &height);
    float scale = fminf((float)largest.width / width, (float)largest.height / height);
    return (WireView){(uint16_t)ceilf(width * scale - 0.01f),
                      (uint16_t)ceilf(height * scale - 0.01f), largest.frames_per_s};
}

void window_set_picture(Window *window, const Picture *picture) {
    int width = 0, height = 0;
    if (window->texture)
        SDL_QueryTexture(window->texture, NULL, NULL, &width, &height);
    if (width != picture->width || height != picture->height) {
        if (window->texture)
            SDL_DestroyTexture(window->texture);
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                              picture->width, picture->height);
    }
    void *pixels;
    int pitch;
    if (SDL_LockTexture(window->texture, NULL, &pixels, &pitch) != 0)
        return;
    SDL_ConvertPixels(picture->width, picture->height, SDL_PIXELFORMAT_RGB24,
                      picture_row(picture, 0), picture_stride(picture), SDL_PIXELFORMAT_RGBA32,
                      pixels, pitch);
    SDL_UnlockTexture(window->texture);
    window->stale = true;
}

void window_draw(Window *window, const WireStatus *status, const char *connection_news) {
    SDL_SetRenderDrawColor(window->renderer, 0xf6, 0xe3, 0xbd, 0xff);
    SDL_RenderClear(window->renderer);
    if (window->texture)
        SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    hud_draw(&window->hud, window->renderer, status, connection_news);
    SDL_RenderPresent(window->renderer);
}

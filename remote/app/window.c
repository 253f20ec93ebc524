#include "window.h"

#include <math.h>

enum { START_WIDTH = 960, START_HEIGHT = 540 };

// Left to itself, SDL falls back to an invisible window when there is no display.
static void insist_on_a_display(void) {
#if defined(__linux__) && !defined(__ANDROID__)
    SDL_SetHint("SDL_VIDEODRIVER", SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
#endif
}

static void lay_out(RemoteWindow *window) {
    int width, height;
    SDL_GetWindowSize(window->sdl, &width, &height);
    window->layout = layout_of(width, height);
    window->hud.paint.outline = fmaxf(1, 0.6f * window->layout.unit);
    window->stale = true;
}

bool window_open(RemoteWindow *window, Error *error) {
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
    hud_open(&window->hud, window->renderer);
    controls_open(&window->controls);
    rumble_open(&window->rumble);
    window->stand_screens.device =
        window->controls.thumbs.shown ? STAND_SCREENS_FINGERS : STAND_SCREENS_KEYS;
    SDL_StopTextInput();
    // Tilting is not activity to a screen saver, and the house phone waits for hours.
    SDL_DisableScreenSaver();
    lay_out(window);
    return true;
}

void window_close(RemoteWindow *window) {
    if (window->renderer) {
        chime_close(&window->chime);
        stand_screens_close(&window->stand_screens);
        rumble_close(&window->rumble);
        controls_close(&window->controls);
        hud_close(&window->hud);
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    *window = (RemoteWindow){0};
}

void window_handle_events(RemoteWindow *window, Visit *visit, KorokoroClient *client) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (stand_screens_handle(&window->stand_screens, &event, &window->layout, visit, client)) {
            window->controls.thumbs.shown |= event.type == SDL_FINGERDOWN;
            window->stale = true;
            continue;
        }
        if (menu_handle(&window->hud.menu, &event, &window->layout, client))
            continue;
        // The house phone is in a stranger's hands.
        bool escapes = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE &&
                       !event.key.repeat && !window->stand_screens.house;
        window->closed |= event.type == SDL_QUIT || escapes;
        if (event.type == SDL_WINDOWEVENT) {
            lay_out(window);
            window->resized |= event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        }
        window->stale |= event.type == SDL_FINGERDOWN || event.type == SDL_FINGERUP;
        controls_handle(&window->controls, &event, &window->layout, &window->hud.status, client);
    }
}

RemoteScreen window_view(const RemoteWindow *window, RemoteScreen largest) {
    float width = window->layout.width, height = window->layout.height;
    if (height > width && largest.width > largest.height)
        largest = (RemoteScreen){largest.height, largest.width, largest.frames_per_s};
    float scale = fminf(largest.width / width, largest.height / height);
    return (RemoteScreen){(int)ceilf(width * scale - 0.01f), (int)ceilf(height * scale - 0.01f),
                          largest.frames_per_s};
}

static void set_picture(const RemoteWindow *window, SDL_Texture **texture,
                        const KorokoroFrame *frame) {
    int width = 0, height = 0;
    if (*texture)
        SDL_QueryTexture(*texture, NULL, NULL, &width, &height);
    if (width != frame->width || height != frame->height) {
        if (*texture)
            SDL_DestroyTexture(*texture);
        *texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGBA32,
                                     SDL_TEXTUREACCESS_STREAMING, frame->width, frame->height);
    }
    SDL_UpdateTexture(*texture, NULL, frame->rgba, 4 * frame->width);
}

void window_show(RemoteWindow *window, const KorokoroEvent *event, Visit *visit,
                 KorokoroClient *client) {
    window->hud.state = korokoro_state(client);
    if (event->frame)
        set_picture(window, &window->texture, event->frame);
    if (event->photo && event->photo->rgba)
        set_picture(window, &window->stand_screens.view.photo, event->photo);
    stand_screens_follow(&window->stand_screens, visit, client);
    const KorokoroTicket *ticket = korokoro_ticket(client);
    window->hud.idle_left_s =
        ticket && ticket->stage == KOROKORO_STAGE_PLAYING ? ticket->seconds : 0;
    if (event->status)
        hud_set_status(&window->hud, event->status);
    if (event->moment)
        rumble_play(&window->rumble, window->controls.gamepad, *event->moment);
    else
        window->stale = true;
}

// A watcher's picture is not cut to the window's shape, nor is one from before a resize.
static void draw_picture(const RemoteWindow *window) {
    int width, height;
    SDL_QueryTexture(window->texture, NULL, NULL, &width, &height);
    const Layout *layout = &window->layout;
    float scale = fmaxf(layout->width / width, layout->height / height);
    SDL_FRect place = layout_around((SDL_FPoint){layout->width / 2, layout->height / 2},
                                    width * scale, height * scale);
    SDL_RenderCopyF(window->renderer, window->texture, NULL, &place);
}

void window_draw(RemoteWindow *window) {
    if (stand_screens_rings(&window->stand_screens)) {
        rumble_play(&window->rumble, window->controls.gamepad,
                    (KorokoroMoment){KOROKORO_MOMENT_WON, 1});
        chime_play(&window->chime);
    }
    if (!stand_screens_blinks(&window->stand_screens) && !window->stale)
        return;
    window->stale = false;
    SDL_SetRenderDrawColor(window->renderer, PAINT_SAND.r, PAINT_SAND.g, PAINT_SAND.b, 0xff);
    SDL_RenderClear(window->renderer);
    if (window->texture)
        draw_picture(window);
    if (window->stand_screens.shown)
        stand_screens_draw(&window->stand_screens, &window->layout, &window->hud.paint,
                           &window->hud.fonts);
    else
        hud_draw(&window->hud, &window->layout, &window->controls.thumbs);
    SDL_RenderPresent(window->renderer);
}

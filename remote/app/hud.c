#include "hud.h"

#include "base/log.h"

#include <math.h>
#include <stdio.h>

static const char *const BANNERS[] = {
    [WIRE_PHASE_TITLE] = "Press Enter to start",
    [WIRE_PHASE_COUNTDOWN] = "Hold still",
    [WIRE_PHASE_PLAYING] = "",
    [WIRE_PHASE_PAUSED] = "Paused: Enter goes on",
    [WIRE_PHASE_WON] = "You did it! Enter plays again",
    [WIRE_PHASE_TIME_UP] = "Time's up! Enter plays again",
};

void hud_open(Hud *hud) {
    hud->font = TTF_Init() == 0 ? label_open_font() : NULL;
    if (!hud->font)
        log_warning("no font, so the size and clock are not shown: install fonts-quicksand");
}

void hud_close(Hud *hud) {
    label_destroy(&hud->size);
    label_destroy(&hud->clock);
    label_destroy(&hud->message);
    label_destroy(&hud->banner);
    TTF_CloseFont(hud->font);
    hud->font = NULL;
    TTF_Quit();
}

static void draw_gauges(SDL_Renderer *renderer, const WireStatus *status) {
    int width, height;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    float unit = 0.025f * height;
    SDL_FRect level = {unit, height - 7 * unit, 6 * unit, 6 * unit};
    SDL_FRect bubble = {level.x + (2.25f + 2 * status->move[0]) * unit,
                        level.y + (2.25f - 2 * status->move[1]) * unit, 1.5f * unit, 1.5f * unit};
    SDL_SetRenderDrawColor(renderer, 0xff, 0xf6, 0xe0, 0xe6);
    SDL_RenderFillRectF(renderer, &level);
    SDL_SetRenderDrawColor(renderer, 0x4c, 0xc9, 0x3f, 0xff);
    SDL_RenderFillRectF(renderer, &bubble);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){0, 0, width * status->progress, unit / 2});
}

static void draw_round(Hud *hud, SDL_Renderer *renderer, const WireStatus *status) {
    char text[32];
    bool small = status->diameter_m < 1;
    snprintf(text, sizeof text, small ? "%.1f cm" : "%.2f m",
             status->diameter_m * (small ? 100 : 1));
    label_draw(&hud->size, renderer, hud->font, text, (SDL_FPoint){0, 0}, 0.07f);
    int seconds = (int)(status->counts_down ? ceilf(status->seconds) : status->seconds);
    snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    label_draw(&hud->clock, renderer, hud->font, text, (SDL_FPoint){1, 0}, 0.07f);
    label_draw(&hud->message, renderer, hud->font, status->message, (SDL_FPoint){0.5f, 1}, 0.055f);
    draw_gauges(renderer, status);
}

void hud_draw(Hud *hud, SDL_Renderer *renderer, const WireStatus *status,
              const char *connection_news) {
    if (status->phase > WIRE_PHASE_COUNTDOWN)
        draw_round(hud, renderer, status);

    const char *banner = BANNERS[status->phase];
    char countdown[48];
    if (status->phase == WIRE_PHASE_COUNTDOWN) {
        snprintf(countdown, sizeof countdown, "%s: %.0f", banner, fmaxf(1, ceilf(status->seconds)));
        banner = countdown;
    }
    if (!status->steering && status->phase != WIRE_PHASE_TITLE)
        banner = "Someone else is playing";
    label_draw(&hud->banner, renderer, hud->font, connection_news ? connection_news : banner,
               (SDL_FPoint){0.5f, 0.25f}, 0.09f);
}

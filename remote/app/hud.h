// What the remote draws over the picture: size, clock, progress, tilt, and what to do next.
#pragma once

#include "label.h"
#include "wire/messages.h"

// Starts zeroed.
typedef struct {
    TTF_Font *font;
    Label size, clock, message, banner;
} Hud;

void hud_open(Hud *hud);
void hud_close(Hud *hud);

// `connection_news` takes the banner's place unless it is NULL.
void hud_draw(Hud *hud, SDL_Renderer *renderer, const WireStatus *status,
              const char *connection_news);

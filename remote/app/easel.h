// The pad that a waiting visitor draws one line on, with the mouse or a finger.
#pragma once

#include "layout.h"
#include "paint.h"

#include <korokoro_client.h>

enum { EASEL_MOST_POINTS = 2048 };

// Starts zeroed.
typedef struct {
    KorokoroPoint points[EASEL_MOST_POINTS];
    int count, color;
    bool is_down;
} Easel;

// Returns whether the event was part of a line.
bool easel_handle(Easel *easel, const SDL_Event *event, const Layout *layout, SDL_FRect pad);
void easel_draw(const Easel *easel, const Paint *paint, SDL_FRect pad);
bool easel_send(const Easel *easel, KorokoroClient *client);

// The pad that a waiting visitor draws one line on, with the mouse or a finger.
#pragma once

#include "layout.h"
#include "paint.h"

#include <korokoro_client.h>

enum { DRAWING_PAD_MOST_POINTS = 2048 };

// Starts zeroed.
typedef struct {
    KorokoroPoint points[DRAWING_PAD_MOST_POINTS];
    int count, color;
    bool is_down;
} DrawingPad;

// Returns whether the event was part of a line.
bool drawing_pad_handle(DrawingPad *drawing_pad, const SDL_Event *event, const Layout *layout,
                        SDL_FRect pad);
void drawing_pad_draw(const DrawingPad *drawing_pad, const Paint *paint, SDL_FRect pad);
bool drawing_pad_send(const DrawingPad *drawing_pad, KorokoroClient *client);

// The 3D picture of the expert's round, drawn in this process, for comparing one way of drawing or
// sending it with another. It needs an open window of this size.
#pragma once

#include "view/screens.h"

enum { BOT_VIEW_WIDTH = 1280, BOT_VIEW_HEIGHT = 720 };

typedef struct {
    Session session;
    Screens *screens;
    RenderTarget target;
} BotView;

// The bottom row comes first.
typedef struct {
    uint8_t rgba[BOT_VIEW_HEIGHT][BOT_VIEW_WIDTH][4];
    uint32_t depths[BOT_VIEW_HEIGHT][BOT_VIEW_WIDTH]; // on the plain path alone
} BotPicture;

// The struct must then stay where it is. Close it even after a failure.
bool bot_view_open(BotView *view, const char *level, bool smooth, Error *error);
void bot_view_close(BotView *view);

// Returns false once the round is over.
bool bot_view_advance(BotView *view, double seconds);
void bot_view_draw(BotView *view, float detail, BotPicture *picture);

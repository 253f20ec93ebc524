// Hands what comes from outside to whatever it is for.
#pragma once

#include "app/loop.h"

// The window's events, and then what its devices are held to do. Returns whether there was any
// event.
bool events_poll(Game *game);
// Draws one of the collection's pictures for a phone that has asked.
void events_serve_picture(Game *game);

// The best balls that a player has made, hung as lanterns in the host's night sky.
#pragma once

#include "gfx/print.h"
#include "view/ui/widgets.h"

// Starts zeroed.
typedef struct {
    Print prints[LOBBY_LANTERNS_A_PAGE];
    uint64_t shown[LOBBY_LANTERNS_A_PAGE]; // which ball each of those is of
} Lanterns;

// It covers the picture, and keeps to the square that an upright phone is sent.
void lanterns_draw(Lanterns *lanterns, Page *page);

void lanterns_destroy(Lanterns *lanterns);

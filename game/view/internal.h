// What screens.c and picture.c share.
#pragma once

#include "gfx/print.h"
#include "view/screens.h"
#include "view/ui/join_card.h"
#include "view/ui/lanterns.h"
#include "view/world/auras.h"
#include "view/world/passes.h"
#include "view/world/signpost.h"
#include "view/world/xray.h"

typedef struct {
    Print print;
    Path file;
    int64_t modified_ns;
} TilePrint;

struct Screens {
    Scene *scene;
    Scene *collection_scene; // made when the book is first opened
    TilePrint tile_prints[MOST_BUTTONS];
    Lanterns lanterns;
    Canvas *canvas;
    JoinCard join_card;
    Xray *xray;
    Lines *lines;
    Auras *auras;
    Signpost signposts[SIM_MAX_BALLS];
    bool fleeting;
    Inspector inspector;
    Banner banner;
    World world;
    RenderPasses passes;
    bool has_sun_shadows;
    float live_px; // of the last picture
    Page page;
    const ScreenSet *set;
};

// NULL where it cannot be made.
Scene *screens_collection_scene(Screens *screens, const Level *kinds);
// A page is about the ball in one place.
Page screens_begin_page(Screens *screens, const Session *session, int place,
                        const RenderTarget *target, double time_s);
void screens_finish_page(Screens *screens, const Page *page, Scene *portraits);

// What screens.c and picture.c share.
#pragma once

#include "render/auras.h"
#include "render/passes.h"
#include "render/print.h"
#include "render/signpost.h"
#include "render/xray.h"
#include "screens/invitation.h"
#include "screens/screens.h"

struct Screens {
    Scene *scene;
    Scene *book_scene; // made when the book is first opened
    Print level_pictures[HOME_LEVEL_COUNT];
    Canvas *canvas;
    Invitation invitation;
    Xray *xray;
    Lines *lines;
    Auras *auras;
    Signpost signposts[SIM_MAX_BALLS];
    bool fleeting;
    Inspector inspector;
    Banner banner;
    World world;
    Passes passes;
    bool has_sun_shadows;
    float live_px; // of the last picture
    Page page;
    const Marquee *marquee; // NULL away from a stand
};

// NULL where it cannot be made.
Scene *screens_book_scene(Screens *screens, const Level *kinds);
// A page is about the ball in one place.
Page screens_begin_page(Screens *screens, const Session *session, int place, const Target *target,
                        double time_s);
void screens_finish_page(Screens *screens, const Page *page, Scene *portraits);

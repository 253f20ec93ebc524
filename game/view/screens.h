// All that the window shows: the round from the right camera, and the screen over it.
#pragma once

#include "gfx/target.h"
#include "play/session.h"
#include "server/server.h"
#include "view/ui/banner.h"
#include "view/ui/inspector.h"
#include "view/ui/widgets.h"

typedef struct Screens Screens;

// Needs a current OpenGL context. Returns NULL on failure.
Screens *screens_create(const Level *level, bool sun_shadows, Error *error);
void screens_destroy(Screens *screens);

Inspector *screens_inspector(Screens *screens);
Banner *screens_banner(Screens *screens);

// While this is on, drawing leaves no trace in later pictures: for those between a film's frames.
void screens_set_fleeting(Screens *screens, bool fleeting);

// Call it every frame: the join card shows the host's address, and how its phones are getting on.
void screens_follow_host(Screens *screens, Server *server);

// In place of the usual screens. The set must last for as long as anything is drawn.
void screens_use(Screens *screens, const ScreenSet *set);

// For rounds of another level from now on. The old level may already be gone. On failure nothing
// can be drawn until a call succeeds.
bool screens_change_level(Screens *screens, const Level *level, Error *error);

// A close picture of a ball as it is now, as a PNG with no words in it, of one size
// whatever the window's. The caller frees the bytes, which are NULL on failure.
FileData screens_photograph(Screens *screens, const Sim *sim, const Ball *ball);

// The 3D picture with the coach's signs in it, which is what phones are sent.
void screens_draw_world(Screens *screens, const Session *session, const RenderTarget *target,
                        float detail);

void screens_draw_page(Screens *screens, const Session *session, const RenderTarget *target,
                       double time_s, bool phone_lost);

// The menu item at a place given in 0..1 from the top left, or -1.
int screens_item_at(const Screens *screens, vec2s place);
// One kind of the collection book, as a PNG that the caller frees; empty after a failure.
FileData screens_picture_of_kind(Screens *screens, const Level *kinds, int kind);

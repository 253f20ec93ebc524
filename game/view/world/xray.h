// What the simulation sees, as lines over the picture: the colliders near a ball, the contacts,
// and its camera's sweep. It only reads the round.
#pragma once

#include "physics/debug.h"
#include "view/world/scene.h"
#include "view/world/shot.h"

typedef struct Xray Xray;

enum { XRAY_CONTACT = DEBUG_ROLE_COUNT, XRAY_SWEEP, XRAY_BLOCKED, XRAY_INK_COUNT };

typedef struct {
    const char *meaning;
    Color color;
} XrayInk;

// By DebugRole, and then the three above.
extern const XrayInk XRAY_INKS[XRAY_INK_COUNT];

// Needs a current OpenGL context. Returns NULL on failure.
Xray *xray_create(Error *error);
void xray_destroy(Xray *xray);

// Call after scene_finish. It shows the last tick, so the shot should too. Leave the sweep out of
// a shot from the camera itself, where it would be a dot inside a cage.
void xray_draw(Xray *xray, const Scene *scene, const Sim *sim, const Shot *shot, bool with_sweep);

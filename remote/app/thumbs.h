// Fingers on a touch screen. Each takes its job from where it lands, and keeps it until it lifts:
// a button, the stick, or else the camera.
#pragma once

#include "layout.h"

typedef struct {
    bool down;
    SDL_FingerID id;
} Grip;

// Starts zeroed.
typedef struct {
    bool shown; // there is a touch screen
    Grip stick, camera, buttons[LAYOUT_BUTTON_COUNT];
    float push[2]; // the stick's right and forward, at most 1 long
} Thumbs;

void thumbs_open(Thumbs *thumbs);
void thumbs_handle(Thumbs *thumbs, const SDL_Event *event, const Layout *layout,
                   const KorokoroStatus *status, KorokoroClient *client);

// Whether the button is on the screen in this phase.
bool thumbs_offer(KorokoroButton button, const KorokoroStatus *status);
// A laptop's trackpad reports fingers too, but they are not on the picture.
bool thumbs_is_trackpad(SDL_TouchID device);

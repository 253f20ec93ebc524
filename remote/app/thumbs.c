#include "thumbs.h"

#include <math.h>

static const float STICK_REACH = 0.32f; // of the pad's width

bool thumbs_is_trackpad(SDL_TouchID device) {
    SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
    return type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

void thumbs_open(Thumbs *thumbs) {
    for (int i = 0; i < SDL_GetNumTouchDevices(); i++)
        thumbs->shown |= !thumbs_is_trackpad(SDL_GetTouchDevice(i));
}

bool thumbs_offer(KorokoroButton button, const KorokoroStatus *status) {
    KorokoroPhase phase = status->phase;
    if (button == KOROKORO_BUTTON_HINTS)
        return phase == KOROKORO_PHASE_PAUSED;
    if (button == KOROKORO_BUTTON_RESTART)
        return phase == KOROKORO_PHASE_PLAYING && status->offers_restart;
    bool rolling = phase == KOROKORO_PHASE_COUNTDOWN || phase == KOROKORO_PHASE_PLAYING;
    return (button == KOROKORO_BUTTON_CONFIRM) != rolling;
}

static void land(Thumbs *thumbs, SDL_FingerID id, SDL_FPoint point, const Layout *layout,
                 const KorokoroStatus *status, KorokoroClient *client) {
    for (int button = 0; button < LAYOUT_BUTTON_COUNT; button++) {
        if (thumbs_offer(button, status) && layout_hits(layout, layout->buttons[button], point)) {
            thumbs->buttons[button] = (Grip){true, id};
            korokoro_press(client, button);
            return;
        }
    }
    Grip *grip = layout_hits(layout, layout->pad, point) ? &thumbs->stick : &thumbs->camera;
    if (!grip->down)
        *grip = (Grip){true, id};
}

// Returns whether the finger has this grip, which ends if it is lifting.
static bool follow(Grip *grip, const SDL_TouchFingerEvent *finger) {
    if (!grip->down || grip->id != finger->fingerId)
        return false;
    grip->down = finger->type != SDL_FINGERUP;
    return true;
}

static void push_stick(Thumbs *thumbs, SDL_FRect pad, SDL_FPoint point) {
    SDL_FPoint centre = layout_centre(pad);
    float right = point.x - centre.x, forward = centre.y - point.y;
    float reach = fmaxf(STICK_REACH * pad.w, hypotf(right, forward));
    thumbs->push[0] = right / reach;
    thumbs->push[1] = forward / reach;
}

void thumbs_handle(Thumbs *thumbs, const SDL_Event *event, const Layout *layout,
                   const KorokoroStatus *status, KorokoroClient *client) {
    const SDL_TouchFingerEvent *finger = &event->tfinger;
    if ((event->type != SDL_FINGERDOWN && event->type != SDL_FINGERMOTION &&
         event->type != SDL_FINGERUP) ||
        thumbs_is_trackpad(finger->touchId))
        return;
    thumbs->shown = true;
    SDL_FPoint point = {finger->x * layout->width, finger->y * layout->height};
    if (event->type == SDL_FINGERDOWN)
        land(thumbs, finger->fingerId, point, layout, status, client);

    for (int button = 0; button < LAYOUT_BUTTON_COUNT; button++)
        follow(&thumbs->buttons[button], finger);
    if (follow(&thumbs->stick, finger))
        push_stick(thumbs, layout->pad, point);
    if (follow(&thumbs->camera, finger)) {
        korokoro_set_touch(client, (float[]){finger->x, finger->y});
        if (!thumbs->camera.down)
            korokoro_set_touch(client, NULL);
    }
}

#include "play/input/mouse.h"

#include "play/input/seat.h"

static const vec2s DEGREES_A_PIXEL = {{0.22f, -0.12f}};

enum { DRAGGING_BUTTONS = SDL_BUTTON_LMASK | SDL_BUTTON_RMASK };

void mouse_handle(Mouse *mouse, const SDL_Event *event, const Session *session) {
    if (session->phase != PHASE_PLAYING)
        return;
    if (event->type == SDL_MOUSEMOTION && (event->motion.state & DRAGGING_BUTTONS)) {
        vec2s moved = {{event->motion.xrel, event->motion.yrel}};
        mouse->intent.look_deg =
            glms_vec2_add(mouse->intent.look_deg, glms_vec2_mul(moved, DEGREES_A_PIXEL));
    }
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_MIDDLE)
        mouse->intent.buttons |= INPUT_DASH;
}

// It goes with the left half of the keyboard.
void mouse_steer(Mouse *mouse, Session *session) {
    Uint32 held = session->phase == PHASE_PLAYING ? SDL_GetMouseState(NULL, NULL) : 0;
    Intent intent = mouse->intent;
    intent.move.y = held & SDL_BUTTON_RMASK ? 1 : 0;
    intent.buttons |= held & DRAGGING_BUTTONS ? INPUT_LOOKING : 0;
    mouse->intent = (Intent){0};
    seat_offer(session, (Holder){DEVICE_KEYS, 0}, DEVICE_MOUSE, intent);
}

#include "rumble.h"

#include "core/memory.h"
#include "platform/clock.h"

// A gamepad has a heavy, slow motor and a light, quick one. Later rows matter more.
static const struct {
    float heavy, light;
    Uint32 duration_ms;
} FEELS[] = {
    [KOROKORO_MOMENT_PICKUP] = {0, 1, 50},
    [KOROKORO_MOMENT_BUMP] = {1, 0.3f, 110},
    [KOROKORO_MOMENT_MILESTONE] = {0.6f, 1, 220},
    [KOROKORO_MOMENT_WON] = {1, 1, 600},
};

// Below this a motor does not turn.
static const float FAINTEST = 0.3f;

void rumble_open(Rumble *rumble) {
    // On a desktop the first haptic device is as likely to be somebody's steering wheel.
    if (SDL_strcmp(SDL_GetPlatform(), "Android") == 0 && SDL_InitSubSystem(SDL_INIT_HAPTIC) == 0 &&
        SDL_NumHaptics() > 0)
        rumble->motor = SDL_HapticOpen(0);
    if (rumble->motor && SDL_HapticRumbleInit(rumble->motor) != 0)
        rumble_close(rumble);
}

void rumble_close(Rumble *rumble) {
    if (rumble->motor)
        SDL_HapticClose(rumble->motor);
    *rumble = (Rumble){0};
}

void rumble_play(Rumble *rumble, SDL_GameController *gamepad, KorokoroMoment moment) {
    // Each rumble replaces the last, so a pickup must not cut a win short.
    if ((int)moment.type >= COUNT_OF(FEELS) ||
        (moment.type < rumble->playing && clock_seconds() < rumble->until_s))
        return;
    Uint32 duration_ms = FEELS[moment.type].duration_ms;
    rumble->playing = moment.type;
    rumble->until_s = clock_seconds() + duration_ms / 1000.0;
    float strength = FAINTEST + (1 - FAINTEST) * moment.strength;
    Uint16 heavy = (Uint16)(FEELS[moment.type].heavy * strength * UINT16_MAX);
    Uint16 light = (Uint16)(FEELS[moment.type].light * strength * UINT16_MAX);
    bool felt = gamepad && SDL_GameControllerRumble(gamepad, heavy, light, duration_ms) == 0;
    if (!felt && rumble->motor)
        SDL_HapticRumblePlay(rumble->motor, strength, duration_ms);
}

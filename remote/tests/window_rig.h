// korokoro-remote's window on SDL's dummy display, joined to a host that the test speaks for.
#pragma once

#include "loopback.h"
#include "remote/session.h"

#define WINDOW_TEST(test) cmocka_unit_test_setup_teardown(test, open_remote, close_remote)
#define TURN_UNTIL(remote, condition) UNTIL(condition, turn(remote))

typedef struct {
    Loopback *game;
    RemoteWindow window;
    RemoteSession session;
    WireStatus status;
    WireInput input;   // as the game has it
    WireTicket ticket; // sent once it has a name
    char wishes[512];  // all that were acted on: "ready, rename Mio, "
} Remote;

// It starts in the playing phase.
int open_remote(void **state);
int close_remote(void **state);

void turn(Remote *remote);
void enter_phase(Remote *remote, WirePhase phase);
void touch(const Remote *remote, SDL_EventType type, SDL_FingerID id, SDL_FPoint point);
bool has_colour_at(Remote *remote, SDL_FPoint point, SDL_Color wanted);

#if SDL_VERSION_ATLEAST(2, 24, 0)
typedef struct {
    Uint16 heavy, light;
} Motors;

// A virtual one, which notes each rumble.
SDL_Joystick *attach_gamepad(Remote *remote, Motors *motors);
#endif

/* libkorokoro-sim: Korokoro's simulation, stepped from your own program. docs/library.md has more.
 *
 * Lengths are in metres, Y is up, and there are 120 ticks to a second. Handles share nothing, so
 * each thread may have its own; one handle is for one thread at a time. Nothing here prints or
 * exits: a call that fails returns NULL, false, -1 or NaN, and korokoro_sim_error says why. */
#ifndef KOROKORO_SIM_H
#define KOROKORO_SIM_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

enum { KOROKORO_SIM_HZ = 120, KOROKORO_SIM_BALLS = 4 };
enum { KOROKORO_SIM_DASH = 1, KOROKORO_SIM_TURN = 2, KOROKORO_SIM_VIEW = 4 };

typedef struct KorokoroSim KorokoroSim;

typedef struct {
    double move[2]; /* right and forward of the camera, in -1..1 */
    double look[2]; /* turn right and look up, in -1..1 */
    int presses;    /* KOROKORO_SIM_DASH and the like */
} KorokoroSimInput;

typedef struct {
    double position[3], rotation[4]; /* of its centre; a quaternion, x y z w */
    double velocity[3], spin[3];     /* metres and radians a second */
    double diameter;                 /* a prop's is that of a ball of its volume */
    const char *kind;                /* of a prop; NULL for a ball */
    int carrier;                     /* the ball that a prop is stuck to, or -1 */
} KorokoroSimBody;

typedef struct {
    int tick, prop_count;
    int diverged_at; /* the first tick that differs from a replay; 0 while none has */
    bool has_ended;
    const char *outcome; /* "stopped" until it is "won", "timeout" or "lost" */
} KorokoroSimState;

typedef struct {
    const char *type;     /* "stick", "bump" and so on */
    int tick, ball, prop; /* `prop` is -1 for none */
    double strength;
} KorokoroSimEvent;

typedef struct {
    double point[3], normal[3], distance;
    int prop, ball; /* what was hit; both are -1 for scenery */
} KorokoroSimHit;

/* Both are of this thread's last call, and empty where it had none. Warnings are whole lines. */
const char *korokoro_sim_error(void);
const char *korokoro_sim_warnings(void);

/* Loads a level, by its name or its path, and starts a round. `options` is NULL, or a list that
 * ends with NULL of korokoro-sim's options with no dashes, such as "skill=evolved" or
 * "trace=a.csv". */
KorokoroSim *korokoro_sim_open(const char *level, const char *const *options);
/* Accepts NULL. Fails where a trace or a replay could not be written, and frees the handle anyway.
 */
bool korokoro_sim_close(KorokoroSim *sim);

/* Changes a rule or a tuning number from the next reset on. */
bool korokoro_sim_set(KorokoroSim *sim, const char *name, double value);
/* Starts again, without reading the level again. The seed decides where scattered props go. */
bool korokoro_sim_reset(KorokoroSim *sim, int seed);

/* `move` and `look` hold until the next input or reset, and `presses` count once. */
bool korokoro_sim_input(KorokoroSim *sim, int ball, const KorokoroSimInput *input);
/* One of a scenario's commands, for the next tick. `prop` may be -1, and `vector` NULL. */
bool korokoro_sim_command(KorokoroSim *sim, const char *name, int ball, int prop,
                          const double vector[3]);
/* Returns how many ticks it ran, which is fewer where the round ends. */
int korokoro_sim_step(KorokoroSim *sim, int ticks);

bool korokoro_sim_state(KorokoroSim *sim, KorokoroSimState *state);
bool korokoro_sim_ball(KorokoroSim *sim, int ball, KorokoroSimBody *body);
bool korokoro_sim_prop(KorokoroSim *sim, int prop, KorokoroSimBody *body);
/* Anything that a scenario can measure, such as "ball.picked" or "camera.heading". */
double korokoro_sim_measure(KorokoroSim *sim, const char *name);
/* Returns how many the last step had. They last until the next step or reset. */
int korokoro_sim_events(KorokoroSim *sim, const KorokoroSimEvent **events);
/* Moves a sphere, or a ray at radius 0. Returns 1 for a hit and 0 for none. It passes through the
 * ball `from_ball`, which is -1 for none. */
int korokoro_sim_cast(KorokoroSim *sim, const double from[3], const double to[3], double radius,
                      int from_ball, KorokoroSimHit *hit);

/* The JSON that korokoro-sim --json prints. It lasts until the next report. */
const char *korokoro_sim_report(KorokoroSim *sim);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif

// Every number that sets how the game feels. Lengths ending in _d are in ball diameters, and those
// ending in _r in ball radii, so that they hold at any size.
#pragma once

#include <stdbool.h>

typedef enum { PARTY_NONE, PARTY_TOGETHER, PARTY_VERSUS } Party;

// name, default, least, greatest, meaning
#define TUNING_TABLE(X)                                                                            \
    X(speed_scale, 1, 0.1, 5, "multiplies the top speed")                                          \
    X(gravity_scale, 1, 0.1, 10, "multiplies the ball's gravity")                                  \
    X(accelerate_s, 0.4, 0.02, 10, "time constant of gaining speed")                               \
    X(steer_s, 0.22, 0.02, 10, "time constant of losing speed that is not wanted")                 \
    X(brake, 0.5, 0, 20, "extra braking with no input, in top speeds a second")                    \
    X(park_speed, 0.04, 0, 1, "share of top speed under which an idle ball is held still")         \
    X(air_control, 0.4, 0, 1, "share of the steering that works in the air")                       \
    X(hop_speed, 0.2, 0, 10, "fastest that a lump may throw the ball, as a share of top speed")    \
    X(walkable_deg, 42, 1, 80, "steepest slope that counts as ground")                             \
    X(park_deg, 11, 0, 80, "steepest slope on which an idle ball stays")                           \
    X(slope_pull, 0.4, 0, 1, "share of a slope's pull that a ball feels while it is pushed")       \
    X(coast_s, 1, 0.02, 100, "time constant of losing the speed that a slope gave")                \
    X(ball_bounce, 0.3, 0, 1, "share of its speed with which the ball comes up from a fall")       \
    X(knock_bounce, 0.6, 0, 1, "how springily a light prop leaves the ball that hits it")          \
    X(vault_share, 0.6, 0, 1, "share of a long prop's reach by which it lifts the ball")           \
    X(vault_speed, 0.7, 0.1, 1, "share of top speed while rising on a long prop")                  \
    X(wear_turns, 10, 0.1, 1000, "turns in which a long prop wears down to a lump")                \
    X(step_d, 0.22, 0, 0.5, "highest step that is rolled over at once")                            \
    X(climb_d, 0.71, 0, 2, "highest step that is climbed when pushed against")                     \
    X(climb_speed, 0.45, 0.01, 2, "share of top speed while climbing")                             \
    X(climb_after_s, 0.12, 0, 5, "push on scenery before climbing it")                             \
    X(climb_prop_after_s, 0.45, 0, 5, "push on a prop that will not move before climbing it")      \
    X(dash_speed, 2.5, 1, 60, "times top speed")                                                   \
    X(dash_s, 0.7, 0.01, 10, "length of a dash")                                                   \
    X(dash_rest_s, 0.8, 0, 10, "wait between dashes")                                              \
    X(quick_turn_s, 0.6, 0.01, 10, "length of a half turn")                                        \
    X(bump_speed, 0.3, 0, 100, "share of top speed from which a hit is a bump")                    \
    X(crash_speed, 0.88, 0, 100, "share of top speed from which a head-on hit knocks props off")   \
    X(crash_angle_deg, 25, 0, 90, "how far from square a hit is still head-on")                    \
    X(crash_props, 5, 0, 100, "most props that one crash knocks off")                              \
    X(crash_volume, 0.03, 0, 1, "most of the ball's volume that one crash takes")                  \
    X(drop_wait_s, 0.8, 0, 10, "before a dropped prop can stick again")                            \
    X(stick_reach_r, 1.15, 1, 3, "distance from the centre at which a prop sticks")                \
    X(lump_reach_r, 1.1, 1, 1.5, "farthest that a stuck prop bumps the ground")                    \
    X(grow_s, 0.25, 0.01, 10, "time constant of the shown size")                                   \
    X(wedged_s, 2, 0.1, 100, "push in vain before the ball is lifted out")                         \
    X(squeezed_s, 1, 0.1, 100, "time with no room to grow before the ball is lifted out")          \
    X(leash_d, 6, 1, 50, "camera's distance")                                                      \
    X(camera_radius_d, 0.4, 0, 0.49, "radius of the sphere that the camera keeps clear")           \
    X(camera_pitch_deg, 22, 0, 80, "how far the camera looks down")                                \
    X(camera_comfort_d, 3.4, 0.5, 50, "distance under which a squeezed camera rises or ducks")     \
    X(camera_slender_d, 0.35, 0, 10, "scenery thinner than this may come between camera and ball") \
    X(camera_ease_out_s, 0.45, 0.01, 10, "time constant of going back out")                        \
    X(camera_hold_s, 2, 0, 60, "after a look, before the camera follows again")                    \
    X(prop_density, 0.6, 0.001, 100, "a prop's mass against a ball's of the same volume")          \
    X(prop_friction, 0.65, 0, 10, "multiplied by that of what it touches")                         \
    X(prop_spin_damping, 0.6, 0, 1, "share of a prop's spin lost each second")                     \
    X(prop_rolling_drag, 0.05, 0, 1, "steady loss of spin, as a share of gravity")                 \
    X(prop_sleep_s, 0.5, 0.01, 1000, "stillness before a prop goes dormant")                       \
    X(tackle_props, 6, 0, 100, "most props that a dash knocks off a rival")                        \
    X(tackle_volume, 0.15, 0, 1, "most of the rival's volume that a dash takes")                   \
    X(catch_size, 2, 1.1, 1000, "times a rival's diameter at which a ball rolls it up")            \
    X(caught_s, 4, 0.1, 100, "before a rival that was rolled up is free, unless it shakes")        \
    X(awake_budget, 64, 1, 100000, "awake props from which small neighbours are left asleep")      \
    X(debris_budget, 2400, 0, 100000, "most props that fall roughly, once too many are awake")

typedef struct {
#define TUNING_FIELD(name, ...) float name;
    TUNING_TABLE(TUNING_FIELD)
#undef TUNING_FIELD
} Tuning;

Tuning tuning_default(void);

float tuning_top_speed(const Tuning *tuning, float diameter_m);

// Grows with size, so that a huge ball falls its own height as briskly as a small one.
float tuning_gravity(const Tuning *tuning, float diameter_m);

// Rises more slowly than volume: Bullet's solver fails where a body meets one 100 times heavier.
float tuning_mass(double volume_m3);

// The share of the way to its goal that something with this time constant goes in one tick.
float tuning_ease(float time_constant_s);

int tuning_ticks(float seconds);

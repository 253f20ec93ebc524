#include "planner/paths/decks.h"

#include "level/json/movement.h"
#include "sim/rovers.h"

// Lengths are in the ball's radii.
static const struct {
    float narrowest, back_from_edge, widest_gap, highest_step;
    float crossing_s, closing_gap;
} TUNING = {.narrowest = 1.8f,
            .back_from_edge = 1.7f,
            .widest_gap = 0.5f,
            .highest_step = 0.9f,
            .crossing_s = 0.7f,
            .closing_gap = 0.7f};
enum { MOST_STOPS = 24 };

// Upright, whichever way the prop was turned: the box round it, about its own heading.
typedef struct {
    Pose top; // the middle of it
    vec3s half_size;
} DeckTop;

static DeckTop deck_at(const Sim *sim, int prop, Pose pose) {
    versors heading = heading_rotation(heading_of(glms_quat_rotatev(pose.rotation, v3(0, 0, -1))));
    Bounds box =
        bounds_posed(sim_kind_of(sim, prop)->bounds,
                     pose_of(V3_ZERO, glms_quat_mul(glms_quat_conjugate(heading), pose.rotation)));
    vec3s middle = bounds_centre(box);
    return (DeckTop){
        pose_combine(pose_of(pose.position, heading), pose_at(v3(middle.x, box.max.y, middle.z))),
        glms_vec3_scale(bounds_size(box), 0.5f)};
}

static DeckTop deck_on_tick(const Sim *sim, int prop, double tick) {
    const Rover *rover = rovers_find(sim, prop);
    return deck_at(sim, prop, rover ? rovers_pose(sim, rover, tick) : sim->props.items[prop].pose);
}

// Level, and zero over it.
static float gap_m(const DeckTop *deck, vec3s point) {
    vec3s local = glms_vec3_abs(pose_apply(pose_inverse(deck->top), point));
    return glms_vec3_norm(glms_vec3_maxv(v3_flat(glms_vec3_sub(local, deck->half_size)), V3_ZERO));
}

static bool is_level_with(const DeckTop *deck, float ground_y, float radius_m) {
    return fabsf(ground_y - deck->top.position.y) <= TUNING.highest_step * radius_m;
}

bool decks_can_carry(const Walker *walker, int prop) {
    const Sim *sim = walker->sim;
    if (!rovers_is_platform(sim, prop) ||
        sim_kind_of(sim, prop)->volume_m3 <= walker->blockers.over_m3)
        return false;
    vec3s half_size = deck_at(sim, prop, sim->props.items[prop].pose).half_size;
    return 2 * fminf(half_size.x, half_size.z) >= TUNING.narrowest * walker->radius_m;
}

static void try_side(Walker *walker, const DeckTop *deck, vec3s side, Landing *landing,
                     Landings *landings) {
    float radius_m = walker->radius_m, step_m = TUNING.highest_step * radius_m;
    vec3s outward = glms_quat_rotatev(deck->top.rotation, side);
    vec3s edge = pose_apply(deck->top, glms_vec3_mul(side, deck->half_size));
    vec3s brink = v3_along(edge, outward, TUNING.widest_gap * radius_m);
    Hit hit;
    if (!walker_cast(walker, v3_along(brink, V3_UP, step_m), v3_along(brink, V3_UP, -step_m), 0,
                     &hit) ||
        hit.distance_m == 0)
        return;
    float centre_y = fmaxf(hit.point.y, edge.y) + 1.1f * radius_m;
    vec3s aboard = v3_along(edge, outward, -radius_m),
          ashore = v3_along(edge, outward, TUNING.back_from_edge * radius_m);
    aboard.y = ashore.y = centre_y;
    if (!walker_cast(walker, aboard, ashore, radius_m, &hit) &&
        walker_place(walker, ashore, &landing->perch) &&
        is_level_with(deck, landing->perch.centre.y - radius_m, radius_m))
        LIST_PUSH(*landings, *landing);
}

void decks_find_landings(Walker *walker, int prop, Landings *landings) {
    static const vec3s SIDES[] = {{{1, 0, 0}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 0, -1}}};
    const Sim *sim = walker->sim;
    const Rover *rover = rovers_find(sim, prop);
    const Circuit *circuit = &sim->level->circuits.items[rover->habit.path];
    int stops = circuit->loops ? MOST_STOPS : 2;
    for (int stop = 0; stop < stops; stop++) {
        Pose pose = habit_pose_on(sim->level, &sim->props.items[prop].placement, &rover->habit,
                                  (double)circuit_length_m(circuit) * stop / stops);
        DeckTop deck = deck_at(sim, prop, pose);
        for (int side = 0; side < COUNT_OF(SIDES); side++)
            try_side(walker, &deck, SIDES[side], &(Landing){.platform = prop}, landings);
    }
}

float decks_wait_s(const Sim *sim, int prop) {
    const Rover *rover = rovers_find(sim, prop);
    const Circuit *circuit = &sim->level->circuits.items[rover->habit.path];
    return circuit_length_m(circuit) / rover->habit.speed / 2 + circuit->wait_s;
}

vec3s decks_centre(const Sim *sim, int prop, double tick, float radius_m) {
    return v3_along(deck_on_tick(sim, prop, tick).top.position, V3_UP, radius_m);
}

bool decks_hold(const Sim *sim, int prop, vec3s centre, float radius_m) {
    DeckTop deck = deck_on_tick(sim, prop, sim->tick);
    float above_r = (centre.y - deck.top.position.y) / radius_m;
    return gap_m(&deck, centre) == 0 && above_r > 0.5f && above_r < 3;
}

bool decks_are_docked(const Sim *sim, int prop, vec3s landing, float radius_m) {
    DeckTop now = deck_on_tick(sim, prop, sim->tick),
            soon = deck_on_tick(sim, prop, sim->tick + tuning_ticks(TUNING.crossing_s));
    float docked_m = (TUNING.back_from_edge + TUNING.widest_gap) * radius_m;
    return gap_m(&now, landing) <= docked_m + TUNING.closing_gap * radius_m &&
           gap_m(&soon, landing) <= docked_m &&
           is_level_with(&now, landing.y - radius_m, radius_m) &&
           is_level_with(&soon, landing.y - radius_m, radius_m);
}

#include "sim/scatter/exhibitor.h"

// The floor is surveyed in square cells, out to this many each way.
enum { REACH_CELLS = 20, SIDE_CELLS = 2 * REACH_CELLS + 1, MOST_CELLS = 700 };

// Lengths are in ball diameters.
static const struct {
    float cell_d;
    float step_d;                // up or down: what a ball rolls over without a thought
    float nearest_d, farthest_d; // of the first copy, from the ball as it starts
    float view_slant;
    float apart_d;
    int tries;
} TUNING = {.cell_d = 0.7f,
            .step_d = 0.15f,
            .nearest_d = 1.3f,
            .farthest_d = 5,
            .view_slant = 0.4f,
            .apart_d = 1.5f,
            .tries = 300};

static const Filter SOLID = {.layers = PHYSICS_SOLID};

typedef struct {
    vec3s ground;
    int x, z;
} FloorCell;

typedef struct {
    float diameter_m;
    LIST(FloorCell) cells; // in the order that the ball comes to them
} Floor;

static vec3s centre_over(const Floor *floor, vec3s ground) {
    return v3_along(ground, V3_UP, (0.5f + TUNING.step_d) * floor->diameter_m);
}

// Fails where a wall, a low roof or a fall is in the way.
static bool roll(const Sim *sim, const Floor *floor, vec3s from, vec3s way, vec3s *to) {
    vec3s start = centre_over(floor, from), end = glms_vec3_add(start, way);
    float drop_m = (0.5f + 2 * TUNING.step_d) * floor->diameter_m;
    Hit hit;
    if (physics_cast(sim->physics, start, end, floor->diameter_m / 2, SOLID, &hit) ||
        !physics_cast(sim->physics, end, v3_along(end, V3_UP, -drop_m), 0, SOLID, &hit))
        return false;
    *to = hit.point;
    return true;
}

static void survey(const Sim *sim, Floor *floor) {
    static const int WAYS[4][2] = {{0, -1}, {1, 0}, {-1, 0}, {0, 1}};
    bool seen[SIDE_CELLS][SIDE_CELLS] = {{false}};
    seen[REACH_CELLS][REACH_CELLS] = true;
    vec3s centre = sim->balls[0].pose.position;
    Hit under = {.point = sim->start};
    physics_cast(sim->physics, centre, v3(centre.x, sim->lowest_y - 1, centre.z), 0, SOLID, &under);
    floor->cells.count = 0;
    LIST_PUSH(floor->cells, (FloorCell){under.point, REACH_CELLS, REACH_CELLS});
    for (int i = 0; i < floor->cells.count && floor->cells.count < MOST_CELLS; i++) {
        for (int way = 0; way < COUNT_OF(WAYS); way++) {
            FloorCell from = floor->cells.items[i];
            FloorCell to = {.x = from.x + WAYS[way][0], .z = from.z + WAYS[way][1]};
            vec3s step = glms_vec3_scale(v3(WAYS[way][0], 0, WAYS[way][1]),
                                         TUNING.cell_d * floor->diameter_m);
            if (to.x < 0 || to.x >= SIDE_CELLS || to.z < 0 || to.z >= SIDE_CELLS ||
                seen[to.x][to.z] || !roll(sim, floor, from.ground, step, &to.ground))
                continue;
            seen[to.x][to.z] = true;
            LIST_PUSH(floor->cells, to);
        }
    }
}

// Near enough to its cell's middle for a ball there to touch it.
static vec3s pick_spot(Random *random, const Floor *floor) {
    float share = random_between(random, 0, 1), slack_m = TUNING.cell_d * floor->diameter_m / 2;
    int index = (int)(share * sqrtf(share) * floor->cells.count) % floor->cells.count;
    vec3s spot = floor->cells.items[index].ground;
    spot.x += random_between(random, -slack_m, slack_m);
    spot.z += random_between(random, -slack_m, slack_m);
    return spot;
}

// Ahead, and to one side, where the ball neither hides it nor runs into it at once.
static bool is_in_first_view(const ScatterSpots *scattering, vec3s spot) {
    const Sim *sim = scattering->sim;
    const Ball *ball = &sim->balls[0];
    vec3s away = v3_flat(glms_vec3_sub(spot, ball->pose.position));
    float heading_rad = sim->level->ball.heading_rad, diameter_m = 2 * ball->radius_m;
    float ahead_d = glms_vec3_dot(away, heading_forward(heading_rad)) / diameter_m;
    float aside_d = fabsf(glms_vec3_dot(away, heading_right(heading_rad))) / diameter_m;
    return ahead_d > 0 && ahead_d < TUNING.farthest_d && aside_d > TUNING.nearest_d / 2 &&
           aside_d < TUNING.nearest_d + TUNING.view_slant * ahead_d &&
           !physics_cast(sim->physics, ball->camera.pose.position,
                         v3_along(spot, V3_UP, scattering->half_size.y),
                         scattering->half_size.y / 2,
                         (Filter){.layers = PHYSICS_SOLID | PHYSICS_LOOSE}, &(Hit){0});
}

static bool is_apart(const ScatterSpots *scattering, const Floor *floor, vec3s spot) {
    LIST_EACH (other, scattering->placed) {
        if (glms_vec3_distance(other->pose.position, spot) < TUNING.apart_d * floor->diameter_m)
            return false;
    }
    return true;
}

// The first half of the tries are choosy.
static bool place_one(ScatterSpots *scattering, const Floor *floor) {
    Sim *sim = scattering->sim;
    bool first = scattering->placed.count == 0;
    int tries = first ? 10 * TUNING.tries : TUNING.tries;
    for (int i = 0; i < tries; i++) {
        vec3s spot = pick_spot(&sim->random, floor);
        if (i < tries / 2 &&
            !(first ? is_in_first_view(scattering, spot) : is_apart(scattering, floor, spot)))
            continue;
        // Each shows its front to a player who comes from the start.
        float heading_rad = heading_of(glms_vec3_sub(spot, sim->balls[0].camera.pose.position));
        scattering->y = spot.y;
        if (scatter_spots_try(scattering, (vec2s){{spot.x, spot.z}}, heading_rad, true))
            return true;
    }
    return false;
}

void scatter_exhibitor_place(ScatterSpots *scattering) {
    // Where the start is too narrow for the grown ball, the small one's way out has to do.
    const float diameters_m[] = {scattering->rule->taker_diameter_m,
                                 (float)scattering->sim->level->ball.diameter_m};
    Floor floor = {0};
    for (int i = 0; i < COUNT_OF(diameters_m) && scattering->placed.count < scattering->rule->count;
         i++) {
        floor.diameter_m = diameters_m[i];
        survey(scattering->sim, &floor);
        while (scattering->placed.count < scattering->rule->count && place_one(scattering, &floor))
            continue;
    }
    LIST_FREE(floor.cells);
}

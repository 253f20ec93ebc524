#include "view/world/particles.h"

#include "sim/elements.h"

// Lengths are in the ball's diameters.
typedef struct {
    ParticleShape shape;
    int count;
    float life_s, size, from, reach; // they start `from` out, and slow to a stop at `reach`
    float least_rise, most_rise;     // of their directions: -1 is straight down
    float sag;                       // by the end; under 0 they float
    int first_color, color_count;
} Style;

static const Color COLORS[] = {{255, 253, 247, 255}, {255, 221, 56, 255}, {255, 133, 184, 255},
                               {77, 184, 245, 255},  {255, 149, 36, 255}, {143, 88, 210, 255},
                               {238, 66, 56, 255},   {47, 150, 240, 255}, {225, 245, 255, 255},
                               {255, 221, 56, 255},  {255, 110, 30, 255}, {150, 110, 78, 255},
                               {176, 170, 160, 255}, {240, 222, 188, 255}};

static const Style STYLES[] = {
    [BURST_PICKUP] = {PARTICLE_SPARK, 6, 0.45f, 0.13f, 0.05f, 0.55f, 0.1f, 0.9f, 0.1f, 0, 2},
    [BURST_MILESTONE] = {PARTICLE_SPARK, 22, 0.7f, 0.17f, 0.55f, 1.4f, 0.05f, 0.35f, -0.1f, 1, 4},
    [BURST_BUMP] = {PARTICLE_CHIP, 9, 0.55f, 0.13f, 0.45f, 1.1f, 0.2f, 0.8f, 0.8f, 0, 2},
    [BURST_DUST] = {PARTICLE_PUFF, 3, 0.5f, 0.26f, 0.15f, 0.45f, 0, 0.4f, -0.12f, 13, 1},
    [BURST_LANDING] = {PARTICLE_PUFF, 14, 0.6f, 0.26f, 0.4f, 1.2f, 0, 0.2f, -0.1f, 13, 1},
    [BURST_SPLASH] = {PARTICLE_PUFF, 8, 0.5f, 0.1f, 0.35f, 0.95f, 0.35f, 0.75f, 0.55f, 7, 2},
    [BURST_FIREWORK] = {PARTICLE_SPARK, 56, 1.3f, 0.075f, 0, 0.55f, -1, 1, 0.2f, 1, 6},
    [BURST_MAGNET] = {PARTICLE_SPARK, 9, 0.4f, 0.15f, 1.6f, 0.55f, -0.1f, 0.2f, 0, 6, 2},
    [BURST_SPRINT] = {PARTICLE_SPARK, 7, 0.4f, 0.2f, 0.5f, 0.7f, -0.4f, 0.6f, 0, 9, 2},
    [BURST_EMBERS] = {PARTICLE_SPARK, 4, 0.8f, 0.11f, 0.45f, 0.7f, 0.3f, 0.95f, -0.9f, 9, 2},
    [BURST_FROST] = {PARTICLE_SPARK, 4, 0.9f, 0.09f, 0.5f, 0.75f, -0.2f, 0.9f, 0.35f, 7, 2},
    [BURST_RUBBLE] = {PARTICLE_CHIP, 4, 0.6f, 0.16f, 0.45f, 0.85f, -0.3f, 0.5f, 0.45f, 11, 2},
    [BURST_BUBBLES] = {PARTICLE_PUFF, 2, 1, 0.08f, 0.6f, 0.85f, -0.1f, 0.8f, -0.6f, 8, 1},
};

static const float GOLDEN_RAD = 2.39996f, TUMBLE_RAD = 5, DRAUGHT_S = 1.6f;
enum { DRAUGHT_STREAKS = 48 };

static void add_burst(Scene *scene, Burst burst, double now_ticks) {
    const Style *style = &STYLES[burst.type];
    float age = (float)(now_ticks - burst.tick) / SIM_TICK_HZ / style->life_s;
    if (age < 0 || age >= 1)
        return;
    Random random = {(uint64_t)burst.tick};
    float first_rad = random_between(&random, 0, 2 * GLM_PIf), left = 1 - age;
    float out = glm_lerp(style->reach, style->from, left * left * left) * burst.diameter_m;
    int shade = random_below(&random, style->color_count);
    for (int i = 0; i < style->count; i++) {
        float rise =
            glm_lerp(style->least_rise, style->most_rise, ((float)i + 0.5f) / (float)style->count);
        vec3s way = glms_vec3_scale(heading_forward(first_rad + GOLDEN_RAD * (float)i),
                                    sqrtf(1 - rise * rise));
        way.y = rise;
        vec3s at = v3_along(burst.at, way, out * random_between(&random, 0.85f, 1));
        at.y -= style->sag * age * age * burst.diameter_m;
        // A firework is of one colour, and the rest are mixed.
        shade = (shade + (burst.type != BURST_FIREWORK)) % style->color_count;
        versors turn = glms_quatv(first_rad + (float)i + TUMBLE_RAD * age, way);
        scene_add(scene, &(Figure){pose_of(at, turn), scene_particle_model(scene, style->shape),
                                   style->size * burst.diameter_m * fminf(2 * left, 1),
                                   COLORS[style->first_color + shade], 0,
                                   .layer = style->shape == PARTICLE_PUFF ? LAYER_SEE_THROUGH
                                                                          : LAYER_THINGS});
    }
}

// Streaks that spiral up the whole of it.
static void add_updraught(Scene *scene, Bounds box, double now_s) {
    vec3s size = bounds_size(box), foot = v3(bounds_centre(box).x, box.min.y, bounds_centre(box).z);
    float radius_m = fminf(size.x, size.z) / 2;
    for (int i = 0; i < DRAUGHT_STREAKS; i++) {
        float height = (float)fmod(now_s / DRAUGHT_S + (double)i / DRAUGHT_STREAKS, 1);
        vec3s at = v3_along(v3_along(foot, V3_UP, height * size.y),
                            heading_forward(GOLDEN_RAD * (float)i + 5 * height),
                            radius_m * (0.4f + 0.15f * (float)(i % 4)));
        scene_add(scene, &(Figure){pose_at(at), scene_particle_model(scene, PARTICLE_SPARK),
                                   0.25f * radius_m * fminf(6 * height * (1 - height), 1),
                                   COLORS[i % 3 ? 8 : 3], 0, .layer = LAYER_THINGS});
    }
}

void particles_add(Scene *scene, const Sim *sim, const Bursts *bursts, const Shot *shot) {
    double now_ticks = sim->tick - 1 + (double)shot->blend;
    for (int i = 0; i < bursts->thrown && i < COUNT_OF(bursts->ring); i++)
        add_burst(scene, bursts->ring[i], now_ticks);
    for (int i = 0; i < sim->landmarks.count; i++) {
        if (feature_yields_to(sim->landmarks.items[i].feature, ELEMENT_AIR))
            add_updraught(scene, elements_bounds(sim, i), now_ticks / SIM_TICK_HZ);
    }
    if (sim->outcome != OUTCOME_WON)
        return;
    int newest = (int)((now_ticks - sim->tick) / BURSTS_FIREWORK_TICKS);
    int alight = 1 + (int)(STYLES[BURST_FIREWORK].life_s * SIM_TICK_HZ) / BURSTS_FIREWORK_TICKS;
    for (int n = newest; n >= 0 && n >= newest - alight; n--)
        add_burst(scene, bursts_firework(sim, n, heading_of(shot->view.forward)), now_ticks);
}

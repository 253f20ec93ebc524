#include "view/world/ripples.h"

#include "core/random.h"
#include "view/world/internal.h"

enum { CELLS_EACH_WAY = 7 };

// Lengths are in cells, each of which holds one ripple.
static const struct {
    float cell_d, length, width, drift, lift;
    float life_s;
} TUNING = {
    .cell_d = 1.1f, .length = 0.17f, .width = 0.03f, .drift = 0.3f, .lift = 0.002f, .life_s = 3.2f};
static const Color FOAM = {214, 240, 255, 255};

typedef struct {
    Scene *scene;
    const Part *part;
    Pose pose;
    vec3s ball_at;
    float y, cell_m, strength;
    double now_s;
} Water;

static bool is_wet(const Water *water, vec3s at) {
    return part_covers(water->part, pose_apply(pose_inverse(water->pose), at), water->cell_m);
}

static void add_ripple(const Water *water, int x, int z) {
    Random random = {(uint64_t)(uint32_t)x << 32 | (uint32_t)z};
    float age = (float)fmod(water->now_s / TUNING.life_s + random_between(&random, 0, 1), 1);
    float across = (float)x + random_between(&random, 0, 0.8f) + TUNING.drift * age;
    vec3s at = v3(across * water->cell_m, water->y,
                  ((float)z + random_between(&random, 0, 0.8f)) * water->cell_m);
    float away = glms_vec3_norm(v3_flat(glms_vec3_sub(at, water->ball_at))) / water->cell_m;
    float size_m = water->cell_m * water->strength * 4 * age * (1 - age) *
                   glm_clamp_zo((CELLS_EACH_WAY - 1 - away) / 2);
    // It lies across the view, as the crest of any wave seems to.
    vec3s from_eye = glms_vec3_sub(v3_along(at, V3_UP, TUNING.lift * water->cell_m),
                                   water->scene->sight.eye),
          deep = glms_vec3_scale_as(v3_flat(water->scene->view.forward), TUNING.width * size_m),
          wide = glms_vec3_scale(v3(-deep.z, 0, deep.x), TUNING.length / TUNING.width);
    if (size_m > 0 && is_wet(water, glms_vec3_add(at, wide)) &&
        is_wet(water, glms_vec3_sub(at, wide)))
        flats_add_quad(&water->scene->flats,
                       (vec3s[]){glms_vec3_add(from_eye, wide), glms_vec3_add(from_eye, deep),
                                 glms_vec3_sub(from_eye, wide), glms_vec3_sub(from_eye, deep)},
                       FOAM);
}

static void add_cells(const Water *water, Bounds box) {
    Bounds near =
        bounds_grown((Bounds){water->ball_at, water->ball_at}, CELLS_EACH_WAY * water->cell_m);
    vec3s least = glms_vec3_divs(glms_vec3_maxv(box.min, near.min), water->cell_m),
          most = glms_vec3_divs(glms_vec3_minv(box.max, near.max), water->cell_m);
    for (int z = (int)floorf(least.z) - 1; (float)z <= most.z; z++) {
        for (int x = (int)floorf(least.x) - 1; (float)x <= most.x; x++)
            add_ripple(water, x, z);
    }
}

// The cells double as the ball does. One size fades out as the next fades in, so nothing jumps.
void ripples_add(Scene *scene, const Kind *kind, Pose pose, vec3s ball_at, float diameter_m,
                 double now_s) {
    float doublings = log2f(TUNING.cell_d * diameter_m), share = doublings - floorf(doublings);
    Bounds box = bounds_posed(kind->drawn, pose);
    for (const Part *part = kind->parts; part < kind->parts + kind->part_count; part++) {
        vec3s top = pose_apply(pose, part_place(part, v3(0, part->shape.size.y / 2, 0)));
        for (int size = 0; size < 2 && part->is_water; size++)
            add_cells(&(Water){scene, part, pose, ball_at, top.y,
                               exp2f(floorf(doublings) + (float)size + 1),
                               sqrtf(size ? share : 1 - share), now_s},
                      box);
    }
}

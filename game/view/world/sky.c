#include "view/world/sky.h"

#include "core/random.h"

enum { SIDES = 12, CLOUD_COUNT = 22, PUFFS = 4, PUFF_STEPS = 3 };

// The player's camera seldom sees over 12 degrees up, so that is where the sky changes.
static const float BAND_DEG[] = {0.9f, 1.8f, 2.8f, 3.9f, 5.1f, 6.5f, 8, 10, 13, 18, 30, 89.9f};
static const struct {
    float least_deg, most_deg; // of their feet, above the horizon
    float width_rad, height_share;
    float whiteness;
} CLOUDS = {
    .least_deg = 0.7f, .most_deg = 9, .width_rad = 0.11f, .height_share = 0.7f, .whiteness = 0.85f};

// A colour grows deeper as its weaker channels fall away, so a sunset stays a sunset.
static Color deepened(Color color, float share) {
    vec3s rgb = glms_vec3_divs(v3(color.r, color.g, color.b), 255);
    float most = fmaxf(glms_vec3_max(rgb), 0.01f);
    for (int i = 0; i < 3; i++)
        rgb.raw[i] *= 255 * (1 - 0.06f * share) * powf(rgb.raw[i] / most, 3.2f * share);
    return (Color){(uint8_t)rgb.x, (uint8_t)rgb.y, (uint8_t)rgb.z, 255};
}

static vec3s toward(float heading_rad, float up_rad, float distance_m) {
    return v3_along(v3(0, distance_m * sinf(up_rad), 0), heading_forward(heading_rad),
                    distance_m * cosf(up_rad));
}

static void add_bands(Flats *flats, Color horizon, float highest_rad, float distance_m) {
    for (int band = 1; band < COUNT_OF(BAND_DEG) && glm_rad(BAND_DEG[band - 1]) < highest_rad;
         band++) {
        float low = glm_rad(BAND_DEG[band - 1]), high = glm_rad(BAND_DEG[band]);
        Color color = deepened(horizon, (float)band / (COUNT_OF(BAND_DEG) - 1));
        for (int side = 0; side < SIDES; side++) {
            float from = 2 * GLM_PIf * (float)side / SIDES, to = from + 2 * GLM_PIf / SIDES;
            flats_add_quad(flats,
                           (vec3s[]){toward(from, low, distance_m), toward(to, low, distance_m),
                                     toward(to, high, distance_m), toward(from, high, distance_m)},
                           color);
        }
    }
}

// Half discs side by side on one flat foot.
static void add_cloud(Flats *flats, Random *random, vec3s foot, float width_m, Color color) {
    vec3s across = glms_vec3_crossn(foot, V3_UP);
    for (int puff = 0; puff < PUFFS; puff++) {
        bool is_inner = puff > 0 && puff < PUFFS - 1;
        float radius_m = width_m * random_between(random, 0.8f, 1.2f) * (is_inner ? 0.26f : 0.17f);
        vec3s middle = v3_along(foot, across, width_m * ((float)puff / (PUFFS - 1) - 0.5f) * 0.75f);
        vec3s rim[2 * PUFF_STEPS];
        for (int i = 0; i < COUNT_OF(rim); i++) {
            float angle = GLM_PIf * (float)i / (COUNT_OF(rim) - 1);
            rim[i] = v3_along(v3_along(middle, across, radius_m * cosf(angle)), V3_UP,
                              radius_m * sinf(angle) * CLOUDS.height_share);
        }
        for (int i = 0; i + 1 < PUFF_STEPS; i++)
            flats_add_quad(flats,
                           (vec3s[]){rim[i], rim[i + 1], rim[COUNT_OF(rim) - 2 - i],
                                     rim[COUNT_OF(rim) - 1 - i]},
                           color);
    }
}

void sky_add(Flats *flats, const View *view, float aspect, Color horizon, float distance_m) {
    float corner_rad = atanf(tanf(view->vertical_fov_rad / 2) * sqrtf(1 + aspect * aspect));
    add_bands(flats, horizon, asinf(view->forward.y) + corner_rad, distance_m);
    // Clouds are a little lighter than the sky, so at night they are dim.
    float lightness = fminf(1.25f * (float)color_lightness(horizon) + 12, 255);
    vec3s rgb = glms_vec3_lerp(v3(horizon.r, horizon.g, horizon.b), glms_vec3_broadcast(lightness),
                               CLOUDS.whiteness);
    for (int i = 0; i < CLOUD_COUNT; i++) {
        Random random = {(uint64_t)i};
        float height = random_between(&random, 0, 1);
        vec3s foot = toward(
            2 * GLM_PIf * ((float)i + random_between(&random, 0, 0.7f)) / CLOUD_COUNT,
            glm_rad(glm_lerp(CLOUDS.least_deg, CLOUDS.most_deg, height * height)), distance_m);
        if (glms_vec3_dot(foot, view->forward) > distance_m * cosf(corner_rad + CLOUDS.width_rad))
            add_cloud(flats, &random, foot, CLOUDS.width_rad * (0.7f + height) * distance_m,
                      (Color){(uint8_t)rgb.x, (uint8_t)rgb.y, (uint8_t)rgb.z, 255});
    }
}

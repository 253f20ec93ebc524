#include "view/world/rim.h"

#include "view/world/internal.h"

enum { TRACED_DETAIL = 2, SMOOTHED_STEPS = RIM_STEPS / 4 };

// In the ball's radii. It stands a little behind the middle, so that it hides nothing of the heap.
static const float FARTHEST_R = 1.32f, BEHIND_R = 0.35f, INNERMOST_R = 0.7f;
// A bare ball stands out by its own colour.
static const float BARE_BOLDNESS = 0.4f, BOLDNESS_A_PROP = 0.02f;
static const struct {
    float width_r;
    Color color;
} BANDS[] = {{0.06f, {34, 62, 52, 255}}, // this one also fills the gaps in the heap
             {0.085f, {255, 253, 240, 255}},
             {0.025f, {44, 47, 72, 255}}};

Rim rim_begin(vec3s eye, vec3s centre, float radius_m, float core_radius_m) {
    vec3s away = glms_vec3_normalize(glms_vec3_sub(centre, eye)),
          right = glms_vec3_crossn(away, fabsf(away.y) < 0.99f ? V3_UP : v3(0, 0, 1));
    Rim rim = {centre, right, glms_vec3_cross(right, away), .radius_m = radius_m,
               .boldness = BARE_BOLDNESS};
    for (int i = 0; i < RIM_STEPS; i++)
        rim.reach_m[i] = core_radius_m;
    return rim;
}

void rim_take_in(Rim *rim, const Scene *scene, const Figure *figure) {
    const MeshSet *set = &scene->models.set;
    const Model *model = &set->models.items[figure->model];
    rim->boldness = fminf(rim->boldness + BOLDNESS_A_PROP, 1);
    vec3s offset = glms_vec3_sub(figure->pose.position, rim->centre);
    vec2s middle = {{glms_vec3_dot(offset, rim->right), glms_vec3_dot(offset, rim->up)}};
    Mesh mesh = model->meshes[TRACED_DETAIL];
    if (glms_vec2_norm(middle) + figure->scale * model->kind->radius_m < rim->radius_m)
        return;
    vec3s right = glms_vec3_scale(rotate_back(figure->pose.rotation, rim->right), figure->scale),
          up = glms_vec3_scale(rotate_back(figure->pose.rotation, rim->up), figure->scale);
    for (int i = mesh.first_vertex; i < mesh.first_vertex + mesh.vertex_count; i++) {
        vec3s point = set->vertices.items[i].position;
        vec2s at = {{middle.x + glms_vec3_dot(point, right), middle.y + glms_vec3_dot(point, up)}};
        float reach_m = glms_vec2_norm(at);
        if (reach_m < 0.8f * rim->radius_m)
            continue;
        int step =
            (int)(atan2f(at.y, at.x) / (2 * GLM_PIf) * RIM_STEPS + RIM_STEPS + 0.5f) % RIM_STEPS;
        rim->reach_m[step] = fmaxf(rim->reach_m[step], fminf(reach_m, FARTHEST_R * rim->radius_m));
    }
}

// A round line that the tallest things break through looks meant, and one that follows each does
// not.
static float smoothed_m(const Rim *rim, int step) {
    float sum_m = 0;
    for (int off = -SMOOTHED_STEPS; off <= SMOOTHED_STEPS; off++)
        sum_m += (float)(SMOOTHED_STEPS + 1 - abs(off)) *
                 rim->reach_m[(step + off + RIM_STEPS) % RIM_STEPS];
    return sum_m / ((SMOOTHED_STEPS + 1) * (SMOOTHED_STEPS + 1));
}

void rim_add(const Rim *rim, Scene *scene) {
    vec3s centre = glms_vec3_sub(rim->centre, scene->sight.eye);
    float farther = 1 + BEHIND_R * rim->radius_m / glms_vec3_norm(centre);
    vec3s rings[RIM_STEPS][1 + COUNT_OF(BANDS)];
    for (int step = 0; step < RIM_STEPS; step++) {
        float angle = 2 * GLM_PIf * (float)step / RIM_STEPS, reach_m = smoothed_m(rim, step);
        vec3s way = v3_along(glms_vec3_scale(rim->right, cosf(angle)), rim->up, sinf(angle));
        // It thins to nothing at the foot, where the ground would cut it off.
        float unit_m = rim->boldness * rim->radius_m * glm_smoothstep(-0.85f, 0.1f, sinf(angle));
        for (int ring = 0; ring <= COUNT_OF(BANDS); ring++) {
            reach_m += ring ? BANDS[ring - 1].width_r * unit_m : 0;
            rings[step][ring] = glms_vec3_scale(
                v3_along(centre, way, ring ? reach_m : INNERMOST_R * reach_m), farther);
        }
    }
    for (int step = 0; step < RIM_STEPS; step++) {
        const vec3s *from = rings[step], *to = rings[(step + 1) % RIM_STEPS];
        for (int band = 0; band < COUNT_OF(BANDS); band++)
            flats_add_quad(&scene->flats,
                           (vec3s[]){from[band], from[band + 1], to[band + 1], to[band]},
                           BANDS[band].color);
    }
}

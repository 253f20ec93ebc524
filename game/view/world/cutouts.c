#include "view/world/cutouts.h"

#include "sim/gifts.h"

enum { GORES = 10 };
// In the prop's radii.
static const float CANOPY_R = 1.15f, CORDS_R = 0.8f, DOME_R = 0.65f;
static const float FOLDS_FROM = 0.9f; // of the descent
static const Color WHITE = {255, 253, 247, 255}, CORD = {90, 90, 110, 0};

static vec3s corner_of(const Part *part, Pose pose, int index, float side) {
    vec2s point = part->shape.outline[index % part->shape.point_count];
    return pose_apply(
        pose, glms_vec3_mul(v3(point.x, point.y, side * part->shape.size.z / 2), part->scale));
}

// Its edge is white, like a sticker's, to stand out on any ground.
static void add_body(Lines *lines, const Part *part, Pose pose) {
    const Shape *shape = &part->shape;
    for (int i = 0; i < shape->point_count; i++) {
        vec3s a = corner_of(part, pose, i, 1), c = corner_of(part, pose, i + 1, -1);
        lines_add_solid(lines, a, corner_of(part, pose, i, -1), c, WHITE);
        lines_add_solid(lines, a, c, corner_of(part, pose, i + 1, 1), WHITE);
    }
    for (int piece = 0; piece < shape->piece_count; piece++) {
        const int *corners = shape->piece_corners + shape->piece_starts[piece];
        for (int i = 2; i < shape->piece_starts[piece + 1] - shape->piece_starts[piece]; i++) {
            for (int side = -1; side <= 1; side += 2)
                lines_add_solid(lines, corner_of(part, pose, corners[0], (float)side),
                                corner_of(part, pose, corners[i - 1], (float)side),
                                corner_of(part, pose, corners[i], (float)side), part->color);
        }
    }
}

static float canopy_share(const Sim *sim, const Gift *gift, float blend) {
    return 1 - glm_smoothstep(FOLDS_FROM, 1, gifts_descent(sim, gift, blend));
}

static vec3s top_of(const Gift *gift, Pose pose) {
    return v3_along(pose.position, V3_UP, gift->kind.bounds.max.y);
}

static void add_parachute(Lines *lines, const Gift *gift, Pose pose, float size_m) {
    vec3s knot = top_of(gift, pose), hub = v3_along(knot, V3_UP, CORDS_R * size_m);
    vec3s crown = v3_along(hub, V3_UP, DOME_R * size_m),
          shoulder = glms_vec3_lerp(hub, crown, 0.7f);
    for (int gore = 0; gore < GORES; gore++) {
        vec3s hems[2], shoulders[2];
        for (int i = 0; i < 2; i++) {
            vec3s out = glms_quat_rotatev(pose.rotation,
                                          heading_forward(2 * GLM_PIf * (float)(gore + i) / GORES));
            hems[i] = v3_along(hub, out, CANOPY_R * size_m);
            shoulders[i] = v3_along(shoulder, out, 0.68f * CANOPY_R * size_m);
        }
        Color color = gore % 2 ? WHITE : gift->kind.parts[0].color;
        lines_add_solid(lines, hems[0], hems[1], shoulders[1], color);
        lines_add_solid(lines, hems[0], shoulders[1], shoulders[0], color);
        lines_add_solid(lines, shoulders[0], shoulders[1], crown, color);
        if (gore % 2)
            lines_add(lines, knot, hems[0], CORD);
    }
}

void cutouts_add(Lines *lines, const Sim *sim, float blend) {
    LIST_EACH (gift, sim->gifts) {
        if (gift->state == GIFT_GONE)
            continue;
        Pose pose = gifts_pose(sim, gift, blend);
        add_body(lines, &gift->kind.parts[0], pose_combine(pose, gift->kind.parts[0].pose));
        float open = canopy_share(sim, gift, blend);
        if (open > 0)
            add_parachute(lines, gift, pose, open * gift->kind.radius_m);
    }
}

vec3s cutouts_label_place(const Sim *sim, const Gift *gift, float blend) {
    return v3_along(top_of(gift, gifts_pose(sim, gift, blend)), V3_UP,
                    canopy_share(sim, gift, blend) * (CORDS_R + DOME_R) * gift->kind.radius_m);
}

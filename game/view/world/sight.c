#include "view/world/sight.h"

static const float LEAST_PX = 1.5f, LEAST_IN_HAZE_PX = 4, SQUARE_COSINE = 0.9999f;

static void find_planes(mat4s view_projection, vec4s planes[SIGHT_PLANES]) {
    vec4s all[6];
    glms_frustum_planes(view_projection, all);
    for (int i = 0; i < SIGHT_PLANES; i++)
        planes[i] = all[i];
}

Sight sight_of(vec3s eye, mat4s view_projection, float px_at_one_metre, float haze_m,
               bool is_exact) {
    Sight sight = {eye, view_projection, .px_at_one_metre = px_at_one_metre, .haze_m = haze_m,
                   .is_exact = is_exact};
    find_planes(view_projection, sight.planes);
    return sight;
}

static bool meets(const Sight *sight, const vec4s *planes, Bounds centres, float radius_m) {
    vec3s from_eye = glms_vec3_sub(glms_vec3_center(centres.min, centres.max), sight->eye),
          half_size = glms_vec3_scale(glms_vec3_sub(centres.max, centres.min), 0.5f);
    for (int i = 0; i < SIGHT_PLANES; i++) {
        vec3s inward = glms_vec3(planes[i]);
        if (glms_vec3_dot(inward, from_eye) + planes[i].w +
                glms_vec3_dot(glms_vec3_abs(inward), half_size) <
            -radius_m)
            return false;
    }
    return true;
}

// Widens a part of the picture, which runs from -1 to 1, to take in a box.
static void take_in(const Sight *sight, Bounds box, vec2s *least, vec2s *most) {
    for (int i = 0; i < 8; i++) {
        vec3s corner = v3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                          (i & 4 ? box.max : box.min).z);
        vec4s seen =
            glms_mat4_mulv(sight->view_projection, glms_vec4(glms_vec3_sub(corner, sight->eye), 1));
        vec2s at = glms_vec2_divs((vec2s){{seen.x, seen.y}}, seen.w);
        *least = glms_vec2_minv(*least, seen.w > 0 ? at : (vec2s){{-1, -1}});
        *most = glms_vec2_maxv(*most, seen.w > 0 ? at : (vec2s){{1, 1}});
    }
}

bool sight_is_in(const Interior *interior, vec3s point) {
    return glms_aabb_point((vec3s[]){interior->inside.min, interior->inside.max},
                           pose_apply(pose_inverse(interior->frame), point));
}

void sight_set_interior(Sight *sight, const Interior *interior) {
    if (sight->is_exact)
        return;
    sight->has_walls = true;
    sight->is_indoors = sight_is_in(interior, sight->eye);
    sight->walls = bounds_posed(interior->inside, interior->frame);
    vec3s across = glms_vec3_abs(glms_quat_rotatev(interior->frame.rotation, v3(1, 0, 0)));
    sight->inner_walls = glms_vec3_max(across) > SQUARE_COSINE ? sight->walls : bounds_empty();
    vec2s least = {{1, 1}}, most = {{-1, -1}};
    for (int i = 0; i < interior->opening_count; i++) {
        Bounds opening = bounds_posed(interior->openings[i], interior->frame);
        if (meets(sight, sight->planes, opening, 0))
            take_in(sight, opening, &least, &most);
    }
    sight->has_opening = least.x < most.x && least.y < most.y;
    if (sight->has_opening)
        find_planes(glms_mat4_mul(glms_ortho(least.x, most.x, least.y, most.y, 1, -1),
                                  sight->view_projection),
                    sight->opening_planes);
}

float sight_size_px(const Sight *sight, vec3s centre, float radius_m) {
    return sight->px_at_one_metre * radius_m /
           fmaxf(glms_vec3_distance(centre, sight->eye), radius_m / 2);
}

float sight_haze(const Sight *sight, vec3s point) {
    float away_m2 = glms_vec3_distance2(point, sight->eye);
    return sight->haze_m > 0 ? away_m2 / (away_m2 + sight->haze_m * sight->haze_m) : 0;
}

float sight_least_px(const Sight *sight, vec3s point) {
    return sight->is_exact ? 0 : glm_lerp(LEAST_PX, LEAST_IN_HAZE_PX, sight_haze(sight, point));
}

static bool is_beyond_walls(const Sight *sight, Bounds centres, float radius_m) {
    vec3s box[] = {glms_vec3_subs(centres.min, radius_m), glms_vec3_adds(centres.max, radius_m)};
    return sight->is_indoors
               ? !glms_aabb_aabb((vec3s[]){sight->walls.min, sight->walls.max}, box)
               : glms_aabb_contains((vec3s[]){sight->inner_walls.min, sight->inner_walls.max}, box);
}

bool sight_holds(const Sight *sight, Bounds centres, float radius_m) {
    if (sight->has_walls && is_beyond_walls(sight, centres, radius_m) &&
        !(sight->has_opening && meets(sight, sight->opening_planes, centres, radius_m)))
        return false;
    return meets(sight, sight->planes, centres, radius_m);
}

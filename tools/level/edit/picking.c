// What a ray meets among the things.
#include "edit/things.h"

static const float LARGE_RAD = 0.04f; // from this radius, a solid thing is met by its collider

static float farthest_m(const Things *things, Ray ray) {
    return glms_vec3_distance(ray.from, bounds_centre(things->ground)) +
           glms_vec3_norm(bounds_size(things->ground));
}

// To the box round it, grown to at least `least_m` each way; INFINITY for a miss, or from inside.
static float distance_to_box_m(const Thing *thing, Ray ray, float least_m) {
    Bounds drawn = thing_kind(thing)->drawn;
    Pose pose = thing->placement.pose;
    vec3s from = glms_vec3_sub(rotate_back(pose.rotation, glms_vec3_sub(ray.from, pose.position)),
                               glms_vec3_scale(bounds_centre(drawn), thing->scale));
    vec3s way = rotate_back(pose.rotation, ray.way);
    vec3s half = glms_vec3_scale(bounds_size(drawn), thing->scale / 2);
    float enters_m = -INFINITY, leaves_m = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float reach_m = glms_vec3_max(half) < least_m ? least_m : half.raw[axis];
        float a = (-reach_m - from.raw[axis]) / way.raw[axis],
              b = (reach_m - from.raw[axis]) / way.raw[axis];
        enters_m = fmaxf(enters_m, fminf(a, b));
        leaves_m = fminf(leaves_m, fmaxf(a, b));
    }
    return enters_m > 0 && enters_m <= leaves_m ? enters_m : INFINITY;
}

static int thing_of(const Things *things, const Hit *hit) {
    if (hit->layer == PHYSICS_SCENERY)
        return hit->tag;
    return hit->layer & PHYSICS_PROPS ? things->build->level->scenery.count + hit->tag : NO_THING;
}

static float cast(const Things *things, Ray ray, unsigned layers, bool skips_selected, int *found) {
    Hits hits = physics_cast_all(things->build->sim->physics, ray.from,
                                 v3_along(ray.from, ray.way, farthest_m(things, ray)), 0,
                                 (Filter){.layers = layers});
    float least_m = INFINITY;
    LIST_EACH (hit, hits) {
        int index = thing_of(things, hit);
        const Thing *thing = index == NO_THING ? NULL : &things->list.items[index];
        if (!thing || !thing_is_shown(thing) || (skips_selected && thing->is_selected) ||
            hit->distance_m <= 0 || hit->distance_m >= least_m)
            continue;
        least_m = hit->distance_m;
        *found = index;
    }
    return least_m;
}

bool things_surface(const Things *things, Ray ray, bool with_props, bool skips_selected,
                    Pointed *found) {
    float least_m = cast(things, ray, PHYSICS_SCENERY | (with_props ? PHYSICS_PROPS : 0),
                         skips_selected, &found->thing);
    for (int i = things->built_count; i < things->list.count; i++) {
        const Thing *thing = &things->list.items[i];
        if (!thing_is_shown(thing) || (thing->is_prop && !with_props) ||
            (skips_selected && thing->is_selected) || !thing_kind(thing)->solid)
            continue;
        float away_m = distance_to_box_m(thing, ray, 0);
        found->thing = away_m < least_m ? i : found->thing;
        least_m = fminf(least_m, away_m);
    }
    found->point = v3_along(ray.from, ray.way, least_m);
    return isfinite(least_m);
}

bool things_pick(const Things *things, Ray ray, float least_rad, Pointed *found) {
    float least_m = cast(things, ray, PHYSICS_SCENERY | PHYSICS_PROPS, false, &found->thing);
    LIST_EACH (thing, things->list) {
        const Kind *kind = thing_kind(thing);
        vec3s to_centre = glms_vec3_sub(thing->placement.pose.position, ray.from);
        float along_m = glms_vec3_dot(to_centre, ray.way), radius_m = thing->scale * kind->radius_m;
        float reach_m = radius_m + 2 * least_rad * fabsf(along_m);
        int index = (int)(thing - things->list.items);
        bool has_been_cast =
            index < things->built_count && kind->solid && radius_m > LARGE_RAD * along_m;
        if (glms_vec3_norm2(glms_vec3_cross(to_centre, ray.way)) > reach_m * reach_m ||
            has_been_cast || !thing_is_shown(thing) || thing->item.list == SOURCE_TERRAIN)
            continue;
        float away_m = distance_to_box_m(thing, ray, least_rad * along_m);
        found->thing = away_m < least_m ? index : found->thing;
        least_m = fminf(least_m, away_m);
    }
    found->point = v3_along(ray.from, ray.way, least_m);
    return isfinite(least_m);
}

float things_ground_y(const Things *things, vec3s point) {
    float margin_m = (float)things->build->level->ball.diameter_m, y = point.y, least_m = INFINITY;
    Hits hits = physics_cast_all(things->build->sim->physics,
                                 v3(point.x, things->ground.max.y + margin_m, point.z),
                                 v3(point.x, things->ground.min.y - margin_m, point.z), 0,
                                 (Filter){.layers = PHYSICS_SCENERY});
    LIST_EACH (hit, hits) {
        const Thing *thing = &things->list.items[hit->tag];
        if (thing_is_shown(thing) && !thing->is_selected &&
            fabsf(hit->point.y - point.y) < least_m) {
            least_m = fabsf(hit->point.y - point.y);
            y = hit->point.y;
        }
    }
    return y;
}

#include "level/json/ground.h"

#include "level/json/movement.h"
#include "level/model/model_kind.h"

enum { MOST_LAYERS = 32, SETTLING_PASSES = 3 };
static const Filter SCENERY = {.layers = PHYSICS_SCENERY};
static const float HAIR_D = 0.002f, STEEPEST_LEAN_NORMAL_Y = 0.5f, FOOT_SHARE = 0.02f;

static float hair_m(const Ground *ground) {
    return HAIR_D * (float)ground->level->ball.diameter_m;
}

static ShapeId shape_of(Ground *ground, int index, bool as_scenery) {
    Kind *kind = &ground->level->kinds.items[index];
    while (ground->shapes.count <= 2 * index + 1)
        LIST_PUSH(ground->shapes, (ShapeId){0});
    ShapeId *shape = &ground->shapes.items[2 * index + as_scenery];
    if (shape->index)
        return *shape;
    if (as_scenery)
        model_kind_make_shell(ground->level, kind);
    return *shape = as_scenery && kind->shell
                        ? physics_shape_create_shell(ground->physics, kind->shell)
                        : physics_shape_create(ground->physics, kind->convexes, kind->convex_count);
}

static void catch_up(Ground *ground) {
    const Level *level = ground->level;
    if (!ground->physics) {
        ground->physics = physics_create((float)level->ball.diameter_m);
        ground->bounds = bounds_empty();
    }
    for (; ground->piece_count < ground->usable_count; ground->piece_count++) {
        const Placement *piece = &level->scenery.items[ground->piece_count];
        if (!level->kinds.items[piece->kind].solid)
            continue;
        BodyDef def = {piece->pose, shape_of(ground, piece->kind, true), PHYSICS_SCENERY,
                       ground->piece_count, INFINITY};
        ground->bounds = bounds_merged(
            ground->bounds,
            physics_body_bounds(ground->physics, physics_body_create(ground->physics, &def)));
    }
}

// It is inside something else, or under ground that is a sheet of triangles.
static bool is_buried(Ground *ground, const Hit *top, const Hit *tops, int count) {
    const Hit *above = NULL;
    for (const Hit *other = tops; other < tops + count; other++) {
        if (other->point.y > top->point.y + hair_m(ground) &&
            (!above || other->point.y < above->point.y))
            above = other;
    }
    if (!above)
        return false;
    return (above->island && !above->from_behind) ||
           physics_near(ground->physics, v3_along(top->point, V3_UP, hair_m(ground)), 0, SCENERY)
                   .count > 0;
}

// The open surface on a vertical line that is nearest to the point.
static bool find_surface(Ground *ground, vec3s point, Hit *surface) {
    catch_up(ground);
    if (ground->bounds.min.y > ground->bounds.max.y)
        return false;
    float margin_m = (float)ground->level->ball.diameter_m;
    Hits hits =
        physics_cast_all(ground->physics, v3(point.x, ground->bounds.max.y + margin_m, point.z),
                         v3(point.x, ground->bounds.min.y - margin_m, point.z), 0, SCENERY);
    Hit tops[MOST_LAYERS];
    int count = 0;
    for (; count < hits.count && count < MOST_LAYERS; count++)
        tops[count] = hits.items[count];
    float least_m = INFINITY;
    for (const Hit *top = tops; top < tops + count; top++) {
        // A face that looks down is a floor only where there is no other.
        float away_m = fabsf(top->point.y - point.y) +
                       (top->from_behind ? bounds_size(ground->bounds).y + margin_m : 0);
        if (away_m < least_m && !is_buried(ground, top, tops, count)) {
            least_m = away_m;
            *surface = *top;
        }
    }
    return isfinite(least_m);
}

static bool expect_surface(Ground *ground, Node cause, vec3s point, Hit *surface) {
    return find_surface(ground, point, surface) ||
           node_fail(cause,
                     "on_ground finds nothing at x %.4g, z %.4g: move it over the terrain, or over "
                     "scenery that is listed before it",
                     point.x, point.z);
}

void ground_lend(Ground *ground, Physics *physics, Bounds bounds) {
    ground->physics = physics;
    ground->is_lent = true;
    ground->bounds = bounds;
}

void ground_forget(Ground *ground) {
    ground_destroy(ground);
    *ground = (Ground){.level = ground->level};
    ground_accept_scenery(ground);
}

void ground_accept_scenery(Ground *ground) {
    ground->usable_count = ground->is_lent ? 0 : ground->level->scenery.count;
}

bool ground_drop_point(Ground *ground, Node cause, vec3s *point) {
    Hit surface = {0};
    if (!expect_surface(ground, cause, *point, &surface))
        return false;
    point->y = surface.point.y;
    return true;
}

// How far the ground falls away under the part of it that touches: a tree's trunk, or a house's
// walls.
static float fall_under_foot_m(Ground *ground, const Kind *kind, Pose pose, float ground_y) {
    vec3s up = rotate_back(pose.rotation, V3_UP);
    float lowest_y = ground_y, depth_m = kind_reach(kind, glms_vec3_negate(up));
    for (int side = 0; side < 8; side++) {
        // Looking nearly straight down, the reach grows by the foot's half width in that direction.
        vec3s outward = heading_forward(GLM_PI_4f * (float)side);
        vec3s slant = rotate_back(pose.rotation, v3_along(v3(0, -1, 0), outward, FOOT_SHARE));
        float half_m =
            (kind_reach(kind, glms_vec3_normalize(slant)) * glms_vec3_norm(slant) - depth_m) /
            FOOT_SHARE;
        Hit surface;
        vec3s rim = v3_along(v3(pose.position.x, ground_y, pose.position.z), outward, half_m);
        // A cliff beside it is no reason to bury it.
        if (find_surface(ground, rim, &surface) && ground_y - surface.point.y < fabsf(half_m))
            lowest_y = fminf(lowest_y, surface.point.y);
    }
    return ground_y - lowest_y;
}

static void lift_clear(Ground *ground, Placement *placement, float normal_y) {
    ShapeId shape = shape_of(ground, placement->kind, false);
    float most_m = bounds_size(ground->level->kinds.items[placement->kind].bounds).y / 2;
    for (int pass = 0; pass < SETTLING_PASSES; pass++) {
        float depth_m = -physics_clearance(ground->physics, shape, placement->pose, 0, SCENERY);
        if (depth_m < hair_m(ground) / 2 || depth_m > most_m)
            return;
        placement->pose.position.y += depth_m / normal_y;
    }
}

bool ground_drop(Ground *ground, Node cause, DropPoint point, DropStyle style,
                 Placement *placement) {
    Hit surface = {0};
    vec3s base = v3_along(point.at, V3_UP, -point.lift_m);
    if (!expect_surface(ground, cause, base, &surface))
        return false;
    Pose *pose = &placement->pose;
    placement->source.drops = true;
    bool leans = style == DROP_RESTING && surface.normal.y >= STEEPEST_LEAN_NORMAL_Y;
    *pose = pose_combine(pose_of(v3(base.x, surface.point.y, base.z),
                                 slope_rotation(leans ? surface.normal : V3_UP)),
                         pose_of(glms_vec3_sub(pose->position, base), pose->rotation));
    if (leans)
        lift_clear(ground, placement, surface.normal.y);
    else if (style == DROP_PLANTED && point.lift_m == 0)
        pose->position.y -= fall_under_foot_m(ground, &ground->level->kinds.items[placement->kind],
                                              *pose, surface.point.y);
    return true;
}

DropStyle ground_style_of(const Level *level, const Placement *placement, bool is_prop) {
    bool is_loose = is_prop && !placement->fixed &&
                    !level->kinds.items[placement->kind].feature.role &&
                    !habit_hinge(level, placement);
    return is_loose ? DROP_RESTING : DROP_PLANTED;
}

void ground_destroy(Ground *ground) {
    if (ground->physics && !ground->is_lent)
        physics_destroy(ground->physics);
    LIST_FREE(ground->shapes);
}

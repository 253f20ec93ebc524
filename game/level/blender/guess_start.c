#include "level/blender/guess_start.h"

// The scenery is sampled on a grid of spots, in two passes over its triangles.
enum { SIDE = 32, MOST_TRIANGLES = 4000000 };

// Lengths are in the ball's diameters, and the costs are as if it were that much further away.
static const struct {
    float margin, run_up, elbow_room, step, steepest_normal_y;
    float height_cost, hemmed_cost, blocked_cost;
} START = {.margin = 4,
           .run_up = 3,
           .elbow_room = 1,
           .step = 0.25f,
           .steepest_normal_y = 0.9f,
           .height_cost = 20,
           .hemmed_cost = 1e3f,
           .blocked_cost = 1e5f};

typedef struct {
    float y, fit_m;    // of the surface nearest to the props' height
    float clearance_m; // from the ball's centre to anything but that surface
    float roof_y;
    bool inside; // the roof is the back of a face
} StartSpot;

typedef struct {
    Bounds area;
    float diameter_m, props_y;
    StartSpot spots[SIDE][SIDE];
} FloorSurvey;

typedef struct {
    vec3s corners[3], normal;
    Bounds bounds;
} Triangle;

typedef struct {
    int x0, x1, z0, z1;
} HeightSpan;

static vec3s spot_point(const FloorSurvey *survey, int x, int z) {
    vec3s size = bounds_size(survey->area), min = survey->area.min;
    return v3(min.x + size.x * (x + 0.5f) / SIDE, survey->spots[x][z].y,
              min.z + size.z * (z + 0.5f) / SIDE);
}

static HeightSpan span_of(const FloorSurvey *survey, Bounds bounds) {
    vec3s per_m = glms_vec3_div(glms_vec3_broadcast(SIDE), bounds_size(survey->area));
    vec3s low = glms_vec3_mul(glms_vec3_sub(bounds.min, survey->area.min), per_m);
    vec3s high = glms_vec3_mul(glms_vec3_sub(bounds.max, survey->area.min), per_m);
    return (HeightSpan){(int)ceilf(fminf(fmaxf(low.x - 0.5f, 0), SIDE)),
                        (int)floorf(fmaxf(fminf(high.x - 0.5f, SIDE - 1), -1)),
                        (int)ceilf(fminf(fmaxf(low.z - 0.5f, 0), SIDE)),
                        (int)floorf(fmaxf(fminf(high.z - 0.5f, SIDE - 1), -1))};
}

#define SPAN_EACH(x, z, span)                                                                      \
    for (int(x) = (span).x0; (x) <= (span).x1; (x)++)                                              \
        for (int(z) = (span).z0; (z) <= (span).z1; (z)++)

// NAN where the vertical line through `point` misses it.
static float height_at(const Triangle *triangle, vec3s point) {
    for (int i = 0; i < 3; i++) {
        vec3s from = triangle->corners[i];
        vec3s edge = glms_vec3_sub(triangle->corners[(i + 1) % 3], from);
        if (glms_vec3_cross(edge, glms_vec3_sub(point, from)).y * triangle->normal.y < 0)
            return NAN;
    }
    vec3s offset = v3_flat(glms_vec3_sub(point, triangle->corners[0]));
    return fabsf(triangle->normal.y) < 1e-3f
               ? NAN
               : triangle->corners[0].y -
                     glms_vec3_dot(offset, triangle->normal) / triangle->normal.y;
}

static float distance_to(Bounds bounds, vec3s point) {
    return glms_vec3_distance(point, glms_vec3_maxv(bounds.min, glms_vec3_minv(bounds.max, point)));
}

// A face that looks down is a floor only where its normals are wrong, so it has to be nearer.
static void find_floors(FloorSurvey *survey, const Triangle *triangle) {
    if (fabsf(triangle->normal.y) < START.steepest_normal_y)
        return;
    HeightSpan span = span_of(survey, triangle->bounds);
    SPAN_EACH (x, z, span) {
        StartSpot *spot = &survey->spots[x][z];
        float y = height_at(triangle, spot_point(survey, x, z));
        float fit_m =
            fabsf(y - survey->props_y) + (triangle->normal.y < 0 ? survey->diameter_m : 0);
        if (fit_m < spot->fit_m) {
            spot->y = y;
            spot->fit_m = fit_m;
        }
    }
}

static void keep_clear_of(FloorSurvey *survey, Bounds bounds, const Triangle *triangle) {
    float diameter_m = survey->diameter_m;
    HeightSpan span = span_of(survey, bounds_grown(bounds, START.elbow_room * diameter_m));
    SPAN_EACH (x, z, span) {
        StartSpot *spot = &survey->spots[x][z];
        vec3s centre = v3_along(spot_point(survey, x, z), V3_UP, diameter_m / 2);
        float y = triangle ? height_at(triangle, centre) : NAN;
        if (y > spot->y + START.step * diameter_m && y < spot->roof_y) {
            spot->roof_y = y;
            spot->inside = triangle && triangle->normal.y > 0;
        }
        float apart_m = distance_to(bounds, centre);
        if (triangle) {
            vec3s offset = glms_vec3_sub(centre, triangle->corners[0]);
            apart_m = fmaxf(apart_m, fabsf(glms_vec3_dot(offset, triangle->normal)));
        }
        if (!triangle || bounds.max.y > spot->y + START.step * diameter_m)
            spot->clearance_m = fminf(spot->clearance_m, apart_m);
    }
}

static void find_obstacles(FloorSurvey *survey, const Triangle *triangle) {
    keep_clear_of(survey, triangle->bounds, triangle);
}

static Triangle triangle_of(const ModelMesh *mesh, int first, mat4s to_world, float scale) {
    Triangle triangle = {.bounds = bounds_empty()};
    for (int i = 0; i < 3; i++) {
        vec3s position = mesh->vertices[mesh->indices[first + i]].position;
        triangle.corners[i] = glms_vec3_scale(glms_mat4_mulv3(to_world, position, 1), scale);
        triangle.bounds = bounds_including(triangle.bounds, triangle.corners[i]);
    }
    triangle.normal = glms_vec3_crossn(glms_vec3_sub(triangle.corners[1], triangle.corners[0]),
                                       glms_vec3_sub(triangle.corners[2], triangle.corners[0]));
    return triangle;
}

static void each_triangle(FloorSurvey *survey, const LevelScene *scene, float scale,
                          void (*visit)(FloorSurvey *, const Triangle *)) {
    int budget = MOST_TRIANGLES;
    SCENE_EACH (object, scene) {
        const ModelNode *node = &scene->file.nodes[object - scene->objects];
        if (object->role != ROLE_SCENERY ||
            !node_boolean(node_get(object->properties, "solid"), true))
            continue;
        for (int m = 0; m < node->mesh_count; m++) {
            const ModelMesh *mesh = &scene->file.meshes[node->meshes[m]];
            for (int i = 0; i < mesh->index_count && budget > 0; i += 3, budget--) {
                Triangle triangle = triangle_of(mesh, i, object->to_world, scale);
                visit(survey, &triangle);
            }
        }
    }
}

static Bounds placed_bounds(const Level *level, const Placement *placement) {
    return bounds_posed(level->kinds.items[placement->kind].bounds, placement->pose);
}

// Scenery that is built of parts counts as its bounds.
static void survey_parts(FloorSurvey *survey, const Level *level, bool as_floors) {
    LIST_EACH (piece, level->scenery) {
        const Kind *kind = &level->kinds.items[piece->kind];
        Bounds bounds = placed_bounds(level, piece);
        HeightSpan span = span_of(survey, bounds);
        float fit_m = fabsf(bounds.max.y - survey->props_y);
        if (kind->figurine || !kind->solid)
            continue;
        SPAN_EACH (x, z, span) {
            StartSpot *spot = &survey->spots[x][z];
            if (as_floors && fit_m < spot->fit_m) {
                spot->y = bounds.max.y;
                spot->fit_m = fit_m;
            }
        }
        if (!as_floors && bounds.max.y > survey->props_y + START.step * survey->diameter_m)
            keep_clear_of(survey, bounds, NULL);
    }
}

static Bounds props_bounds(const Level *level) {
    Bounds all = bounds_empty();
    LIST_EACH (prop, level->props)
        all = bounds_merged(all, placed_bounds(level, prop));
    LIST_EACH (rule, level->scatters) {
        all = bounds_including(all, v3(rule->min.x, rule->y, rule->min.y));
        all = bounds_including(all, v3(rule->max.x, rule->y, rule->max.y));
    }
    bool has_none = all.min.x > all.max.x;
    for (int i = 0; has_none && i < level->scenery.count; i++)
        all = bounds_merged(all, placed_bounds(level, &level->scenery.items[i]));
    return all;
}

// A spot at a brink is as bad as one by a wall.
static bool is_at_a_brink(const FloorSurvey *survey, int x, int z) {
    HeightSpan span = span_of(survey, bounds_grown(bounds_around(spot_point(survey, x, z), V3_ZERO),
                                                   START.elbow_room * survey->diameter_m));
    SPAN_EACH (near_x, near_z, span) {
        if (isinf(survey->spots[near_x][near_z].fit_m))
            return true;
    }
    return false;
}

static float cost_of(const FloorSurvey *survey, int x, int z, vec3s wanted) {
    const StartSpot *spot = &survey->spots[x][z];
    float diameter_m = survey->diameter_m;
    bool hemmed = spot->clearance_m < START.elbow_room * diameter_m || is_at_a_brink(survey, x, z);
    return (glms_vec3_norm(v3_flat(glms_vec3_sub(spot_point(survey, x, z), wanted))) +
            START.height_cost * spot->fit_m) /
               diameter_m +
           START.hemmed_cost * (hemmed + 2 * spot->inside) +
           START.blocked_cost * (spot->clearance_m < diameter_m / 2);
}

void guess_start(Level *level, const LevelScene *scene, double scale, float props_y) {
    float diameter_m = (float)level->ball.diameter_m;
    Bounds props = props_bounds(level);
    FloorSurvey *survey = memory_zeroed(1, sizeof *survey);
    *survey = (FloorSurvey){bounds_grown(props, START.margin * diameter_m), diameter_m,
                            .props_y = props_y};
    const HeightSpan all = {0, SIDE - 1, 0, SIDE - 1};
    SPAN_EACH (x, z, all)
        survey->spots[x][z] = (StartSpot){props_y, INFINITY, INFINITY, INFINITY, false};
    survey_parts(survey, level, true);
    each_triangle(survey, scene, (float)scale, find_floors);
    survey_parts(survey, level, false);
    each_triangle(survey, scene, (float)scale, find_obstacles);
    LIST_EACH (prop, level->props)
        keep_clear_of(survey, placed_bounds(level, prop), NULL);

    vec3s middle = bounds_centre(props);
    vec3s wanted = v3(middle.x, props_y,
                      middle.z + fmaxf(bounds_size(props).z / 4, START.run_up * diameter_m));
    float least = INFINITY;
    level->ball.at = wanted;
    SPAN_EACH (x, z, all) {
        float cost = cost_of(survey, x, z, wanted);
        if (cost < least) {
            least = cost;
            level->ball.at = spot_point(survey, x, z);
        }
    }
    level->ball.heading_rad = heading_of(glms_vec3_sub(middle, level->ball.at));
    free(survey);
}

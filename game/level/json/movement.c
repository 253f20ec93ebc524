#include "level/json/movement.h"

#include "level/json/fields.h"

static const float USUAL_WANDER_RADII = 6, AXLE_SHARE = 0.35f, UPRIGHT = 0.89f;
static const float FLAT_SHARE = 0.25f; // a platform's height, of its width and of its depth
enum { DROPPED_POINTS = 1024 };
static const double MOST_FOLLOWED_POINTS = 1e8;

bool habit_read_paths(Catalog *catalog, const BaseChain *base_chain) {
    for (int i = 0; i < base_chain->count && base_chain_ok(base_chain); i++)
        name_table_add(&catalog->scope.paths, node_get(base_chain->roots[i], "paths"));
    LIST_EACH (path, catalog->scope.paths.entries) {
        Circuit circuit;
        if (!base_chain_ok(base_chain) ||
            !circuit_read(path->node, &catalog->level->arena, catalog->parts.scale, &circuit))
            return false;
        path->built = catalog->level->circuits.count;
        LIST_PUSH(catalog->level->circuits, circuit);
    }
    return base_chain_ok(base_chain);
}

static Hinge read_hinge(Node hinge, Node entry, double scale) {
    node_expect_keys(hinge, "at axis");
    Node axis = node_require(hinge, "axis", "[1, 0, 0]");
    Hinge read = {fields_vector(node_get(hinge, "at"), FIELD_POSITION, V3_ZERO),
                  fields_vector(axis, FIELD_POSITION, V3_UP)};
    if (glms_vec3_norm(read.axis) < FIELD_SIZE.min)
        node_fail(axis, "has no direction: write one such as [1, 0, 0]");
    scale *= node_number(node_get(entry, "scale"), (Range){0.001, 1000}, 1);
    return (Hinge){glms_vec3_scale(read.at, (float)scale), glms_vec3_normalize(read.axis)};
}

static void refuse_clashes(Node entry, const Habit *habit) {
    bool travels = habit->path != HABIT_NO_PATH || habit->wander_m > 0;
    if ((travels || habit->is_hinged) && node_boolean(node_get(entry, "fixed"), false))
        node_fail(entry, "a fixed prop cannot move: remove \"fixed\"");
    if (travels && habit->is_hinged)
        node_fail(
            entry,
            "a prop on a hinge stays in its place: remove \"hinge\", or its path or wandering");
    if (habit->platform == PLATFORM_YES && habit->path == HABIT_NO_PATH)
        node_fail(entry, "a platform needs a path: add \"follow\"");
}

int habit_read(Catalog *catalog, Node entry) {
    Node wander = node_get(entry, "wander"), follow = node_get(entry, "follow");
    Node speed = node_get(entry, "speed"), hinge = node_get(entry, "hinge"),
         platform = node_get(entry, "platform");
    if (!node_present(wander) && !node_present(follow) && !node_present(speed) &&
        !node_present(hinge) && !node_present(platform))
        return 0;
    Habit habit = {HABIT_NO_PATH,
                   (float)(catalog->parts.scale * node_number(wander, FIELD_LENGTH, -1)),
                   (float)(catalog->parts.scale * node_number(speed, FIELD_SIZE, 0)),
                   .is_hinged = node_present(hinge)};
    if (node_present(platform))
        habit.platform = node_boolean(platform, false) ? PLATFORM_YES : PLATFORM_NO;
    if (habit.is_hinged)
        habit.hinge = read_hinge(hinge, entry, catalog->parts.scale);
    const NameEntry *path =
        node_present(follow) ? name_table_find(&catalog->scope.paths, node_text(follow, "")) : NULL;
    if (path)
        habit.path = path->built;
    else if (node_present(follow))
        name_table_refuse(&catalog->scope.paths, follow, "path", ": define it under \"paths\"");
    refuse_clashes(entry, &habit);
    LIST_PUSH(catalog->level->habits, habit);
    return catalog->level->habits.count;
}

static bool is_flat(const Kind *kind) {
    vec3s size = bounds_size(kind->bounds);
    return kind->creature.speed == 0 && size.y <= FLAT_SHARE * fminf(size.x, size.z);
}

const Hinge *habit_hinge(const Level *level, const Placement *placement) {
    const Habit *habit = placement->habit ? &level->habits.items[placement->habit - 1] : NULL;
    return habit && habit->is_hinged && !placement->fixed ? &habit->hinge : NULL;
}

Habit habit_of(const Level *level, const Placement *placement) {
    const Kind *kind = &level->kinds.items[placement->kind];
    Habit habit = placement->habit ? level->habits.items[placement->habit - 1]
                                   : (Habit){HABIT_NO_PATH, .wander_m = -1};
    if (habit.wander_m < 0)
        habit.wander_m = kind->creature.speed > 0 ? USUAL_WANDER_RADII * kind->radius_m : 0;
    bool moves =
        habit.path != HABIT_NO_PATH ||
        (habit.wander_m > 0 && glms_quat_rotatev(placement->pose.rotation, V3_UP).y > UPRIGHT);
    if (!moves || placement->fixed || habit.is_hinged)
        return (Habit){.path = HABIT_NO_PATH};
    if (habit.platform == PLATFORM_IF_FLAT)
        habit.platform = habit.path != HABIT_NO_PATH && is_flat(kind) ? PLATFORM_YES : PLATFORM_NO;
    if (habit.speed == 0)
        habit.speed = kind->creature.speed > 0 ? kind->creature.speed : kind->radius_m;
    return habit;
}

// From its centre down to the path.
static float height_m(const Kind *kind, const Placement *placement, const Habit *habit) {
    return -(habit->platform == PLATFORM_YES
                 ? bounds_posed(kind->bounds, pose_of(V3_ZERO, placement->pose.rotation))
                 : kind->bounds)
                .min.y;
}

Pose habit_pose_on(const Level *level, const Placement *placement, const Habit *habit,
                   double distance_m) {
    const Circuit *circuit = &level->circuits.items[habit->path];
    const Kind *kind = &level->kinds.items[placement->kind];
    vec3s above = v3(0, height_m(kind, placement, habit), 0),
          middle = circuit_point(circuit, distance_m);
    if (habit->platform == PLATFORM_YES)
        return pose_of(glms_vec3_add(middle, above), placement->pose.rotation);
    // Both of its axles are on the way, so it swings round a corner. Neither goes past an end.
    double axle_m = AXLE_SHARE * bounds_size(kind->bounds).z, leg_m = circuit_length_m(circuit) / 2;
    double end_m = circuit->loops ? INFINITY : leg_m * (floor(distance_m / leg_m) + 1);
    double begin_m = circuit->loops ? -INFINITY : end_m - leg_m;
    vec3s front = circuit_point(circuit, fmin(distance_m + axle_m, end_m)),
          back = circuit_point(circuit, fmax(distance_m - axle_m, begin_m));
    vec3s backward = glms_vec3_sub(back, front);
    float pitch_rad = atan2f(backward.y, glms_vec3_norm(v3_flat(backward)));
    versors rotation =
        glms_quat_mul(heading_rotation(heading_of(backward)), glms_quat(pitch_rad, 1, 0, 0));
    return pose_combine(pose_of(circuit->loops ? glms_vec3_center(front, back) : middle, rotation),
                        pose_at(above));
}

float habit_start_m(const Level *level, const Placement *placement, const Habit *habit) {
    float below_m = height_m(&level->kinds.items[placement->kind], placement, habit);
    return circuit_nearest_m(&level->circuits.items[habit->path],
                             v3_along(placement->pose.position, V3_UP, -below_m));
}

static void drop_path(Catalog *catalog, Node definition, Circuit *circuit) {
    vec3s points[DROPPED_POINTS + 1];
    for (int i = 0; i <= DROPPED_POINTS && node_ok(definition); i++) {
        points[i] = circuit_point(circuit, (double)circuit_length_m(circuit) *
                                               (i % DROPPED_POINTS) / DROPPED_POINTS);
        ground_drop_point(&catalog->scope.ground, definition, &points[i]);
    }
    if (node_ok(definition))
        circuit_set_points(circuit, points, COUNT_OF(points), &catalog->level->arena);
    if (node_ok(definition) && circuit_length_m(circuit) < FIELD_SIZE.min)
        node_fail(
            definition,
            "on the ground its points are all in one place: remove \"on_ground\" from a lift");
}

bool habit_line_up(Catalog *catalog, Node cause) {
    Level *level = catalog->level;
    LIST_EACH (path, catalog->scope.paths.entries) {
        if (node_boolean(node_get(path->node, "on_ground"), false) && !catalog->is_excerpt)
            drop_path(catalog, path->node, &level->circuits.items[path->built]);
        if (!node_ok(path->node))
            return false;
    }
    double points = 0;
    LIST_EACH (prop, level->props) {
        Habit habit = prop->habit ? habit_of(level, prop) : (Habit){.path = HABIT_NO_PATH};
        if (habit.path == HABIT_NO_PATH)
            continue;
        Circuit *circuit = &level->circuits.items[habit.path];
        points += circuit->count;
        if (points > MOST_FOLLOWED_POINTS)
            return node_fail(cause, "too many props follow long paths: use fewer of either");
        prop->pose = habit_pose_on(level, prop, &habit, habit_start_m(level, prop, &habit));
        vec3s size = bounds_size(level->kinds.items[prop->kind].bounds);
        circuit->half_width_m =
            fmaxf(circuit->half_width_m,
                  (habit.platform == PLATFORM_YES ? hypotf(size.x, size.z) : size.x) / 2);
    }
    return true;
}

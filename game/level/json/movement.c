#include "level/json/movement.h"

#include "level/json/fields.h"

static const float USUAL_WANDER_RADII = 6, AXLE_SHARE = 0.35f, UPRIGHT = 0.999f;
static const double MOST_FOLLOWED_POINTS = 1e8;

bool habit_read_paths(Catalog *catalog, const BaseChain *base_chain) {
    for (int i = 0; i < base_chain->count && base_chain_ok(base_chain); i++)
        name_table_add(&catalog->paths, node_get(base_chain->roots[i], "paths"));
    LIST_EACH (path, catalog->paths.entries) {
        Circuit circuit;
        if (!base_chain_ok(base_chain) ||
            !circuit_read(path->node, &catalog->level->arena, catalog->parts.scale, &circuit))
            return false;
        path->built = catalog->level->circuits.count;
        LIST_PUSH(catalog->level->circuits, circuit);
    }
    return base_chain_ok(base_chain);
}

int habit_read(Catalog *catalog, Node entry) {
    Node wander = node_get(entry, "wander"), follow = node_get(entry, "follow");
    Node speed = node_get(entry, "speed");
    if (!node_present(wander) && !node_present(follow) && !node_present(speed))
        return 0;
    Habit habit = {HABIT_NO_PATH,
                   (float)(catalog->parts.scale * node_number(wander, FIELD_LENGTH, -1)),
                   (float)(catalog->parts.scale * node_number(speed, FIELD_SIZE, 0))};
    const NameEntry *path =
        node_present(follow) ? name_table_find(&catalog->paths, node_text(follow, "")) : NULL;
    if (path)
        habit.path = path->built;
    else if (node_present(follow))
        name_table_refuse(&catalog->paths, follow, "path", ": define it under \"paths\"");
    if ((path || habit.wander_m > 0) && node_boolean(node_get(entry, "fixed"), false))
        node_fail(entry, "a fixed prop cannot move: remove \"fixed\"");
    LIST_PUSH(catalog->level->habits, habit);
    return catalog->level->habits.count;
}

Habit habit_of(const Level *level, const Placement *placement) {
    const Kind *kind = &level->kinds.items[placement->kind];
    Habit habit = placement->habit ? level->habits.items[placement->habit - 1]
                                   : (Habit){HABIT_NO_PATH, -1, 0};
    if (habit.wander_m < 0)
        habit.wander_m = kind->creature.speed > 0 ? USUAL_WANDER_RADII * kind->radius_m : 0;
    bool moves =
        habit.path != HABIT_NO_PATH ||
        (habit.wander_m > 0 && glms_quat_rotatev(placement->pose.rotation, V3_UP).y > UPRIGHT);
    if (!moves || placement->fixed)
        return (Habit){HABIT_NO_PATH, 0, 0};
    if (habit.speed == 0)
        habit.speed = kind->creature.speed > 0 ? kind->creature.speed : kind->radius_m;
    return habit;
}

// Both of its axles are on the way, so it swings round a corner.
Pose habit_pose_on(const Circuit *circuit, const Kind *kind, double distance_m) {
    float axle_m = AXLE_SHARE * bounds_size(kind->bounds).z;
    vec3s front = circuit_point(circuit, distance_m + axle_m),
          back = circuit_point(circuit, distance_m - axle_m);
    vec3s backward = glms_vec3_sub(back, front);
    float pitch_rad = atan2f(backward.y, glms_vec3_norm(v3_flat(backward)));
    versors rotation =
        glms_quat_mul(heading_rotation(heading_of(backward)), glms_quat(pitch_rad, 1, 0, 0));
    return pose_combine(pose_of(glms_vec3_center(front, back), rotation),
                        pose_at(v3(0, -kind->bounds.min.y, 0)));
}

bool habit_line_up(Level *level, Node cause) {
    double points = 0;
    LIST_EACH (prop, level->props) {
        int index = prop->habit ? habit_of(level, prop).path : HABIT_NO_PATH;
        if (index == HABIT_NO_PATH)
            continue;
        Circuit *circuit = &level->circuits.items[index];
        const Kind *kind = &level->kinds.items[prop->kind];
        points += circuit->count;
        if (points > MOST_FOLLOWED_POINTS)
            return node_fail(cause, "too many props follow long paths: use fewer of either");
        prop->pose = habit_pose_on(circuit, kind, circuit_nearest_m(circuit, prop->pose.position));
        circuit->half_width_m = fmaxf(circuit->half_width_m, bounds_size(kind->bounds).x / 2);
    }
    return true;
}

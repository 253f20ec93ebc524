#include "sim/scenery.h"

#include "sim/elements.h"
#include "sim/surfaces.h"

static const float ON_TOP_SHARE = 0.02f; // of an assembly's height

static ShapeId shape_of(Sim *sim, int index) {
    const Kind *kind = &sim->level->kinds.items[index];
    ShapeId *shape = &sim->kinds[index].scenery_shape;
    if (kind->solid && !shape->index)
        *shape = kind->shell
                     ? physics_shape_create_shell(sim->physics, kind->shell)
                     : physics_shape_create(sim->physics, kind->convexes, kind->convex_count);
    return *shape;
}

// With its assembly's volume, it is no obstacle to a ball that can take that, nor to the planner's.
static double volume_of(const Sim *sim, const Placement *piece) {
    const Level *level = sim->level;
    int prop = sim->assemblies[piece->assembly].prop;
    return prop == NO_PROP ? INFINITY : level->kinds.items[level->props.items[prop].kind].volume_m3;
}

static void embody(Sim *sim, int index) {
    const Placement *piece = &sim->level->scenery.items[index];
    const Kind *kind = &sim->level->kinds.items[piece->kind];
    if (kind->feature.role || !kind->solid)
        return;
    BodyDef def = {piece->pose, shape_of(sim, piece->kind), PHYSICS_SCENERY, index,
                   volume_of(sim, piece)};
    BodyId body = sim->scenery_bodies[index] = physics_body_create(sim->physics, &def);
    surfaces_apply(sim, body, kind, piece->pose, false);
    sim->lowest_y = fminf(sim->lowest_y, physics_body_bounds(sim->physics, body).min.y);
}

void scenery_add_all(Sim *sim) {
    const Level *level = sim->level;
    sim->scenery_bodies = memory_zeroed((size_t)level->scenery.count, sizeof(BodyId));
    sim->assemblies = memory_zeroed(1 + (size_t)level->assembly_count, sizeof(Assembly));
    for (int i = 0; i <= level->assembly_count; i++)
        sim->assemblies[i] = (Assembly){NO_PROP, level->scenery.count, -1, false};
    for (int i = 0; i < level->props.count; i++) {
        if (level->props.items[i].assembly)
            sim->assemblies[level->props.items[i].assembly].prop = i;
    }
    for (int i = 0; i < level->scenery.count; i++) {
        const Placement *piece = &level->scenery.items[i];
        Assembly *assembly = &sim->assemblies[piece->assembly];
        assembly->first_piece = i < assembly->first_piece ? i : assembly->first_piece;
        assembly->last_piece = i;
        if (level->kinds.items[piece->kind].feature.role)
            elements_add(sim, i, shape_of(sim, piece->kind), volume_of(sim, piece));
        embody(sim, i);
    }
}

void scenery_destroy(Sim *sim) {
    free(sim->scenery_bodies);
    free(sim->assemblies);
}

void scenery_set_taken(Sim *sim, int number, bool is_taken) {
    Assembly *assembly = &sim->assemblies[number];
    if (number == 0 || assembly->is_taken == is_taken)
        return;
    assembly->is_taken = is_taken;
    for (int i = assembly->first_piece; i <= assembly->last_piece; i++) {
        if (sim->level->scenery.items[i].assembly != number)
            continue;
        if (is_taken)
            physics_body_destroy(sim->physics, sim->scenery_bodies[i]);
        else
            embody(sim, i);
    }
    for (int i = 0; i < sim->landmarks.count && is_taken; i++) {
        if (sim->level->scenery.items[sim->landmarks.items[i].piece].assembly == number)
            elements_remove(sim, i);
    }
}

void scenery_list_contents(Sim *sim, int index, double up_to_m3) {
    const Prop *whole = &sim->props.items[index];
    Bounds box = sim_kind_of(sim, index)->drawn;
    box.max.y += ON_TOP_SHARE * bounds_size(box).y;
    Hits hits = physics_in_bounds(
        sim->physics, bounds_posed(box, whole->pose),
        (Filter){.layers = PHYSICS_PROPS, .up_to_m3 = up_to_m3, .except = whole->body});
    Pose inward = pose_inverse(whole->pose);
    sim->nearby.count = 0;
    LIST_EACH (hit, hits) {
        vec3s at = pose_apply(inward, sim->props.items[hit->tag].pose.position);
        if (at.x >= box.min.x && at.x <= box.max.x && at.z >= box.min.z && at.z <= box.max.z)
            LIST_PUSH(sim->nearby, hit->tag);
    }
}

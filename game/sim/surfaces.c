#include "sim/surfaces.h"

#include "sim/props.h"
#include "sim/rovers.h"

static const float BUMPER_BOUNCE = 0.9f; // for props, which get no kick

const SurfaceTraits *surfaces_traits(const Sim *sim, const Hit *hit) {
    if (hit->layer == PHYSICS_BALL)
        return &SURFACE_USUAL;
    if (hit->layer != PHYSICS_SCENERY)
        return &sim_kind_of(sim, hit->tag)->surface;
    return &sim->level->kinds.items[sim->level->scenery.items[hit->tag].kind].surface;
}

vec3s surfaces_velocity(const Sim *sim, const Hit *hit, double than_m3) {
    if (hit->layer == PHYSICS_SCENERY)
        return glms_quat_rotatev(sim->level->scenery.items[hit->tag].pose.rotation,
                                 surfaces_traits(sim, hit)->conveyor);
    if (hit->layer != PHYSICS_LOOSE)
        return V3_ZERO;
    const Prop *prop = &sim->props.items[hit->tag];
    if (sim_kind_of(sim, hit->tag)->volume_m3 < than_m3 && !rovers_find(sim, hit->tag) &&
        !props_hinge(sim, hit->tag))
        return V3_ZERO;
    Velocity velocity = physics_body_velocity(sim->physics, prop->body);
    return glms_vec3_add(
        velocity.linear,
        glms_vec3_cross(velocity.angular, glms_vec3_sub(hit->point, prop->pose.position)));
}

void surfaces_apply(Sim *sim, BodyId body, const Kind *kind, Pose pose, bool is_platform) {
    SurfaceTraits surface = kind->surface;
    if (surface_is_same(surface, SURFACE_USUAL) && kind->feature.role != FEATURE_GATE &&
        !is_platform)
        return;
    physics_body_set_traits(sim->physics, body,
                            (BodyTraits){surface.friction,
                                         surface.bumper > 0 ? BUMPER_BOUNCE : surface.bounce,
                                         kind->feature.opens_at_m, is_platform});
    physics_body_set_carrying(
        sim->physics, body,
        (Velocity){glms_quat_rotatev(pose.rotation, surface.conveyor), V3_ZERO});
}

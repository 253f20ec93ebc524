#include "level/surface.h"

#include "level/json/fields.h"

SurfaceTraits surface_read(Node entry, double scale, SurfaceTraits base) {
    Node bounce = node_get(entry, "bounce"), conveyor = node_get(entry, "conveyor");
    base.friction = (float)node_number(node_get(entry, "friction"), (Range){0, 10}, base.friction);
    base.bounce = (float)node_number(bounce, (Range){0, 1000}, base.bounce);
    if (base.bounce > 1)
        node_fail(bounce, "is a share of the speed, from 0 to 1: for a kick, write \"bumper\": 2");
    base.bumper = (float)node_number(node_get(entry, "bumper"), (Range){0, 10}, base.bumper);
    if (node_present(conveyor))
        base.conveyor =
            glms_vec3_scale(fields_vector(conveyor, (Range){-1000, 1000}, V3_ZERO), (float)scale);
    return base;
}

bool surface_is_same(SurfaceTraits a, SurfaceTraits b) {
    return a.friction == b.friction && a.bounce == b.bounce && a.bumper == b.bumper &&
           glms_vec3_eqv(a.conveyor, b.conveyor);
}

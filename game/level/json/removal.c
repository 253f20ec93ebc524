#include "level/json/removal.h"

#include "level/json/family.h"
#include "level/json/fields.h"

#include <math.h>

// A prop goes where all that is given holds.
typedef struct {
    bool has_family, has_region;
    Family family;
    Region region;
    double under_m;
} Removal;

static Removal read_removal(Catalog *catalog, Node filter) {
    if (!node_is_object(filter))
        node_fail(filter,
                  "should be an object, such as {\"under\": 0.5} or {\"family\": \"animals\"}");
    node_expect_keys(filter, "family under " REGION_KEYS);
    Removal removal = {.has_family = node_present(node_get(filter, "family")),
                       .has_region = node_present(node_get(filter, "area")) ||
                                     node_present(node_get(filter, "circle")) ||
                                     node_present(node_get(filter, "polygon")),
                       .under_m = catalog->parts.scale *
                                  node_number(node_get(filter, "under"), FIELD_SIZE, INFINITY)};
    if (removal.has_family)
        removal.family = family_read(catalog, node_get(filter, "family"));
    if (removal.has_region)
        removal.region = region_read(filter, catalog->parts.scale, &catalog->level->arena);
    return removal;
}

static bool takes_kind(const Removal *removal, const Kind *kind) {
    return glms_vec3_max(bounds_size(kind->drawn)) < removal->under_m &&
           (!removal->has_family || family_holds(&removal->family, kind));
}

void removal_from_props(Catalog *catalog, Node filters) {
    Level *level = catalog->level;
    NODE_EACH (filter, filters) {
        Removal removal = read_removal(catalog, filter);
        if (!node_ok(filter))
            return;
        int kept = 0;
        LIST_EACH (prop, level->props) {
            vec2s at = {{prop->pose.position.x, prop->pose.position.z}};
            if (prop->source.list == SOURCE_CHANGES ||
                !takes_kind(&removal, &level->kinds.items[prop->kind]) ||
                (removal.has_region && region_distance_m(&removal.region, at) > 0))
                level->props.items[kept++] = *prop;
        }
        level->props.count = kept;
    }
}

// Of the places that a scatter has, by a grid of samples.
static double share_outside(const Scatter *scatter, const Region *region) {
    enum { SIDE = 48 };
    int open = 0, outside = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int line = i / SIDE;
        vec2s at = {{glm_lerp(scatter->min.x, scatter->max.x, ((float)(i % SIDE) + 0.5f) / SIDE),
                     glm_lerp(scatter->min.y, scatter->max.y, ((float)line + 0.5f) / SIDE)}};
        bool is_open = !scatter->within || region_distance_m(scatter->within, at) < 0;
        for (int kept_out = 0; is_open && kept_out < scatter->keep_out_count; kept_out++)
            is_open = region_distance_m(&scatter->keep_out[kept_out], at) > 0;
        open += is_open;
        outside += is_open && region_distance_m(region, at) > 0;
    }
    return open ? (double)outside / open : 0;
}

// Scatter has no places yet, so an area is kept out of instead, and the rest stays as sparse.
void removal_from_scatter(Catalog *catalog, Node filters) {
    Level *level = catalog->level;
    NODE_EACH (filter, filters) {
        Removal removal = read_removal(catalog, filter);
        if (!node_ok(filter))
            return;
        int kept = 0;
        LIST_EACH (scatter, level->scatters) {
            bool is_taken = scatter->source.list != SOURCE_CHANGES &&
                            takes_kind(&removal, &level->kinds.items[scatter->kind]);
            Region region = region_moved(removal.region, pose_inverse(level_scatter_frame(scatter)),
                                         &level->arena);
            double share = !is_taken ? 1 : removal.has_region ? share_outside(scatter, &region) : 0;
            scatter->count = (int)(share * scatter->count);
            if (share > 0 && share < 1) {
                Region *all =
                    arena_alloc(&level->arena, (size_t)scatter->keep_out_count + 1, sizeof *all);
                for (int i = 0; i < scatter->keep_out_count; i++)
                    all[i] = scatter->keep_out[i];
                all[scatter->keep_out_count++] = region;
                scatter->keep_out = all;
            }
            if (scatter->count > 0 || !is_taken)
                level->scatters.items[kept++] = *scatter;
        }
        level->scatters.count = kept;
    }
}

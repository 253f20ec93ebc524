#include "level/json/changes.h"

#include "level/json/fields.h"
#include "level/json/movement.h"
#include "level/json/placement.h"
#include "platform/libc.h"

// A thing that leans with the ground moves a little when the ground is changed.
static const float NAMED_SLACK_R = 0.6f, BARE_SLACK_R = 0.02f, ROUNDING_M = 0.002f;

BaseChange changes_read(Node entry, const Palette *palette, double level_scale) {
    if (!node_is_object(entry))
        node_fail(entry, "should be an object, such as {\"kind\": \"apple\", \"at\": [1, 0, 2], "
                         "\"remove\": true}");
    bool is_of_scatter = node_present(node_get(entry, "scatter"));
    node_expect_keys(entry, is_of_scatter ? "scatter at remove copy by turn"
                                          : "kind at remove copy by turn scale color on_ground");
    vec3s at = fields_vector(node_require(entry, "at", "[1, 0, 2]"), FIELD_POSITION, V3_ZERO),
          by = fields_vector(node_get(entry, "by"), FIELD_POSITION, V3_ZERO);
    BaseChange change = {
        .kind = node_text(node_get(entry, is_of_scatter ? "scatter" : "kind"), NULL),
        .is_of_scatter = is_of_scatter,
        .removes = node_boolean(node_get(entry, "remove"), false),
        .copies = node_boolean(node_get(entry, "copy"), false),
        .drops = node_boolean(node_get(entry, "on_ground"), false),
        .at = glms_vec3_scale(at, (float)level_scale),
        .by = glms_vec3_scale(by, (float)level_scale),
        .turn_rad = fields_radians(node_get(entry, "turn"), 0),
        .scale = (float)node_number(node_get(entry, "scale"), (Range){0.001, 1000}, 1),
        .color = palette_read(palette, node_get(entry, "color"), (Color){0})};
    if (change.removes && change.copies)
        node_fail(entry, "has both remove and copy: keep one");
    return change;
}

vec3s changes_place_of(const Level *level, const Placement *placement) {
    Habit habit = placement->habit ? habit_of(level, placement) : (Habit){.path = HABIT_NO_PATH};
    // What follows a path is put on it only once every file has been read.
    return habit.path == HABIT_NO_PATH
               ? placement->pose.position
               : habit_pose_on(level, placement, &habit, habit_start_m(level, placement, &habit))
                     .position;
}

vec3s changes_place_of_scatter(const Scatter *scatter) {
    vec2s middle = glms_vec2_lerp(scatter->min, scatter->max, 0.5f);
    return pose_apply(level_scatter_frame(scatter), v3(middle.x, scatter->y, middle.y));
}

static bool names_kind(const BaseChange *change, const Kind *kind) {
    return change->kind && kind->id ? strcasecmp(change->kind, kind->id) == 0
                                    : !change->kind && !kind->id;
}

float changes_misfit_m(const BaseChange *change, const Level *level, const Placement *placement) {
    const Kind *kind = &level->kinds.items[placement->kind];
    float slack_m = ROUNDING_M + kind->radius_m * (kind->id ? NAMED_SLACK_R : BARE_SLACK_R);
    bool is_far = !placement->habit && fabsf(placement->pose.position.x - change->at.x) > slack_m;
    if (is_far || placement->source.list == SOURCE_TERRAIN || !names_kind(change, kind))
        return INFINITY;
    vec3s away = glms_vec3_sub(changes_place_of(level, placement), change->at);
    return glms_vec3_norm(v3_flat(away)) <= slack_m ? glms_vec3_norm(away) : INFINITY;
}

Pose changes_pose(const BaseChange *change, const Kind *kind, Pose pose) {
    float rise_m = (change->scale - 1) * kind_reach(kind, rotate_back(pose.rotation, v3(0, -1, 0)));
    return pose_of(v3_along(glms_vec3_add(pose.position, change->by), V3_UP, rise_m),
                   glms_quat_mul(heading_rotation(change->turn_rad), pose.rotation));
}

int changes_find_scatter(const BaseChange *change, const Level *level) {
    int found = -1;
    float least_m = INFINITY;
    LIST_EACH (scatter, level->scatters) {
        float away_m =
            glms_vec3_distance(v3_flat(changes_place_of_scatter(scatter)), v3_flat(change->at));
        float slack_m = ROUNDING_M + BARE_SLACK_R * glms_vec2_distance(scatter->min, scatter->max);
        if (away_m > slack_m || !names_kind(change, &level->kinds.items[scatter->kind]))
            continue;
        away_m += fabsf(scatter->y - change->at.y);
        if ((change->copies || scatter->source.list == SOURCE_BASE) && away_m < least_m) {
            least_m = away_m;
            found = (int)(scatter - level->scatters.items);
        }
    }
    return found;
}

// What an entry names: one of the level's scenery, props or scatters.
typedef struct {
    SourceList list;
    int index; // -1 for nothing
} ChangeTarget;

// A thing that an earlier entry has taken can still be copied.
static ChangeTarget find_target(const Level *level, const BaseChange *change) {
    if (change->is_of_scatter)
        return (ChangeTarget){SOURCE_SCATTER, changes_find_scatter(change, level)};
    ChangeTarget target = {SOURCE_PROPS, -1};
    float least_m = INFINITY;
    for (int is_prop = 0; is_prop < 2; is_prop++) {
        PlacementList things = is_prop ? level->props : level->scenery;
        LIST_EACH (thing, things) {
            float away_m = changes_misfit_m(change, level, thing);
            if (away_m < least_m && (change->copies || thing->source.list != SOURCE_CHANGES) &&
                !(is_prop && thing->assembly)) {
                least_m = away_m;
                target = (ChangeTarget){is_prop ? SOURCE_PROPS : SOURCE_SCENERY,
                                        (int)(thing - things.items)};
            }
        }
    }
    return target;
}

static int remake_bare(Catalog *catalog, Node entry, const BaseChange *change, int index) {
    Kind old = catalog->level->kinds.items[index];
    PartList parts = {0};
    for (int i = 0; i < old.part_count; i++) {
        Part part = old.parts[i];
        part.pose = pose_scaled(part.pose, change->scale);
        part.scale = glms_vec3_scale(part.scale, change->scale);
        part.color = change->color.a ? change->color : part.color;
        LIST_PUSH(parts, part);
    }
    Kind kind = kind_of_bare_parts(&catalog->parts, entry, parts);
    kind.surface = old.surface;
    kind.feature = old.feature;
    LIST_FREE(parts);
    LIST_PUSH(catalog->level->kinds, kind);
    return catalog->level->kinds.count - 1;
}

static Placement changed(Catalog *catalog, Node entry, const BaseChange *change, Placement thing,
                         bool is_prop) {
    Level *level = catalog->level;
    thing.pose = changes_pose(change, &level->kinds.items[thing.kind], thing.pose);
    thing.tint = change->color.a ? change->color : thing.tint;
    thing.source = (ThingSource){SOURCE_CHANGES, (unsigned)entry.index, thing.source.drops};
    fields_expect_in_world(entry, thing.pose.position);
    int kind = thing.kind;
    if (!change->kind && (change->scale != 1 || change->color.a))
        kind = remake_bare(catalog, entry, change, kind);
    else if (change->scale != 1)
        kind = catalog_rescale(catalog, node_get(entry, "kind"), kind, change->scale);
    thing.kind = kind < 0 ? thing.kind : kind;
    if (!is_prop)
        kind_collide_as_drawn(&level->kinds.items[thing.kind], (float)level->ball.diameter_m,
                              &level->arena);
    return thing;
}

static Scatter changed_scatter(Node entry, const BaseChange *change, Scatter scatter) {
    vec3s middle = changes_place_of_scatter(&scatter);
    scatter.heading_rad += change->turn_rad;
    vec3s shift =
        glms_vec3_add(change->by, glms_vec3_sub(middle, changes_place_of_scatter(&scatter)));
    scatter.origin = glms_vec2_add(scatter.origin, (vec2s){{shift.x, shift.z}});
    scatter.y += shift.y;
    scatter.source = (ThingSource){SOURCE_CHANGES, (unsigned)entry.index, true};
    return scatter;
}

// An entry with what it names. Nothing moves until every entry has found its thing.
typedef struct {
    BaseChange change;
    ChangeTarget target;
    Placement thing;
    Scatter scatter;
} FoundChange;

static FoundChange find(Catalog *catalog, Node entry) {
    Level *level = catalog->level;
    FoundChange found = {.change = changes_read(entry, &catalog->palette, catalog->parts.scale)};
    found.target = find_target(level, &found.change);
    int index = found.target.index;
    if (index < 0) {
        if (node_ok(entry))
            node_warn(entry, "the base has no %s there, so this does nothing: remove it",
                      found.change.kind ? found.change.kind : "bare part");
        return found;
    }
    ThingSource *source;
    if (found.target.list == SOURCE_SCATTER) {
        found.scatter = level->scatters.items[index];
        source = &level->scatters.items[index].source;
    } else {
        bool is_prop = found.target.list == SOURCE_PROPS;
        Placement *thing = &(is_prop ? level->props : level->scenery).items[index];
        found.thing = *thing;
        found.thing.source =
            (ThingSource){SOURCE_CHANGES, (unsigned)entry.index, thing->source.drops};
        if (!found.change.copies)
            LIST_PUSH(level->originals, (Original){found.thing, is_prop});
        source = &thing->source;
    }
    source->list = found.change.copies ? source->list : SOURCE_CHANGES;
    return found;
}

enum { REMOVED = -1 }; // in place of a kind

static void apply(Catalog *catalog, Node entry, const FoundChange *found) {
    Level *level = catalog->level;
    const BaseChange *change = &found->change;
    if (found->target.list == SOURCE_SCATTER) {
        Scatter scatter = changed_scatter(entry, change, found->scatter);
        scatter.kind = change->removes ? REMOVED : scatter.kind;
        if (change->copies)
            LIST_PUSH(level->scatters, scatter);
        else
            level->scatters.items[found->target.index] = scatter;
        return;
    }
    bool is_prop = found->target.list == SOURCE_PROPS;
    PlacementList *things = is_prop ? &level->props : &level->scenery;
    Placement thing = changed(catalog, entry, change, found->thing, is_prop);
    thing.kind = change->removes ? REMOVED : thing.kind;
    if (change->copies)
        LIST_PUSH(*things, thing);
    else
        things->items[found->target.index] = thing;
}

#define DROP_REMOVED(list)                                                                         \
    do {                                                                                           \
        int kept = 0;                                                                              \
        LIST_EACH (item, list) {                                                                   \
            if (item->kind != REMOVED)                                                             \
                (list).items[kept++] = *item;                                                      \
        }                                                                                          \
        (list).count = kept;                                                                       \
    } while (0)

// Scenery comes down onto the terrain alone, since it would otherwise find its own top.
static void drop_changed(Catalog *catalog, Node entries, bool is_prop) {
    Level *level = catalog->level;
    Ground *ground = &catalog->scope.ground;
    ground_forget(ground);
    for (ground->usable_count = is_prop ? level->scenery.count : 0;
         ground->usable_count < level->scenery.count &&
         level->scenery.items[ground->usable_count].source.list == SOURCE_TERRAIN;)
        ground->usable_count++;
    PlacementList things = is_prop ? level->props : level->scenery;
    LIST_EACH (thing, things) {
        Node entry = node_at(entries, (int)thing->source.entry);
        if (thing->source.list != SOURCE_CHANGES || !node_ok(entry) ||
            !node_boolean(node_get(entry, "on_ground"), false))
            continue;
        vec3s down = rotate_back(thing->pose.rotation, v3(0, -1, 0));
        vec3s foot = v3_along(thing->pose.position, V3_UP,
                              -kind_reach(&level->kinds.items[thing->kind], down));
        ground_drop(ground, entry, (DropPoint){foot, 0}, ground_style_of(level, thing, is_prop),
                    thing);
    }
}

void changes_apply(Catalog *catalog, Node entries) {
    Level *level = catalog->level;
    if (node_count(entries) > CHANGES_MOST)
        node_fail(entries, "goes over the limit of 5,000 changes: clear areas with \"remove\"");
    if (node_count(entries) == 0 || !node_ok(entries))
        return;
    placement_deal_tints(level); // so that the others keep their colours
    LIST(FoundChange) found = {0};
    NODE_EACH (entry, entries)
        LIST_PUSH(found, find(catalog, entry));
    for (int i = 0; i < found.count && node_ok(entries); i++) {
        if (found.items[i].target.index >= 0)
            apply(catalog, node_at(entries, i), &found.items[i]);
    }
    LIST_FREE(found);
    DROP_REMOVED(level->scenery);
    DROP_REMOVED(level->props);
    DROP_REMOVED(level->scatters);
    drop_changed(catalog, entries, false);
    drop_changed(catalog, entries, true);
}

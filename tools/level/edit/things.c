#include "edit/things.h"

#include "core/json/builder.h"
#include "level/json/changes.h"

typedef struct {
    uint64_t hash;
    int index;
} HashedEntry;

static int by_hash(const void *left, const void *right) {
    const HashedEntry *a = left, *b = right;
    return a->hash != b->hash ? (a->hash < b->hash ? -1 : 1) : a->index - b->index;
}

static HashedEntry *sorted(const uint64_t *hashes, int count) {
    HashedEntry *entries = memory_zeroed((size_t)count + 1, sizeof *entries);
    for (int i = 0; i < count; i++)
        entries[i] = (HashedEntry){hashes[i], i};
    qsort(entries, (size_t)count, sizeof *entries, by_hash);
    return entries;
}

// How the entries of the build's text and of the present one correspond, in one list.
typedef struct {
    int *now_of_built; // NO_ENTRY for one that has gone
    bool *is_built;
    int count;
} EntryMatch;

static EntryMatch match_entries(const EntryHashes *built, const EntryHashes *now, SourceList list) {
    int built_count = built->hashes[list].count, count = now->hashes[list].count;
    EntryMatch match = {memory_zeroed((size_t)built_count + 1, sizeof(int)),
                        memory_zeroed((size_t)count + 1, sizeof(bool)), count};
    HashedEntry *old = sorted(built->hashes[list].items, built_count),
                *new = sorted(now->hashes[list].items, count);
    for (int i = 0, j = 0; i < built_count; i++) {
        while (j < count && new[j].hash < old[i].hash)
            j++;
        bool stays = j < count && new[j].hash == old[i].hash;
        match.now_of_built[old[i].index] = stays ? new[j].index : NO_ENTRY;
        if (stays)
            match.is_built[new[j++].index] = true;
    }
    free(old);
    free(new);
    return match;
}

static void add(Things *things, const Level *level, Placement placement, Item item, bool is_prop) {
    LIST_PUSH(things->list, (Thing){level, placement, 1, item, -1, is_prop, false});
}

// `first` is the thing that stands for a base's: itself, or the first of its scatter.
static Item item_of(ThingSource source, const EntryMatch *matches, int first) {
    if (source.list < SOURCE_CHANGES)
        return (Item){source.list, first};
    return (Item){source.list, matches[source.list].now_of_built[source.entry]};
}

static void add_built(Things *things, const EntryMatch *matches) {
    const Level *level = things->build->level;
    const Sim *sim = things->build->sim;
    things->list.count = 0;
    LIST_RESERVE(things->list, level->scenery.count + sim->props.count);
    things->ground = bounds_empty();
    LIST_EACH (piece, level->scenery) {
        add(things, level, *piece, item_of(piece->source, matches, things->list.count), false);
        things->ground = bounds_merged(
            things->ground, bounds_posed(level->kinds.items[piece->kind].bounds, piece->pose));
    }
    const Prop *prop = sim->props.items;
    for (int i = 0; i < level->props.count; i++, prop++) {
        Item item = item_of(prop->placement.source, matches, things->list.count);
        item.index = prop->placement.assembly ? NO_ENTRY : item.index; // its scenery is what shows
        add(things, level, prop->placement, item, true);
    }
    LIST_EACH (scatter, level->scatters) {
        Item item = item_of(scatter->source, matches, things->list.count);
        for (int i = 0; i < scatter->count; i++, prop++) {
            add(things, level, prop->placement, item, true);
            things->list.items[things->list.count - 1].scatter =
                (int)(scatter - level->scatters.items);
        }
    }
    things->built_count = things->list.count;
}

// A base's thing whose change has gone is back as it was. The others are listed, hidden, since a
// copy may still be made of them.
static void add_originals(Things *things, const EntryMatch *changes) {
    LIST_EACH (original, things->build->level->originals) {
        bool is_back = changes->now_of_built[original->placement.source.entry] == NO_ENTRY;
        add(things, things->build->level, original->placement,
            (Item){SOURCE_BASE, is_back ? things->list.count : NO_ENTRY}, original->is_prop);
    }
}

static void hide_scatter(Things *things, const BaseChange *change) {
    const Level *level = things->build->level;
    int found = changes_find_scatter(change, level);
    LIST_EACH (thing, things->list) {
        if (found >= 0 && thing->scatter == found)
            thing->item.index = NO_ENTRY;
    }
}

static void show_change(Things *things, const BaseChange *change, int entry) {
    Thing *nearest = NULL;
    float least_m = INFINITY;
    LIST_EACH (thing, things->list) {
        if (thing->item.list != SOURCE_BASE || thing->scatter >= 0 ||
            !(thing_is_shown(thing) || change->copies))
            continue;
        float away_m = changes_misfit_m(change, thing->level, &thing->placement);
        nearest = away_m < least_m ? thing : nearest;
        least_m = fminf(away_m, least_m);
    }
    if (!nearest)
        return;
    Thing changed = *nearest;
    nearest->item.index = change->copies ? nearest->item.index : NO_ENTRY;
    changed.placement.pose = changes_pose(change, thing_kind(&changed), changed.placement.pose);
    changed.placement.tint = change->color.a ? change->color : changed.placement.tint;
    changed.scale = change->scale;
    changed.item = (Item){SOURCE_CHANGES, entry};
    if (!change->removes)
        LIST_PUSH(things->list, changed);
}

static void show_changes(Things *things, Node entries, const EntryMatch *match,
                         const Palette *palette) {
    NODE_EACH (entry, entries) {
        if (match->is_built[entry.index])
            continue;
        BaseChange change = changes_read(entry, palette, things->build->level->scale);
        if (!change.is_of_scatter)
            show_change(things, &change, entry.index);
        else if (!change.copies)
            hide_scatter(things, &change);
    }
}

// The filters that the eraser writes: an area, and a size.
static void show_removals(Things *things, Node filters, int built_count) {
    double scale = things->build->level->scale;
    Arena arena = {0};
    NODE_EACH (filter, filters) {
        if (filter.index < built_count || !node_present(node_get(filter, "polygon")))
            continue;
        Region region = region_read(filter, scale, &arena);
        double under_m = scale * node_number(node_get(filter, "under"), FIELD_SIZE, INFINITY);
        LIST_EACH (thing, things->list) {
            vec3s at = thing->placement.pose.position;
            if (node_ok(filter) && thing->is_prop && thing->item.list == SOURCE_BASE &&
                at.x > region.min.x && at.x < region.max.x &&
                glms_vec3_max(bounds_size(thing_kind(thing)->drawn)) < under_m &&
                region_distance_m(&region, (vec2s){{at.x, at.z}}) <= 0)
                thing->item.index = NO_ENTRY;
        }
    }
    arena_destroy(&arena);
}

static void add_excerpt(Things *things, PlacementList placements, const int *entries[]) {
    LIST_EACH (placement, placements) {
        ThingSource source = placement->source;
        if (source.list != SOURCE_BASE)
            add(things, things->excerpt, *placement,
                (Item){source.list, entries[source.list][source.entry]},
                source.list == SOURCE_PROPS);
    }
}

static bool read_new_entries(Things *things, Node root, const EntryMatch *matches,
                             const ShippedKinds *shipped, Error *error) {
    static const char *const SHARED_KEYS[] = {"base",   "scale", "ball",       "kinds",
                                              "groups", "paths", "time_of_day"};
    Document excerpt;
    draft_open(&excerpt, root.document->path, error);
    LIST(int) entries[SOURCE_COUNT] = {{0}};
    for (SourceList list = SOURCE_SCENERY; list <= SOURCE_PROPS; list++) {
        Node copies = draft_list(node_get(node_root(&excerpt), build_list_key(list)));
        NODE_EACH (entry, node_get(root, build_list_key(list))) {
            if (matches[list].is_built[entry.index])
                continue;
            draft_copy(draft_next(copies), entry);
            LIST_PUSH(entries[list], entry.index);
        }
    }
    bool has_any = entries[SOURCE_SCENERY].count + entries[SOURCE_PROPS].count > 0;
    for (int i = 0; has_any && i < COUNT_OF(SHARED_KEYS); i++)
        draft_copy(node_get(node_root(&excerpt), SHARED_KEYS[i]), node_get(root, SHARED_KEYS[i]));
    ExcerptContext context = {shipped, things->build->sim->physics, things->ground};
    level_destroy(things->excerpt);
    things->excerpt = has_any ? level_read_excerpt(node_root(&excerpt), &context) : NULL;
    things->excerpt_count++;
    things->awaits_ground = entries[SOURCE_SCENERY].count > 0;
    const int *numbers[SOURCE_COUNT] = {[SOURCE_SCENERY] = entries[SOURCE_SCENERY].items,
                                        [SOURCE_PROPS] = entries[SOURCE_PROPS].items};
    if (things->excerpt) {
        add_excerpt(things, things->excerpt->scenery, numbers);
        add_excerpt(things, things->excerpt->props, numbers);
    }
    LIST_FREE(entries[SOURCE_SCENERY]);
    LIST_FREE(entries[SOURCE_PROPS]);
    document_close(&excerpt);
    return things->excerpt || !has_any;
}

bool things_update(Things *things, const Build *build, Node root, const ShippedKinds *shipped,
                   const Palette *palette, Error *error) {
    EntryHashes now = {0};
    build_hash_entries(&now, root);
    EntryMatch matches[SOURCE_COUNT];
    for (SourceList list = 0; list < SOURCE_COUNT; list++)
        matches[list] = match_entries(&build->entries, &now, list);
    things->build = build;
    add_built(things, matches);
    add_originals(things, &matches[SOURCE_CHANGES]);
    show_changes(things, node_get(root, "changes"), &matches[SOURCE_CHANGES], palette);
    show_removals(things, node_get(root, "remove"), build->removal_count);
    things->new_scatter.count = 0;
    for (int i = 0; i < matches[SOURCE_SCATTER].count; i++) {
        if (!matches[SOURCE_SCATTER].is_built[i])
            LIST_PUSH(things->new_scatter, i);
    }
    bool is_read = read_new_entries(things, root, matches, shipped, error);
    for (int list = 0; list < SOURCE_COUNT; list++) {
        free(matches[list].now_of_built);
        free(matches[list].is_built);
    }
    build_free_hashes(&now);
    return is_read;
}

void things_destroy(Things *things) {
    level_destroy(things->excerpt);
    LIST_FREE(things->list);
    LIST_FREE(things->new_scatter);
}

Bounds thing_bounds(const Thing *thing) {
    Bounds drawn = thing_kind(thing)->drawn;
    return bounds_posed((Bounds){glms_vec3_scale(drawn.min, thing->scale),
                                 glms_vec3_scale(drawn.max, thing->scale)},
                        thing->placement.pose);
}

vec3s thing_foot(const Thing *thing) {
    const Kind *kind = thing_kind(thing);
    Pose pose = thing->placement.pose;
    vec3s origin =
        kind->id ? pose_apply(pose, glms_vec3_scale(kind->centre, -thing->scale)) : pose.position;
    float depth_m = thing->scale * kind_reach(kind, rotate_back(pose.rotation, v3(0, -1, 0)));
    return v3(origin.x, pose.position.y - depth_m, origin.z);
}

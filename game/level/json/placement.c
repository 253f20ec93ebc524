#include "level/json/placement.h"

#include "level/json/fields.h"
#include "level/json/movement.h"
#include "level/json/pattern.h"

enum { MAX_GROUP_DEPTH = 32, BEING_EXPANDED = -2 };

static const char *const LIMIT = "1,000,000 props, or as many pieces of scenery or of groups";

static const double MOST_TIPPED_POINTS = 2e8;

// Until every group is expanded, it is not known which copy of its kind a placement is.
static const Color NEXT_TINT = {0, 0, 0, 0};

// Each group is expanded once, in its own frame, and then copied.
typedef struct {
    Catalog *catalog;
    NameTable group_names;
    LIST(PlacementList) groups;
    int grouped_count;
    int depth;
    double tipped_points;
} Expander;

static bool expand_list(Expander *expander, Node entries, bool as_props, PlacementList *out);

static int room_in(const Expander *expander, const PlacementList *out) {
    return LEVEL_MAX_PROPS - (expander->depth > 0 ? expander->grouped_count : out->count);
}

static void add(Expander *expander, Node entry, PlacementList *out, Placement placement) {
    if (room_in(expander, out) == 0)
        node_fail(entry, "goes over the limit of %s: use fewer", LIMIT);
    fields_expect_in_world(entry, placement.pose.position);
    LIST_PUSH(*out, placement);
    expander->grouped_count += expander->depth > 0;
}

static void place_bare_part(Expander *expander, Node entry, PlacementList *out) {
    int index = catalog_add_bare_part(expander->catalog, entry);
    if (index < 0)
        return;
    const Kind *kind = &expander->catalog->level->kinds.items[index];
    add(expander, entry, out, (Placement){pose_at(kind->centre), index, NEXT_TINT, false, 0});
}

// Finding the lowest point of a tipped copy takes a look at its whole collider.
static void count_tipped_points(Expander *expander, Node entry, const Kind *kind, Pose spot) {
    expander->tipped_points += kind_is_tipped(spot) ? kind->collider_points : 0;
    if (expander->tipped_points > MOST_TIPPED_POINTS)
        node_fail(entry, "goes over the limit of 200,000,000 points in tipped copies: tip one copy "
                         "in a group and repeat that, or simplify the kind");
}

static void place_kinds(Expander *expander, Node entry, PlacementList *out) {
    node_expect_keys(entry, "kind color fixed by_origin " HABIT_KEYS " " PATTERN_KEYS);
    Node names = node_require(entry, "kind", "\"apple\""), colors = node_get(entry, "color");
    Catalog *catalog = expander->catalog;
    LIST(int) kinds = {0};
    for (int i = 0; i < fields_cycle_length(names); i++)
        LIST_PUSH(kinds, catalog_find(catalog, fields_cycle_at(names, i)));
    bool fixed = node_boolean(node_get(entry, "fixed"), false);
    bool by_origin = node_boolean(node_get(entry, "by_origin"), false);
    int habit = habit_read(catalog, entry);

    PoseList spots = {0};
    pattern_read(entry, room_in(expander, out), LIMIT, &spots);
    for (int i = 0; i < spots.count && kinds.count > 0 && !by_origin && node_ok(entry); i++)
        count_tipped_points(expander, entry,
                            &catalog->level->kinds.items[kinds.items[i % kinds.count]],
                            spots.items[i]);
    for (int i = 0; i < spots.count && kinds.count > 0 && node_ok(entry); i++) {
        int index = kinds.items[i % kinds.count];
        const Kind *kind = &catalog->level->kinds.items[index];
        Color tint = palette_read(&catalog->palette, fields_cycle_at(colors, i), NEXT_TINT);
        Pose spot = pose_scaled(spots.items[i], catalog->parts.scale);
        Pose pose =
            by_origin ? pose_combine(spot, pose_at(kind->centre)) : kind_standing(kind, spot);
        add(expander, entry, out, (Placement){pose, index, tint, fixed, habit});
    }
    LIST_FREE(spots);
    LIST_FREE(kinds);
}

// Returns the group's index in `groups`, or -1 after failing.
static int expand_group(Expander *expander, NameEntry *group, Node named_at) {
    if (group->built == BEING_EXPANDED)
        node_fail(named_at, "group \"%s\" contains itself: remove this entry", group->node.key);
    else if (expander->depth == MAX_GROUP_DEPTH)
        node_fail(named_at, "groups are nested over the limit of 32 deep: flatten them");
    if (group->built == -1 && node_ok(named_at)) {
        PlacementList members = {0};
        group->built = BEING_EXPANDED;
        expander->depth++;
        // The group may be in another file, where its fault has already been put into words.
        named_at.document->failed |= !expand_list(expander, group->node, false, &members);
        expander->depth--;
        group->built = expander->groups.count;
        LIST_PUSH(expander->groups, members);
    }
    return node_ok(named_at) ? group->built : -1;
}

static void place_group(Expander *expander, Node entry, bool as_props, PlacementList *out) {
    node_expect_keys(entry, "group fixed " PATTERN_KEYS);
    Node name = node_get(entry, "group");
    NameEntry *group = name_table_find(&expander->group_names, node_text(name, ""));
    if (!group) {
        name_table_refuse(&expander->group_names, name, "group", ": define it under \"groups\"");
        return;
    }
    int index = expand_group(expander, group, name);
    if (index < 0 || !expander->groups.items || expander->groups.items[index].count == 0)
        return;
    PlacementList members = expander->groups.items[index];
    bool fixed = node_boolean(node_get(entry, "fixed"), false);
    PoseList frames = {0};
    pattern_read(entry, room_in(expander, out) / members.count, LIMIT, &frames);
    LIST_EACH (frame, frames) {
        *frame = pose_scaled(*frame, expander->catalog->parts.scale);
        LIST_EACH (member, members) {
            if (as_props && !expander->catalog->level->kinds.items[member->kind].id)
                node_fail(name, "this group holds a bare part, which only scenery can: make the "
                                "part a kind");
            add(expander, entry, out,
                (Placement){pose_combine(*frame, member->pose), member->kind, member->tint,
                            member->fixed || fixed, member->habit});
        }
    }
    LIST_FREE(frames);
}

static bool expand_list(Expander *expander, Node entries, bool as_props, PlacementList *out) {
    NODE_EACH (entry, entries) {
        if (node_present(node_get(entry, "group")))
            place_group(expander, entry, as_props, out);
        else if (node_present(node_get(entry, "kind")) || (as_props && !shape_is_named(entry)))
            place_kinds(expander, entry, out);
        else if (as_props)
            node_fail(entry,
                      "a prop cannot be a bare part: put it under \"kinds\" and name it here");
        else
            place_bare_part(expander, entry, out);
    }
    return node_ok(entries);
}

static void deal_tints(const Level *level, PlacementList placements, int *copies_dealt) {
    LIST_EACH (placement, placements) {
        if (placement->tint.a == NEXT_TINT.a)
            placement->tint =
                kind_tint(&level->kinds.items[placement->kind], copies_dealt[placement->kind]++);
    }
}

bool placement_read_all(Catalog *catalog, const BaseChain *base_chain) {
    Expander expander = {.catalog = catalog};
    for (int i = 0; i < base_chain->count && base_chain_ok(base_chain); i++)
        name_table_add(&expander.group_names, node_get(base_chain->roots[i], "groups"));
    BASE_CHAIN_EACH(root, base_chain) {
        expand_list(&expander, node_get(*root, "scenery"), false, &catalog->level->scenery);
        expand_list(&expander, node_get(*root, "props"), true, &catalog->level->props);
    }
    LIST_EACH (group, expander.group_names.entries) {
        if (base_chain_ok(base_chain))
            expand_group(&expander, group, group->node); // a fault shows even in one not placed
    }

    int *copies_dealt = memory_zeroed((size_t)catalog->level->kinds.count, sizeof *copies_dealt);
    deal_tints(catalog->level, catalog->level->scenery, copies_dealt);
    deal_tints(catalog->level, catalog->level->props, copies_dealt);
    free(copies_dealt);

    LIST_EACH (members, expander.groups)
        LIST_FREE(*members);
    LIST_FREE(expander.groups);
    name_table_destroy(&expander.group_names);
    return base_chain_ok(base_chain);
}

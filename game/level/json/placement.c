#include "level/json/placement.h"

#include "level/json/assembly.h"
#include "level/json/fields.h"
#include "level/json/movement.h"
#include "level/json/pattern.h"

enum { MAX_GROUP_DEPTH = 32, BEING_EXPANDED = -2 };

static const char *const LIMIT = "1,000,000 props, or as many pieces of scenery or of groups";

static const double MOST_TIPPED_POINTS = 2e8;

// Until every group is expanded, it is not known which copy of its kind a placement is.
static const Color NEXT_TINT = {0, 0, 0, 0};

// A copy that has yet to be placed. On the ground, props drop each by its own foot, and scenery by
// the origin of the group that it is in, so that a house stays in one piece.
typedef struct {
    Placement placement;
    bool drops, in_dropped_group;
    DropPoint foot, origin;
} Member;
typedef LIST(Member) MemberList;

// Where members go: into a group, or into the level.
typedef struct {
    MemberList *group;
    PlacementList *placed;
    bool as_props;
} Destination;

// Each group is expanded once, in its own frame, and then copied.
struct Expander {
    Catalog *catalog;
    NameTable group_names;
    LIST(MemberList) groups;
    int grouped_count;
    int depth;
    double tipped_points;
};

static bool expand_list(Expander *expander, Node entries, Destination out);

static int room_in(const Expander *expander, Destination out) {
    return LEVEL_MAX_PROPS - (out.group ? expander->grouped_count : out.placed->count);
}

static void drop(Catalog *catalog, Node entry, bool as_prop, Member *member) {
    Placement *placement = &member->placement;
    bool is_whole = !as_prop && member->in_dropped_group;
    ground_drop(&catalog->scope.ground, entry, is_whole ? member->origin : member->foot,
                is_whole ? DROP_EXACTLY : ground_style_of(catalog->level, placement, as_prop),
                placement);
}

static void add(Expander *expander, Node entry, Destination out, Member member) {
    if (room_in(expander, out) == 0)
        node_fail(entry, "goes over the limit of %s: use fewer", LIMIT);
    fields_expect_in_world(entry, member.placement.pose.position);
    if (out.group) {
        LIST_PUSH(*out.group, member);
        expander->grouped_count++;
        return;
    }
    Level *level = expander->catalog->level;
    Kind *kind = &level->kinds.items[member.placement.kind];
    if (!out.as_props)
        kind_collide_as_drawn(kind, (float)level->ball.diameter_m, &level->arena);
    else if (surface_is_conveyor(kind->surface) && !kind->feature.role)
        node_fail(entry, "a prop cannot be a conveyor: move it to \"scenery\"");
    if (!out.as_props && habit_hinge(level, &member.placement))
        node_fail(entry, "scenery cannot turn on a hinge: move it to \"props\"");
    member.placement.source =
        (ThingSource){out.as_props ? SOURCE_PROPS : SOURCE_SCENERY, (unsigned)entry.index, false};
    if (member.drops && node_ok(entry))
        drop(expander->catalog, entry, out.as_props, &member);
    LIST_PUSH(*out.placed, member.placement);
}

static bool is_on_ground(Node entry) {
    return node_boolean(node_get(entry, "on_ground"), false);
}

// The height of an entry's "at", from which the copies of its pattern are lifted.
static float base_y_of(const Expander *expander, Node entry) {
    return fields_frame(entry).position.y * (float)expander->catalog->parts.scale;
}

// Its copies make one kind, unless each must drop or run its own way.
static void place_bare_part(Expander *expander, Node entry, Destination out) {
    Catalog *catalog = expander->catalog;
    PartList parts = {0};
    part_read(&catalog->parts, entry, &parts);
    bool drops = is_on_ground(entry);
    int each = drops || node_present(node_get(entry, "conveyor")) ? 1 : parts.count;
    for (int first = 0; first < parts.count && node_ok(entry); first += each) {
        float lift_m = parts.items[first].pose.position.y - base_y_of(expander, entry);
        Kind kind =
            kind_of_bare_parts(&catalog->parts, entry, (PartList){parts.items + first, each, each});
        Placement placement = {pose_at(kind.centre), catalog->level->kinds.count,
                               .tint = NEXT_TINT};
        LIST_PUSH(catalog->level->kinds, kind);
        add(expander, entry, out,
            (Member){placement, drops,
                     .foot = {v3_along(kind.centre, V3_UP, kind.bounds.min.y), lift_m}});
    }
    LIST_FREE(parts);
}

// Finding the lowest point of a tipped copy takes a look at its whole collider.
static void count_tipped_points(Expander *expander, Node entry, const Kind *kind, Pose spot) {
    expander->tipped_points += kind_is_tipped(spot) ? kind->collider_points : 0;
    if (expander->tipped_points > MOST_TIPPED_POINTS)
        node_fail(entry, "goes over the limit of 200,000,000 points in tipped copies: tip one copy "
                         "in a group and repeat that, or simplify the kind");
}

static void place_kinds(Expander *expander, Node entry, Destination out) {
    node_expect_keys(entry, "kind name color fixed by_origin scale on_ground opens_at " SURFACE_KEYS
                            " " HABIT_KEYS " " PATTERN_KEYS);
    Node names = node_require(entry, "kind", "\"apple\""), colors = node_get(entry, "color");
    Catalog *catalog = expander->catalog;
    LIST(int) kinds = {0};
    for (int i = 0; i < fields_cycle_length(names); i++)
        LIST_PUSH(kinds, catalog_find_as(catalog, fields_cycle_at(names, i), entry));
    bool fixed = node_boolean(node_get(entry, "fixed"), false);
    bool by_origin = node_boolean(node_get(entry, "by_origin"), false);
    bool drops = is_on_ground(entry);
    float base_y = base_y_of(expander, entry);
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
        add(expander, entry, out,
            (Member){{pose, index, tint, fixed, .habit = habit},
                     drops,
                     .foot = {spot.position, spot.position.y - base_y}});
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
        MemberList members = {0};
        group->built = BEING_EXPANDED;
        expander->depth++;
        // The group may be in another file, where its fault has already been put into words.
        named_at.document->failed |=
            !expand_list(expander, group->node, (Destination){.group = &members});
        expander->depth--;
        group->built = expander->groups.count;
        LIST_PUSH(expander->groups, members);
    }
    return node_ok(named_at) ? group->built : -1;
}

// `lift_m` is the frame's height in its pattern, where the group drops.
static Member in_frame(Member member, Pose frame, bool drops, float lift_m) {
    member.placement.pose = pose_combine(frame, member.placement.pose);
    member.foot.at = pose_apply(frame, member.foot.at);
    member.origin.at = pose_apply(frame, member.origin.at);
    if (drops && !member.drops) {
        member.drops = member.in_dropped_group = true;
        member.origin = (DropPoint){frame.position, lift_m};
        member.foot.lift_m = lift_m + member.foot.at.y - frame.position.y;
    }
    return member;
}

static void place_group(Expander *expander, Node entry, Destination out) {
    node_expect_keys(entry, "group name fixed on_ground becomes " PATTERN_KEYS);
    Node becomes = node_get(entry, "becomes");
    if (node_present(becomes) && (out.group || out.as_props))
        node_fail(becomes,
                  "only an entry of \"scenery\" or \"levels\" can become a prop: move it there");
    Node name = node_get(entry, "group");
    NameEntry *group = name_table_find(&expander->group_names, node_text(name, ""));
    if (!group) {
        name_table_refuse(&expander->group_names, name, "group", ": define it under \"groups\"");
        return;
    }
    int index = expand_group(expander, group, name);
    if (index < 0 || !expander->groups.items || expander->groups.items[index].count == 0)
        return;
    MemberList members = expander->groups.items[index];
    bool drops = is_on_ground(entry);
    float base_y = base_y_of(expander, entry);
    bool fixed = node_boolean(node_get(entry, "fixed"), false);
    PoseList frames = {0};
    pattern_read(entry, room_in(expander, out) / members.count, LIMIT, &frames);
    Assembler assembler = {expander->catalog, becomes, .kind = -1};
    LIST_EACH (frame, frames) {
        int first_piece = expander->catalog->level->scenery.count;
        *frame = pose_scaled(*frame, expander->catalog->parts.scale);
        LIST_EACH (member, members) {
            if (out.as_props && !expander->catalog->level->kinds.items[member->placement.kind].id)
                node_fail(name, "this group holds a bare part, which only scenery can: make the "
                                "part a kind");
            Member placed = in_frame(*member, *frame, drops, frame->position.y - base_y);
            placed.placement.fixed |= fixed;
            add(expander, entry, out, placed);
        }
        assembly_make(&assembler, first_piece, *frame);
    }
    LIST_FREE(frames);
}

static bool expand_list(Expander *expander, Node entries, Destination out) {
    NODE_EACH (entry, entries) {
        if (!out.group)
            ground_accept_scenery(&expander->catalog->scope.ground);
        if (node_present(node_get(entry, "group")))
            place_group(expander, entry, out);
        else if (node_present(node_get(entry, "kind")) || (out.as_props && !shape_is_named(entry)))
            place_kinds(expander, entry, out);
        else if (out.as_props)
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

void placement_deal_tints(Level *level) {
    int *copies_dealt = memory_zeroed((size_t)level->kinds.count, sizeof *copies_dealt);
    deal_tints(level, level->scenery, copies_dealt);
    deal_tints(level, level->props, copies_dealt);
    free(copies_dealt);
}

Expander *placement_begin(Catalog *catalog, const BaseChain *base_chain) {
    Expander *expander = memory_zeroed(1, sizeof *expander);
    expander->catalog = catalog;
    for (int i = 0; i < base_chain->count && base_chain_ok(base_chain); i++)
        name_table_add(&expander->group_names, node_get(base_chain->roots[i], "groups"));
    return expander;
}

void placement_read(Expander *expander, Node root) {
    Level *level = expander->catalog->level;
    expand_list(expander, node_get(root, "scenery"), (Destination){.placed = &level->scenery});
    expand_list(expander, node_get(root, "props"),
                (Destination){.placed = &level->props, .as_props = true});
}

void placement_finish(Expander *expander, const BaseChain *base_chain) {
    Level *level = expander->catalog->level;
    ground_accept_scenery(&expander->catalog->scope.ground);
    LIST_EACH (group, expander->group_names.entries) {
        if (base_chain_ok(base_chain) && !expander->catalog->is_excerpt)
            expand_group(expander, group, group->node);
    }
    placement_deal_tints(level);

    LIST_EACH (members, expander->groups)
        LIST_FREE(*members);
    LIST_FREE(expander->groups);
    name_table_destroy(&expander->group_names);
    free(expander);
}

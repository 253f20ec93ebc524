// Moves, turns and scales entries of every sort, by rewriting only the numbers that change.
#include "edit/changing.h"
#include "level/json/changes.h"

#include <string.h>

enum { MOST_CORNERS = 128 };

// One entry that is being moved.
typedef struct {
    Editing *editing;
    const Motion *motion;
    Node node;
    int entry;
} EntryMove;

Motion changing_motion(Editing *editing) {
    Bounds bounds = editing_selection_bounds(editing);
    vec3s pivot = at_height(xz_of(bounds_centre(bounds)), bounds.min.y);
    // A lone entry turns on its own spot, so that its "at" stays as it is written.
    if (editing->selection.count == 1) {
        Item item = editing->selection.items[0];
        const Thing *thing = editing_thing_of(editing, item);
        vec3s at = item.list == SOURCE_PROPS || item.list == SOURCE_SCENERY
                       ? editing_point(editing, node_get(editing_node(editing, item), "at"))
                   : thing && thing->scatter < 0 ? thing->placement.pose.position
                                                 : pivot;
        if (at.x >= bounds.min.x && at.x <= bounds.max.x && at.z >= bounds.min.z &&
            at.z <= bounds.max.z)
            pivot = at_height(xz_of(at), pivot.y);
    }
    return (Motion){.pivot = bounds.min.x <= bounds.max.x ? pivot : V3_ZERO, .scale = 1};
}

vec3s changing_moved(const Motion *motion, vec3s point) {
    vec3s offset = glms_vec3_scale(glms_vec3_sub(point, motion->pivot), motion->scale);
    return glms_vec3_add(glms_vec3_add(motion->pivot, motion->by),
                         glms_quat_rotatev(heading_rotation(motion->turn_rad), offset));
}

static vec3s moved_over_ground(const Editing *editing, const Motion *motion, vec3s point) {
    vec3s moved = changing_moved(motion, point);
    if (motion->leaves_ground || glms_vec3_eqv(v3_flat(moved), v3_flat(point)))
        return moved;
    float above_m = motion->scale * (point.y - things_ground_y(&editing->things, point));
    moved.y = above_m + things_ground_y(&editing->things, v3_along(moved, V3_UP, -above_m));
    return moved;
}

static void set(const EntryMove *move, const char *key, Snippet value) {
    json_text_set(&move->editing->json, move->entry, key, value.text);
}

static void set_point(const EntryMove *move, const char *key, vec3s old, vec3s new) {
    LengthStyle style = editing_style(move->editing);
    Snippet text = snippet_point(style, new);
    if (strcmp(text.text, snippet_point(style, old).text) != 0)
        set(move, key, text);
}

static void add_turn(const EntryMove *move, const char *key, float old_rad) {
    if (move->motion->turn_rad == 0)
        return;
    Snippet degrees = snippet_degrees(old_rad + move->motion->turn_rad);
    bool is_usual = strcmp(degrees.text, "0") == 0 && !move->node.key; // a ball's may be a base's
    json_text_set(&move->editing->json, move->entry, key, is_usual ? NULL : degrees.text);
}

// A number, or lists of them to any depth.
static void scale_numbers(JsonText *json, Node node, int value, float factor) {
    if (node_is_number(node))
        json_text_replace(json, value,
                          snippet_number(factor * node_number(node, FIELD_POSITION, 1)).text);
    if (!node_is_list(node))
        return;
    NODE_EACH (item, node)
        scale_numbers(json, item, json_text_item(json, value, item.index), factor);
}

static void scale_key(const EntryMove *move, const char *section, const char *key) {
    JsonText *json = &move->editing->json;
    Node object = section ? node_get(move->node, section) : move->node;
    int offset = section ? json_text_member(json, move->entry, section) : move->entry;
    if (move->motion->scale != 1 && node_present(object))
        scale_numbers(json, node_get(object, key), json_text_member(json, offset, key),
                      move->motion->scale);
}

static void scale_thing(const EntryMove *move) {
    Node old = node_get(move->node, "scale");
    if (move->motion->scale == 1)
        return;
    double scale =
        node_is_list(old) ? 0 : move->motion->scale * node_number(old, FIELD_POSITION, 1);
    if (node_is_list(old))
        scale_key(move, NULL, "scale");
    else
        json_text_set(&move->editing->json, move->entry, "scale",
                      fabs(scale - 1) < 0.002
                          ? NULL
                          : snippet_number(glm_clamp((float)scale, 0.001f, 1000)).text);
}

static void move_placed(const EntryMove *move, Item item) {
    static const char *const SPACINGS[][2] = {{"row", "step"},
                                              {"ring", "radius"},
                                              {"grid", "step"},
                                              {"pyramid", "step"},
                                              {"curve", "through"}};
    Editing *editing = move->editing;
    const Motion *motion = move->motion;
    const Thing *thing = editing_thing_of(editing, item);
    bool is_named = node_present(node_get(move->node, "kind")),
         is_group = item.list == SOURCE_LEVELS || node_present(node_get(move->node, "group"));
    vec3s old = editing_point(editing, node_get(move->node, "at")), at = old;
    if (motion->leaves_ground && node_boolean(node_get(move->node, "on_ground"), false)) {
        json_text_set(&editing->json, move->entry, "on_ground", NULL);
        at.y = !thing || is_group ? things_ground_y(&editing->things, at)
               : is_named         ? thing_foot(thing).y
                                  : thing->placement.pose.position.y;
    }
    set_point(move, "at", old,
              is_named ? moved_over_ground(editing, motion, at) : changing_moved(motion, at));
    add_turn(move, "heading", fields_radians(node_get(move->node, "heading"), 0));
    for (int i = 0; i < COUNT_OF(SPACINGS); i++)
        scale_key(move, SPACINGS[i][0], SPACINGS[i][1]);
    if (node_present(node_get(move->node, "box")) && !node_present(node_get(move->node, "scale")))
        scale_key(move, NULL, "box");
    else if (!is_group)
        scale_thing(move);
}

static void move_region(EntryMove move) {
    Editing *editing = move.editing;
    LengthStyle style = editing_style(editing);
    Arena arena = {0};
    Region region = region_read(move.node, style.scale, &arena);
    vec2s middle = glms_vec2_lerp(region.min, region.max, 0.5f), moved[MOST_CORNERS] = {{{0}}};
    int count = region.corners ? region.count : 1;
    bool stays_square = node_present(node_get(move.node, "area")) &&
                        (move.motion->turn_rad == 0 || node_present(node_get(move.node, "image")));
    vec2s half = glms_vec2_scale(glms_vec2_sub(region.max, region.min), move.motion->scale / 2);
    for (int i = 0; i < count; i++) {
        vec2s corner = region.corners && !stays_square ? region.corners[i] : middle;
        moved[i] = xz_of(changing_moved(move.motion, at_height(corner, 0)));
    }
    if (stays_square) {
        set(&move, "area",
            snippet_xz_list(
                style, (vec2s[]){glms_vec2_sub(*moved, half), glms_vec2_add(*moved, half)}, 2));
    } else if (region.corners) {
        json_text_set(&editing->json, move.entry, "area", NULL);
        set(&move, "polygon", snippet_xz_list(style, moved, count));
    } else {
        set(&move, "circle",
            snippet("{ \"at\": %.80s, \"radius\": %.30s }", snippet_xz(style, *moved).text,
                    snippet_length(style, half.x).text));
    }
    arena_destroy(&arena);
}

static void move_scatter(const EntryMove *move) {
    Editing *editing = move->editing;
    LengthStyle style = editing_style(editing);
    move_region(*move);
    NODE_EACH (other, node_get(move->node, "keep_out")) {
        int list = json_text_member(&editing->json, move->entry, "keep_out");
        move_region((EntryMove){editing, move->motion, other,
                                json_text_item(&editing->json, list, other.index)});
    }
    if (fabsf(move->motion->by.y) >= style.step_m)
        set(move, "y", snippet_length(style, move->motion->pivot.y + move->motion->by.y));
    scale_thing(move);
}

static void move_path(const EntryMove *move) {
    Editing *editing = move->editing;
    NODE_EACH (point, node_get(move->node, "through")) {
        int list = json_text_member(&editing->json, move->entry, "through");
        vec3s moved = moved_over_ground(editing, move->motion, editing_point(editing, point));
        json_text_replace(&editing->json, json_text_item(&editing->json, list, point.index),
                          snippet_point(editing_style(editing), moved).text);
    }
}

static void move_ball(EntryMove move) {
    Editing *editing = move.editing;
    const Level *level = editing->build->level;
    LengthStyle style = editing_style(editing);
    vec3s at = editing_ball_at(editing);
    move.entry = editing_list(editing, SOURCE_BALL);
    set_point(&move, "at", at, moved_over_ground(editing, move.motion, at));
    add_turn(&move, "heading",
             fields_radians(node_get(move.node, "heading"), glm_deg(level->ball.heading_rad)));
    double diameter_m = style.scale * node_number(node_get(move.node, "diameter"), FIELD_SIZE,
                                                  level->ball.diameter_m / style.scale);
    if (move.motion->scale != 1)
        set(&move, "diameter",
            snippet_length(style, glm_clamp((float)diameter_m * move.motion->scale, 0.005f, 1000)));
}

Item changing_adopt(Editing *editing, Item item) {
    if (item.list != SOURCE_BASE)
        return item;
    const Thing *thing = editing_thing_of(editing, item);
    const char *id = thing_kind(thing)->id;
    vec3s at = thing->scatter >= 0
                   ? changes_place_of_scatter(&thing->level->scatters.items[thing->scatter])
                   : changes_place_of(thing->level, &thing->placement);
    Snippet entry = snippet("{ ");
    if (id)
        snippet_add(&entry, "\"%s\": %s, ", thing->scatter >= 0 ? "scatter" : "kind",
                    snippet_text(id).text);
    snippet_add(&entry, "\"at\": %s }", snippet_point(editing_style(editing), at).text);
    return editing_append(editing, SOURCE_CHANGES, entry.text);
}

static void move_of_base(Editing *editing, const Motion *motion, Item *item) {
    const Thing *thing = editing_thing_of(editing, *item);
    Node node = item->list == SOURCE_BASE ? (Node){.document = &editing->document}
                                          : editing_node(editing, *item);
    bool is_of_scatter = thing ? thing->scatter >= 0 : node_present(node_get(node, "scatter"));
    vec3s by = editing_point(editing, node_get(node, "by"));
    vec3s foot = !thing ? glms_vec3_add(editing_point(editing, node_get(node, "at")), by)
                 : is_of_scatter
                     ? changes_place_of_scatter(&thing->level->scatters.items[thing->scatter])
                     : at_height(xz_of(thing->placement.pose.position), thing_foot(thing).y);
    vec3s moved = thing && thing_kind(thing)->id ? moved_over_ground(editing, motion, foot)
                                                 : changing_moved(motion, foot);
    *item = changing_adopt(editing, *item);
    EntryMove move = {editing, motion, node, editing_entry(editing, *item)};
    set_point(&move, "by", by, glms_vec3_add(by, glms_vec3_sub(moved, foot)));
    add_turn(&move, "turn", fields_radians(node_get(node, "turn"), 0));
    if (!is_of_scatter)
        scale_thing(&move);
    if (motion->leaves_ground)
        json_text_set(&editing->json, move.entry, "on_ground", NULL);
}

bool changing_move(Editing *editing, Motion motion, bool amends) {
    int revision = editing->revision;
    LIST_EACH (item, editing->selection) {
        if (item->list == SOURCE_BASE || item->list == SOURCE_CHANGES) {
            move_of_base(editing, &motion, item);
            continue;
        }
        EntryMove move = {editing, &motion, editing_node(editing, *item),
                          editing_entry(editing, *item)};
        if (item->list == SOURCE_SCATTER)
            move_scatter(&move);
        else if (item->list == SOURCE_PATHS)
            move_path(&move);
        else if (item->list == SOURCE_BALL)
            move_ball(move);
        else if (item->list == SOURCE_NOTES)
            set(&move, "at",
                snippet_point(
                    editing_style(editing),
                    changing_moved(&motion, editing_point(editing, node_get(move.node, "at")))));
        else
            move_placed(&move, *item);
    }
    return editing_commit(editing, amends) &&
           (editing->revision != revision || motion.scale == 1 ||
            editing_refuse(editing, "A group, an inner level or a base's scatter has no scale"));
}

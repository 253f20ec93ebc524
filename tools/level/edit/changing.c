// Copies, deletes, recolours and erases entries.
#include "edit/changing.h"

#include "level/json/changes.h"
#include "platform/libc.h"

#include <string.h>

enum { MOST_SINGLES = 500 };

static int last_first(const void *left, const void *right) {
    const Item *a = left, *b = right;
    return a->list != b->list ? (int)a->list - (int)b->list : b->index - a->index;
}

// From the end of each list, so that the others keep their indices meanwhile.
static void remove_entries(Editing *editing, ItemList *items) {
    if (items->count > 0)
        qsort(items->items, (size_t)items->count, sizeof(Item), last_first);
    for (int i = 0; i < items->count; i++) {
        Item item = items->items[i];
        if (i == 0 || last_first(&item, &items->items[i - 1]) != 0)
            json_text_remove(&editing->json, editing_list(editing, item.list), item.index);
    }
    LIST_FREE(*items);
}

static void list_followers(Editing *editing, const char *path, ItemList *doomed) {
    NODE_EACH (entry, node_get(editing_root(editing), "props")) {
        if (strcasecmp(node_text(node_get(entry, "follow"), ""), path) == 0)
            LIST_PUSH(*doomed, (Item){SOURCE_PROPS, entry.index});
    }
}

static void delete_item(Editing *editing, Item item, ItemList *doomed) {
    static const char *const MOVING_KEYS[] = {"by", "turn", "scale", "color", "on_ground"};
    bool is_of_base = item.list == SOURCE_BASE ||
                      (item.list == SOURCE_CHANGES &&
                       !node_boolean(node_get(editing_node(editing, item), "copy"), false));
    if (is_of_base) {
        int entry = editing_entry(editing, changing_adopt(editing, item));
        for (int i = 0; i < COUNT_OF(MOVING_KEYS); i++)
            json_text_set(&editing->json, entry, MOVING_KEYS[i], NULL);
        json_text_set(&editing->json, entry, "remove", "true");
    } else if (item.list != SOURCE_BALL) {
        LIST_PUSH(*doomed, item);
    }
    if (item.list == SOURCE_PATHS)
        list_followers(editing, editing_node(editing, item).key, doomed);
}

bool changing_delete(Editing *editing) {
    ItemList doomed = {0};
    LIST_EACH (item, editing->selection)
        delete_item(editing, *item, &doomed);
    remove_entries(editing, &doomed);
    editing->selection.count = 0;
    return editing_commit(editing, false);
}

bool changing_copy(Editing *editing) {
    Bounds bounds = editing_selection_bounds(editing);
    int kept = 0;
    LIST_EACH (item, editing->selection) {
        if (item->list > SOURCE_SCATTER)
            continue;
        Item copy = changing_adopt(editing, *item);
        if (item->list != SOURCE_BASE) {
            char *text = json_text_copy(&editing->json, editing_entry(editing, *item));
            copy = editing_append(editing, item->list, text);
            free(text);
        }
        if (copy.list == SOURCE_CHANGES)
            json_text_set(&editing->json, editing_entry(editing, copy), "copy", "true");
        editing->selection.items[kept++] = copy;
    }
    editing->selection.count = kept;
    if (kept == 0)
        return editing_refuse(editing, "A path, a note or the ball cannot be copied");
    if (!editing_commit(editing, false))
        return false;
    vec3s size = glms_vec3_scale(bounds_size(bounds), 1.2f);
    for (int side = 0; side < 4; side++) {
        Motion beside = changing_motion(editing);
        bool along_x = (size.x < 1.1f * size.z) == (side < 2);
        beside.by =
            glms_vec3_scale(along_x ? v3(size.x, 0, 0) : v3(0, 0, size.z), side % 2 ? -1 : 1);
        if (changing_move(editing, beside, true))
            return true;
    }
    editing_undo(editing);
    return editing_refuse(editing, "There is no ground beside it for a copy");
}

static bool takes_colour(const Kind *kind) {
    bool takes = !kind->id;
    for (int i = 0; i < kind->part_count; i++)
        takes |= kind->parts[i].tinted;
    return takes;
}

bool changing_recolour(Editing *editing, const char *color) {
    int count = 0;
    LIST_EACH (item, editing->selection) {
        const Thing *thing = editing_thing_of(editing, *item);
        bool is_group = item->list == SOURCE_LEVELS ||
                        (item->list != SOURCE_BASE &&
                         node_present(node_get(editing_node(editing, *item), "group")));
        if (!thing || thing->scatter >= 0 || is_group || !takes_colour(thing_kind(thing)))
            continue;
        *item = changing_adopt(editing, *item);
        json_text_set(&editing->json, editing_entry(editing, *item), "color",
                      snippet_text(color).text);
        count++;
    }
    return count > 0 ? editing_commit(editing, false)
                     : editing_refuse(editing, "That keeps its own colours");
}

bool changing_set(Editing *editing, const char *section, const char *key, const char *value) {
    LIST_EACH (item, editing->selection) {
        int entry = item->list == SOURCE_BASE ? JSON_TEXT_NONE : editing_entry(editing, *item);
        entry = section ? json_text_member(&editing->json, entry, section) : entry;
        if (entry != JSON_TEXT_NONE)
            json_text_set(&editing->json, entry, key, value);
    }
    return editing_commit(editing, false);
}

static bool is_plain_key(Node member, void *context) {
    static const char KEYS[] = " kind at heading spin on_ground color scale fixed row ring grid "
                               "pyramid curve count area circle polygon keep_out in y ";
    return *(bool *)context = strstr(KEYS, snippet(" %.40s ", member.key).text);
}

static int count_things(const Editing *editing, Item item) {
    int count = 0;
    LIST_EACH (thing, editing->things.list)
        count += thing->item.list == item.list && thing->item.index == item.index;
    return count;
}

bool changing_can_break_apart(Editing *editing, Item item) {
    if (item.list < SOURCE_SCENERY || item.list > SOURCE_SCATTER)
        return false;
    bool is_plain = true;
    node_each_member(editing_node(editing, item), is_plain_key, &is_plain);
    int count = is_plain ? count_things(editing, item) : 0;
    return count > 1 && count <= MOST_SINGLES;
}

static void write_single(Editing *editing, const Thing *thing) {
    Node entry = editing_node(editing, thing->item);
    Pose pose = thing->placement.pose;
    Color tint = thing->placement.tint;
    vec3s foot = thing_foot(thing);
    Snippet heading = snippet_degrees(heading_of(glms_quat_rotatev(pose.rotation, v3(0, 0, -1))));
    Snippet text =
        snippet("{ \"kind\": %.1100s, \"at\": %.100s", snippet_text(thing_kind(thing)->id).text,
                snippet_point(editing_style(editing), foot).text);
    if (strcmp(heading.text, "0") != 0)
        snippet_add(&text, ", \"heading\": %s", heading.text);
    if (node_present(node_get(entry, "color")))
        snippet_add(&text, ", \"color\": \"#%02x%02x%02x\"", tint.r, tint.g, tint.b);
    for (int i = 0; i < 2; i++) {
        const char *key = i ? "fixed" : "scale";
        if (node_present(node_get(entry, key)))
            snippet_add(&text, ", \"%s\": %s", key, node_json(node_get(entry, key)));
    }
    float above_m = foot.y - things_ground_y(&editing->things, foot);
    bool rests = (thing->placement.source.drops || thing->scatter >= 0) &&
                 above_m < bounds_size(thing_kind(thing)->bounds).y / 2;
    snippet_add(&text, "%s }", rests ? ", \"on_ground\": true" : "");
    editing_append(editing, thing->is_prop ? SOURCE_PROPS : SOURCE_SCENERY, text.text);
}

bool changing_break_apart(Editing *editing) {
    ItemList doomed = {0};
    LIST_EACH (item, editing->selection) {
        if (!changing_can_break_apart(editing, *item))
            continue;
        LIST_PUSH(doomed, *item);
        LIST_EACH (thing, editing->things.list) {
            if (thing->item.list == item->list && thing->item.index == item->index)
                write_single(editing, thing);
        }
    }
    remove_entries(editing, &doomed);
    editing->selection.count = 0;
    return editing_commit(editing, false);
}

typedef struct {
    Editing *editing;
    Region region;
    float under_m;
    Snippet polygon;
} Eraser;

static bool erases(const Eraser *eraser, const Thing *thing) {
    vec2s at = xz_of(thing->placement.pose.position);
    return thing->is_prop && thing_is_shown(thing) && at.x > eraser->region.min.x &&
           at.x < eraser->region.max.x &&
           glms_vec3_max(bounds_size(thing_kind(thing)->drawn)) < eraser->under_m &&
           region_distance_m(&eraser->region, at) <= 0;
}

// A scatter keeps out of the area, and a pattern gives way to the copies that are left.
static void erase_from(const Eraser *eraser, Item item, ItemList *doomed) {
    Editing *editing = eraser->editing;
    int count = 0, left = 0;
    LIST_EACH (thing, editing->things.list) {
        bool is_its = thing->item.list == item.list && thing->item.index == item.index;
        count += is_its;
        left += is_its && !erases(eraser, thing);
    }
    if (item.list == SOURCE_SCATTER && left > 0) {
        JsonText *json = &editing->json;
        int entry = editing_entry(editing, item);
        json_text_set(json, entry, "count", snippet("%d", left).text);
        json_text_append(json, json_text_ensure(json, entry, "keep_out", "[]"),
                         snippet("{ \"polygon\": %.4000s }", eraser->polygon.text).text);
        return;
    }
    bool splits = left > 0 && changing_can_break_apart(editing, item);
    LIST_EACH (thing, editing->things.list) {
        if (splits && thing->item.list == item.list && thing->item.index == item.index &&
            !erases(eraser, thing))
            write_single(editing, thing);
    }
    if (splits || 2 * left < count)
        delete_item(editing, item, doomed);
}

bool changing_erase(Editing *editing, const vec2s *corners, int count) {
    LengthStyle style = editing_style(editing);
    Eraser eraser = {editing,
                     {corners[0], corners[0], corners, count},
                     .polygon = snippet_xz_list(style, corners, count)};
    for (int i = 0; i < count; i++) {
        eraser.region.min = glms_vec2_minv(eraser.region.min, corners[i]);
        eraser.region.max = glms_vec2_maxv(eraser.region.max, corners[i]);
    }
    eraser.under_m = 2 * glms_vec2_distance(eraser.region.min, eraser.region.max);
    bool takes_from_base = false;
    editing->selection.count = 0;
    LIST_EACH (thing, editing->things.list) {
        if (!erases(&eraser, thing) || thing->item.list == SOURCE_LEVELS)
            continue;
        takes_from_base |= thing->item.list == SOURCE_BASE;
        if (thing->item.list != SOURCE_BASE)
            editing_select(editing, thing->item, true);
    }
    ItemList doomed = {0};
    LIST_EACH (item, editing->selection)
        erase_from(&eraser, *item, &doomed);
    remove_entries(editing, &doomed);
    editing->selection.count = 0;
    JsonText *json = &editing->json;
    if (takes_from_base)
        json_text_append(json, json_text_ensure(json, json_text_root(json), "remove", "[]"),
                         snippet("{ \"polygon\": %.4000s, \"under\": %.30s }", eraser.polygon.text,
                                 snippet_length(style, eraser.under_m).text)
                             .text);
    int revision = editing->revision;
    return editing_commit(editing, false) &&
           (editing->revision != revision ||
            editing_refuse(editing, "There was nothing to erase there"));
}

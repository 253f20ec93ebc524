// Which entries of the edited level are selected.
#include "edit/editing.h"

static bool is_same(Item a, Item b) {
    return a.list == b.list && a.index == b.index;
}

bool editing_is_selected(const Editing *editing, Item item) {
    LIST_EACH (selected, editing->selection) {
        if (is_same(*selected, item))
            return true;
    }
    return false;
}

bool editing_select(Editing *editing, Item item, bool selects) {
    ItemList *selection = &editing->selection;
    for (int i = selection->count - 1; i >= 0; i--) {
        if (!is_same(selection->items[i], item))
            continue;
        if (!selects)
            selection->items[i] = selection->items[--selection->count];
        return true;
    }
    if (selects && selection->count == EDITING_MOST_SELECTED)
        return false;
    if (selects && item.list != SOURCE_TERRAIN && item.index != NO_ENTRY)
        LIST_PUSH(*selection, item);
    return true;
}

void editing_select_only(Editing *editing, Item item) {
    editing->selection.count = 0;
    editing_select(editing, item, true);
    editing_mark_selection(editing);
}

void editing_select_none(Editing *editing) {
    editing->selection.count = 0;
    editing_mark_selection(editing);
}

void editing_mark_selection(Editing *editing) {
    LIST(bool) flags[SOURCE_COUNT] = {{0}};
    for (int list = 0; list < SOURCE_COUNT; list++)
        LIST_PUSH(flags[list], false);
    LIST_EACH (item, editing->selection) {
        while (flags[item->list].count <= item->index)
            LIST_PUSH(flags[item->list], false);
        flags[item->list].items[item->index] = true;
    }
    LIST_EACH (thing, editing->things.list) {
        Item item = thing->item;
        thing->is_selected = thing_is_shown(thing) && item.index < flags[item.list].count &&
                             flags[item.list].items[item.index];
    }
    for (int list = 0; list < SOURCE_COUNT; list++)
        LIST_FREE(flags[list]);
}

const Thing *editing_thing_of(const Editing *editing, Item item) {
    if (item.list == SOURCE_BASE)
        return &editing->things.list.items[item.index];
    LIST_EACH (thing, editing->things.list) {
        if (is_same(thing->item, item))
            return thing;
    }
    return NULL;
}

vec3s editing_ball_at(Editing *editing) {
    Node at = node_get(node_get(editing_root(editing), "ball"), "at");
    bool is_built = editing->build->revision == editing->revision;
    return node_present(at) && !is_built ? editing_point(editing, at)
                                         : editing->build->level->ball.at;
}

static Bounds bounds_without_things(Editing *editing, Item item) {
    Bounds bounds = bounds_empty();
    if (item.list == SOURCE_BALL) {
        float radius_m = editing_ball_m(editing) / 2;
        bounds = bounds_around(v3_along(editing_ball_at(editing), V3_UP, radius_m),
                               glms_vec3_broadcast(radius_m));
    } else if (item.list == SOURCE_NOTES) {
        bounds = bounds_including(
            bounds, editing_point(editing, node_get(editing_node(editing, item), "at")));
    } else if (item.list == SOURCE_PATHS) {
        NODE_EACH (point, node_get(editing_node(editing, item), "through"))
            bounds = bounds_including(bounds, editing_point(editing, point));
    } else if (item.list == SOURCE_SCATTER && !editing_thing_of(editing, item)) {
        Arena arena = {0};
        Node entry = editing_node(editing, item);
        double scale = editing->build->level->scale;
        Region region = region_read(entry, scale, &arena);
        float y = (float)(scale * node_number(node_get(entry, "y"), FIELD_POSITION,
                                              editing->build->level->ball.at.y / scale));
        bounds = (Bounds){at_height(region.min, y), at_height(region.max, y)};
        arena_destroy(&arena);
    }
    return bounds;
}

Bounds editing_selection_bounds(Editing *editing) {
    Bounds bounds = bounds_empty();
    LIST_EACH (thing, editing->things.list) {
        if (thing->is_selected)
            bounds = bounds_merged(bounds, thing_bounds(thing));
    }
    LIST_EACH (item, editing->selection)
        bounds = bounds_merged(bounds, bounds_without_things(editing, *item));
    return bounds;
}

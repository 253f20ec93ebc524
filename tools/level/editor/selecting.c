// The Select tool: a click takes one entry, a drag from the ground takes all in a box, and a drag
// from a thing moves the selection.
#include "editor/editor.h"

static const float NEAR_UNITS = 9, LEAST_RAD = 0.006f;

static bool is_near(const Editor *editor, vec3s point, float units) {
    vec2s at;
    return viewer_project(&editor->viewer, point, &at) &&
           glms_vec2_distance(at, editor->gesture.from) < units;
}

// Notes, the ball and paths are no things, and are found by where they are on the screen.
static bool find_mark(Editor *editor, bool finds_paths, Item *item, vec3s *point) {
    enum { STEPS = 24 };
    Editing *editing = &editor->editing;
    NODE_EACH (note, node_get(editing_root(editing), "notes")) {
        *item = (Item){SOURCE_NOTES, note.index};
        if (is_near(editor, *point = editing_point(editing, node_get(note, "at")), NEAR_UNITS))
            return true;
    }
    float radius_m = editing_ball_m(editing) / 2;
    *item = (Item){SOURCE_BALL, 0};
    *point = v3_along(editing_ball_at(editing), V3_UP, radius_m);
    Ray ray = camera_ray(editor, editor->gesture.from);
    if (is_near(editor, *point, NEAR_UNITS) ||
        glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(*point, ray.from), ray.way)) < radius_m)
        return true;
    for (*item = (Item){SOURCE_PATHS, 0}; finds_paths && node_present(editing_node(editing, *item));
         item->index++) {
        Node through = node_get(editing_node(editing, *item), "through");
        for (int i = 0; i < STEPS * (node_count(through) - 1); i++) {
            *point = glms_vec3_lerp(editing_point(editing, node_at(through, i / STEPS)),
                                    editing_point(editing, node_at(through, i / STEPS + 1)),
                                    (float)(i % STEPS) / STEPS);
            if (is_near(editor, *point, NEAR_UNITS / 2))
                return true;
        }
    }
    return false;
}

// Returns whether a drag would move it. Scenery must be selected first, or no box could be begun
// on a floor.
static bool find_item(Editor *editor, Item *item, vec3s *point) {
    const Things *things = &editor->editing.things;
    Pointed pointed;
    bool is_met =
        things_pick(things, camera_ray(editor, editor->gesture.from), LEAST_RAD, &pointed);
    const Thing *thing = is_met ? &things->list.items[pointed.thing] : NULL;
    if (find_mark(editor, !thing || !thing->is_prop, item, point))
        return true;
    // A floor that fills the view is the background, until the camera has drawn back from it.
    bool is_background =
        thing && !thing->is_prop &&
        thing->scale * thing_kind(thing)->radius_m > editor->viewer.lens.distance_m;
    *item = thing && !is_background ? thing->item : (Item){SOURCE_TERRAIN, NO_ENTRY};
    *point = pointed.point;
    return thing && !is_background && (thing->is_prop || thing->is_selected);
}

static bool adds(void) {
    return SDL_GetModState() & (KMOD_SHIFT | KMOD_CTRL | KMOD_GUI);
}

// What is small keeps to the surface under the pointer, so that it can be put on a table. All else
// slides on the level at which it was taken hold of.
static bool grab_point(const Editor *editor, vec3s *point) {
    const Gesture *gesture = &editor->gesture;
    Ray ray = camera_ray(editor, editor->viewer.panels.pointer);
    Pointed pointed;
    if (gesture->drags_over_ground) {
        bool is_met = things_surface(&editor->editing.things, ray, false, true, &pointed);
        *point = pointed.point;
        return is_met;
    }
    float along_m = (gesture->grab_y - ray.from.y) / ray.way.y;
    *point = v3_along(ray.from, ray.way, along_m);
    return along_m > 0 && fabsf(ray.way.y) > 0.02f;
}

void selecting_begin(Editor *editor) {
    Gesture *gesture = &editor->gesture;
    Editing *editing = &editor->editing;
    Item item;
    vec3s point;
    gesture->drags = find_item(editor, &item, &point) && !adds();
    if (!gesture->drags)
        return;
    if (!editing_is_selected(editing, item))
        editing_select_only(editing, item);
    gesture->motion = changing_motion(editing);
    gesture->grab_y = point.y;
    gesture->drags_over_ground =
        point.y - gesture->motion.pivot.y < 0.06f * editor->viewer.lens.distance_m;
    LIST_EACH (thing, editing->things.list)
        gesture->drags_over_ground &= !thing->is_selected || thing_kind(thing)->id;
    gesture->drags_over_ground =
        gesture->drags_over_ground && grab_point(editor, &gesture->start.point);
    gesture->start.point = gesture->drags_over_ground ? gesture->start.point : point;
}

void selecting_follow(Editor *editor) {
    Gesture *gesture = &editor->gesture;
    vec3s point;
    if (!gesture->drags || !gesture->has_moved || !grab_point(editor, &point))
        return;
    Motion *motion = &gesture->motion;
    motion->by = glms_vec3_sub(point, gesture->start.point);
    motion->by.y = gesture->drags_over_ground ? motion->by.y : 0;
    float grid_m = camera_grid_m(editor);
    for (int axis = 0; editor->snaps && axis < 3; axis += 2)
        motion->by.raw[axis] =
            grid_m * roundf((motion->pivot.raw[axis] + motion->by.raw[axis]) / grid_m) -
            motion->pivot.raw[axis];
}

static bool holds(const Editor *editor, Rect box, vec3s point) {
    vec2s at;
    return viewer_project(&editor->viewer, point, &at) && at.x >= box.x &&
           at.x <= box.x + box.width && at.y >= box.y && at.y <= box.y + box.height;
}

// Scenery must be wholly inside. A base's scatter is left out, since it reaches far beyond.
static void select_in_box(Editor *editor) {
    Editing *editing = &editor->editing;
    Rect box = gesture_rect(editor);
    editing->selection.count = adds() ? editing->selection.count : 0;
    bool has_room = true;
    LIST_EACH (thing, editing->things.list) {
        if (!has_room || !thing_is_shown(thing) ||
            (thing->scatter >= 0 && thing->item.list != SOURCE_SCATTER) ||
            !holds(editor, box, thing->placement.pose.position))
            continue;
        Bounds bounds = thing_bounds(thing);
        if (thing->is_prop || (holds(editor, box, bounds.min) && holds(editor, box, bounds.max)))
            has_room = editing_select(editing, thing->item, true);
    }
    editing_mark_selection(editing);
    if (!has_room)
        editor_say(editor, true, phrase("Only 1,000 can be selected at once"));
}

void selecting_end(Editor *editor) {
    Gesture *gesture = &editor->gesture;
    Editing *editing = &editor->editing;
    Item item;
    if (gesture->has_moved && gesture->drags) {
        editor_report(editor, changing_move(editing, gesture->motion, false));
    } else if (gesture->has_moved) {
        select_in_box(editor);
    } else {
        find_item(editor, &item, &(vec3s){{0}});
        bool selects = !adds() || !editing_is_selected(editing, item);
        editing->selection.count = adds() ? editing->selection.count : 0;
        editing_select(editing, item, selects);
        editing_mark_selection(editing);
    }
}

// What each tool makes of a press, a drag and a release in the picture.
#include "editor/editor.h"

static const float CLICK_UNITS = 4, STROKE_UNITS = 1.5f;

static bool draws_strokes(const Editor *editor) {
    return editor->tool == TOOL_SKETCH || editor->tool == TOOL_PATH;
}

// Where the ray meets a level plane. Fails where that is behind the eye or past the horizon.
static bool meet_plane(Ray ray, float y, vec3s *point) {
    float along_m = (y - ray.from.y) / ray.way.y;
    *point = v3_along(ray.from, ray.way, along_m);
    return along_m > 0 && fabsf(ray.way.y) > 0.02f;
}

// A floor may reach beyond all that is there, so the plane of the last ground will do for one.
bool gesture_spot(const Editor *editor, Pointed *pointed) {
    const Things *things = &editor->editing.things;
    const Gesture *gesture = &editor->gesture;
    Ray ray = camera_ray(editor, editor->viewer.panels.pointer);
    bool is_flat =
        editor->tool == TOOL_BUILD && gesture->is_on && pieces_is_rectangle(editor->piece.type);
    bool is_found =
        !is_flat &&
        things_surface(things, ray, editor->tool == TOOL_PLACE || editor->tool == TOOL_NOTE, false,
                       pointed);
    if (!is_found && (editor->tool == TOOL_BUILD || (draws_strokes(editor) && gesture->is_on))) {
        pointed->thing = NO_THING;
        is_found =
            meet_plane(ray, gesture->is_on ? gesture->start.point.y : editor->viewer.sim->start.y,
                       &pointed->point);
    }
    if (is_found && editor->snaps && (editor->tool == TOOL_PLACE || editor->tool == TOOL_BUILD)) {
        float grid_m = camera_grid_m(editor);
        pointed->point.x = grid_m * roundf(pointed->point.x / grid_m);
        pointed->point.z = grid_m * roundf(pointed->point.z / grid_m);
    }
    return is_found;
}

Rect gesture_rect(const Editor *editor) {
    vec2s low = glms_vec2_minv(editor->gesture.from, editor->viewer.panels.pointer),
          high = glms_vec2_maxv(editor->gesture.from, editor->viewer.panels.pointer);
    return (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

void gesture_begin(Editor *editor) {
    Gesture *gesture = &editor->gesture;
    gesture->from = editor->viewer.panels.pointer;
    gesture->has_moved = gesture->drags = false;
    gesture->stroke.count = gesture->seen.count = 0;
    gesture->has_start = gesture_spot(editor, &gesture->start);
    gesture->brush = (BrushStroke){.mode = editor->brush.mode, .radius_m = editor->brush.radius_m};
    gesture->is_on =
        gesture->has_start || editor->tool == TOOL_SELECT || editor->tool == TOOL_MEASURE;
    if (editor->tool == TOOL_SELECT)
        selecting_begin(editor);
    else if (gesture->is_on)
        gesture_follow(editor, FLT_MIN);
    else
        editor_say(editor, true, phrase("There is no ground there"));
}

// It is followed on a level plane, since the ground moves under the pointer.
static void sculpt(Editor *editor, float elapsed_s) {
    Gesture *gesture = &editor->gesture;
    Pointed pointed = gesture->start;
    if (!meet_plane(camera_ray(editor, editor->viewer.panels.pointer), gesture->start.point.y,
                    &pointed.point))
        return;
    float away_m = glms_vec2_distance(xz_of(pointed.point), xz_of(gesture->brush.last));
    if (elapsed_s > 0 || away_m > gesture->brush.radius_m / 2)
        gesture->is_on = editor_report(
            editor, sculpting_dab(&editor->editing, &gesture->brush, pointed, elapsed_s));
}

void gesture_follow(Editor *editor, float elapsed_s) {
    Gesture *gesture = &editor->gesture;
    vec2s pointer = editor->viewer.panels.pointer;
    gesture->has_moved |= glms_vec2_distance(pointer, gesture->from) > CLICK_UNITS;
    bool is_further =
        gesture->seen.count == 0 ||
        glms_vec2_distance(pointer, gesture->seen.items[gesture->seen.count - 1]) > STROKE_UNITS;
    Pointed pointed;
    if (editor->tool == TOOL_SELECT) {
        selecting_follow(editor);
    } else if (editor->tool == TOOL_GROUND) {
        sculpt(editor, elapsed_s);
    } else if (draws_strokes(editor) && is_further && gesture_spot(editor, &pointed)) {
        LIST_PUSH(gesture->stroke, pointed.point);
        LIST_PUSH(gesture->seen, pointer);
    }
}

// The ground is seen at a slant, and a hand may draw a shape true on either.
static StrokeShape guess_shape(const Gesture *gesture) {
    StrokeShape seen = recognise_stroke(gesture->seen.items, gesture->seen.count);
    if (seen != STROKE_CURVE && seen != STROKE_LOOP)
        return seen;
    vec2s *points = memory_zeroed((size_t)gesture->stroke.count, sizeof *points);
    for (int i = 0; i < gesture->stroke.count; i++)
        points[i] = xz_of(gesture->stroke.items[i]);
    StrokeShape on_ground = recognise_stroke(points, gesture->stroke.count);
    free(points);
    return on_ground == STROKE_SCRIBBLE ? seen : on_ground;
}

static bool has_kind(Editor *editor) {
    if (kind_palette_chosen(&editor->palette, &editor->editing))
        return true;
    editor_say(editor, true, phrase("Choose a kind on the left first"));
    return false;
}

static void add_sketch(Editor *editor, StrokeShape shape) {
    Editing *editing = &editor->editing;
    editor->sketch.shape = shape;
    editor->sketch.was_added =
        has_kind(editor) && editor_report(editor, sketching_add(editing, &editor->palette.chosen,
                                                                editor->sketch.stroke, shape));
    editor->sketch.revision = editing->revision;
}

void gesture_guess_again(Editor *editor, StrokeShape shape) {
    if (editor->sketch.was_added)
        editing_undo(&editor->editing);
    add_sketch(editor, shape);
}

static void finish_sketch(Editor *editor) {
    Gesture *gesture = &editor->gesture;
    editor->sketch.stroke.count = 0;
    LIST_EACH (point, gesture->stroke)
        LIST_PUSH(editor->sketch.stroke, *point);
    add_sketch(editor, guess_shape(gesture));
}

static void finish_piece(Editor *editor) {
    const Gesture *gesture = &editor->gesture;
    PiecePlan plan = editor->piece;
    Pointed end;
    plan.from = gesture->start.point;
    plan.to = gesture_spot(editor, &end) ? end.point : plan.from;
    plan.is_on_terrain =
        gesture->start.thing != NO_THING &&
        editor->editing.things.list.items[gesture->start.thing].item.list == SOURCE_TERRAIN;
    editor_report(editor, pieces_add(&editor->editing, plan));
}

static void finish_note(Editor *editor) {
    if (!editor_report(editor, adding_note(&editor->editing, editor->gesture.start.point)))
        return;
    editor_choose_tool(editor, TOOL_SELECT);
    panels_focus(&editor->viewer.panels, "Note", "");
}

void gesture_end(Editor *editor) {
    Gesture *gesture = &editor->gesture;
    Editing *editing = &editor->editing;
    Viewer *viewer = &editor->viewer;
    const ChosenKind *kind = &editor->palette.chosen;
    Pointed pointed;
    gesture_follow(editor, 0);
    if (editor->tool == TOOL_SELECT) {
        selecting_end(editor);
    } else if (editor->tool == TOOL_MEASURE) {
        viewer_measure(viewer, glms_vec2_mul(glms_vec2_div(gesture->from, viewer->panels.size),
                                             viewer_window_size(viewer)));
    } else if (editor->tool == TOOL_NOTE) {
        finish_note(editor);
    } else if (editor->tool == TOOL_BUILD) {
        finish_piece(editor);
    } else if (editor->tool == TOOL_PLACE && gesture_spot(editor, &pointed) && has_kind(editor)) {
        SurfaceSpot spot = {pointed.point, !editing->things.list.items[pointed.thing].is_prop};
        editor_report(editor, adding_kind(editing, kind, spot));
    } else if (draws_strokes(editor) && (!gesture->has_moved || gesture->stroke.count < 2)) {
        editor_say(editor, true, phrase("Hold the button down, and draw on the ground"));
    } else if (editor->tool == TOOL_SKETCH) {
        finish_sketch(editor);
    } else if (editor->tool == TOOL_PATH && (editor->lays_train || has_kind(editor))) {
        editor_report(editor, sketching_add_path(editing, editor->lays_train ? NULL : kind,
                                                 editor->follower_count, gesture->stroke));
    }
    gesture->is_on = gesture->drags = false;
}

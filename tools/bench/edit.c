// From an edit in the town to the picture that shows it, beside the wait for the whole level to be
// built again.
#include "benchmarks.h"
#include "editor/editor.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "samples.h"

enum { REPEATS = 5, RING_POINTS = 40 };
static const double TARGET_MS = 100;

static vec3s spot_of(const Editor *editor, int repeat) {
    vec3s at = glms_vec3_add(editor->viewer.lens.focus, v3((float)repeat - 2, 0, -1));
    return at_height(xz_of(at), things_ground_y(&editor->editing.things, at));
}

static bool select_of_base(Editor *editor, int repeat) {
    const Thing *nearest = NULL;
    float least_m = INFINITY;
    vec3s at = spot_of(editor, repeat);
    LIST_EACH (thing, editor->editing.things.list) {
        float away_m = glms_vec3_distance(thing->placement.pose.position, at);
        if (thing->item.list == SOURCE_BASE && thing_is_shown(thing) && thing->is_prop &&
            thing->scatter < 0 && away_m < least_m) {
            least_m = away_m;
            nearest = thing;
        }
    }
    if (nearest)
        editing_select_only(&editor->editing, nearest->item);
    return nearest;
}

static bool place(Editor *editor, int repeat) {
    return adding_kind(&editor->editing, &editor->palette.chosen,
                       (SurfaceSpot){spot_of(editor, repeat), true});
}

static bool move(Editor *editor, int repeat) {
    bool has_one = select_of_base(editor, repeat);
    Motion motion = changing_motion(&editor->editing);
    motion.by = v3(0.5f, 0, 0.5f);
    return has_one && changing_move(&editor->editing, motion, false);
}

static bool delete_one(Editor *editor, int repeat) {
    return select_of_base(editor, repeat) && changing_delete(&editor->editing);
}

static bool sketch(Editor *editor, int repeat) {
    vec3s points[RING_POINTS];
    vec2s flat[RING_POINTS];
    for (int i = 0; i < RING_POINTS; i++) {
        points[i] = v3_along(spot_of(editor, repeat),
                             heading_forward(2 * GLM_PIf * (float)i / RING_POINTS), 3);
        flat[i] = xz_of(points[i]);
    }
    return sketching_add(&editor->editing, &editor->palette.chosen,
                         (GroundStroke){points, RING_POINTS, 0},
                         recognise_stroke(flat, RING_POINTS));
}

static bool build_wall(Editor *editor, int repeat) {
    PiecePlan plan = editor->piece;
    plan.from = spot_of(editor, repeat);
    plan.to = glms_vec3_add(plan.from, v3(0, 0, -3));
    return pieces_add(&editor->editing, plan);
}

static bool undo(Editor *editor, int repeat) {
    (void)repeat;
    return editing_undo(&editor->editing);
}

static bool await_build(Editor *editor, Error *error) {
    while (editor->editing.tried_revision != editor->editing.revision || !editor->palette.scene) {
        clock_sleep(0.002);
        if (!editor_follow_builds(editor, error))
            return false;
    }
    editor_draw(editor);
    return !*editor->editing.fault.text || error_set(error, "%s", editor->editing.fault.text);
}

static bool time_edits(Results *results, Editor *editor, Error *error) {
    static const struct {
        const char *name;
        bool (*make)(Editor *editor, int repeat);
    } EDITS[] = {{"place", place},   {"move", move},       {"delete", delete_one},
                 {"sketch", sketch}, {"wall", build_wall}, {"undo", undo}};
    bool ok = await_build(editor, error);
    kind_palette_choose(&editor->palette, "pumpkin");
    kind_palette_chosen(&editor->palette, &editor->editing);
    for (int i = 0; i < COUNT_OF(EDITS) && ok; i++) {
        Measurements shown = {0}, built = {0};
        for (int repeat = 0; repeat < REPEATS && ok; repeat++) {
            double began_s = clock_seconds();
            ok = EDITS[i].make(editor, repeat) ||
                 error_set(error, "%s: %s", EDITS[i].name, editor->editing.refusal.text);
            editor_draw(editor);
            samples_add(&shown, 1000 * (clock_seconds() - began_s));
            ok = ok && await_build(editor, error);
            samples_add(&built, 1000 * (clock_seconds() - began_s));
        }
        LIST_PUSH(*results, (Result){results_name("edit.%s", EDITS[i].name), "ms",
                                     samples_median(&shown), samples_median(&built),
                                     "building the level again", .most_ours = TARGET_MS});
    }
    return ok;
}

bool edit_measure(Results *results, Error *error) {
    static Editor editor;
    Path folder;
    if (!disk_make_temporary_folder("korokoro-bench-", &folder))
        return error_of_system(error, "make a temporary folder");
    bool ok = editing_open(&editor.editing, "town", folder.text, error) &&
              editor_open(&editor, (EditorOptions){.window = {1280, 720}}, true, error) &&
              time_edits(results, &editor, error);
    editor_close(&editor);
    disk_remove(folder.text);
    return ok;
}

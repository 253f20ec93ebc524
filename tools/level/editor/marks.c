// What the editor adds to the picture: things that the build lacks, the selection, and the lines of
// paths, areas and tools.
#include "editor/editor.h"
#include "level/region.h"
#include "offscreen_canvas.h"
#include "sim/outcome.h"

enum { MOST_OUTLINED = 48, CIRCLE_STEPS = 48, GRID_REACH = 6 };
static const float TINT_SHARE = 0.7f, LARGEST_SHARE = 0.95f, REACH_SHOWN = 1.3f;
static const float NET_SHARE = 0.1f, NET_REACH = 1.5f; // of the camera's distance
static const Color SELECTED = {255, 214, 56, 90}, TOOL = {255, 255, 255, 110},
                   PATH = {255, 120, 20, 70}, GRID = {255, 255, 255, 0}, BALL = {255, 40, 150, 60};

float marks_ball_m(const Editor *editor) {
    const Sim *sim = editor->viewer.sim;
    float start_m = (float)sim->balls[0].diameter_m, goal_m = (float)sim_goal_diameter(sim);
    float most_m =
        isfinite(goal_m) && goal_m > 1.2f * start_m ? LARGEST_SHARE * goal_m : 4 * start_m;
    return start_m * powf(fminf(most_m, 1000) / start_m, editor->ball_share);
}

static bool is_dragged(const Editor *editor, const Thing *thing) {
    return thing->is_selected && editor->gesture.drags && editor->gesture.has_moved;
}

static float tint_of(const Editor *editor, const Thing *thing) {
    bool is_taken = editor->shows_ball && thing->is_prop &&
                    thing_kind(thing)->volume_m3 * pow(thing->scale, 3) <= editor->takes_up_to_m3;
    return is_taken ? TINT_SHARE : 0;
}

bool marks_restyle(void *context, bool is_prop, int index, Figure *figure) {
    const Editor *editor = context;
    const Thing *thing = &editor->editing.things.list
                              .items[index + (is_prop ? editor->viewer.level->scenery.count : 0)];
    figure->wash = tint_of(editor, thing);
    figure->edge_glow = thing->is_selected && thing_kind(thing)->id ? 1 : 0;
    return thing_is_shown(thing) && !is_dragged(editor, thing);
}

static Pose shown_pose(const Editor *editor, const Thing *thing) {
    Pose pose = thing->placement.pose;
    if (is_dragged(editor, thing))
        pose.position = glms_vec3_add(pose.position, editor->gesture.motion.by);
    return pose;
}

static void draw_lacking(Editor *editor, Scene *scene, const Level *level) {
    const Things *things = &editor->editing.things;
    bool has_begun = false;
    bool looks_at_all = editor->gesture.drags && editor->gesture.has_moved;
    for (int i = looks_at_all ? 0 : things->built_count; i < things->list.count; i++) {
        const Thing *thing = &things->list.items[i];
        if (thing->level != level || !thing_is_shown(thing) ||
            (i < things->built_count && !is_dragged(editor, thing)))
            continue;
        if (!has_begun)
            scene_begin_within(scene, editor->viewer.scene);
        has_begun = true;
        scene_add(scene,
                  &(Figure){shown_pose(editor, thing), thing->placement.kind, thing->scale,
                            thing->placement.tint, thing->is_selected && thing_kind(thing)->id,
                            thing->is_prop ? LAYER_THINGS : LAYER_SCENERY, tint_of(editor, thing)});
    }
    if (has_begun)
        scene_finish(scene);
}

static void draw_excerpt(Editor *editor) {
    const Things *things = &editor->editing.things;
    Error error;
    if (!things->excerpt)
        return;
    if (editor->drawn_excerpt != things->excerpt_count &&
        !scene_change_level(editor->excerpt_scene, things->excerpt, &error))
        return;
    editor->drawn_excerpt = things->excerpt_count;
    draw_lacking(editor, editor->excerpt_scene, things->excerpt);
}

static void draw_chosen_kind(Editor *editor, vec3s at) {
    const PaletteEntry *entry = kind_palette_chosen(&editor->palette, &editor->editing);
    if (!entry)
        return;
    Scene *scene = entry->is_own ? editor->viewer.scene : editor->palette.scene;
    float scale = editor->palette.chosen.scale * kind_palette_scale(entry, &editor->editing);
    Pose standing = kind_standing(
        entry->kind, pose_of(V3_ZERO, heading_rotation(editor->palette.chosen.heading_rad)));
    scene_begin_within(scene, editor->viewer.scene);
    scene_add(scene,
              &(Figure){pose_combine(pose_at(at), pose_scaled(standing, scale)), entry->model,
                        scale, kind_tint(entry->kind, 0), .layer = LAYER_THINGS});
    scene_finish(scene);
    lines_add_circle(editor->viewer.lines, at, V3_UP, 1.2f * scale * entry->kind->radius_m, TOOL);
}

static void add_box(Lines *lines, Bounds box, Pose pose, Color color) {
    for (int corner = 0; corner < 8; corner++) {
        vec3s from = v3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z);
        for (int axis = 0; axis < 3; axis++) {
            vec3s to = from;
            to.raw[axis] = box.max.raw[axis];
            if (!(corner >> axis & 1))
                lines_add(lines, pose_apply(pose, from), pose_apply(pose, to), color);
        }
    }
}

// A hair above the ground.
static vec3s on_ground(const Editor *editor, vec2s at, float near_y) {
    return at_height(at, things_ground_y(&editor->editing.things, at_height(at, near_y)) +
                             0.003f * editor->viewer.lens.distance_m);
}

static void add_outline(const Editor *editor, const Region *region, float y, Color color) {
    int count = region->corners ? region->count : CIRCLE_STEPS;
    vec2s middle = glms_vec2_lerp(region->min, region->max, 0.5f),
          out = {{region->max.x - middle.x, 0}};
    vec3s last = V3_ZERO;
    for (int i = 0; i <= count; i++) {
        vec3s point = on_ground(
            editor,
            region->corners ? region->corners[i % count]
                            : glms_vec2_add(middle, glms_vec2_rotate(out, 2 * GLM_PIf * (float)i /
                                                                              CIRCLE_STEPS)),
            y);
        if (i > 0)
            lines_add(editor->viewer.lines, last, point, color);
        last = point;
    }
}

static void add_circle(const Editor *editor, vec3s centre, float radius_m, Color color) {
    add_outline(editor,
                &(Region){glms_vec2_subs(xz_of(centre), radius_m),
                          .max = glms_vec2_adds(xz_of(centre), radius_m)},
                centre.y, color);
}

static void add_scatter_outline(Editor *editor, int index) {
    Node entry = editing_node(&editor->editing, (Item){SOURCE_SCATTER, index});
    const Level *level = editor->viewer.level;
    Arena arena = {0};
    Region region = region_read(entry, level->scale, &arena);
    double y = level->scale *
               node_number(node_get(entry, "y"), FIELD_POSITION, level->ball.at.y / level->scale);
    if (node_ok(entry))
        add_outline(editor, &region, (float)y, SELECTED);
    arena_destroy(&arena);
}

static vec3s drag_of(const Editor *editor, Item item) {
    return editor->gesture.drags && editing_is_selected(&editor->editing, item)
               ? editor->gesture.motion.by
               : V3_ZERO;
}

static void add_selection(Editor *editor) {
    Editing *editing = &editor->editing;
    Lines *lines = editor->viewer.lines;
    int count = 0;
    LIST_EACH (thing, editing->things.list)
        count += thing->is_selected && thing->item.list != SOURCE_SCATTER;
    // One box each would hide a pile, or a pattern that has just been drawn.
    bool is_boxed_as_one =
        count > (editor->tool == TOOL_SELECT ? MOST_OUTLINED : 0) + editing->selection.count;
    if (is_boxed_as_one && editor->tool == TOOL_SELECT)
        add_box(lines, editing_selection_bounds(editing),
                pose_at(drag_of(editor, editing->selection.items[0])), SELECTED);
    LIST_EACH (thing, editing->things.list) {
        if (!thing->is_selected || thing->item.list == SOURCE_SCATTER || is_boxed_as_one)
            continue;
        Bounds box = thing_kind(thing)->drawn;
        add_box(lines,
                (Bounds){glms_vec3_scale(box.min, thing->scale),
                         glms_vec3_scale(box.max, thing->scale)},
                shown_pose(editor, thing), SELECTED);
    }
    LIST_EACH (item, editing->selection) {
        if (item->list == SOURCE_SCATTER)
            add_scatter_outline(editor, item->index);
    }
    LIST_EACH (index, editing->things.new_scatter)
        add_scatter_outline(editor, *index);
    Item ball = {SOURCE_BALL, 0};
    vec3s start = glms_vec3_add(editing_ball_at(editing), drag_of(editor, ball));
    float radius_m = marks_ball_m(editor) / 2;
    bool is_selected = editing_is_selected(editing, ball);
    if (is_selected || editor->shows_ball)
        lines_add_sphere(lines, v3_along(start, V3_UP, radius_m), 1.05f * radius_m,
                         is_selected ? SELECTED : BALL);
}

static void add_paths(Editor *editor) {
    Editing *editing = &editor->editing;
    vec3s lift = v3(0, 0.003f * editor->viewer.lens.distance_m, 0);
    for (Item item = {SOURCE_PATHS, 0}; node_present(editing_node(editing, item)); item.index++) {
        Node path = editing_node(editing, item), through = node_get(path, "through");
        int count = node_count(through), loops = node_boolean(node_get(path, "loop"), true);
        vec3s shift = glms_vec3_add(lift, drag_of(editor, item));
        for (int i = 1; i < count + loops; i++)
            lines_add(editor->viewer.lines,
                      glms_vec3_add(editing_point(editing, node_at(through, i - 1)), shift),
                      glms_vec3_add(editing_point(editing, node_at(through, i % count)), shift),
                      editing_is_selected(editing, item) ? SELECTED : PATH);
    }
}

// Until the ground has been built again, the stroke's hills are drawn as their contours.
static void add_brush(Editor *editor, vec3s at) {
    const BrushStroke *stroke = &editor->gesture.brush;
    float radius_m = fmaxf(editor->brush.radius_m, sculpting_least_radius_m(&editor->editing));
    add_circle(editor, at, radius_m, TOOL);
    if (stroke->dab_count == 0 || stroke->mode == BRUSH_SMOOTH ||
        editor->editing.build->revision == editor->editing.revision)
        return;
    for (int ring = 1; ring < 4; ring++) {
        float out = (float)ring / 4, inward = 1 - out * out;
        float height_m =
            stroke->last_height_m * inward * inward * (stroke->mode == BRUSH_LOWER ? -1.0f : 1.0f);
        lines_add_circle(editor->viewer.lines, v3_along(stroke->last, V3_UP, height_m), V3_UP,
                         out * radius_m, TOOL);
    }
}

static void add_piece(const Editor *editor, vec3s to) {
    vec3s from = editor->gesture.is_on ? editor->gesture.start.point : to;
    if (pieces_is_rectangle(editor->piece.type))
        add_box(editor->viewer.lines, bounds_including((Bounds){from, from}, to),
                pose_at(v3(0, 0.003f * editor->viewer.lens.distance_m, 0)), TOOL);
    else
        lines_add(editor->viewer.lines, on_ground(editor, xz_of(from), from.y),
                  on_ground(editor, xz_of(to), to.y), TOOL);
    add_circle(editor, to, editing_ball_m(&editor->editing) / 4, TOOL);
}

static void add_grid(const Editor *editor, vec3s round) {
    float step_m = camera_grid_m(editor), reach_m = GRID_REACH * step_m;
    vec3s middle = v3(step_m * roundf(round.x / step_m), round.y + 0.02f * step_m,
                      step_m * roundf(round.z / step_m));
    for (int i = -GRID_REACH; i <= GRID_REACH; i++) {
        float aside_m = (float)i * step_m;
        lines_add(editor->viewer.lines, glms_vec3_add(middle, v3(aside_m, 0, -reach_m)),
                  glms_vec3_add(middle, v3(aside_m, 0, reach_m)), GRID);
        lines_add(editor->viewer.lines, glms_vec3_add(middle, v3(-reach_m, 0, aside_m)),
                  glms_vec3_add(middle, v3(reach_m, 0, aside_m)), GRID);
    }
}

// Flat colour shows neither size nor slope, so a net lies on the terrain.
static void add_terrain_net(const Editor *editor) {
    const Terrain *terrain = sculpting_terrain(&editor->editing);
    const Lens *lens = &editor->viewer.lens;
    if (!terrain)
        return;
    int every = (int)exp2f(
        glm_clamp(roundf(log2f(NET_SHARE * lens->distance_m / terrain->cell_m.x)), 0, 4));
    int step = SDL_max(every / 4, 1);
    Color color = offscreen_canvas_blend(terrain->colors[0], (Color){0, 40, 0, 255}, 0.14f);
    color.a = 0;
    vec3s eye = lens_eye(lens);
    for (int row = 0; row <= terrain->rows; row += step) {
        for (int column = 0; column <= terrain->columns; column += step) {
            vec3s at = terrain_point(terrain, column, row);
            if (glms_vec2_distance(xz_of(at), xz_of(lens->focus)) > NET_REACH * lens->distance_m ||
                terrain_cell(terrain, SDL_min(column, terrain->columns - 1),
                             SDL_min(row, terrain->rows - 1))
                    .is_hidden)
                continue;
            if (row % every == 0 && column < terrain->columns)
                lines_add_flush(editor->viewer.lines, eye, at,
                                terrain_point(terrain, column + step, row), color);
            if (column % every == 0 && row < terrain->rows)
                lines_add_flush(editor->viewer.lines, eye, at,
                                terrain_point(terrain, column, row + step), color);
        }
    }
}

static void add_tool(Editor *editor) {
    const Gesture *gesture = &editor->gesture;
    Pointed pointed;
    if (editor->question || (!gesture->is_on && panels_have_pointer(&editor->viewer.panels)) ||
        !gesture_spot(editor, &pointed))
        return;
    if (editor->snaps &&
        (editor->tool == TOOL_PLACE || editor->tool == TOOL_BUILD || gesture->drags))
        add_grid(editor, pointed.point);
    if (editor->tool == TOOL_PLACE)
        draw_chosen_kind(editor, pointed.point);
    else if (editor->tool == TOOL_GROUND)
        add_brush(editor, pointed.point);
    else if (editor->tool == TOOL_BUILD)
        add_piece(editor, pointed.point);
}

void marks_draw(Editor *editor) {
    draw_lacking(editor, editor->viewer.scene, editor->viewer.level);
    draw_excerpt(editor);
    add_terrain_net(editor);
    add_tool(editor);
    add_selection(editor);
    add_paths(editor);
    if (editor->shows_ball)
        reach_draw(&editor->reach, editor->viewer.lines, editor->viewer.lens.focus,
                   REACH_SHOWN * editor->viewer.lens.distance_m);
}

void marks_draw_labels(Editor *editor) {
    Editing *editing = &editor->editing;
    const Gesture *gesture = &editor->gesture;
    Canvas *canvas = editor->viewer.canvas;
    NODE_EACH (note, node_get(editing_root(editing), "notes")) {
        Item item = {SOURCE_NOTES, note.index};
        vec2s at;
        if (!viewer_project(
                &editor->viewer,
                glms_vec3_add(editing_point(editing, node_get(note, "at")), drag_of(editor, item)),
                &at))
            continue;
        Phrase text = phrase("%s", node_text(node_get(note, "text"), ""));
        Rect card = {at.x + 6, at.y - 30,
                     fminf(canvas_text_width(canvas, 15, text.text) + 6, 240) + 16, 24};
        canvas_panel(canvas, card, 6,
                     editing_is_selected(editing, item) ? PANEL_COLORS.accent : PANEL_COLORS.white);
        panels_label(&editor->viewer.panels,
                     (Rect){card.x + 8, card.y, card.width - 16, card.height}, ALIGN_LEFT,
                     PANEL_COLORS.backing, text.text);
        canvas_disc(canvas, at, 7, PANEL_COLORS.white);
        canvas_disc(canvas, at, 5, (Color){238, 66, 56, 255});
    }
    for (int i = 1; gesture->is_on && i < gesture->seen.count; i++)
        offscreen_canvas_line(&(OffscreenCanvas){.canvas = canvas}, gesture->seen.items[i - 1],
                              gesture->seen.items[i], 3, PANEL_COLORS.white);
    if (gesture->is_on && editor->tool == TOOL_SELECT && gesture->has_moved && !gesture->drags)
        canvas_panel(canvas, gesture_rect(editor), 2, (Color){255, 214, 56, 70});
}

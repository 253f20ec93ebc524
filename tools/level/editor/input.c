// The editor's keys and mouse. bars.c lists them on the screen.
#include "editor/editor.h"

static const float TURN_DEG = 15, FINE_TURN_DEG = 1, SCALE_STEP = 1.25f, FINE_SCALE_STEP = 1.02f;

static bool places_kinds(const Editor *editor) {
    return editor->tool == TOOL_PLACE || editor->tool == TOOL_SKETCH || editor->tool == TOOL_PATH;
}

void editor_choose_tool(Editor *editor, EditorTool tool) {
    editor->tool = tool;
    editor->viewer.ruler.count = 0;
    editor->gesture.is_on = editor->gesture.drags = false;
}

static void move_selection(Editor *editor, vec3s by, float turn_rad, float scale) {
    Motion motion = changing_motion(&editor->editing);
    motion.by = by;
    motion.turn_rad = turn_rad;
    motion.scale = scale;
    motion.leaves_ground = by.y != 0;
    if (editor->editing.selection.count > 0)
        editor_report(editor, changing_move(&editor->editing, motion, false));
}

void editor_turn(Editor *editor, float degrees) {
    if (editor->tool == TOOL_PLACE)
        editor->palette.chosen.heading_rad += glm_rad(degrees);
    else
        move_selection(editor, V3_ZERO, glm_rad(degrees), 1);
}

void editor_scale(Editor *editor, float factor) {
    float *scale = &editor->palette.chosen.scale;
    if (places_kinds(editor))
        *scale = glm_clamp(*scale * factor, 0.01f, 100);
    else if (editor->tool == TOOL_GROUND)
        editor->brush.radius_m *= factor;
    else
        move_selection(editor, V3_ZERO, 0, factor);
}

// Along the level's own axis that is nearest to that way on the screen.
static void nudge(Editor *editor, vec3s right_up_forward, bool is_fine) {
    float heading_rad = GLM_PI_2f * roundf(editor->viewer.lens.heading_rad / GLM_PI_2f);
    vec3s way = v3_along(
        v3_along(v3(0, right_up_forward.y, 0), heading_right(heading_rad), right_up_forward.x),
        heading_forward(heading_rad), right_up_forward.z);
    move_selection(editor, glms_vec3_scale(way, camera_grid_m(editor) / (is_fine ? 10 : 1)), 0, 1);
}

static void press_with_control(Editor *editor, SDL_Keycode key, bool has_shift) {
    Editing *editing = &editor->editing;
    if (key == SDLK_z || key == SDLK_y) {
        (key == SDLK_y || has_shift ? editing_redo : editing_undo)(editing);
    } else if (key == SDLK_s || key == SDLK_e) {
        keeping_save(editor, key == SDLK_e ? THEN_EXPORT : THEN_NOTHING);
    } else if (key == SDLK_d && editing->selection.count > 0) {
        editor_report(editor, changing_copy(editing));
    } else if (key == SDLK_f) {
        editor_choose_tool(editor, places_kinds(editor) ? editor->tool : TOOL_PLACE);
        editor->lays_train = false;
        panels_focus(&editor->viewer.panels, "search", editor->palette.search);
    } else if (key == SDLK_q) {
        keeping_ask_to_quit(editor);
    }
}

static void back_out(Editor *editor) {
    if (editor->editing.selection.count == 0 || editor->gesture.is_on)
        editor_choose_tool(editor, editor->gesture.is_on ? editor->tool : TOOL_SELECT);
    else
        editing_select_none(&editor->editing);
}

static void press_for_view(Editor *editor, SDL_Keycode key) {
    Viewer *viewer = &editor->viewer;
    if (key == SDLK_r)
        camera_reset(editor);
    else if (key == SDLK_f)
        camera_frame(editor, editing_selection_bounds(&editor->editing));
    else if (key == SDLK_o || key == SDLK_c || key == SDLK_p || key == SDLK_h)
        viewer_press(viewer, key);
    viewer->lens.flies = false;
    editor->snaps ^= key == SDLK_g;
    editor->shows_ball ^= key == SDLK_t;
    editor->wants_trial |= key == SDLK_F5;
}

static void press(Editor *editor, SDL_Keysym pressed) {
    SDL_Keycode key = pressed.sym;
    bool is_fine = pressed.mod & KMOD_SHIFT;
    int digit = (int)pressed.scancode - SDL_SCANCODE_1; // some layouts need Shift for digits
    float step = is_fine && key != SDLK_PLUS ? FINE_SCALE_STEP : SCALE_STEP;
    vec3s way =
        v3((key == SDLK_RIGHT) - (key == SDLK_LEFT), (key == SDLK_PAGEUP) - (key == SDLK_PAGEDOWN),
           (key == SDLK_UP) - (key == SDLK_DOWN));
    if (key == SDLK_ESCAPE)
        back_out(editor);
    else if (editor->gesture.is_on)
        return;
    else if (pressed.mod & (KMOD_CTRL | KMOD_GUI))
        press_with_control(editor, key, is_fine);
    else if (digit >= 0 && digit < TOOL_COUNT)
        editor_choose_tool(editor, (EditorTool)digit);
    else if (key == SDLK_DELETE || key == SDLK_BACKSPACE)
        editor_report(editor, changing_delete(&editor->editing));
    else if (key == SDLK_z || key == SDLK_x)
        editor_turn(editor, (is_fine ? FINE_TURN_DEG : TURN_DEG) * (key == SDLK_z ? 1.0f : -1.0f));
    else if (key == SDLK_EQUALS || key == SDLK_PLUS || key == SDLK_KP_PLUS)
        editor_scale(editor, step);
    else if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        editor_scale(editor, 1 / step);
    else if (glms_vec3_norm2(way) > 0)
        nudge(editor, way, is_fine);
    else
        press_for_view(editor, key);
}

static void point_at(Editor *editor, int x, int y) {
    Viewer *viewer = &editor->viewer;
    viewer->panels.pointer = glms_vec2_mul(
        glms_vec2_div((vec2s){{(float)x + 0.5f, (float)y + 0.5f}}, viewer_window_size(viewer)),
        viewer->panels.size);
}

static void move_mouse(Editor *editor, const SDL_MouseMotionEvent *motion) {
    vec2s moved_px = {{(float)motion->xrel, (float)motion->yrel}};
    point_at(editor, motion->x, motion->y);
    if (editor->gesture.is_on)
        gesture_follow(editor, 0);
    else if (motion->state & SDL_BUTTON_MMASK ||
             (motion->state & SDL_BUTTON_RMASK && SDL_GetModState() & KMOD_SHIFT))
        viewer_slide(&editor->viewer, moved_px);
    else if (motion->state & SDL_BUTTON_RMASK)
        viewer_turn(&editor->viewer, moved_px);
}

static void use_button(Editor *editor, const SDL_MouseButtonEvent *event) {
    Panels *panels = &editor->viewer.panels;
    point_at(editor, event->x, event->y);
    panels->is_held = event->state == SDL_PRESSED;
    if (!panels->is_held && editor->gesture.is_on)
        gesture_end(editor);
    else if (panels->is_held && (editor->question || panels_have_pointer(panels)))
        panels->is_clicked = true;
    else if (panels->is_held)
        gesture_begin(editor);
}

static void handle(Editor *editor, const SDL_Event *event) {
    Panels *panels = &editor->viewer.panels;
    editor->viewer.quit |= event->type == SDL_QUIT;
    if (panels_type(panels, event))
        return;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE) {
        keeping_ask_to_quit(editor);
    } else if (event->type == SDL_DROPFILE) {
        keeping_take_drop(editor, event->drop.file);
        SDL_free(event->drop.file);
    } else if (event->type == SDL_KEYDOWN && editor->question) {
        editor->question = event->key.keysym.sym == SDLK_ESCAPE ? ASKS_NOTHING : editor->question;
        editor->viewer.wants_picture |= event->key.keysym.sym == SDLK_p;
    } else if (event->type == SDL_KEYDOWN) {
        press(editor, event->key.keysym);
    } else if (event->type == SDL_MOUSEMOTION) {
        move_mouse(editor, &event->motion);
    } else if (event->type == SDL_MOUSEWHEEL && panels_have_pointer(panels)) {
        panels->wheel += event->wheel.y;
    } else if (event->type == SDL_MOUSEWHEEL) {
        camera_zoom(editor, (float)event->wheel.y);
    } else if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
               event->button.button == SDL_BUTTON_LEFT) {
        use_button(editor, &event->button);
    }
}

// A click or a command ends the typing, and waits until the field has given up its text.
static bool ends_typing(const Panels *panels, const SDL_Event *event) {
    bool is_command =
        event->type == SDL_KEYDOWN &&
        (event->key.keysym.sym == SDLK_F5 ||
         (event->key.keysym.sym == SDLK_s && event->key.keysym.mod & (KMOD_CTRL | KMOD_GUI)));
    bool closes = event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE;
    return panels->field.name && (event->type == SDL_MOUSEBUTTONDOWN || is_command || closes);
}

static bool next_event(Editor *editor, SDL_Event *event) {
    *event = editor->held_event;
    editor->held_event.type = 0;
    return event->type || SDL_PollEvent(event);
}

// Widgets answer only while they are drawn, so each click on one, and each key, gets a picture
// before the next is read. However fast they come, each then meets the panels that the last left.
bool editor_take_input(Editor *editor, float elapsed_s) {
    Panels *panels = &editor->viewer.panels;
    bool waits = editor->awaits_picture;
    for (SDL_Event event; !waits && next_event(editor, &event);) {
        editor->needs_picture = true;
        if (ends_typing(panels, &event)) {
            editor->held_event = event;
            panels->field.is_finished = panels->field.is_left = true;
            break;
        }
        bool is_typing = panels->field.name;
        handle(editor, &event);
        waits = panels->is_clicked || panels->field.is_finished || panels->wheel ||
                event.type == SDL_MOUSEBUTTONUP ||
                (event.type == SDL_KEYDOWN && !is_typing && !event.key.repeat);
    }
    if (editor->gesture.is_on && editor->tool == TOOL_GROUND)
        gesture_follow(editor, elapsed_s);
    bool may_fly =
        !panels->field.name && !editor->question && !(SDL_GetModState() & (KMOD_CTRL | KMOD_GUI));
    return (may_fly && viewer_fly(&editor->viewer, elapsed_s)) ||
           (editor->gesture.is_on && editor->tool == TOOL_GROUND);
}

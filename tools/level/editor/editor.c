// korokoro-level edit: its options, its window, and the loop.
#include "editor/editor.h"

#include "commands.h"
#include "core/log.h"
#include "platform/clock.h"
#include "server/join_code.h"

static const int IDLE_MS = 30;
static const float LONGEST_FRAME_S = 0.1f;
static const double MESSAGE_S = 6, TRIAL_POLL_S = 0.05;
// In diameters of the ball.
static const float USUAL_WALL_D = 1.2f, USUAL_BRUSH_D = 6;

void editor_say(Editor *editor, bool is_bad, Phrase text) {
    editor->message.text = text;
    editor->message.is_bad = is_bad;
    editor->message.until_s = clock_seconds() + MESSAGE_S;
    editor->needs_picture = true;
    printf("%s\n", text.text);
    fflush(stdout);
}

bool editor_report(Editor *editor, bool was_made) {
    if (!was_made)
        editor_say(editor, true, phrase("%s", editor->editing.refusal.text));
    editor->needs_picture = true;
    return was_made;
}

static bool show_build(Editor *editor, Error *error) {
    Viewer *viewer = &editor->viewer;
    Build *build = editor->editing.build;
    viewer->level = build->level;
    viewer->sim = build->sim;
    world_destroy(&viewer->world);
    viewer->world =
        (World){.restyle = marks_restyle, .restyle_context = editor, .sees_outside = true};
    viewer_forget_colliders(viewer);
    reach_forget(&editor->reach);
    kind_palette_list(&editor->palette, &editor->editing);
    editor->needs_picture = true;
    return scene_take_models(viewer->scene, build->level, &build->models, error);
}

// A drag holds the numbers of things, which a new build would change.
bool editor_follow_builds(Editor *editor, Error *error) {
    int tried_revision = editor->editing.tried_revision;
    bool is_held = editor->gesture.is_on && editor->tool != TOOL_GROUND;
    bool is_new = !is_held && editing_follow_builds(&editor->editing);
    editor->needs_picture |= tried_revision != editor->editing.tried_revision;
    if (is_new && !show_build(editor, error))
        return false;
    editor->needs_picture |= kind_palette_finish_loading(&editor->palette, &editor->editing);
    return true;
}

bool editor_open(Editor *editor, EditorOptions options, bool is_headless, Error *error) {
    Viewer *viewer = &editor->viewer;
    editor->options = options;
    if (!viewer_open_window(viewer, paths_name(editor->editing.file.path.text), options.window,
                            is_headless, error))
        return false;
    // Only now: SDL sets the C locale as it starts, which would race with a thread that reads JSON.
    kind_palette_start(&editor->palette);
    if (!(editor->excerpt_scene = scene_create(NULL, error)) || !show_build(editor, error))
        return false;
    scene_spare_triangles(viewer->scene, !viewer->target.smooth);
    camera_reset(editor);
    float ball_m = editing_ball_m(&editor->editing);
    editor->tool = level_prop_count(viewer->level) > 0 ? TOOL_SELECT : TOOL_SKETCH;
    editor->piece = (PiecePlan){PIECE_WALL, .height_m = USUAL_WALL_D * ball_m, .color = "oak"};
    editor->brush.radius_m = USUAL_BRUSH_D * ball_m;
    editor->follower_count = 1;
    editor->wanted_s = 120;
    editor->drafted_revision = editor->sketch.revision = -1;
    if (editor->editing.was_recovered)
        editor_say(editor, false, phrase("Your unsaved changes are back. Undo takes them out."));
    return true;
}

void editor_close(Editor *editor) {
    proving_destroy(&editor->proving);
    subprocess_destroy(&editor->exporter);
    reach_destroy(&editor->reach);
    kind_palette_destroy(&editor->palette);
    scene_destroy(editor->excerpt_scene);
    viewer_close_window(&editor->viewer);
    editing_close(&editor->editing);
    LIST_FREE(editor->gesture.stroke);
    LIST_FREE(editor->gesture.seen);
    LIST_FREE(editor->sketch.stroke);
}

void editor_draw(Editor *editor) {
    Viewer *viewer = &editor->viewer;
    Panels *panels = &viewer->panels;
    // A widget acts as it is drawn, so what it has done shows in the next picture.
    editor->awaits_picture =
        panels->is_clicked || panels->field.is_finished || panels->menu.is_answered;
    editor->needs_picture = editor->awaits_picture;
    editor->takes_up_to_m3 =
        sticking_limit_m3(viewer->sim->rules, sphere_volume(marks_ball_m(editor)));
    viewer_begin_picture(viewer);
    marks_draw(editor);
    viewer_finish_picture(viewer);
    panels_begin(panels, viewer->target.width, viewer->target.height);
    marks_draw_labels(editor);
    canvas_flush(viewer->canvas);
    bars_draw(editor);
    panels_finish(panels);
    viewer_present(viewer);
}

static void follow_helpers(Editor *editor) {
    keeping_tend(editor);
    if (proving_follow(&editor->proving, &editor->editing, keeping_file(editor))) {
        editor->needs_picture = true;
        printf("checked: %s\n",
               node_boolean(node_get(proving_report(&editor->proving), "winnable"), false)
                   ? "it can be won"
                   : "it cannot be won");
        fflush(stdout);
    }
    Error outcome;
    if (proving_follow_tuning(&editor->proving, &editor->editing, &outcome))
        editor_say(editor, false, phrase("%s", outcome.text));
    if (editor->shows_ball)
        editor->needs_picture |=
            reach_follow(&editor->reach, editor->viewer.sim, marks_ball_m(editor));
    if (*editor->message.text.text && clock_seconds() > editor->message.until_s) {
        editor->message.text.text[0] = '\0';
        editor->needs_picture = true;
    }
}

static bool run(Editor *editor, Error *error) {
    Viewer *viewer = &editor->viewer;
    double began_s = clock_seconds(), last_s = began_s;
    while (!viewer->quit &&
           !(editor->options.seconds > 0 && clock_seconds() - began_s > editor->options.seconds)) {
        if (trial_goes_on(editor)) {
            clock_sleep(TRIAL_POLL_S);
            continue;
        }
        double now_s = clock_seconds();
        if (!editor_follow_builds(editor, error))
            return false;
        bool keeps_moving =
            editor_take_input(editor, fminf((float)(now_s - last_s), LONGEST_FRAME_S));
        last_s = now_s;
        follow_helpers(editor);
        if (editor->needs_picture || keeps_moving) {
            editor_draw(editor);
            clock_sleep(
                fmax(now_s + 0.9 / window_refresh_hz(&viewer->window) - clock_seconds(), 0));
        } else if (!editor->held_event.type) {
            SDL_WaitEventTimeout(NULL, IDLE_MS);
        }
    }
    return true;
}

static EditorOptions parse(int argc, char **argv) {
    static Path usual_folder;
    static JoinCode code; // the same for every trial, so that a phone joins once
    usual_folder = paths_user_data();
    EditorOptions chosen = {.link.data_folder = usual_folder.text, .window = {1280, 720}};
    ServerConfig *link = &chosen.link;
    const Option options[] = {
        {"window", "WxH", "the window's size (1280x720)", .size = &chosen.window, .min = 64,
         .max = 8192},
        {"data-dir", "DIR", "the game's data folder, whose levels/ takes new levels",
         .text = &link->data_folder, .path = OPTION_PATH},
        {"seconds", "N", "quit after N seconds; unsaved work is kept for the next time",
         .number = &chosen.seconds, .min = 0.001, .max = 1e9},
        {"bind", "ADDR", "as for the game, in trial rounds", .text = &link->bind_address},
        {"advertise", "ADDR", "the same", .text = &link->advertised_address},
        {"port", "N", "the same", .integer = &link->port, .min = 1, .max = 65533},
        {"code", "CODE", "the same", .text = &link->code},
    };
    const Program program = {
        .name = "korokoro-level edit",
        .usage = "[LEVEL] [OPTIONS]",
        .summary = "Edits a level in a window. LEVEL is a file, which need not be there yet, or a\n"
                   "shipped level to start from. With none, it makes a new one.",
        .options = options,
        .option_count = COUNT_OF(options),
        .max_arguments = 1};
    chosen.name = options_parse(&program, argc, argv) ? argv[1] : NULL;
    Error error;
    if (!join_code_init(&code, link->code, &error))
        options_refuse(&program, "%s", error.text);
    link->code = code.code;
    return chosen;
}

int edit_main(int argc, char **argv) {
    static Editor editor;
    EditorOptions options = parse(argc, argv);
    // Closing the window then asks about unsaved work, and a signal just keeps its draft.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    Error error;
    int status = !editing_open(&editor.editing, options.name, options.link.data_folder, &error)
                     ? EXIT_BAD_INPUT
                 : editor_open(&editor, options, false, &error) ? EXIT_SUCCESS
                                                                : EXIT_CHECK_FAILED;
    if (status == EXIT_SUCCESS) {
        printf("editing %s\n", editor.editing.file.path.text);
        fflush(stdout);
        status = run(&editor, &error) ? EXIT_SUCCESS : EXIT_CHECK_FAILED;
        keeping_finish(&editor);
    }
    editor_close(&editor);
    return status == EXIT_SUCCESS ? status : error_report(&error, status);
}

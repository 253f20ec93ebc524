// Plays the level as it is, from where the pointer is and at the slider's size. The game itself
// does that, in the editor's place, so phones and every other control work as they always do.
#include "editor/editor.h"
#include "platform/disk.h"

#include <string.h>

static Snippet ball_of(Editor *editor) {
    Editing *editing = &editor->editing;
    const Viewer *viewer = &editor->viewer;
    LengthStyle style = editing_style(editing);
    Snippet ball = snippet("\"diameter\": %.30s", snippet_length(style, marks_ball_m(editor)).text);
    Pointed pointed;
    if (!panels_have_pointer(&viewer->panels) &&
        things_surface(&editing->things, camera_ray(editor, viewer->panels.pointer), false, false,
                       &pointed))
        snippet_add(&ball, ", \"at\": %s, \"heading\": %s",
                    snippet_point(style, pointed.point).text,
                    snippet_degrees(viewer->lens.heading_rad).text);
    return ball;
}

void trial_start(Editor *editor) {
    const ServerConfig *link = &editor->options.link;
    vec2s size = viewer_window_size(&editor->viewer);
    Path level = level_file_beside(&editor->editing.file, "trial"),
         program = paths_program("korokoro"), port = paths_format("%d", link->port),
         window = paths_format("%.0fx%.0f", size.x, size.y);
    Snippet text = snippet("{ \"base\": %.1100s, \"name\": %.1100s, \"ball\": { %.300s } }\n",
                           snippet_text(paths_name(keeping_file(editor))).text,
                           snippet_text(editor->viewer.level->name).text, ball_of(editor).text);
    const char *options[][2] = {{"--data-dir", link->data_folder},
                                {"--window", window.text},
                                {"--code", link->code},
                                {"--port", link->port ? port.text : NULL},
                                {"--bind", link->bind_address},
                                {"--advertise", link->advertised_address},
                                {"--", level.text}};
    const char *words[2 * COUNT_OF(options) + 3] = {program.text, "--trial"};
    process_add_options(words + 2, options, COUNT_OF(options));
    Error error;
    ProcessConfig config = {words, .streams = {STREAM_INHERITED, STREAM_INHERITED}};
    if (file_write(level.text, text.text, strlen(text.text), &error) &&
        (process_start(&editor->trial, &config) || error_of_system(&error, "start the game")))
        SDL_HideWindow(editor->viewer.window.handle);
    else
        editor_say(editor, true, phrase("%s", error.text));
}

bool trial_goes_on(Editor *editor) {
    if (!editor->trial.id)
        return false;
    editor->viewer.quit |= SDL_QuitRequested();
    if (!process_has_ended(&editor->trial))
        return true;
    process_finish(&editor->trial);
    disk_remove(level_file_beside(&editor->editing.file, "trial").text);
    SDL_ShowWindow(editor->viewer.window.handle);
    SDL_RaiseWindow(editor->viewer.window.handle);
    editor_say(editor, editor->trial.exit_status != EXIT_SUCCESS,
               editor->trial.exit_status == EXIT_SUCCESS
                   ? phrase("Back in the editor")
                   : phrase("It could not be played from there at that size: try a smaller ball"));
    return false;
}

// What the files of the editor's window share. The edits themselves are in edit/.
#pragma once

#include "edit/adding.h"
#include "edit/changing.h"
#include "edit/proving.h"
#include "editor/kind_palette.h"
#include "editor/reach.h"
#include "i18n/figures.h"
#include "server/server.h"
#include "sim/sticking.h"
#include "viewer.h"

typedef enum {
    TOOL_SELECT,
    TOOL_PLACE,
    TOOL_SKETCH,
    TOOL_BUILD,
    TOOL_GROUND,
    TOOL_PATH,
    TOOL_MEASURE,
    TOOL_NOTE,
    TOOL_COUNT
} EditorTool;

typedef enum { TAB_CHECK, TAB_RULES, TAB_KEYS, TAB_COUNT } EditorTab;
typedef enum { ASKS_NOTHING, ASKS_TO_SAVE, ASKS_WHOSE_VERSION } EditorQuestion;
typedef enum { THEN_NOTHING, THEN_EXPORT, THEN_QUIT } AfterSaving;

// From the left button going down in the picture to its coming up.
typedef struct {
    bool is_on, has_moved;
    vec2s from; // in the panels' units
    bool has_start;
    Pointed start;
    bool drags, drags_over_ground; // the selection, by `motion`
    Motion motion;
    float grab_y;
    GroundStroke stroke;
    LIST(vec2s) seen; // the same points in the window
    BrushStroke brush;
} Gesture;

typedef struct {
    const char *name;  // of the level, or NULL
    ServerConfig link; // for trial rounds
    OptionSize window;
    double seconds;
} EditorOptions;

// It must stay where it is in memory.
typedef struct {
    EditorOptions options;
    Editing editing;
    Viewer viewer; // its level and its round are the build's
    Scene *excerpt_scene;
    int drawn_excerpt; // its count, as the things have it
    KindPalette palette;
    Proving proving;
    BallReach reach;

    EditorTool tool;
    EditorTab tab;
    Gesture gesture;
    bool snaps;
    float ball_share;      // of the slider
    bool shows_ball;       // what it can take, and where it can go
    double takes_up_to_m3; // of that ball
    PiecePlan piece;
    BrushStroke brush;
    bool lays_train;
    int follower_count;
    double wanted_s; // of a tuned round

    // The last stroke, for as long as its guess can be changed.
    struct {
        GroundStroke stroke;
        StrokeShape shape;
        int revision;
        bool was_added;
    } sketch;

    struct {
        Phrase text;
        bool is_bad;
        double until_s;
    } message;
    EditorQuestion question;
    int shown_flaws; // how many have been looked at
    bool discards;   // the unsaved work, on quitting
    bool wants_save, overwrites, wants_tuning, wants_trial;
    AfterSaving after_saving;
    int drafted_revision;
    double changed_s, drafted_s, checked_file_s;
    int seen_revision;
    Subprocess exporter;
    Path exported; // the last zip
    Process trial;
    SDL_Event held_event;               // that waits for a picture; its type is 0 for none
    bool needs_picture, awaits_picture; // the second holds input back until then
} Editor;

// editor.c
bool editor_open(Editor *editor, EditorOptions options, bool is_headless, Error *error);
void editor_close(Editor *editor);
// Takes up finished builds. Fails where the graphics card has no room.
bool editor_follow_builds(Editor *editor, Error *error);
void editor_draw(Editor *editor);
void editor_say(Editor *editor, bool is_bad, Phrase text);
// Says why, where the edit was refused.
bool editor_report(Editor *editor, bool was_made);

// camera.c
void camera_reset(Editor *editor);
void camera_frame(Editor *editor, Bounds bounds);
void camera_zoom(Editor *editor, float notches);
Ray camera_ray(const Editor *editor, vec2s at);
// The side of the snapping grid's squares, which follows how near the camera is.
float camera_grid_m(const Editor *editor);

// input.c. Returns whether a held key or button wants pictures to keep coming.
bool editor_take_input(Editor *editor, float elapsed_s);
void editor_choose_tool(Editor *editor, EditorTool tool);
// Of the selection, or else of the kind that is to be placed.
void editor_turn(Editor *editor, float degrees);
void editor_scale(Editor *editor, float factor);

// gestures.c
void gesture_begin(Editor *editor);
void gesture_follow(Editor *editor, float elapsed_s);
void gesture_end(Editor *editor);
void gesture_guess_again(Editor *editor, StrokeShape shape);
// Where the pointer would put something. Fails on the sky.
bool gesture_spot(const Editor *editor, Pointed *pointed);
Rect gesture_rect(const Editor *editor);

// selecting.c
void selecting_begin(Editor *editor);
void selecting_follow(Editor *editor);
void selecting_end(Editor *editor);

// keeping.c: drafts, saving, exporting and trial rounds.
void keeping_tend(Editor *editor);
void keeping_save(Editor *editor, AfterSaving then);
void keeping_take_theirs(Editor *editor);
void keeping_ask_to_quit(Editor *editor);
void keeping_take_drop(Editor *editor, const char *path);
void keeping_finish(Editor *editor);
// The file that holds the text as it is, or NULL while that is still to be written.
const char *keeping_file(const Editor *editor);

// trial.c
void trial_start(Editor *editor);
// Returns whether it is still being played.
bool trial_goes_on(Editor *editor);

// marks.c
bool marks_restyle(void *context, bool is_prop, int index, Figure *figure);
// Adds what the build lacks, and the lines, to the viewer's picture.
void marks_draw(Editor *editor);
void marks_draw_labels(Editor *editor);
// The slider's.
float marks_ball_m(const Editor *editor);

// The panels.
enum { EDITOR_LABEL_COLUMN = 92 };
void bars_draw(Editor *editor);
void tool_panel_draw(Editor *editor, Panel *panel);
void selection_panel_draw(Editor *editor, Panel *panel);
void check_panel_draw(Editor *editor, Panel *panel);
void rules_panel_draw(Editor *editor, Panel *panel);
// Returns the name of the colour that has been clicked, or NULL.
const char *tool_panel_colors(Editor *editor, Panel *panel, const char *chosen);

// form.c
typedef enum { FORM_NUMBER, FORM_COUNT, FORM_LENGTH, FORM_TIME } FormUnit;

typedef struct {
    const char *label;
    FormUnit unit;
    double least, most;  // in metres or seconds
    const char *if_zero; // what an empty field means; NULL where it may not be
} FormField;

// Each returns whether a good new value has been typed.
bool form_field(Editor *editor, Rect rect, FormField field, double *value);
bool form_row(Editor *editor, Panel *panel, FormField field, double *value);
// As it goes in the file.
Snippet form_written(const Editor *editor, FormUnit unit, double value);

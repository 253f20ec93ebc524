// A level that is being edited, with no window. Its text is the truth: an edit changes that, shows
// at once among the things, and is then built in the background.
#pragma once

#include "edit/history.h"
#include "edit/json_text.h"
#include "edit/level_file.h"
#include "edit/snippet.h"
#include "edit/things.h"

enum { EDITING_MOST_SELECTED = 1000 };

typedef LIST(Item) ItemList;

// It must stay where it is in memory.
typedef struct {
    LevelFile file;
    History history;
    JsonText json;     // edits are made here, and then committed
    Document document; // as last committed
    int revision;
    bool was_recovered;

    BuildThread builder;
    Build *build;       // the newest that succeeded
    int tried_revision; // the newest that has been built, or has failed
    Error fault;        // of that one; empty for none
    Things things;
    ShippedKinds shipped;
    Palette palette;

    ItemList selection;
    Error refusal; // why the last edit was not made
    Error unused;  // of reading values that the build will judge
} Editing;

// Close it even where this fails.
bool editing_open(Editing *editing, const char *name, const char *data_folder, Error *error);
void editing_close(Editing *editing);

// Takes up a build that has finished. Returns whether there is a new `build`.
bool editing_follow_builds(Editing *editing);
// For a caller with no frames: waits until the text as it is has been built.
void editing_await_build(Editing *editing);

// Ends an edit of `json`. With `amends`, it and the last are undone as one. One that cannot be
// placed is taken back, with the reason in `refusal`.
bool editing_commit(Editing *editing, bool amends);
// Sets `refusal`, takes back what has not been committed, and returns false.
bool editing_refuse(Editing *editing, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// A fault without its file and its place, which mean nothing to someone who sees no text.
const char *editing_reason(const Editing *editing, const Error *fault);
bool editing_undo(Editing *editing);
bool editing_redo(Editing *editing);
// As one edit.
bool editing_replace_text(Editing *editing, const char *text);

bool editing_is_saved(const Editing *editing);

Node editing_root(Editing *editing);
Node editing_node(Editing *editing, Item item);
// Its offset in `json`.
int editing_entry(const Editing *editing, Item item);
// Where entries of that list go, made if need be.
int editing_list(Editing *editing, SourceList list);
Item editing_append(Editing *editing, SourceList list, const char *entry);
// Sets a key at the top, or with a `section` under that. NULL removes it. It commits.
bool editing_set(Editing *editing, const char *section, const char *key, const char *value);

LengthStyle editing_style(const Editing *editing);
float editing_ball_m(const Editing *editing);
// A point that is written in the file, in metres.
vec3s editing_point(const Editing *editing, Node point);

// selection.c
bool editing_is_selected(const Editing *editing, Item item);
// Fails at EDITING_MOST_SELECTED.
bool editing_select(Editing *editing, Item item, bool selects);
void editing_select_only(Editing *editing, Item item);
void editing_select_none(Editing *editing);
// Call it after a run of editing_select: it flags the things.
void editing_mark_selection(Editing *editing);
// Of things, paths, notes and the ball alike.
Bounds editing_selection_bounds(Editing *editing);
// The first that is shown of an entry, or NULL.
const Thing *editing_thing_of(const Editing *editing, Item item);
// As the text has it now, which the build may not yet.
vec3s editing_ball_at(Editing *editing);

// Drafts, saving, other programs' changes, exporting, and files that are dropped on the window.
#include "editor/editor.h"
#include "platform/clock.h"
#include "platform/disk.h"

#include <string.h>

// A draft is written after a pause in the edits, or at the latest after so long.
static const double PAUSE_S = 0.2, LONGEST_UNDRAFTED_S = 2, FILE_CHECK_S = 0.5;

const char *keeping_file(const Editor *editor) {
    const Editing *editing = &editor->editing;
    return editor->drafted_revision == editing->revision
               ? level_file_holding(&editing->file, editing->history.text)
               : NULL;
}

static void keep_draft(Editor *editor, bool is_due) {
    Editing *editing = &editor->editing;
    double now_s = clock_seconds();
    editor->changed_s = editor->seen_revision != editing->revision ? now_s : editor->changed_s;
    editor->seen_revision = editing->revision;
    if (editor->drafted_revision == editing->revision) {
        editor->drafted_s = now_s;
        return;
    }
    if (!is_due && now_s - editor->changed_s < PAUSE_S &&
        now_s - editor->drafted_s < LONGEST_UNDRAFTED_S)
        return;
    Error error;
    editor->drafted_s = now_s;
    if (level_file_keep_draft(&editing->file, editing->history.text, &error)) {
        editor->drafted_revision = editing->revision;
    } else {
        editor->changed_s = now_s + LONGEST_UNDRAFTED_S;
        editor_say(editor, true, phrase("%s", error.text));
    }
}

void keeping_take_theirs(Editor *editor) {
    Editing *editing = &editor->editing;
    Error error;
    if (!level_file_reread(&editing->file, &error)) {
        editor_say(editor, true, phrase("%s", error.text));
        return;
    }
    editing_replace_text(editing, editing->file.saved);
    editor_say(editor, false, phrase("This is the other program's version. Undo goes back."));
}

// With nothing unsaved, another program's version is simply taken up.
static void follow_file(Editor *editor) {
    Editing *editing = &editor->editing;
    if (clock_seconds() - editor->checked_file_s < FILE_CHECK_S || editor->gesture.is_on)
        return;
    editor->checked_file_s = clock_seconds();
    if (!level_file_check(&editing->file))
        return;
    editor->drafted_revision = -1;
    if (editing_is_saved(editing))
        keeping_take_theirs(editor);
    else if (editing->file.is_contested)
        editor_say(editor, true,
                   phrase("Another program has changed the file. Saving will ask which to keep."));
}

void keeping_save(Editor *editor, AfterSaving then) {
    editor->wants_save = true;
    editor->after_saving = then;
}

static void run_helper(Editor *editor, const char *const *arguments) {
    Error error;
    if (!subprocess_start(&editor->exporter, arguments, &error))
        editor_say(editor, true, phrase("%s", error.text));
}

static void export(Editor *editor) {
    const char *level = editor->editing.file.path.text;
    Path program = paths_program("korokoro-level"),
         zip = paths_beside(level, paths_format("%s.zip", paths_stem(level).text).text);
    run_helper(editor, (const char *[]){program.text, "export", "-o", zip.text, "--", level, NULL});
}

static void follow_helper(Editor *editor) {
    static const char EXPORTED[] = "exported ", INSTALLED[] = "installed ";
    if (!subprocess_poll(&editor->exporter))
        return;
    const char *line = subprocess_last_line(&editor->exporter);
    if (strncmp(line, EXPORTED, strlen(EXPORTED)) == 0) {
        editor->exported = paths_resolved(line + strlen(EXPORTED));
        editor_say(editor, false, phrase("Exported %s", editor->exported.text));
    } else if (strncmp(line, INSTALLED, strlen(INSTALLED)) == 0) {
        editor_say(editor, false, phrase("Installed: it is in the game's menu, under Your levels"));
    } else {
        editor_say(editor, true, phrase("%s", line));
    }
}

// A level that would not open again is not saved. Its draft keeps the work.
static void save(Editor *editor) {
    Editing *editing = &editor->editing;
    bool overwrites = editor->overwrites;
    Error error;
    editor->wants_save = editor->overwrites = false;
    if (*editing->fault.text) {
        editor_say(editor, true, phrase("Not saved: mend the fault or undo it first"));
    } else if (level_file_save(&editing->file, editing->history.text, overwrites, &error)) {
        editor_say(editor, false, phrase("Saved %s", editing->file.path.text));
        editor->viewer.quit |= editor->after_saving == THEN_QUIT;
        // A check that was begun on the draft may not have opened it yet.
        editor->proving.has_begun &= editor->proving.is_current;
        if (editor->after_saving == THEN_EXPORT)
            export(editor);
    } else if (editing->file.is_contested && !overwrites) {
        editor->question = ASKS_WHOSE_VERSION;
        editor->needs_picture = true;
    } else {
        editor_say(editor, true, phrase("%s", error.text));
    }
}

static void start_tuning(Editor *editor) {
    Error error;
    if (!proving_start_tuning(&editor->proving, &editor->editing, keeping_file(editor),
                              editor->wanted_s, &error))
        editor_say(editor, true, phrase("%s", error.text));
}

void keeping_tend(Editor *editor) {
    Editing *editing = &editor->editing;
    follow_file(editor);
    keep_draft(editor, false);
    follow_helper(editor);
    if (editing->tried_revision != editing->revision)
        return;
    if (editor->wants_save)
        save(editor);
    if (!keeping_file(editor) || !(editor->wants_trial || editor->wants_tuning))
        return;
    if (*editing->fault.text)
        editor_say(editor, true, phrase("Mend the fault or undo it first"));
    else
        (editor->wants_trial ? trial_start : start_tuning)(editor);
    editor->wants_trial = editor->wants_tuning = false;
    editor->needs_picture = true;
}

void keeping_ask_to_quit(Editor *editor) {
    if (editing_is_saved(&editor->editing))
        editor->viewer.quit = true;
    else
        editor->question = ASKS_TO_SAVE;
}

void keeping_take_drop(Editor *editor, const char *path) {
    char id[sizeof editor->palette.chosen.id];
    if (paths_has_extension(path, ".zip")) {
        Path program = paths_program("korokoro-level");
        run_helper(editor, (const char *[]){program.text, "install", "--data-dir",
                                            editor->options.link.data_folder, "--", path, NULL});
    } else if (editor_report(editor, adding_model(&editor->editing, path, id))) {
        editor_choose_tool(editor, TOOL_PLACE);
        kind_palette_choose(&editor->palette, id);
        snprintf(editor->palette.search, sizeof editor->palette.search, "%.63s", id);
        editor_say(editor, false, phrase("Added %s: click to place it", paths_name(path)));
    }
}

void keeping_finish(Editor *editor) {
    if (editor->discards || editing_is_saved(&editor->editing))
        level_file_drop_draft(&editor->editing.file);
    else
        keep_draft(editor, true);
    process_ask_to_quit(&editor->trial);
    process_finish(&editor->trial);
    disk_remove(level_file_beside(&editor->editing.file, "trial").text);
}

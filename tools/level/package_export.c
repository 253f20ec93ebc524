// korokoro-level export
#include "commands.h"
#include "core/file.h"
#include "core/options.h"
#include "edit/snippet.h"
#include "level/json/base_chain.h"
#include "level/level.h"
#include "level/model/folders.h"
#include "level/user_levels.h"
#include "package.h"

#include <string.h>
#include <zip.h>

// Shortens a folder, which ends in a slash, until it holds the file too.
static void widen(Path *folder, const char *file) {
    size_t shared = 0;
    for (size_t i = 0; folder->text[i] && folder->text[i] == file[i]; i++)
        shared = file[i] == '/' ? i + 1 : shared;
    folder->text[shared] = '\0';
}

// The level is first.
static void list_files(LevelSources *sources, PathList *files) {
    LIST_EACH (source, sources->paths) {
        Path real = paths_resolved(*source);
        bool is_new =
            file_is_regular(real.text) && (files->count == 0 || !folders_is_shipped(real.text));
        LIST_EACH (file, *files)
            is_new &= strcmp(*file, real.text) != 0;
        if (is_new)
            LIST_PUSH(*files, arena_text(&sources->arena, real.text));
    }
}

static bool add(zip_t *zip, const char *name, zip_source_t *source) {
    bool is_added = source && zip_file_add(zip, name, source, ZIP_FL_ENC_UTF_8) >= 0;
    if (!is_added)
        zip_source_free(source);
    return is_added;
}

static bool write_zip(PathList files, const char *path, Error *error) {
    Path root = paths_format("%s", files.items[0]);
    LIST_EACH (file, files)
        widen(&root, *file);
    size_t skipped = strlen(root.text);
    Snippet manifest =
        snippet("{ \"format\": %d, \"level\": %.1100s }\n", USER_LEVELS_MANIFEST_FORMAT,
                snippet_text(files.items[0] + skipped).text);
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    bool ok = zip && add(zip, USER_LEVELS_MANIFEST,
                         zip_source_buffer(zip, manifest.text, strlen(manifest.text), 0));
    LIST_EACH (file, files)
        ok = ok && add(zip, *file + skipped, zip_source_file(zip, *file, 0, -1));
    if (ok && zip_close(zip) == 0)
        return true;
    error_set(error, "%s: cannot write it (%s): choose another place with -o", path,
              zip ? zip_strerror(zip) : "it will not open");
    if (zip)
        zip_discard(zip);
    return false;
}

static bool may_replace(const char *path, Error *error) {
    zip_t *zip = file_is_regular(path) ? zip_open(path, ZIP_RDONLY, NULL) : NULL;
    bool is_package = zip && zip_name_locate(zip, USER_LEVELS_MANIFEST, 0) >= 0;
    if (zip)
        zip_discard(zip);
    return is_package || !file_exists(path) ||
           error_set(error, "%s: another file is there: move it, or choose a name with -o", path);
}

// It is unpacked again, so that what is sent is known to work elsewhere.
static bool proves_whole(const char *draft, const char *path, Error *error) {
    Path folder;
    if (!disk_make_temporary_folder("korokoro-export-", &folder))
        return error_of_system(error, "make a temporary folder");
    Error reason;
    bool is_whole = package_unpack(draft, folder.text, &(Path){""}, &reason);
    disk_remove(folder.text);
    const char *cause = strncmp(reason.text, draft, strlen(draft)) == 0
                            ? reason.text + strlen(draft) + 2
                            : reason.text;
    return is_whole || error_set(error, "%s: it could not be installed: %s", path, cause);
}

bool package_export(const char *name, const char *path, Error *error) {
    LevelSources sources = {0};
    PathList files = {0};
    Level *level = level_load_with(name, NULL, &sources, error);
    if (level)
        list_files(&sources, &files);
    Path draft = paths_format("%s.part", path);
    bool ok = files.count > 0 && may_replace(path, error) && write_zip(files, draft.text, error) &&
              proves_whole(draft.text, path, error) &&
              (disk_rename(draft.text, path) || error_of_system(error, "name the zip"));
    if (!ok)
        disk_remove(draft.text);
    LIST_FREE(files);
    level_sources_destroy(&sources);
    level_destroy(level);
    return ok;
}

int export_main(int argc, char **argv) {
    const char *output = NULL;
    const Option options[] = {{"output", "FILE.zip",
                               "where it goes (the level's name, in this folder)", .text = &output,
                               .letter = 'o'}};
    const Program program = {.name = "korokoro-level export",
                             .usage = "LEVEL [OPTIONS]",
                             .summary =
                                 "Makes one zip of a level, with its bases, models and pictures.",
                             .options = options,
                             .option_count = COUNT_OF(options),
                             .min_arguments = 1,
                             .max_arguments = 1};
    options_parse(&program, argc, argv);
    Path zip =
        output ? paths_format("%s", output) : paths_format("%s.zip", paths_stem(argv[1]).text);
    Error error;
    if (!package_export(argv[1], zip.text, &error))
        return error_report(&error, EXIT_BAD_INPUT);
    printf("exported %s\n", zip.text);
    return EXIT_SUCCESS;
}

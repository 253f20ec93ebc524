// korokoro-level install. A zip may be a stranger's, so nothing that it says is trusted: not its
// names, its sizes, or the sort and the rights of its files.
#include "commands.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/options.h"
#include "core/text.h"
#include "edit/snippet.h"
#include "level/level.h"
#include "level/model/folders.h"
#include "level/user_levels.h"
#include "package.h"
#include "platform/libc.h"
#include "platform/process.h"

#include <string.h>
#include <zip.h>

static const uint64_t LIMIT_BYTES = (uint64_t)PACKAGE_LIMIT_MIB << 20;
enum { MOST_DEPTH = 16 };

typedef struct {
    zip_t *zip;
    const char *path, *folder;
    Error *error;
    uint64_t hash;
    Path manifest; // its name in the zip, or empty
    Path level;    // the least deep, for a zip with no manifest
    int level_count;
} Unpacking;

static bool refuse_size(const char *path, Error *error) {
    return error_set(error, "%s: it is over the limit of %d MiB or %d files: use smaller models",
                     path, PACKAGE_LIMIT_MIB, PACKAGE_MOST_FILES);
}

static int depth_of(const char *name) {
    int depth = 0;
    for (; *name; name++)
        depth += *name == '/';
    return depth;
}

// Windows gives these names to devices, in any folder and with any extension.
static bool is_device(const char *part) {
    static const char *const DEVICES[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    for (int i = 0; i < COUNT_OF(DEVICES); i++) {
        if (strncasecmp(part, DEVICES[i], 3) == 0 &&
            (i < 4 || (part[3] >= '0' && part[3] <= '9')) && strchr("./", part[i < 4 ? 3 : 4]))
            return true;
    }
    return false;
}

// On any system, it can only name something below the folder.
static bool stays_inside(const char *name) {
    for (const char *c = name; *c; c++) {
        bool starts_part = c == name || c[-1] == '/';
        if ((unsigned char)*c < ' ' || *c == ':' ||
            (starts_part && (*c == '/' || strncmp(c, "..", 2) == 0 || is_device(c))))
            return false;
    }
    return *name && depth_of(name) < MOST_DEPTH;
}

static Path name_at(zip_t *zip, zip_int64_t index) {
    const char *stored = zip_get_name(zip, (zip_uint64_t)index, ZIP_FL_ENC_GUESS);
    Path name = paths_format("%s", stored ? stored : "");
    for (char *c = name.text; *c; c++)
        *c = *c == '\\' ? '/' : *c;
    return name;
}

// Before anything is written.
static bool check_listing(const Unpacking *unpacking) {
    zip_int64_t count = zip_get_num_entries(unpacking->zip, 0);
    uint64_t total = 0;
    for (zip_int64_t i = 0; i < count; i++) {
        zip_stat_t status = {0};
        zip_stat_index(unpacking->zip, (zip_uint64_t)i, 0, &status);
        total += status.size < LIMIT_BYTES ? status.size : LIMIT_BYTES + 1;
        if (count > PACKAGE_MOST_FILES || total > LIMIT_BYTES)
            return refuse_size(unpacking->path, unpacking->error);
        Path name = name_at(unpacking->zip, i);
        if (!stays_inside(name.text))
            return error_set(unpacking->error,
                             "%s: \"%.200s\" would lead outside the level's folder: ask its maker "
                             "to export it again",
                             unpacking->path, name.text);
    }
    return true;
}

// Always as a plain file, whatever the zip calls it.
static bool write_entry(Unpacking *unpacking, zip_int64_t index, const char *path) {
    Error *error = unpacking->error;
    zip_file_t *entry = zip_fopen_index(unpacking->zip, (zip_uint64_t)index, 0);
    if (!entry)
        return error_set(error, "%s: it cannot be read (%s): ask for it again, with no password",
                         unpacking->path, zip_strerror(unpacking->zip));
    FILE *file =
        file_make_folder(paths_beside(path, ".").text, error) ? file_create(path, error) : NULL;
    zip_stat_t stated = {0};
    zip_stat_index(unpacking->zip, (zip_uint64_t)index, 0, &stated);
    uint64_t written = 0;
    char block[1 << 16];
    zip_int64_t size = 0;
    // The stated sizes are within the limit, and a file that runs past its own is not read on.
    while (file && (size = zip_fread(entry, block, sizeof block)) > 0 &&
           (written += (uint64_t)size) <= stated.size) {
        fwrite(block, 1, (size_t)size, file);
        unpacking->hash = hash_bytes(unpacking->hash, block, (size_t)size);
    }
    zip_fclose(entry);
    return file && file_finish(file, path, error) &&
           (size == 0 || error_set(error, "%s: it is damaged: download it again", unpacking->path));
}

static void note_if_level(Unpacking *unpacking, Path name, const char *path) {
    if (strcmp(paths_name(name.text), USER_LEVELS_MANIFEST) == 0) {
        if (!*unpacking->manifest.text || depth_of(name.text) < depth_of(unpacking->manifest.text))
            unpacking->manifest = name;
        return;
    }
    int nearer = unpacking->level_count ? depth_of(unpacking->level.text) - depth_of(name.text) : 1;
    Document document = {0};
    if (!*unpacking->manifest.text && nearer >= 0 && paths_has_extension(name.text, ".json") &&
        (!document_open(&document, path, &(Error){""}) ||
         user_levels_is_level(node_root(&document)))) {
        unpacking->level = name;
        unpacking->level_count = nearer > 0 ? 1 : unpacking->level_count + 1;
    }
    document_close(&document);
}

static bool write_entries(Unpacking *unpacking) {
    for (zip_int64_t i = 0; i < zip_get_num_entries(unpacking->zip, 0); i++) {
        Path name = name_at(unpacking->zip, i), path = paths_join(unpacking->folder, name.text);
        const char *own = paths_name(name.text);
        // Folders, and what a Mac or the editor keeps beside a file.
        if (!*own || *own == '.' || strncmp(name.text, "__MACOSX/", 9) == 0)
            continue;
        if (!write_entry(unpacking, i, path.text))
            return false;
        note_if_level(unpacking, name, path.text);
    }
    return true;
}

// The folder is about to go, so the file is named as it is in the zip.
static bool explain(const Unpacking *unpacking, const Error *reason) {
    const char *folder = strstr(reason->text, paths_name(unpacking->folder));
    return error_set(unpacking->error, "%s: %s", unpacking->path,
                     folder ? folder + strlen(paths_name(unpacking->folder)) + 1 : reason->text);
}

static bool find_level(Unpacking *unpacking) {
    if (!*unpacking->manifest.text)
        return unpacking->level_count == 1 ||
               error_set(unpacking->error, "%s: it holds %s: make it with korokoro-level export",
                         unpacking->path, unpacking->level_count ? "several levels" : "no level");
    Document manifest;
    Error reason;
    if (document_open(&manifest, paths_join(unpacking->folder, unpacking->manifest.text).text,
                      &reason) &&
        node_expect_format(node_root(&manifest), USER_LEVELS_MANIFEST_FORMAT)) {
        Node level = node_require(node_root(&manifest), "level", "\"my-level.json\"");
        unpacking->level = paths_beside(unpacking->manifest.text, node_path(level).text);
        if (node_ok(level) && !stays_inside(unpacking->level.text))
            node_fail(level, "leads outside the zip");
    }
    bool is_read = !manifest.failed;
    document_close(&manifest);
    return is_read || explain(unpacking, &reason);
}

// A level that named other files on this disk could have phones shown them.
static bool keeps_to_itself(const Unpacking *unpacking) {
    LevelSources sources = {0};
    Error reason;
    Path inside = paths_format("%s/", paths_resolved(unpacking->folder).text);
    Level *level = level_load_with(paths_join(inside.text, unpacking->level.text).text, NULL,
                                   &sources, &reason);
    bool ok = level || explain(unpacking, &reason);
    LIST_EACH (source, sources.paths) {
        Path real;
        if (paths_resolve(*source, &real) &&
            strncmp(real.text, inside.text, strlen(inside.text)) != 0 &&
            !folders_is_shipped(real.text))
            ok = error_set(unpacking->error,
                           "%s: its level uses %s, which is not in the zip: name that by a path "
                           "from the level's folder, and export it again",
                           unpacking->path, real.text);
    }
    level_destroy(level);
    level_sources_destroy(&sources);
    return ok;
}

bool package_unpack(const char *path, const char *folder, Path *level, Error *error) {
    if (!file_is_regular(path))
        return error_set(error, "%s: there is no such file: give a zip that the editor exported",
                         path);
    if ((uint64_t)disk_entry(path).size > LIMIT_BYTES)
        return refuse_size(path, error);
    Unpacking unpacking = {zip_open(path, ZIP_RDONLY, NULL), path, folder, error,
                           .hash = HASH_START};
    if (!unpacking.zip)
        return error_set(error, "%s: this is not a whole zip: give one that the editor exported",
                         path);
    bool ok = check_listing(&unpacking) && write_entries(&unpacking) && find_level(&unpacking) &&
              keeps_to_itself(&unpacking);
    zip_discard(unpacking.zip);
    *level = unpacking.level;
    Snippet manifest =
        snippet("{ \"format\": %d, \"level\": %.1100s, \"contents\": \"%016llx\" }\n",
                USER_LEVELS_MANIFEST_FORMAT, snippet_text(level->text).text,
                (unsigned long long)unpacking.hash);
    return ok && file_write(paths_join(folder, USER_LEVELS_MANIFEST).text, manifest.text,
                            strlen(manifest.text), error);
}

static bool holds_the_same(const char *folder, const char *other) {
    FileData a = {0}, b = {0};
    bool is_same = file_read(paths_join(folder, USER_LEVELS_MANIFEST).text, 1, &a, &(Error){""}) &&
                   file_read(paths_join(other, USER_LEVELS_MANIFEST).text, 1, &b, &(Error){""}) &&
                   strcmp(a.bytes, b.bytes) == 0;
    free(a.bytes);
    free(b.bytes);
    return is_same;
}

bool package_install(const char *zip, const char *data_folder, Path *level, Error *error) {
    Path levels = user_levels_folder(data_folder), inside;
    Path draft = paths_format("%s/.installing-%d", levels.text, process_own_id());
    bool ok =
        file_make_folder(draft.text, error) && package_unpack(zip, draft.text, &inside, error);
    Path stem = paths_stem(ok ? inside.text : ""), folder = {""};
    for (int number = 1; ok; number++) {
        folder = paths_format("%s/%.*s%s", levels.text, text_fitting_size(stem.text, 80), stem.text,
                              number > 1 ? paths_format("-%d", number).text : "");
        if (disk_entry_itself(folder.text).type == DISK_NOTHING) {
            ok = disk_rename(draft.text, folder.text) || error_of_system(error, "name its folder");
            break;
        }
        if (holds_the_same(folder.text, draft.text) &&
            file_exists(paths_join(folder.text, inside.text).text))
            break;
    }
    disk_remove(draft.text);
    if (ok)
        *level = paths_resolved(paths_join(folder.text, inside.text).text);
    return ok;
}

int install_main(int argc, char **argv) {
    Path usual_folder = paths_user_data(), level;
    const char *data_folder = usual_folder.text;
    const Option options[] = {
        {"data-dir", "DIR", "the game's data folder", .text = &data_folder, .path = OPTION_PATH}};
    const Program program = {
        .name = "korokoro-level install",
        .usage = "FILE.zip [OPTIONS]",
        .summary = "Puts an exported level in the game's menu and the operator's list.",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 1,
        .max_arguments = 1};
    options_parse(&program, argc, argv);
    Error error;
    if (!package_install(argv[1], data_folder, &level, &error))
        return error_report(&error, EXIT_BAD_INPUT);
    printf("installed %s\n", level.text);
    return EXIT_SUCCESS;
}

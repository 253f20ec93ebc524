#include "level/model/importer.h"

#include "core/file.h"
#include "core/hash.h"
#include "level/model/disk_cache.h"
#include "level/model/import_reply.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/process.h"

#include <errno.h>
#include <string.h>

// It limits its own processor time, which a busy machine does not use up. This is for a dead disk.
enum { LONGEST_WAIT_S = 180, READ_STEP = 1 << 16 };

typedef LIST(char) Bytes;

Path importer_program(void) {
    Path beside = paths_program("korokoro-import");
    // Tests have a folder of their own beside bin/.
    return file_exists(beside.text) ? beside : paths_program("../bin/korokoro-import");
}

// Returns NULL once the output has ended, or else why it was not waited for.
static const char *receive(Process *importer, Bytes *bytes) {
    double deadline_s = clock_seconds() + LONGEST_WAIT_S;
    while (importer->is_open[PROCESS_OUTPUT]) {
        if (bytes->count >= (IMPORT_REPLY_LIMIT_MIB << 20) - READ_STEP)
            return "it unpacks to too much: simplify it";
        if (clock_seconds() > deadline_s)
            return "reading it took too long: copy it to this machine's own disk";
        process_await_output(importer, deadline_s - clock_seconds());
        LIST_RESERVE(*bytes, bytes->count + READ_STEP);
        bytes->count +=
            (int)process_read(importer, PROCESS_OUTPUT, bytes->items + bytes->count, READ_STEP);
    }
    return NULL;
}

static const char *cause_of_death(const Process *importer) {
    enum { EXIT_NOT_STARTED = 127 };
    if (importer->used_up_time)
        return "reading it took too long: simplify it, and export it as glTF";
    if (importer->exit_status == EXIT_CHECK_FAILED)
        return "reading it takes too much memory: simplify it, and export it as glTF";
    if (importer->exit_status == EXIT_NOT_STARTED)
        return "korokoro-import could not start: run it to see why";
    return "its reader crashed on it: export it again, as glTF if you can";
}

static void begin(ModelFile *file, const char *path) {
    file->path = arena_text(&file->arena, path);
    file->sources = arena_copy(&file->arena, &file->path, 1, sizeof file->path);
    file->source_count = 1;
}

// Leaves the reply in `bytes`.
static bool run(ModelFile *file, const char *option, const char *value, Bytes *bytes,
                Error *error) {
    Path program = importer_program();
    Path no_option = paths_format("%s%s", file->path[0] == '-' ? "./" : "", file->path);
    const char *arguments[] = {program.text, no_option.text, option, value, NULL};
    Process importer;
    if (!process_start(&importer, &(ProcessConfig){arguments, .streams = {STREAM_CAPTURED}}))
        return error_set(error, "%s: cannot run korokoro-import (%s): keep it beside this program",
                         file->path, strerror(errno));
    const char *given_up = receive(&importer, bytes);
    if (given_up)
        process_kill(&importer);
    process_finish(&importer);
    ImportReplyState state = import_reply_unpack(bytes->items, (size_t)bytes->count, file, error);
    if (state == IMPORT_REPLY_CUT_SHORT)
        error_set(error, "%s: %s", file->path, given_up ? given_up : cause_of_death(&importer));
    return state == IMPORT_REPLY_WHOLE;
}

bool importer_read(ModelFile *file, const char *path, const char *option, const char *value,
                   Error *error) {
    Bytes bytes = {0};
    begin(file, path);
    bool ok = run(file, option, value, &bytes, error);
    LIST_FREE(bytes);
    return ok;
}

// Of the files that a reply came from, or 0 where one may have been saved since `settled_s`. A file
// that is missing may turn up in several places, which the folders' own times then show.
static uint64_t stamp_of(const char *model, const char *paths, const char *end, double settled_s) {
    enum { COARSEST_TIMES_S = 2, SECOND_NS = 1000000000 };
    uint64_t stamp = HASH_START;
    for (const char *path = paths; path < end; path += strlen(path) + 1) {
        DiskEntry entries[3] = {disk_entry(path)};
        if (entries[0].type == DISK_NOTHING) {
            entries[1] = disk_entry(paths_beside(model, ".").text);
            entries[2] = disk_entry(paths_beside(model, "textures").text);
        }
        int64_t changed_ns = entries[0].changed_ns;
        if ((double)changed_ns / SECOND_NS + (changed_ns % SECOND_NS ? 0 : COARSEST_TIMES_S) >
            settled_s)
            return 0;
        stamp = hash_bytes(stamp, entries, sizeof entries);
    }
    return stamp;
}

// An entry is the reply, the paths of its sources, and this.
typedef struct {
    uint64_t reply_size, stamp;
} CacheFooter;

static bool read_from_cache(ModelFile *file, uint64_t key, Error *error) {
    FileData entry = disk_cache_find(key);
    CacheFooter footer = {0};
    bool ok = entry.size > sizeof footer;
    if (ok) {
        const char *end = entry.bytes + entry.size - sizeof footer;
        memcpy(&footer, end, sizeof footer);
        ok = footer.stamp == stamp_of(file->path, entry.bytes + footer.reply_size, end, INFINITY) &&
             import_reply_unpack(entry.bytes, footer.reply_size, file, error) == IMPORT_REPLY_WHOLE;
    }
    file->cache_key = ok ? disk_cache_key(footer.stamp, &key, sizeof key) : 0;
    free(entry.bytes);
    return ok;
}

static void append(Bytes *bytes, const void *more, size_t size) {
    LIST_RESERVE(*bytes, bytes->count + (int)size);
    memcpy(bytes->items + bytes->count, more, size);
    bytes->count += (int)size;
}

bool importer_read_cached(ModelFile *file, const char *path, const char *option, const char *value,
                          Error *error) {
    Path call = paths_format("%s %s %s", paths_resolved(path).text, path, value);
    uint64_t key = hash_bytes(HASH_START, call.text, strlen(call.text));
    begin(file, path);
    if (read_from_cache(file, key, error))
        return true;
    Bytes bytes = {0};
    double began_s = clock_wall_seconds();
    bool ok = run(file, option, value, &bytes, error);
    CacheFooter footer = {.reply_size = (uint64_t)bytes.count};
    for (int i = 0; i < file->source_count; i++)
        append(&bytes, file->sources[i], strlen(file->sources[i]) + 1);
    footer.stamp =
        ok ? stamp_of(path, bytes.items + footer.reply_size, bytes.items + bytes.count, began_s)
           : 0;
    append(&bytes, &footer, sizeof footer);
    file->cache_key = disk_cache_key(footer.stamp, &key, sizeof key);
    disk_cache_keep(footer.stamp ? key : 0, bytes.items, (size_t)bytes.count);
    LIST_FREE(bytes);
    return ok;
}

#include "level/file_stamp.h"

#include "core/file.h"
#include "core/hash.h"
#include "level/model/model_file.h"
#include "platform/clock.h"
#include "platform/disk.h"

#include <string.h>
#include <time.h>

static const double COARSEST_TIME_S = 3; // FAT counts in twos

// A folder's own times would also count an editor's backups and the game's own output.
static uint64_t hash_model_names(const char *path) {
    uint64_t sum = 0;
    FolderListing files;
    disk_list(path, &files);
    for (int i = 0; i < files.count; i++) {
        if (model_file_is_named(files.names[i]))
            sum += hash_bytes(HASH_START, files.names[i], strlen(files.names[i]));
    }
    disk_list_free(&files);
    return sum;
}

static uint64_t hash_content(const char *path) {
    FileData data;
    if (!file_read(path, MODEL_LIMIT_MIB, &data, &(Error){""}))
        return 0;
    uint64_t hash = hash_bytes(HASH_START, data.bytes, data.size);
    free(data.bytes);
    return hash;
}

Stamp stamp_take(const char *path) {
    DiskEntry entry = disk_entry(path);
    // A pipe never counts as saved, as it cannot be read again.
    if (entry.type != DISK_FILE)
        return (Stamp){entry.type != DISK_NOTHING,
                       .outline = entry.type == DISK_FOLDER ? hash_model_names(path) : 0};
    Stamp stamp = {true, hash_bytes(HASH_START, &entry, sizeof entry),
                   .changed_s = (double)entry.changed_ns * 1e-9};
    stamp.has_content =
        entry.modified_ns % 1000000000 == 0 &&
        fabs(clock_wall_seconds() - (double)entry.modified_ns * 1e-9) < COARSEST_TIME_S;
    stamp.content = stamp.has_content ? hash_content(path) : 0;
    return stamp;
}

bool stamp_renew(Stamp *stamp, const char *path) {
    Stamp old = *stamp;
    *stamp = stamp_take(path);
    if (stamp->exists != old.exists || stamp->outline != old.outline)
        return true;
    return old.has_content &&
           old.content != (stamp->has_content ? stamp->content : hash_content(path));
}

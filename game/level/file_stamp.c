#include "level/file_stamp.h"

#include "core/clock.h"
#include "core/file.h"
#include "core/hash.h"
#include "level/model/model_file.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static const double COARSEST_TIME_S = 3; // FAT counts in twos

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// A folder's own times would also count an editor's backups and the game's own output.
static uint64_t hash_model_names(const char *path) {
    uint64_t sum = 0;
    DIR *folder = opendir(path);
    if (!folder)
        return 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] != '.' && model_file_is_named(entry->d_name))
            sum += hash_bytes(HASH_START, entry->d_name, strlen(entry->d_name));
    }
    closedir(folder);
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
    struct stat facts;
    if (stat(path, &facts) != 0)
        return (Stamp){0};
    // A pipe never counts as saved, as it cannot be read again.
    if (!S_ISREG(facts.st_mode))
        return (Stamp){true, .outline = S_ISDIR(facts.st_mode) ? hash_model_names(path) : 0};
    Stamp stamp = {true, HASH_START, .changed_s = seconds_of(facts.st_ctim)};
    stamp.outline = hash_bytes(stamp.outline, &facts.st_ino, sizeof facts.st_ino);
    stamp.outline = hash_bytes(stamp.outline, &facts.st_size, sizeof facts.st_size);
    stamp.outline = hash_bytes(stamp.outline, &facts.st_mtim, sizeof facts.st_mtim);
    stamp.outline = hash_bytes(stamp.outline, &facts.st_ctim, sizeof facts.st_ctim);
    stamp.has_content = facts.st_mtim.tv_nsec == 0 &&
                        fabs(clock_wall_seconds() - seconds_of(facts.st_mtim)) < COARSEST_TIME_S;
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

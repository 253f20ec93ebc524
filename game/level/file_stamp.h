// What tells one save of a file from the next. It goes by the path, so it follows an editor that
// saves by renaming, and a file that is deleted and put back.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool exists;
    uint64_t outline; // of its identity, size and times; for a folder, of the models in it
    double changed_s; // by the wall clock
    // Where the disk keeps only whole seconds, a second save can leave the outline as it was.
    bool has_content;
    uint64_t content;
} Stamp;

Stamp stamp_take(const char *path);

// Takes it again, and returns whether the file has changed.
bool stamp_renew(Stamp *stamp, const char *path);

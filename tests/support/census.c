#include "census.h"

#include <dirent.h>
#include <stdlib.h>

static int count_entries(const char *path) {
    DIR *folder = opendir(path);
    if (!folder)
        abort();
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

int census_descriptors(void) {
    return count_entries("/proc/self/fd");
}

int census_threads(void) {
    return count_entries("/proc/self/task");
}

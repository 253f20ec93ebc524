#include "scratch.h"

#include "core/file.h"
#include "testing.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

static Path folder;
static pid_t owner;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    if (getpid() == owner) // and not a forked child
        nftw(folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

Path scratch_path(const char *name) {
    if (!owner) {
        const char *parent = getenv("TMPDIR");
        Path pattern = paths_format("%s/korokoro-test-XXXXXX", parent ? parent : "/tmp");
        require(mkdtemp(pattern.text) && realpath(pattern.text, folder.text), "cannot make %s",
                pattern.text);
        owner = getpid();
        atexit(remove_folder);
    }
    return paths_format("%s/%s", folder.text, name);
}

Path scratch_write(const char *name, const void *bytes, size_t size) {
    Path path = scratch_path(name);
    Error error;
    require(file_make_folder(paths_beside(path.text, ".").text, &error) &&
                file_write(path.text, bytes, size, &error),
            "%s", error.text);
    return path;
}

Path scratch_write_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

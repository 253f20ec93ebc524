#include "platform/paths.h"

#include <stdlib.h>

int paths_root_length(const char *path) {
    return path[0] == '/';
}

Path paths_program(const char *name) {
    return paths_beside(paths_running_program().text, name);
}

Path paths_home(void) {
    const char *home = getenv("HOME");
    return paths_format("%s", home && *home ? home : ".");
}

static Path user_folder(const char *variable, const char *in_home) {
    const char *named = getenv(variable);
    if (named && named[0] == '/')
        return paths_format("%s/korokoro", named);
    return paths_format("%s/%s/korokoro", paths_home().text, in_home);
}

Path paths_user_data(void) {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

Path paths_user_cache(void) {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

const char *paths_temporary(int choice) {
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    const char *const folders[] = {runtime && runtime[0] == '/' ? runtime : "", "/dev/shm", "/tmp"};
    return choice < 3 ? folders[choice] : NULL;
}

#include "platform/paths.h"

#include "platform/libc.h"

#include <stdarg.h>
#include <stdlib.h>
#include <uv.h>

Path paths_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= (int)sizeof path.text)
        path.text[0] = '\0';
    va_end(arguments);
    return path;
}

static Path stand_in;

void paths_stand_in_for(Path program) {
    stand_in = program;
}

Path paths_running_program(void) {
    if (stand_in.text[0])
        return stand_in;
    Path path;
    if (uv_exepath(path.text, &(size_t){sizeof path.text}) != 0)
        return paths_format("build/bin/korokoro"); // no /proc: assume the checkout's root
    return path;
}

Path paths_program(const char *name) {
    return paths_beside(paths_running_program().text, name);
}

Path paths_shared(const char *relative) {
    Path prefix = paths_running_program();
    for (int level = 0; level < 2; level++) {
        char *slash = strrchr(prefix.text, '/');
        if (slash)
            *slash = '\0';
    }
    return paths_format("%s/share/korokoro/%s", prefix.text, relative);
}

Path paths_beside(const char *file, const char *relative) {
    const char *slash = strrchr(file, '/');
    int folder_length = slash && relative[0] != '/' ? (int)(slash + 1 - file) : 0;
    return paths_format("%.*s%s", folder_length, file, relative);
}

Path paths_join(const char *folder, const char *name) {
    return paths_format("%s%s%s", folder, paths_has_extension(folder, "/") ? "" : "/", name);
}

const char *paths_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool paths_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

bool paths_resolve(const char *path, Path *real) {
    uv_fs_t request;
    bool found = uv_fs_realpath(NULL, &request, path, NULL) == 0;
    if (found)
        *real = paths_format("%s", (const char *)request.ptr);
    uv_fs_req_cleanup(&request);
    return found;
}

Path paths_resolved(const char *path) {
    Path real;
    return paths_resolve(path, &real) ? real : paths_format("%s", path);
}

Path paths_stem(const char *file) {
    Path stem = paths_format("%s", paths_name(file));
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text)
        *dot = '\0';
    return stem;
}

static Path user_folder(const char *variable, const char *in_home) {
    const char *named = getenv(variable);
    if (named && named[0] == '/')
        return paths_format("%s/korokoro", named);
    const char *home = getenv("HOME");
    return paths_format("%s/%s/korokoro", home && *home ? home : ".", in_home);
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

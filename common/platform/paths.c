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

Path paths_from_system(const char *path) {
    Path plain = paths_format("%s", path);
    for (char *slash = plain.text; (slash = strpbrk(slash, PATHS_SEPARATORS)); slash++)
        *slash = '/';
    return plain;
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
    return paths_from_system(path.text);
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
    int folder_length = paths_root_length(relative) ? 0 : (int)(paths_name(file) - file);
    return paths_format("%.*s%s", folder_length, file, relative);
}

Path paths_join(const char *folder, const char *name) {
    return paths_format("%s%s%s", folder, paths_has_extension(folder, "/") ? "" : "/", name);
}

const char *paths_name(const char *path) {
    for (const char *slash; (slash = strpbrk(path, PATHS_SEPARATORS));)
        path = slash + 1;
    return path;
}

bool paths_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

bool paths_resolve(const char *path, Path *real) {
    uv_fs_t request;
    bool found = uv_fs_realpath(NULL, &request, path, NULL) == 0;
    if (found)
        *real = paths_from_system(request.ptr);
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

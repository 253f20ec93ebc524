#include "core/paths.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

Path paths_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= (int)sizeof path.text)
        path.text[0] = '\0';
    va_end(arguments);
    return path;
}

static Path running_program(void) {
    Path path = {{0}};
#ifdef __APPLE__
    uint32_t size = sizeof path.text;
    _NSGetExecutablePath(path.text, &size);
#else
    if (readlink("/proc/self/exe", path.text, sizeof path.text - 1) < 0)
        return paths_format("build/bin/korokoro"); // no /proc: assume the checkout's root
#endif
    return path;
}

Path paths_program(const char *name) {
    return paths_beside(running_program().text, name);
}

Path paths_shared(const char *relative) {
    Path prefix = running_program();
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

Path paths_stem(const char *file) {
    const char *slash = strrchr(file, '/');
    Path stem = paths_format("%s", slash ? slash + 1 : file);
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text)
        *dot = '\0';
    return stem;
}

Path paths_user_data(void) {
    const char *data_home = getenv("XDG_DATA_HOME");
    if (data_home && data_home[0] == '/')
        return paths_format("%s/korokoro", data_home);
    const char *home = getenv("HOME");
    return paths_format("%s/.local/share/korokoro", home && *home ? home : ".");
}

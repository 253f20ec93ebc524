// Paths, and where things are. A path is UTF-8 with / between its names, on every system. One that
// a person gave on Windows may have \ as well.
#pragma once

#include <stdbool.h>

#ifdef _WIN32
#define PATHS_SEPARATORS "/\\"
#define PATHS_NOWHERE "NUL"
#else
#define PATHS_SEPARATORS "/"
#define PATHS_NOWHERE "/dev/null"
#endif

typedef struct {
    char text[4096];
} Path;

// A path too long to hold comes back empty, so that it names no other file by accident.
Path paths_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

// `relative` inside share/korokoro/, found from the running program, built or installed.
Path paths_shared(const char *relative);

// Another of the project's programs, in the running one's folder.
Path paths_program(const char *name);
Path paths_running_program(void);
// For a library, before any thread uses it: files are then found as that program would find them.
void paths_stand_in_for(Path program);

// `relative` as seen from the folder that holds `file`; an absolute path is kept.
Path paths_beside(const char *file, const char *relative);

// Of the "/", "C:/" or "//server/share/" that an absolute path begins with; 0 for a relative one.
int paths_root_length(const char *path);
// With / alone between its names.
Path paths_from_system(const char *path);

// A name inside a folder.
Path paths_join(const char *folder, const char *name);
// The part after the last /.
const char *paths_name(const char *path);
// Whether it ends in `extension`, such as ".json", in any letter case.
bool paths_has_extension(const char *path, const char *extension);
// The absolute path with links followed. Fails where there is no such file.
bool paths_resolve(const char *path, Path *real);
// The same, or else `path` as it is.
Path paths_resolved(const char *path);

// The file's name without its folder and its last extension.
Path paths_stem(const char *file);

// The user's own folder.
Path paths_home(void);
// $XDG_DATA_HOME/korokoro, or ~/.local/share/korokoro; on Windows, %APPDATA%/Korokoro.
Path paths_user_data(void);
// $XDG_CACHE_HOME/korokoro, or ~/.cache/korokoro; on Windows, %LOCALAPPDATA%/Korokoro/cache.
Path paths_user_cache(void);
// Folders for what need not last, best first. NULL is past the last; an empty one is to be skipped.
const char *paths_temporary(int choice);

// Where things are: shipped data beside the program, and the user's data folder.
#pragma once

typedef struct {
    char text[4096];
} Path;

// A path too long to hold comes back empty, so that it names no other file by accident.
Path paths_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

// `relative` inside share/korokoro/, found from the running program, built or installed.
Path paths_shared(const char *relative);

// Another of the project's programs, in the running one's folder.
Path paths_program(const char *name);

// `relative` as seen from the folder that holds `file`; an absolute path is kept.
Path paths_beside(const char *file, const char *relative);

// The file's name without its folder and its last extension.
Path paths_stem(const char *file);

// $XDG_DATA_HOME/korokoro, or ~/.local/share/korokoro.
Path paths_user_data(void);

#include "level/model/folders.h"

#include "core/file.h"
#include "core/hex.h"

#include "platform/disk.h"
#include "platform/host.h"
#include "platform/libc.h"
#include <stdlib.h>
#include <string.h>

// How many of a foreign path's last folders may have been copied along with the file.
enum { MOST_FOLDERS_KEPT = 6 };

typedef struct {
    const Folders *folders;
    Path *real;
    bool met_outside;
} FileSearch;

static bool is_inside(const char *real, const char *real_folder) {
    size_t length = strlen(real_folder);
    return strncmp(real, real_folder, length) == 0 &&
           (real[length] == '/' || real_folder[length - 1] == '/');
}

bool folders_is_shipped(const char *real) {
    Path assets;
    return paths_resolve(paths_shared("assets").text, &assets) && is_inside(real, assets.text);
}

void folders_allow(Folders *folders, const char *folder) {
    if (folders->count < FOLDERS_MOST && paths_resolve(folder, &folders->real[folders->count]))
        folders->count++;
}

static bool try_file(FileSearch *search, const char *path) {
    if (!file_is_regular(path) || !paths_resolve(path, search->real))
        return false;
    for (int i = 0; i < search->folders->count; i++) {
        if (is_inside(search->real->text, search->folders->real[i].text))
            return true;
    }
    if (folders_is_shipped(search->real->text))
        return true;
    search->met_outside = true;
    return false;
}

// Of several spellings, the exact one or else the first in the alphabet, so that runs agree.
static bool step_into(Path *path, const char *name) {
    Path exact = paths_format("%s/%s", path->text, name);
    if (disk_entry(exact.text).type != DISK_NOTHING) {
        *path = exact;
        return true;
    }
    FolderListing files;
    disk_list(path->text, &files);
    Path best = {""};
    for (int i = 0; i < files.count && !best.text[0]; i++) {
        if (strcasecmp(files.names[i], name) == 0)
            best = paths_format("%s", files.names[i]);
    }
    disk_list_free(&files);
    *path = paths_format("%s/%s", path->text, best.text);
    return best.text[0];
}

static bool try_below(FileSearch *search, Path folder, const char *relative) {
    Path names = paths_format("%s", relative);
    char *rest;
    for (char *name = strtok_r(names.text, "/", &rest); name; name = strtok_r(NULL, "/", &rest)) {
        if (!step_into(&folder, name))
            return false;
    }
    return try_file(search, folder.text);
}

// The whole path, then less and less of its end, then the folder where exporters put pictures.
static bool try_ends(FileSearch *search, Path folder, const char *path) {
    // On Windows, even looking at //server/share would send the user's login to that server.
    bool is_on_a_server = host_system() == HOST_WINDOWS && strncmp(path, "//", 2) == 0;
    if (!is_on_a_server &&
        (paths_root_length(path) ? try_file(search, path) : try_below(search, folder, path)))
        return true;
    int slashes = 0;
    for (const char *c = path; *c; c++)
        slashes += *c == '/';
    for (const char *c = path; *c; c++) {
        if (*c == '/' && --slashes <= MOST_FOLDERS_KEPT && try_below(search, folder, c + 1))
            return true;
    }
    return try_below(search, folder, paths_format("textures/%s", paths_name(path)).text);
}

static Path with_slashes(Path path) {
    for (char *slash = path.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

static Path unescaped(const char *typed) {
    Path path = paths_format("%s", typed);
    char *to = path.text;
    for (const char *c = path.text; *(c += strspn(c, "\""));)
        *to++ = hex_next_unescaped(&c);
    *to = '\0';
    return path;
}

FoldersAnswer folders_find(const Folders *folders, const char *typed, Path *real) {
    FileSearch search = {.folders = folders, .real = real};
    Path plain = with_slashes(paths_format("%s", typed)), decoded = with_slashes(unescaped(typed));
    bool differ = strcmp(plain.text, decoded.text) != 0;
    for (int i = 0; i <= folders->count; i++) {
        Path folder = i < folders->count ? folders->real[i] : paths_shared("assets/textures");
        if (try_ends(&search, folder, plain.text) ||
            (differ && try_ends(&search, folder, decoded.text)))
            return FOLDERS_FOUND;
    }
    bool is_foreign = decoded.text[0] == '/' || strchr(decoded.text, ':') || search.met_outside;
    *real = paths_format("%s/%s", folders->count ? folders->real[0].text : ".",
                         is_foreign ? paths_name(decoded.text) : decoded.text);
    return search.met_outside ? FOLDERS_OUTSIDE : FOLDERS_MISSING;
}

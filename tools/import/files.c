#include "files.h"

#include "allowance.h"
#include "core/text.h"
#include "level/model/folders.h"
#include "platform/confine.h"
#include "platform/disk.h"
#include "platform/libc.h"
#include "reply.h"

#include <errno.h>
#include <string.h>

static Folders folders;

// On failure `why` has only the cause.
static bool read_whole(const char *path, FileData *data, Error *why) {
    DiskEntry entry = disk_entry(path);
    if (entry.type == DISK_NOTHING)
        return error_set(why, "cannot open it (%s): check the path", strerror(errno));
    if (entry.type != DISK_FILE)
        return error_set(why, "it is %s: name a file",
                         entry.type == DISK_FOLDER ? "a folder" : "a pipe or a device");
    if (entry.size > (int64_t)MODEL_LIMIT_MIB << 20)
        reply_refuse("%s is over the limit of %d MiB: make it smaller", folders.count ? path : "it",
                     MODEL_LIMIT_MIB);
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(why, "cannot open it (%s): check its permissions", strerror(errno));
    allowance_add_time_for((size_t)entry.size);
    data->bytes = memory_zeroed((size_t)entry.size + 1, 1);
    data->size = fread(data->bytes, 1, (size_t)entry.size, file);
    fclose(file);
    return true;
}

FileData files_read_first(const char *path) {
    FileData data = {0};
    Error why;
    if (!read_whole(path, &data, &why))
        reply_refuse("%s", why.text);
    if (data.size == 0)
        reply_refuse("it is empty: save it again");
    return data;
}

void files_confine(const char *model_path, const char *level_folder) {
    const char *readable[FOLDERS_MOST + 1];
    Path real, assets = paths_shared("assets");
    int count = 0;
    if (model_path) {
        folders_allow(&folders, paths_beside(model_path, ".").text);
        if (paths_resolve(model_path, &real))
            folders_allow(&folders, paths_beside(real.text, ".").text);
        if (level_folder)
            folders_allow(&folders, level_folder);
        readable[count++] = assets.text;
    }
    for (int i = 0; i < folders.count; i++)
        readable[count++] = folders.real[i].text;
    confine_to_reading(readable, count);
}

bool files_read_named(const char *typed, FileData *data, Path *real, Error *why) {
    FoldersAnswer answer = folders_find(&folders, typed, real);
    reply_source(real->text);
    if (answer == FOLDERS_MISSING)
        return error_set(why, "\"%s\" is missing: put it beside the model", typed);
    if (answer == FOLDERS_OUTSIDE)
        return error_set(why, "\"%s\" is outside the model's and the level's folder: copy it in",
                         typed);
    Error cause;
    return read_whole(real->text, data, &cause) || error_set(why, "\"%s\": %s", typed, cause.text);
}

void files_make_utf8(FileData *data) {
    if (strncmp(data->bytes, "\xef\xbb\xbf", 3) == 0)
        *data = (FileData){data->bytes + 3, data->size - 3};
    text_from_utf16(*data, data);
}

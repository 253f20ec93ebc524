#include "files.h"

#include "allowance.h"
#include "level/model/folders.h"
#include "platform/disk.h"
#include "platform/libc.h"
#include "reply.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const char *name;
    FileData data; // no bytes: it is missing
} Served;

typedef struct {
    struct aiFile file; // first, so that one is the other
    FileData data;
    size_t position;
} OpenFile;

static Folders folders;
static LIST(Served) served;
static size_t served_size;
static Error first_lack;

// On failure `why` has only the cause.
static bool read_whole(const char *path, FileData *data, Error *why) {
    DiskEntry entry = disk_entry(path);
    if (entry.type == DISK_NOTHING)
        return error_set(why, "cannot open it (%s): check the path", strerror(errno));
    if (entry.type != DISK_FILE)
        return error_set(why, "it is %s: name a file",
                         entry.type == DISK_FOLDER ? "a folder" : "a pipe or a device");
    if (entry.size > (int64_t)MODEL_LIMIT_MIB << 20)
        reply_refuse("%s is over the limit of %d MiB: make it smaller", served.count ? path : "it",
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

FileData files_read_first(const char *path, const char *level_folder) {
    FileData data = {0};
    Error why;
    if (!read_whole(path, &data, &why))
        reply_refuse("%s", why.text);
    if (data.size == 0)
        reply_refuse("it is empty: save it again");
    folders_allow(&folders, paths_beside(path, ".").text);
    Path real;
    if (paths_resolve(path, &real))
        folders_allow(&folders, paths_beside(real.text, ".").text);
    if (level_folder)
        folders_allow(&folders, level_folder);
    return data;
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

void files_skip_byte_order_mark(FileData *data) {
    static const char MARK[] = "\xef\xbb\xbf";
    if (data->size > 0 && strncmp(data->bytes, MARK, strlen(MARK)) == 0) {
        data->bytes += strlen(MARK);
        data->size -= strlen(MARK);
    }
}

// assimp opens a file once to see that it exists, and again to read it.
static FileData serve(const char *name) {
    while (name[0] == '.' && name[1] == '/')
        name += 2;
    LIST_EACH (known, served) {
        if (strcmp(known->name, name) == 0)
            return known->data;
    }
    FileData data = {0};
    Path real;
    Error why;
    if (files_read_named(name, &data, &real, &why)) {
        if (strstr(name, ".mtl"))
            files_skip_byte_order_mark(&data);
    } else if (!first_lack.text[0]) {
        first_lack = why;
    }
    served_size += data.size;
    if (served_size > (size_t)MODEL_LIMIT_MIB << 20)
        reply_refuse("with \"%s\" it is over the limit of %d MiB: make it smaller", name,
                     MODEL_LIMIT_MIB);
    LIST_PUSH(served, (Served){strdup(name), data});
    return data;
}

static size_t stream_read(struct aiFile *file, char *to, size_t size, size_t count) {
    OpenFile *stream = (OpenFile *)file;
    size_t left = size ? (stream->data.size - stream->position) / size : 0;
    count = count < left ? count : left;
    if (count)
        memcpy(to, stream->data.bytes + stream->position, count * size);
    stream->position += count * size;
    return count;
}

static size_t stream_tell(struct aiFile *file) {
    return ((OpenFile *)file)->position;
}

static size_t stream_size(struct aiFile *file) {
    return ((OpenFile *)file)->data.size;
}

// A step back arrives as a number that wraps round.
static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    OpenFile *stream = (OpenFile *)file;
    if (origin != aiOrigin_SET)
        offset += origin == aiOrigin_CUR ? stream->position : stream->data.size;
    if (offset > stream->data.size)
        return aiReturn_FAILURE;
    stream->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *name, const char *mode) {
    (void)io;
    FileData data = mode[0] == 'r' ? serve(name) : (FileData){0};
    if (!data.bytes)
        return NULL;
    OpenFile *stream = memory_zeroed(1, sizeof *stream);
    stream->file = (struct aiFile){.ReadProc = stream_read,
                                   .TellProc = stream_tell,
                                   .FileSizeProc = stream_size,
                                   .SeekProc = stream_seek};
    stream->data = data;
    return &stream->file;
}

static void stream_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

struct aiFileIO files_for_assimp(const char *name, FileData model) {
    LIST_PUSH(served, (Served){name, model});
    served_size = model.size;
    return (struct aiFileIO){.OpenProc = stream_open, .CloseProc = stream_close};
}

const char *files_first_lack(void) {
    return first_lack.text[0] ? first_lack.text : NULL;
}

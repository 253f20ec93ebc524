#include "served.h"

#include "files.h"
#include "platform/libc.h"
#include "reply.h"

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

static LIST(Served) served;
static size_t served_size;
static Error first_lack;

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
            files_make_utf8(&data);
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

struct aiFileIO served_files(const char *name, FileData model) {
    LIST_PUSH(served, (Served){name, model});
    served_size = model.size;
    return (struct aiFileIO){.OpenProc = stream_open, .CloseProc = stream_close};
}

const char *served_first_lack(void) {
    return first_lack.text[0] ? first_lack.text : NULL;
}

// open_memstream. Windows has no streams of a program's own making, and a temporary file would fail
// on a full disk. So it is a pipe, which a thread empties into memory.
#include "platform/threads.h"
#include "platform/windows/libc.h"

#include <fcntl.h>
#include <io.h>

#undef fclose

enum { CHUNK_SIZE = 1 << 16 };

typedef struct MemoryStream {
    struct MemoryStream *next;
    FILE *file;
    Thread reader;
    int far_end;
    char *kept; // NULL once memory has run out
    size_t kept_size;
    char **bytes;
    size_t *size;
} MemoryStream;

static Lock streams_lock;
static MemoryStream *streams;

static void keep_all(void *context) {
    MemoryStream *stream = context;
    char chunk[CHUNK_SIZE];
    for (int count; (count = read(stream->far_end, chunk, sizeof chunk)) > 0;) {
        size_t size = stream->kept_size + (size_t)count;
        char *grown = stream->kept ? realloc(stream->kept, size + 1) : NULL;
        if (grown) {
            memcpy(grown + stream->kept_size, chunk, (size_t)count);
            grown[size] = '\0';
        } else {
            free(stream->kept);
        }
        stream->kept = grown;
        stream->kept_size = grown ? size : 0;
    }
}

FILE *open_memstream(char **bytes, size_t *size) {
    int ends[2];
    MemoryStream *stream = malloc(sizeof *stream);
    if (!stream || _pipe(ends, CHUNK_SIZE, O_BINARY | O_NOINHERIT) != 0) {
        free(stream);
        return NULL;
    }
    *stream =
        (MemoryStream){.far_end = ends[0], .kept = calloc(1, 1), .bytes = bytes, .size = size};
    stream->file = thread_start(&stream->reader, keep_all, stream) ? fdopen(ends[1], "wb") : NULL;
    if (!stream->file) {
        close(ends[1]);
        thread_join(&stream->reader);
        close(ends[0]);
        free(stream->kept);
        free(stream);
        return NULL;
    }
    lock_take(&streams_lock);
    stream->next = streams;
    streams = stream;
    lock_release(&streams_lock);
    return stream->file;
}

static MemoryStream *take_stream(const FILE *file) {
    lock_take(&streams_lock);
    MemoryStream **link = &streams;
    while (*link && (*link)->file != file)
        link = &(*link)->next;
    MemoryStream *stream = *link;
    if (stream)
        *link = stream->next;
    lock_release(&streams_lock);
    return stream;
}

int libc_fclose(FILE *file) {
    MemoryStream *stream = take_stream(file);
    int result = fclose(file);
    if (!stream)
        return result;
    thread_join(&stream->reader);
    close(stream->far_end);
    *stream->bytes = stream->kept;
    *stream->size = stream->kept_size;
    result = stream->kept ? result : EOF;
    free(stream);
    return result;
}

#include "platform/terminal.h"

#include "platform/threads.h"
#include "platform/windows/win32.h"

#include <io.h>

enum { CHUNK_SIZE = 4096, LONGEST_WRITE_MS = 20 };

// A console cannot be polled, and a write to one waits while text is selected in it. So a thread
// does each, and passes one chunk at a time.
typedef struct {
    Thread thread;
    int descriptor;
    HANDLE is_due, is_done;
    char bytes[CHUNK_SIZE];
    int size, taken; // `size` is negative at the end
} Courier;

static void start_courier(Courier *courier, int descriptor, void (*run)(void *context)) {
    if (courier->thread.system)
        return;
    courier->descriptor = descriptor;
    courier->is_due = CreateEventW(NULL, FALSE, FALSE, NULL);
    courier->is_done = CreateEventW(NULL, TRUE, TRUE, NULL);
    thread_start(&courier->thread, run, courier);
}

static void send_courier(Courier *courier) {
    ResetEvent(courier->is_done);
    SetEvent(courier->is_due);
}

static void read_chunks(void *context) {
    for (Courier *courier = context; WaitForSingleObject(courier->is_due, INFINITE) == 0;
         SetEvent(courier->is_done)) {
        int size = read(courier->descriptor, courier->bytes, CHUNK_SIZE);
        courier->size = size > 0 ? size : -1;
        courier->taken = 0;
    }
}

static void write_chunks(void *context) {
    for (Courier *courier = context; WaitForSingleObject(courier->is_due, INFINITE) == 0;
         SetEvent(courier->is_done))
        courier->size = write(courier->descriptor, courier->bytes, (unsigned)courier->size);
}

bool terminal_is_behind(FILE *stream) {
    HANDLE handle = (HANDLE)_get_osfhandle(fileno(stream)); // NOLINT(performance-no-int-to-ptr)
    return GetConsoleMode(handle, &(DWORD){0});
}

int terminal_read_typed(char *bytes, size_t most) {
    static Courier courier;
    start_courier(&courier, fileno(stdin), read_chunks);
    if (WaitForSingleObject(courier.is_done, 0) != 0)
        return 0;
    if (courier.size < 0)
        return -1;
    int count =
        (size_t)(courier.size - courier.taken) < most ? courier.size - courier.taken : (int)most;
    memcpy(bytes, courier.bytes + courier.taken, (size_t)count);
    courier.taken += count;
    if (courier.taken == courier.size)
        send_courier(&courier);
    return count;
}

int terminal_write_briefly(FILE *stream, const char *bytes, size_t size) {
    static Courier couriers[2];
    Courier *courier = &couriers[stream == stderr];
    start_courier(courier, fileno(stream), write_chunks);
    if (WaitForSingleObject(courier->is_done, 0) != 0)
        return 0;
    if (courier->size < 0)
        return -1;
    int count = courier->size = size < CHUNK_SIZE ? (int)size : CHUNK_SIZE;
    memcpy(courier->bytes, bytes, (size_t)count);
    send_courier(courier);
    WaitForSingleObject(courier->is_done, LONGEST_WRITE_MS);
    return count;
}

// program/startup.c has done it.
void terminal_open_closed_streams(void) {
}

// The libraries that are noisy are Linux's.
void terminal_hush_errors(bool hushes) {
    (void)hushes;
}

FILE *terminal_take_output(void) {
    int copy = dup(fileno(stdout));
    return copy >= 0 && dup2(fileno(stderr), fileno(stdout)) >= 0 ? fdopen(copy, "wb") : NULL;
}

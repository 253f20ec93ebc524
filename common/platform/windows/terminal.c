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
} ConsoleThread;

static void start_courier(ConsoleThread *console, int descriptor, void (*run)(void *context)) {
    if (console->thread.system)
        return;
    console->descriptor = descriptor;
    console->is_due = CreateEventW(NULL, FALSE, FALSE, NULL);
    console->is_done = CreateEventW(NULL, TRUE, TRUE, NULL);
    thread_start(&console->thread, run, console);
}

static void send_courier(ConsoleThread *console) {
    ResetEvent(console->is_done);
    SetEvent(console->is_due);
}

static void read_chunks(void *context) {
    for (ConsoleThread *console = context; WaitForSingleObject(console->is_due, INFINITE) == 0;
         SetEvent(console->is_done)) {
        int size = read(console->descriptor, console->bytes, CHUNK_SIZE);
        console->size = size > 0 ? size : -1;
        console->taken = 0;
    }
}

static void write_chunks(void *context) {
    for (ConsoleThread *console = context; WaitForSingleObject(console->is_due, INFINITE) == 0;
         SetEvent(console->is_done))
        console->size = write(console->descriptor, console->bytes, (unsigned)console->size);
}

bool terminal_is_behind(FILE *stream) {
    HANDLE handle = (HANDLE)_get_osfhandle(fileno(stream)); // NOLINT(performance-no-int-to-ptr)
    return GetConsoleMode(handle, &(DWORD){0});
}

int terminal_read_typed(char *bytes, size_t most) {
    static ConsoleThread console;
    start_courier(&console, fileno(stdin), read_chunks);
    if (WaitForSingleObject(console.is_done, 0) != 0)
        return 0;
    if (console.size < 0)
        return -1;
    int count =
        (size_t)(console.size - console.taken) < most ? console.size - console.taken : (int)most;
    memcpy(bytes, console.bytes + console.taken, (size_t)count);
    console.taken += count;
    if (console.taken == console.size)
        send_courier(&console);
    return count;
}

int terminal_write_briefly(FILE *stream, const char *bytes, size_t size) {
    static ConsoleThread couriers[2];
    ConsoleThread *console = &couriers[stream == stderr];
    start_courier(console, fileno(stream), write_chunks);
    if (WaitForSingleObject(console->is_done, 0) != 0)
        return 0;
    if (console->size < 0)
        return -1;
    int count = console->size = size < CHUNK_SIZE ? (int)size : CHUNK_SIZE;
    memcpy(console->bytes, bytes, (size_t)count);
    send_courier(console);
    WaitForSingleObject(console->is_done, LONGEST_WRITE_MS);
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

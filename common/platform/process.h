// Other programs, run as children of this one. After a failure, errno says why.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { PROCESS_OUTPUT, PROCESS_ERRORS, PROCESS_STREAMS } ProcessStream;

typedef enum {
    STREAM_DROPPED,
    STREAM_INHERITED,
    STREAM_CAPTURED,   // for process_read
    STREAM_WITH_OUTPUT // for the errors alone
} StreamUse;

// Zeroed memory that a parent and its children all see. It lasts while any of them has it.
typedef struct {
    void *bytes; // NULL for none
    int id;
} SharedMemory;

bool shared_memory_create(SharedMemory *memory, size_t size);
void shared_memory_destroy(SharedMemory *memory);
// In a child that was given shared memory, returns it, and from then on the child is killed when
// its parent ends, even while it is stopped or hung. NULL in any other process. Call it first in
// main.
void *shared_memory_inherit(void);

typedef struct {
    const char *const *arguments; // the program's path first, and NULL last; no shell reads them
    StreamUse streams[PROCESS_STREAMS];
    const SharedMemory *shared; // or NULL. Only a child with this inherits input and open files.
    bool is_background;         // at the lowest priority, and killed with all that it has started
} ProcessConfig;

// Starts zeroed.
typedef struct {
    int id; // 0 before it starts and once its end has been seen
    int pipes[PROCESS_STREAMS];
    void *handle, *job; // on Windows
    bool is_open[PROCESS_STREAMS], is_background;
    bool is_paused; // as of the last process_has_ended

    // Once it has ended.
    int exit_status;   // -1 after a crash or a kill
    const char *crash; // what ended it then, in words
    bool used_up_time; // it met resources_limit_processor
    double processor_s, peak_mb;
} Process;

// Writes each option that has a value into a list of arguments.
void process_add_options(const char **arguments, const char *options[][2], int count);

bool process_start(Process *process, const ProcessConfig *config);

// Waits until a captured stream has bytes or has ended, or for at most this long.
void process_await_output(const Process *process, double timeout_s);
// Never waits. Returns the count of bytes; at the stream's end, `is_open` turns false.
size_t process_read(Process *process, ProcessStream stream, void *bytes, size_t most);

// These accept a process that is not running.
void process_ask_to_quit(const Process *process);
void process_kill(const Process *process);
// On Windows this does nothing, as nothing stops a process there.
void process_pause(const Process *process, bool pauses);
bool process_has_ended(Process *process);
// Closes its streams, and waits for its end.
void process_finish(Process *process);

// Its memory, without code and other mapped files. Zero where the system does not say.
double process_resident_mb(const Process *process);
int process_own_id(void);

#include "stand/saved_state.h"

#include "core/file.h"
#include "core/log.h"
#include "core/saved_file.h"
#include "platform/disk.h"
#include "platform/libc.h"
#include "platform/paths.h"
#include "platform/threads.h"
#include "stand/saved_state_format.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

static const double LONG_BREAK_S = 30 * 60; // after which those who queued have gone
static const double REFRESH_S = 60;         // so that the file tells how long a break was
struct SavedState {
    Path path;
    LastingMemory *memory;
    SavedStateEntry found;
    bool spares_file; // it is from a newer version
    Error warning;
    uint32_t noted_revision;
    double noted_s;

    Thread thread;

    Lock lock;
    SavedStateEntry waiting;
    bool is_waiting, stopping;
    SavedStateEntry writing; // the thread's
};

static void write_entry(SavedState *saved_state) {
    LastingMemory *memory = saved_state->memory;
    char *text = memory->states[!memory->newest_state];
    FileData data = {0};
    FILE *file = open_memstream(&data.bytes, &data.size);
    if (!file)
        return;
    saved_state_entry_write(&saved_state->writing, file);
    bool fits = fclose(file) == 0 && data.size < LASTING_STATE_SIZE;
    if (fits)
        memcpy(text, data.bytes, data.size + 1);
    free(data.bytes);
    if (!fits)
        return;
    memory->newest_state = !memory->newest_state;
    if (!saved_state->spares_file)
        saves_write(saved_state->path.text, text, strlen(text), &(Error){""});
}

static void run(void *context) {
    SavedState *saved_state = context;
    for (bool has_work = true; has_work;) {
        lock_take(&saved_state->lock);
        while (!saved_state->is_waiting && !saved_state->stopping)
            lock_wait(&saved_state->lock);
        has_work = saved_state->is_waiting;
        saved_state->is_waiting = false;
        SavedStateEntry written = saved_state->writing;
        saved_state->writing = saved_state->waiting;
        saved_state->waiting = written;
        lock_release(&saved_state->lock);
        if (has_work)
            write_entry(saved_state);
    }
}

static bool read_entry(void *entry, Node root) {
    return saved_state_entry_read(entry, root);
}

static void read_file(SavedState *saved_state) {
    SavedFileState state = saves_load(saved_state->path.text, SAVED_STATE_FORMAT, read_entry,
                                      &saved_state->found, &saved_state->warning);
    saved_state->spares_file = state == SAVED_LEFT_ALONE;
    if (state != SAVED_READ)
        saved_state_entry_destroy(&saved_state->found);
}

static void keep_only_house_phones(SavedStateEntry *entry) {
    int kept = 0;
    for (int i = 0; i < entry->seats.count; i++) {
        const Visitor *visitor = &entry->queue.visitors.items[i];
        if (!visitor->house)
            continue;
        entry->seats.items[kept] = entry->seats.items[i];
        entry->queue.visitors.items[kept++] = (Visitor){.id = visitor->id,
                                                        .address = visitor->address,
                                                        .name = visitor->name,
                                                        .language = visitor->language,
                                                        .house = true};
    }
    entry->seats.count = entry->queue.visitors.count = kept;
    entry->queue.past_turns.count = entry->drawings.count = 0;
}

static void read_memo(SavedState *saved_state, const char *text) {
    Document document = {0};
    Error error;
    saved_state_entry_destroy(&saved_state->found);
    if (!document_parse(&document, "the stand's memory", text, &error) ||
        !saved_state_entry_read(&saved_state->found, node_root(&document))) {
        log_warning("%s", error.text);
        saved_state_entry_destroy(&saved_state->found);
    }
    document_close(&document);
}

SavedState *saved_state_open(const char *data_folder, LastingMemory *memory) {
    SavedState *saved_state = memory_zeroed(1, sizeof *saved_state);
    saved_state->path = paths_format("%s/stand.json", data_folder);
    saved_state->memory = memory;
    saved_state->noted_s = -REFRESH_S;

    read_file(saved_state);
    saved_state->found.port = 0; // a fresh start tries the usual one, which a printed sign has
    // Only a crash leaves this, so it is fresh whatever the clock says.
    const char *remembered = saved_state->memory->states[saved_state->memory->newest_state];
    if (*remembered)
        read_memo(saved_state, remembered);
    else if (fabs(difftime(time(NULL), (time_t)saved_state->found.written_at)) > LONG_BREAK_S)
        keep_only_house_phones(&saved_state->found);
    thread_start(&saved_state->thread, run, saved_state);
    return saved_state;
}

void saved_state_destroy(SavedState *saved_state) {
    if (!saved_state)
        return;
    lock_take(&saved_state->lock);
    saved_state->stopping = true;
    lock_wake(&saved_state->lock);
    lock_release(&saved_state->lock);

    thread_join(&saved_state->thread);
    lock_destroy(&saved_state->lock);
    saved_state_entry_destroy(&saved_state->found);
    saved_state_entry_destroy(&saved_state->waiting);
    saved_state_entry_destroy(&saved_state->writing);

    free(saved_state);
}

void saved_state_lend_seats(const SavedState *saved_state, ServerConfig *config) {
    config->returning = saved_state->found.seats.items;
    config->returning_count = saved_state->found.seats.count;
    config->last_address = saved_state->found.address;
    if (saved_state->found.port)
        config->port = saved_state->found.port;
    if (!config->code && saved_state->found.code[0])
        config->code = saved_state->found.code;
}

void saved_state_restore(SavedState *saved_state, Queue *queue, VisitorDrawings *drawings) {
    LIST_EACH (drawn, saved_state->found.drawings) {
        drawings->items[drawn - saved_state->found.drawings.items] = *drawn;
        drawings->newest = drawn->number > drawings->newest ? drawn->number : drawings->newest;
    }
    Random random = queue->random;
    *queue = saved_state->found.queue;
    queue->random = random;
    saved_state->found.queue = (Queue){0};
    queue_resume(queue);
}

static void fill_entry(SavedStateEntry *entry, const Queue *queue, const VisitorDrawings *drawings,
                       const Seats *seats) {
    snprintf(entry->code, sizeof entry->code, "%s", server_code(seats->server));
    entry->address = server_addresses(seats->server)->items[0].number;
    entry->port = server_port(seats->server);
    entry->drawings.count = 0;
    for (const VisitorDrawing *drawn = drawings->items; drawn < drawings->items + DRAWINGS_KEPT;
         drawn++) {
        if (drawings_is_pending(drawn))
            LIST_PUSH(entry->drawings, *drawn);
    }
    entry->written_at = time(NULL);
    entry->queue.now_s = queue->now_s;
    entry->queue.shortfall = queue->shortfall;
    entry->seats.count = entry->queue.visitors.count = entry->queue.past_turns.count = 0;
    for (const ServerPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++)
        LIST_PUSH(entry->seats, (ServerSeat){phone->id, phone->token, phone->address});
    LIST_EACH (visitor, queue->visitors)
        LIST_PUSH(entry->queue.visitors, *visitor);
    LIST_EACH (turn, queue->past_turns)
        LIST_PUSH(entry->queue.past_turns, *turn);
}

void saved_state_note(SavedState *saved_state, const Queue *queue, const VisitorDrawings *drawings,
                      const Seats *seats) {
    if (queue->revision == saved_state->noted_revision &&
        queue->now_s - saved_state->noted_s < REFRESH_S)
        return;
    saved_state->noted_revision = queue->revision;
    saved_state->noted_s = queue->now_s;
    lock_take(&saved_state->lock);
    fill_entry(&saved_state->waiting, queue, drawings, seats);
    saved_state->is_waiting = true;
    lock_wake(&saved_state->lock);
    lock_release(&saved_state->lock);
}

const char *saved_state_warning(const SavedState *saved_state) {
    return saved_state->spares_file ? saved_state->warning.text : NULL;
}

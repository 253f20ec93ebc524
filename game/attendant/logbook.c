#include "attendant/logbook.h"

#include "attendant/logbook_format.h"
#include "base/file.h"
#include "base/log.h"
#include "base/paths.h"
#include "base/saves.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

static const double LONG_BREAK_S = 30 * 60; // after which those who queued have gone
static const double REFRESH_S = 60;         // so that the file tells how long a break was
enum { TEXT_SIZE = 1 << 20 };

// The game may die while it writes one text, so the other is whole.
typedef struct {
    atomic_int newest;
    char texts[2][TEXT_SIZE];
} Memo;

struct Logbook {
    Path path;
    Memo *memo;
    LogbookEntry found;
    bool spares_file; // it is from a newer version
    Error warning;
    uint32_t noted_revision;
    double noted_s;

    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    LogbookEntry waiting;
    bool is_waiting, stopping;
    LogbookEntry writing; // the thread's
};

Logbook *logbook_create(const char *data_folder) {
    Logbook *logbook = memory_zeroed(1, sizeof *logbook);
    logbook->path = paths_format("%s/stand.json", data_folder);
    void *shared =
        mmap(NULL, sizeof(Memo), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        exit(error_report(&(Error){"out of memory: close other programs"}, EXIT_CHECK_FAILED));
    logbook->memo = shared;
    logbook->noted_s = -REFRESH_S;
    pthread_mutex_init(&logbook->lock, NULL);
    pthread_cond_init(&logbook->has_work, NULL);
    return logbook;
}

static void write_entry(Logbook *logbook) {
    Memo *memo = logbook->memo;
    char *text = memo->texts[!memo->newest];
    FILE *file = fmemopen(text, TEXT_SIZE, "w");
    if (!file)
        return;
    logbook_entry_write(&logbook->writing, file);
    fclose(file);
    memo->newest = !memo->newest;
    if (!logbook->spares_file)
        saves_write(logbook->path.text, text, strlen(text), &(Error){""});
}

static void *run(void *context) {
    Logbook *logbook = context;
    for (bool has_work = true; has_work;) {
        pthread_mutex_lock(&logbook->lock);
        while (!logbook->is_waiting && !logbook->stopping)
            pthread_cond_wait(&logbook->has_work, &logbook->lock);
        has_work = logbook->is_waiting;
        logbook->is_waiting = false;
        LogbookEntry written = logbook->writing;
        logbook->writing = logbook->waiting;
        logbook->waiting = written;
        pthread_mutex_unlock(&logbook->lock);
        if (has_work)
            write_entry(logbook);
    }
    return NULL;
}

static void read_file(Logbook *logbook) {
    Document document = {0};
    Error error;
    bool opened = document_open(&document, logbook->path.text, &error);
    logbook->spares_file = opened && !node_expect_format(node_root(&document), LOGBOOK_FORMAT);
    bool read = opened && logbook_entry_read(&logbook->found, node_root(&document));
    document_close(&document);
    if (read)
        return;
    logbook_entry_destroy(&logbook->found);
    if (logbook->spares_file) {
        error_set(&logbook->warning,
                  "%.800s; it is left alone, and the code changes with each start", error.text);
        log_warning("%s", logbook->warning.text);
        return;
    }
    Path aside = paths_format("%s.damaged-%lld", logbook->path.text, (long long)time(NULL));
    rename(logbook->path.text, aside.text);
    log_warning("%s; it is set aside as %s, and the stand has a new code", error.text, aside.text);
}

static void keep_only_house_phones(LogbookEntry *entry) {
    int kept = 0;
    for (int i = 0; i < entry->seats.count; i++) {
        const Visitor *visitor = &entry->stand.visitors.items[i];
        if (!visitor->house)
            continue;
        entry->seats.items[kept] = entry->seats.items[i];
        entry->stand.visitors.items[kept++] = (Visitor){.id = visitor->id,
                                                        .address = visitor->address,
                                                        .name = visitor->name,
                                                        .in_japanese = visitor->in_japanese,
                                                        .house = true};
    }
    entry->seats.count = entry->stand.visitors.count = kept;
    entry->stand.past_turns.count = entry->doodles.count = 0;
}

static void read_memo(Logbook *logbook, const char *text) {
    Document document = {0};
    Error error;
    logbook_entry_destroy(&logbook->found);
    if (!document_parse(&document, "the stand's memory", text, &error) ||
        !logbook_entry_read(&logbook->found, node_root(&document))) {
        log_warning("%s", error.text);
        logbook_entry_destroy(&logbook->found);
    }
    document_close(&document);
}

void logbook_open(Logbook *logbook) {
    if (file_exists(logbook->path.text))
        read_file(logbook);
    logbook->found.port = 0; // a fresh start tries the usual one, which a printed sign has
    // Only a crash leaves this, so it is fresh whatever the clock says.
    const char *remembered = logbook->memo->texts[logbook->memo->newest];
    if (*remembered)
        read_memo(logbook, remembered);
    else if (fabs(difftime(time(NULL), (time_t)logbook->found.written_at)) > LONG_BREAK_S)
        keep_only_house_phones(&logbook->found);
    logbook->has_thread = pthread_create(&logbook->thread, NULL, run, logbook) == 0;
}

void logbook_destroy(Logbook *logbook) {
    if (!logbook)
        return;
    pthread_mutex_lock(&logbook->lock);
    logbook->stopping = true;
    pthread_cond_signal(&logbook->has_work);
    pthread_mutex_unlock(&logbook->lock);
    if (logbook->has_thread)
        pthread_join(logbook->thread, NULL);
    pthread_cond_destroy(&logbook->has_work);
    pthread_mutex_destroy(&logbook->lock);
    logbook_entry_destroy(&logbook->found);
    logbook_entry_destroy(&logbook->waiting);
    logbook_entry_destroy(&logbook->writing);
    munmap(logbook->memo, sizeof(Memo));
    free(logbook);
}

void logbook_lend_seats(const Logbook *logbook, HostConfig *config) {
    config->returning = logbook->found.seats.items;
    config->returning_count = logbook->found.seats.count;
    config->last_address = logbook->found.address;
    if (logbook->found.port)
        config->port = logbook->found.port;
    if (!config->code && logbook->found.code[0])
        config->code = logbook->found.code;
}

void logbook_restore(Logbook *logbook, Stand *stand, Doodles *doodles) {
    LIST_EACH (doodle, logbook->found.doodles) {
        doodles->items[doodle - logbook->found.doodles.items] = *doodle;
        doodles->newest = doodle->number > doodles->newest ? doodle->number : doodles->newest;
    }
    Random random = stand->random;
    *stand = logbook->found.stand;
    stand->random = random;
    logbook->found.stand = (Stand){0};
    stand_resume(stand);
}

static void fill_entry(LogbookEntry *entry, const Stand *stand, const Doodles *doodles,
                       const Seats *seats) {
    snprintf(entry->code, sizeof entry->code, "%s", host_code(seats->host));
    entry->address = host_addresses(seats->host)->items[0].number;
    entry->port = host_port(seats->host);
    entry->doodles.count = 0;
    for (const Doodle *doodle = doodles->items; doodle < doodles->items + DOODLES_KEPT; doodle++) {
        if (doodles_is_pending(doodle))
            LIST_PUSH(entry->doodles, *doodle);
    }
    entry->written_at = time(NULL);
    entry->stand.now_s = stand->now_s;
    entry->stand.shortfall = stand->shortfall;
    entry->seats.count = entry->stand.visitors.count = entry->stand.past_turns.count = 0;
    for (const HostPhone *phone = seats->phones; phone < seats->phones + seats->phone_count;
         phone++)
        LIST_PUSH(entry->seats, (HostSeat){phone->id, phone->token, phone->address});
    LIST_EACH (visitor, stand->visitors)
        LIST_PUSH(entry->stand.visitors, *visitor);
    LIST_EACH (turn, stand->past_turns)
        LIST_PUSH(entry->stand.past_turns, *turn);
}

void logbook_note(Logbook *logbook, const Stand *stand, const Doodles *doodles,
                  const Seats *seats) {
    if (stand->revision == logbook->noted_revision && stand->now_s - logbook->noted_s < REFRESH_S)
        return;
    logbook->noted_revision = stand->revision;
    logbook->noted_s = stand->now_s;
    pthread_mutex_lock(&logbook->lock);
    fill_entry(&logbook->waiting, stand, doodles, seats);
    logbook->is_waiting = true;
    pthread_cond_signal(&logbook->has_work);
    pthread_mutex_unlock(&logbook->lock);
}

const char *logbook_warning(const Logbook *logbook) {
    return logbook->spares_file ? logbook->warning.text : NULL;
}

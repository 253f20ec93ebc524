#include "core/saved_file.h"

#include "core/file.h"
#include "core/log.h"
#include "core/memory.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/paths.h"
#include "platform/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const double RETRY_S = 1;

typedef struct {
    Path path;
    FileData data;
    DiskEntry seen; // the file, when its bytes were last handed in
    Error failure;  // empty until a try has failed
} Save;

static Lock lock;
static LIST(Save) waiting;
static atomic_int failed_count; // so that asking costs nothing while all is well
static bool has_thread, has_exit_hook;

static bool was_changed(const Save *save) {
    DiskEntry now = disk_entry(save->path.text);
    return now.type == DISK_FILE &&
           (now.number != save->seen.number || now.size != save->seen.size ||
            now.modified_ns != save->seen.modified_ns);
}

static void drop(Save *save) {
    failed_count -= save->failure.text[0] != '\0';
    free(save->data.bytes);
    *save = waiting.items[--waiting.count];
}

// Drops it on success.
static bool try_save(Save *save, Error *error) {
    const char *path = save->path.text;
    if (file_make_folder(paths_beside(path, ".").text, error) &&
        file_replace(path, save->data.bytes, save->data.size, error)) {
        if (save->failure.text[0])
            log_line("%s is saved now", path);
        drop(save);
        return true;
    }
    bool is_first = !save->failure.text[0];
    error_set(&save->failure, "%.900s; it is tried again while the game runs", error->text);
    *error = save->failure;
    failed_count += is_first;
    if (is_first)
        log_warning("%s", error->text);
    return false;
}

void saves_try_now(void) {
    lock_take(&lock);
    for (int i = waiting.count - 1; i >= 0; i--) {
        if (was_changed(&waiting.items[i]))
            drop(&waiting.items[i]);
        else
            try_save(&waiting.items[i], &(Error){""});
    }
    lock_release(&lock);
}

static void keep_trying(void *unused) {
    (void)unused;
    for (bool goes_on = true; goes_on;) {
        clock_sleep(RETRY_S);
        saves_try_now();
        lock_take(&lock);
        goes_on = has_thread = waiting.count > 0;
        lock_release(&lock);
    }
}

static void start_trying(void) {
    has_exit_hook = has_exit_hook || atexit(saves_try_now) == 0;
    Thread thread = {0};
    if (!has_thread && thread_start(&thread, keep_trying, NULL)) {
        thread_detach(&thread);
        has_thread = true;
    }
}

// In place of any older bytes for that file.
static Save *hold(const char *path, const void *bytes, size_t size) {
    int at = 0;
    while (at < waiting.count && strcmp(waiting.items[at].path.text, path) != 0)
        at++;
    if (at == waiting.count)
        LIST_PUSH(waiting, (Save){.path = paths_format("%s", path)});
    Save *save = &waiting.items[at];
    save->data =
        (FileData){memcpy(memory_resize(save->data.bytes, size + 1, 1), bytes, size), size};
    save->seen = disk_entry(path);
    return save;
}

bool saves_write(const char *path, const void *bytes, size_t size, Error *error) {
    lock_take(&lock);
    bool saved = try_save(hold(path, bytes, size), error);
    if (!saved)
        start_trying();
    lock_release(&lock);
    return saved;
}

void saves_write_later(const char *path, const void *bytes, size_t size) {
    lock_take(&lock);
    hold(path, bytes, size);
    start_trying();
    lock_release(&lock);
}

bool saves_have_failed(const char *path, Error *error) {
    if (!failed_count)
        return false;
    bool found = false;
    lock_take(&lock);
    LIST_EACH (save, waiting) {
        if (!found && save->failure.text[0] && (!path || strcmp(path, save->path.text) == 0)) {
            *error = save->failure;
            found = true;
        }
    }
    lock_release(&lock);
    return found;
}

void saves_remove(const char *path) {
    lock_take(&lock);
    drop(hold(path, "", 0));
    disk_remove(path);
    lock_release(&lock);
}

SavedFileState saves_load(const char *path, int format, bool (*read)(void *context, Node root),
                          void *context, Error *warning) {
    if (!file_exists(path))
        return SAVED_MISSING;
    Document document;
    Error fault;
    bool opened = document_open(&document, path, &fault);
    bool is_later = opened && node_is_object(node_root(&document)) &&
                    !node_expect_format(node_root(&document), format);
    bool is_read = opened && !is_later && read(context, node_root(&document));
    document_close(&document);
    if (is_read)
        return SAVED_READ;
    // Under a name that is not yet taken, so that an earlier one is kept too.
    Path aside;
    int number = 1;
    do
        aside = paths_format("%s.damaged-%d", path, number++);
    while (file_exists(aside.text));
    bool is_moved = !is_later && disk_rename(path, aside.text);
    if (is_moved)
        error_set(warning, "%s; it is set aside: to get it back, mend and rename %s", fault.text,
                  aside.text);
    else
        error_set(warning, "%s; it is left alone, and nothing is saved to it", fault.text);
    log_warning("%s", warning->text);
    return is_moved ? SAVED_MISSING : SAVED_LEFT_ALONE;
}

#include "level/reload.h"

#include "core/log.h"
#include "level/file_stamp.h"
#include "platform/clock.h"
#include "platform/paths.h"
#include "platform/threads.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

static const struct {
    double look_every_s;
    double rest_s;       // files that are saved together are loaded together
    double fault_rest_s; // a file that is only half written is not called broken at once
} TUNING = {.look_every_s = 0.04, .rest_s = 0.1, .fault_rest_s = 0.35};

typedef struct {
    char *path;
    Stamp stamp;
    bool wanted; // by the last load
} Watched;

struct LevelWatch {
    WatchPlan plan;
    Path name;
    LIST(Watched) files;
    bool starts_stale;
    Thread thread;

    Lock lock; // over the rest
    bool loading;
    bool abandoned; // the thread frees the watch
    bool has_news;
    Reload news;
};

static void destroy(LevelWatch *watch) {
    LIST_EACH (file, watch->files)
        free(file->path);
    LIST_FREE(watch->files);
    level_destroy(watch->news.level);
    lock_destroy(&watch->lock);
    free(watch);
}

static bool files_have_changed(LevelWatch *watch) {
    bool changed = false;
    LIST_EACH (file, watch->files)
        changed |= stamp_renew(&file->stamp, file->path);
    return changed;
}

// Returns whether the file is new to the watch, and was saved too late for the load to be sure.
static bool want_file(LevelWatch *watch, const char *path, double began_s) {
    LIST_EACH (file, watch->files) {
        if (strcmp(file->path, path) == 0) {
            file->wanted = true;
            return false;
        }
    }
    size_t size = strlen(path) + 1;
    Stamp stamp = stamp_take(path);
    LIST_PUSH(watch->files, (Watched){memcpy(memory_zeroed(size, 1), path, size), stamp, true});
    return stamp.changed_s > began_s && stamp.changed_s <= clock_wall_seconds();
}

static bool want_sources(LevelWatch *watch, const LevelSources *sources) {
    bool stale = false;
    LIST_EACH (file, watch->files)
        file->wanted = false;
    LIST_EACH (path, sources->paths)
        stale |= want_file(watch, *path, sources->began_s);
    return stale;
}

// One that has gone is kept, in case it is put back.
static void forget_unwanted(LevelWatch *watch) {
    int kept = 0;
    LIST_EACH (file, watch->files) {
        if (file->wanted || !file->stamp.exists)
            watch->files.items[kept++] = *file;
        else
            free(file->path);
    }
    watch->files.count = kept;
}

// Returns false at once where a file changes, or the watch is stopped.
static bool files_rest_for(LevelWatch *watch, double seconds) {
    for (double until_s = clock_seconds() + seconds; clock_seconds() < until_s;) {
        clock_sleep(TUNING.look_every_s);
        if (watch->thread.stopping || files_have_changed(watch))
            return false;
    }
    return true;
}

// Here, so that the frame loop need not, and so that a damaged picture is a broken save.
static bool decode_textures(Level *level, Error *error) {
    LIST_EACH (texture, level->textures) {
        int width, height;
        uint8_t *pixels = texture->path ? texture_decode(texture->path, &width, &height) : NULL;
        if (texture->path && !pixels)
            return error_set(error, "%s: the picture is damaged: save it again", texture->path);
        texture_free(pixels);
    }
    return true;
}

Reload reload_now(const WatchPlan *plan, LevelSources *sources) {
    Reload reload = {0};
    reload.level = plan->load(plan->name, &plan->extras, sources, &reload.fault);
    if (reload.level && !decode_textures(reload.level, &reload.fault)) {
        level_destroy(reload.level);
        reload.level = NULL;
    }
    return reload;
}

static void set_loading(LevelWatch *watch, bool loading) {
    lock_take(&watch->lock);
    watch->loading = loading;
    lock_release(&watch->lock);
}

// Leaves in `reload` what it replaces.
static void publish(LevelWatch *watch, Reload *reload) {
    lock_take(&watch->lock);
    Reload untaken = watch->news;
    watch->news = *reload;
    watch->has_news = true;
    lock_release(&watch->lock);
    *reload = untaken;
}

// Returns whether the outcome is that of the files as they now are.
static bool reload_once(LevelWatch *watch) {
    LevelSources sources = {0};
    set_loading(watch, true);
    Reload reload = watch->thread.stopping ? (Reload){0} : reload_now(&watch->plan, &sources);
    set_loading(watch, false);
    bool stale = files_have_changed(watch);
    stale |= want_sources(watch, &sources);
    level_sources_destroy(&sources);
    bool stands = !stale && (reload.level || files_rest_for(watch, TUNING.fault_rest_s));
    if (stands && reload.level)
        forget_unwanted(watch);
    if (stands)
        publish(watch, &reload);
    level_destroy(reload.level);
    return stands;
}

static void run(void *context) {
    LevelWatch *watch = context;
    for (bool current = !watch->starts_stale; !watch->thread.stopping;) {
        if (!files_rest_for(watch, TUNING.rest_s))
            current = false;
        else if (!current)
            current = reload_once(watch);
    }
    lock_take(&watch->lock);
    bool abandoned = watch->abandoned;
    lock_release(&watch->lock);
    if (abandoned)
        destroy(watch);
}

LevelWatch *level_watch_start(const WatchPlan *plan, const LevelSources *sources) {
    LevelWatch *watch = memory_zeroed(1, sizeof *watch);
    watch->plan = *plan;
    watch->name = paths_format("%s", plan->name);
    watch->plan.name = watch->name.text;
    watch->starts_stale = want_sources(watch, sources);
    if (thread_start(&watch->thread, run, watch))
        return watch;
    log_warning("cannot start a thread (%s): saved files will not be reloaded", strerror(errno));
    destroy(watch);
    return NULL;
}

void level_watch_stop(LevelWatch *watch) {
    if (!watch)
        return;
    Thread thread = {.system = watch->thread.system};
    lock_take(&watch->lock);
    watch->thread.stopping = true;
    bool abandoned = watch->abandoned = watch->loading;
    lock_release(&watch->lock);
    if (abandoned) {
        thread_detach(&thread);
        return;
    }
    thread_join(&thread);
    destroy(watch);
}

bool level_watch_take(LevelWatch *watch, Reload *reload) {
    if (!watch)
        return false;
    lock_take(&watch->lock);
    bool has_news = watch->has_news;
    if (has_news) {
        *reload = watch->news;
        watch->news = (Reload){0};
        watch->has_news = false;
    }
    lock_release(&watch->lock);
    return has_news;
}

bool level_watch_is_loading(LevelWatch *watch) {
    if (!watch)
        return false;
    lock_take(&watch->lock);
    bool loading = watch->loading;
    lock_release(&watch->lock);
    return loading;
}

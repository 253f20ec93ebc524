#include "edit/build.h"

#include "core/hash.h"
#include "core/log.h"

#include <string.h>

const char *build_list_key(SourceList list) {
    static const char *const KEYS[SOURCE_COUNT] = {
        [SOURCE_CHANGES] = "changes", [SOURCE_LEVELS] = "levels",   [SOURCE_SCENERY] = "scenery",
        [SOURCE_PROPS] = "props",     [SOURCE_SCATTER] = "scatter", [SOURCE_PATHS] = "paths",
        [SOURCE_NOTES] = "notes",     [SOURCE_BALL] = "ball"};
    return KEYS[list];
}

void build_hash_entries(EntryHashes *entries, Node root) {
    for (SourceList list = SOURCE_CHANGES; list <= SOURCE_SCATTER; list++) {
        entries->hashes[list].count = 0;
        NODE_EACH (entry, node_get(root, build_list_key(list))) {
            const char *json = node_json(entry);
            LIST_PUSH(entries->hashes[list], hash_bytes(HASH_START, json, strlen(json)));
        }
    }
}

void build_free_hashes(EntryHashes *entries) {
    for (int list = 0; list < SOURCE_COUNT; list++)
        LIST_FREE(entries->hashes[list]);
}

Build *build_now(const char *path, const char *text, int revision) {
    Build *build = memory_zeroed(1, sizeof *build);
    build->revision = revision;
    Document document;
    if (document_parse(&document, path, text, &build->fault))
        build->level = level_read(node_root(&document));
    if (build->level) {
        build_hash_entries(&build->entries, node_root(&document));
        build->removal_count = node_count(node_get(node_root(&document), "remove"));
        SimSettings settings = sim_settings(build->level);
        build->sim = sim_create(build->level, &settings, &build->fault);
    }
    document_close(&document);
    if (!build->sim || !models_build(&build->models, build->level, &build->fault)) {
        sim_destroy(build->sim);
        level_destroy(build->level);
        build->sim = NULL;
        build->level = NULL;
    }
    return build;
}

void build_destroy(Build *build) {
    if (!build)
        return;
    models_destroy(&build->models);
    sim_destroy(build->sim);
    level_destroy(build->level);
    build_free_hashes(&build->entries);
    free(build);
}

static void serve(void *context) {
    BuildThread *builder = context;
    log_hush(true); // the first build has given the warnings
    lock_take(&builder->lock);
    while (!builder->thread.stopping) {
        char *text = builder->text;
        int revision = builder->revision;
        Build *old = !text && builder->discarded.count > 0
                         ? builder->discarded.items[--builder->discarded.count]
                         : NULL;
        if (!text && !old) {
            lock_wait(&builder->lock);
            continue;
        }
        builder->text = NULL;
        lock_release(&builder->lock);
        build_destroy(old);
        Build *build = text ? build_now(builder->path, text, revision) : NULL;
        free(text);
        lock_take(&builder->lock);
        if (build && builder->finished)
            LIST_PUSH(builder->discarded, builder->finished);
        builder->finished = build ? build : builder->finished;
        // Edits may keep coming, and each build of a large level takes much memory.
        while (builder->discarded.count > 1) {
            old = builder->discarded.items[--builder->discarded.count];
            lock_release(&builder->lock);
            build_destroy(old);
            lock_take(&builder->lock);
        }
    }
    lock_release(&builder->lock);
}

bool build_thread_start(BuildThread *builder, const char *path, Error *error) {
    builder->path = path;
    return thread_start(&builder->thread, serve, builder) ||
           error_of_system(error, "start a thread");
}

void build_thread_stop(BuildThread *builder) {
    lock_take(&builder->lock);
    builder->thread.stopping = true;
    lock_wake(&builder->lock);
    lock_release(&builder->lock);
    thread_join(&builder->thread);
    LIST_EACH (build, builder->discarded)
        build_destroy(*build);
    LIST_FREE(builder->discarded);
    build_destroy(builder->finished);
    free(builder->text);
    lock_destroy(&builder->lock);
}

void build_thread_ask(BuildThread *builder, const char *text, int revision) {
    size_t size = strlen(text) + 1;
    lock_take(&builder->lock);
    builder->text = memcpy(memory_resize(builder->text, size, 1), text, size);
    builder->revision = revision;
    lock_wake(&builder->lock);
    lock_release(&builder->lock);
}

Build *build_thread_take(BuildThread *builder) {
    lock_take(&builder->lock);
    Build *build = builder->finished;
    builder->finished = NULL;
    lock_release(&builder->lock);
    return build;
}

void build_thread_discard(BuildThread *builder, Build *build) {
    lock_take(&builder->lock);
    LIST_PUSH(builder->discarded, build);
    lock_wake(&builder->lock);
    lock_release(&builder->lock);
}

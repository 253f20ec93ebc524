// A version of the edited text as a level, a round that has not begun, and meshes. A thread makes
// each, since a large level takes seconds.
#pragma once

#include "platform/threads.h"
#include "sim/sim.h"
#include "view/world/models.h"

// What tells each entry of a file from any other, list by list.
typedef struct {
    LIST(uint64_t) hashes[SOURCE_COUNT];
} EntryHashes;

// The key under which a level's file has that list; NULL where there is none.
const char *build_list_key(SourceList list);
void build_hash_entries(EntryHashes *entries, Node root);
void build_free_hashes(EntryHashes *entries);

typedef struct {
    int revision;
    Level *level; // NULL where it failed
    Sim *sim;
    Models models; // until a scene takes them
    EntryHashes entries;
    int removal_count; // of the filters in its "remove"
    Error fault;
} Build;

Build *build_now(const char *path, const char *text, int revision);
// Accepts NULL.
void build_destroy(Build *build);

// Starts zeroed.
typedef struct {
    Thread thread;
    Lock lock;
    const char *path;
    char *text; // that waits, or NULL
    int revision;
    Build *finished;
    LIST(Build *) discarded;
} BuildThread;

bool build_thread_start(BuildThread *builder, const char *path, Error *error);
void build_thread_stop(BuildThread *builder);
// In place of any that still waits.
void build_thread_ask(BuildThread *builder, const char *text, int revision);
// The newest that is finished, or NULL.
Build *build_thread_take(BuildThread *builder);
// Destroys it there, so that no frame waits for that.
void build_thread_discard(BuildThread *builder, Build *build);

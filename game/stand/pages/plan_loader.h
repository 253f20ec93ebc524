// Loads a level that is not on the screen, for its floor plan, on a thread of its own: a large one
// takes many frames.
#pragma once

#include "core/paths.h"
#include "level/level.h"

#include <pthread.h>
#include <stdatomic.h>

// Starts zeroed.
typedef struct {
    Path wanted;
    pthread_t thread;
    bool is_loading;
    atomic_bool is_done;
    Level *level;
    Error fault;
} PlanLoader;

// Ask until it returns true. The caller then owns `level`, which is NULL after a `fault`.
bool plan_loader_take(PlanLoader *loader, const char *name, Level **level, Error *fault);
void plan_loader_destroy(PlanLoader *loader);

// Loads a level that is not on the screen, for its floor plan, on a thread of its own: a large one
// takes many frames.
#pragma once

#include "level/level.h"
#include "platform/paths.h"
#include "platform/threads.h"

#include <stdatomic.h>

// Starts zeroed.
typedef struct {
    Path wanted;
    Thread thread;
    bool is_loading;
    atomic_bool is_done;
    Level *level;
    Error fault;
} PlanLoader;

// Ask until it returns true. The caller then owns `level`, which is NULL after a `fault`.
bool plan_loader_take(PlanLoader *loader, const char *name, Level **level, Error *fault);
void plan_loader_destroy(PlanLoader *loader);

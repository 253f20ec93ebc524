#include "stand/pages/plan_loader.h"

#include <string.h>

static void load(void *context) {
    PlanLoader *loader = context;
    loader->level = level_load(loader->wanted.text, &loader->fault);
    loader->is_done = true;
}

static Level *finish(PlanLoader *loader) {
    thread_join(&loader->thread);
    loader->is_loading = false;
    loader->is_done = false;
    return loader->level;
}

bool plan_loader_take(PlanLoader *loader, const char *name, Level **level, Error *fault) {
    if (loader->is_done && strcmp(loader->wanted.text, name) == 0) {
        *level = finish(loader);
        *fault = loader->fault;
        return true;
    }
    if (loader->is_done)
        level_destroy(finish(loader));
    if (!loader->is_loading) {
        loader->wanted = paths_format("%s", name);
        loader->is_loading = thread_start(&loader->thread, load, loader);
    }
    return false;
}

void plan_loader_destroy(PlanLoader *loader) {
    if (loader->is_loading)
        level_destroy(finish(loader));
}

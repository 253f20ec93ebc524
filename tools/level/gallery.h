// The kinds that a contact sheet is to show, gathered from any number of names, files and folders.
#pragma once

#include "level/animation/animator.h"
#include "level/level.h"

typedef struct {
    const Level *level;
    int kind;
    Animator animator;
} Exhibit;

// Starts zeroed.
typedef struct {
    const char *only_kind; // of those in JSON files; NULL for all
    LIST(Level *) levels;
    LIST(Exhibit) exhibits; // those of one level are together
    int fault_count;
} Gallery;

// A shipped kind, a model, a JSON file or a folder of models. What cannot be read is reported on
// standard error, counted, and left out, so that one bad file does not cost the whole sheet.
void gallery_add(Gallery *gallery, const char *name);
void gallery_add_shipped(Gallery *gallery);

void gallery_destroy(Gallery *gallery);

static inline const Kind *exhibit_kind(const Exhibit *exhibit) {
    return &exhibit->level->kinds.items[exhibit->kind];
}

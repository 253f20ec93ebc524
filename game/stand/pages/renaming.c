#include "stand/pages/renaming.h"

#include <string.h>

_Static_assert(sizeof(Name) == DRAWING_NAME_SIZE && sizeof(Name) == sizeof((WireResult){0}.winner),
               "a name fits");

static void replace(char *text, const Name *old, const Name *name) {
    if (strcmp(text, old->text) == 0)
        memcpy(text, name->text, sizeof name->text);
}

void renaming_replace(const PagesWorld *world, Name old, Name name) {
    LIST_EACH (visitor, world->queue->visitors) {
        replace(visitor->name.text, &old, &name);
        replace(visitor->result.winner, &old, &name);
    }
    for (int i = 0; i < DRAWINGS_KEPT; i++)
        replace(world->drawings->items[i].drawing.name, &old, &name);
    world->queue->revision++;
}

// A score that has been deleted is no trouble.
void renaming_overrule(const PagesWorld *world, const Visitor *visitor, Name name) {
    if (visitor->result.score)
        store_rename(world->store, visitor->result.score, name.text, &(Error){""});
    LIST_EACH (turn,
               world->queue->past_turns) { // a house phone's earlier turns were other people's
        if (turn->id == visitor->id && !visitor->house && turn->score &&
            turn->score != visitor->result.score)
            store_rename(world->store, turn->score, name.text, &(Error){""});
    }
    renaming_replace(world, visitor->name, name);
}

Visitor *renaming_owner(const PagesWorld *world, uint32_t score) {
    LIST_EACH (visitor, world->queue->visitors) {
        if (visitor->result.score == score)
            return visitor;
    }
    LIST_EACH (turn, world->queue->past_turns) {
        if (turn->score == score)
            return queue_visitor(world->queue, turn->id);
    }
    return NULL;
}

// An input file for korokoro-sim: what the player means, as a list in time order.
#pragma once

#include "core/json/node.h"
#include "core/memory.h"
#include "sim/input.h"

typedef struct {
    int tick; // it first acts on the step after this many
    vec2s move, look;
    uint8_t presses;
} ScriptEntry;

// Starts zeroed, which is a script that does nothing.
typedef struct {
    LIST(ScriptEntry) entries;
    int next;
    vec2s look_owed_deg;
} Script;

bool script_load(Script *script, const char *path, Error *error);
bool script_read(Script *script, Node timeline);
void script_destroy(Script *script);

// The input for the step after `tick` ticks. Call it once for each, in order.
Input script_input(Script *script, int tick);

// The entry takes the place of those that have had their turn, so a live script never grows.
void script_continue_with(Script *script, ScriptEntry entry);

void script_rewind(Script *script);

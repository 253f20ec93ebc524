// What every input file shares: a list of objects, each with an "at" in seconds, in time order.
#pragma once

#include "json/node.h"

// Calls `read_entry` for each entry, after checking its time and its `keys` (as node_expect_keys).
// The list may also come as {"format": 1, "inputs": [...]}; a bare list is format 1.
bool timeline_read(Node timeline, const char *keys,
                   void (*read_entry)(Node entry, double at_s, void *context), void *context);

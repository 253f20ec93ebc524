// Reads chosen measures from a trace, JSON or CSV. A measure has the name of its column in CSV,
// such as ball.y, or for a prop that of its own row's: prop[3].velocity.x.
#pragma once

#include "core/error.h"
#include "core/memory.h"

typedef LIST(double) TraceValues; // for each tick in turn, one for each measure; NaN where absent

// Fails where a measure is on no tick at all.
bool trace_table_read(const char *path, const char *const *measures, int count, TraceValues *values,
                      Error *error);

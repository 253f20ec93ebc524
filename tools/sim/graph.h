// Line graphs as SVG: panels one above another, which share their horizontal axis.
#pragma once

#include "core/error.h"
#include "core/memory.h"

typedef struct {
    double x, y; // a point that is not finite breaks the line
} GraphPoint;

typedef LIST(GraphPoint) GraphPoints;

typedef struct {
    const char *name; // lines of one name share a colour, and an entry in the legend
    GraphPoints points;
} GraphLine;

typedef struct {
    const char *title;
    LIST(GraphLine) lines;
    bool has_bounds;
    GraphPoint least, most; // corners of the box of right values; a side may be infinite
    bool has_mark;
    GraphPoint mark; // where it went wrong
} GraphPanel;

// The texts are the caller's.
typedef struct {
    const char *title, *across;
    LIST(GraphPanel) panels;
} Graph;

bool graph_save(const Graph *graph, const char *path, Error *error);
void graph_destroy(Graph *graph);

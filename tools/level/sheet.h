// Contact sheets of kinds, a page to a PNG.
#pragma once

#include "core/options.h"
#include "gallery.h"

typedef struct {
    const char *output; // the first page; the next is NAME-2.png
    OptionSize size;    // zero: whatever suits so many kinds
    int per_page;
    double heading_deg, time_s;
    bool numbers; // in place of labels; the key is printed
} SheetPlan;

// Returns the exit status.
int sheet_save(const Gallery *gallery, const SheetPlan *plan, Error *error);

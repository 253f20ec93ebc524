// A name that changes is changed wherever the stand shows it.
#pragma once

#include "stand/pages/pages.h"

// In the queue, on drawings, and as the winner in results. No two visitors share a name.
void renaming_replace(const PagesWorld *world, Name old, Name name);
// The same, and on every score of that visitor's, since the old name is not fit to be shown.
void renaming_overrule(const PagesWorld *world, const Visitor *visitor, Name name);
// Who made that score, if they are still at the stand; or NULL.
Visitor *renaming_owner(const PagesWorld *world, uint32_t score);

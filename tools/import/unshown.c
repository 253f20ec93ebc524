#include "unshown.h"

#include "reply.h"

#include <stdio.h>
#include <string.h>

static char names[600];

void unshown_add(const char *name) {
    char entry[80];
    snprintf(entry, sizeof entry, "%.60s, ", name);
    size_t length = strlen(names);
    if (!strstr(names, entry))
        snprintf(names + length, sizeof names - length, "%s", entry);
}

void unshown_warn(void) {
    if (names[0])
        reply_warning("it is shown without %.*s: if those matter, bake them into its mesh and its "
                      "colour picture",
                      (int)strlen(names) - 2, names);
}

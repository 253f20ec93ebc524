#include "level/palette.h"

#include "base/paths.h"

#include <string.h>

enum { PALETTE_FORMAT = 1 };

bool palette_open(Palette *palette, Error *error) {
    if (!document_open(&palette->document, paths_shared("assets/palette.json").text, error))
        return false;
    Node root = node_root(&palette->document);
    return node_expect_format(root, PALETTE_FORMAT) &&
           name_table_add(&palette->names, node_get(root, "colors"));
}

void palette_close(Palette *palette) {
    name_table_destroy(&palette->names);
    document_close(&palette->document);
}

static bool parse_hex(const char *text, Color *color) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1])
        return false;
    unsigned long value = strtoul(text + 1, NULL, 16);
    if (digits == 3)
        *color = (Color){(value >> 8) * 17, (value >> 4 & 15) * 17, (value & 15) * 17, 255};
    else
        *color = (Color){value >> 16, value >> 8 & 255, value & 255, 255};
    return true;
}

Color palette_read(const Palette *palette, Node color, Color fallback) {
    const char *text = node_text(color, NULL);
    if (!text)
        return fallback;
    const NameEntry *named = name_table_find(&palette->names, text);
    if (!parse_hex(named ? node_text(named->node, "") : text, &fallback))
        name_table_refuse(&palette->names, color, "colour",
                          ": write \"#rrggbb\", or a name from palette.json");
    return fallback;
}

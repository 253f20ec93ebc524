#include "level/stencil.h"

#include "core/hash.h"
#include "level/json/fields.h"

enum { LONGEST_SIDE = 1024, HALF = 128 };

static int read_quarter_turns(Node heading) {
    double turns = node_number(heading, FIELD_DEGREES, 0) / 90;
    if (turns != round(turns))
        node_fail(heading, "turns the image by quarters: use 0, 90, 180 or -90");
    return (int)turns & 3;
}

// The pixel that lies at a place in the stencil, once the picture is turned to the left.
static const uint8_t *pixel_at(Image image, int quarter_turns, int x, int y) {
    int right = image.width - 1, bottom = image.height - 1;
    const int columns[] = {x, right - y, right - x, y}, rows[] = {y, x, bottom - y, bottom - x};
    return image.rgba + 4 * ((size_t)rows[quarter_turns] * image.width + columns[quarter_turns]);
}

static Stencil cut(Image image, int quarter_turns, bool invert, Arena *arena) {
    Stencil stencil = {.width = quarter_turns % 2 ? image.height : image.width,
                       .height = quarter_turns % 2 ? image.width : image.height};
    bool *painted = arena_alloc(arena, (size_t)image.width * image.height, sizeof *painted);
    stencil.painted = painted;
    for (int y = 0; y < stencil.height; y++) {
        for (int x = 0; x < stencil.width; x++, painted++) {
            const uint8_t *pixel = pixel_at(image, quarter_turns, x, y);
            bool light = color_lightness((Color){pixel[0], pixel[1], pixel[2], 255}) >= HALF;
            *painted = pixel[3] >= HALF && light != invert;
            stencil.painted_count += *painted;
        }
    }
    return stencil;
}

const Stencil *stencil_read(Node rule, Arena *arena, PathList *sources) {
    Node name = node_get(rule, "image"), heading = node_get(rule, "heading");
    bool invert = node_boolean(node_get(rule, "invert"), false);
    const char *typed = node_text(name, NULL);
    if (!typed) {
        if (invert || node_present(heading))
            node_warn(rule, "\"invert\" and \"heading\" do nothing without an \"image\"");
        return NULL;
    }
    int quarter_turns = read_quarter_turns(heading);
    Path path;
    bool found = texture_locate(name, typed, &path);
    LIST_PUSH(*sources, arena_text(arena, path.text));
    if (!found)
        node_fail(name, "no picture \"%s\": put it beside this file", typed);

    Arena scratch = {0};
    Image image;
    Error reason;
    Stencil stencil = {0};
    if (node_ok(name) && image_load(path.text, LONGEST_SIDE, &scratch, &image, &reason))
        stencil = cut(image, quarter_turns, invert, arena);
    else if (node_ok(name))
        node_fail(name, "%s", reason.text);
    arena_destroy(&scratch);
    if (stencil.painted_count == 0)
        node_fail(name, "\"%s\" has no %s pixels, and clear ones do not count: paint some, or %s",
                  typed, invert ? "dark" : "light",
                  invert ? "remove \"invert\"" : "add \"invert\": true for a dark logo");
    return node_ok(name) ? arena_copy(arena, &stencil, 1, sizeof stencil) : NULL;
}

uint64_t stencil_hash(const Stencil *stencil, uint64_t hash) {
    hash = hash_bytes(hash, &stencil->width, sizeof stencil->width);
    return hash_bytes(hash, stencil->painted, (size_t)stencil->width * stencil->height);
}

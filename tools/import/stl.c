#include "stl.h"

#include "allowance.h"
#include "files.h"
#include "format.h"
#include "reply.h"

#include <ctype.h>
#include <string.h>

enum { TITLE_SIZE = 80, HEAD_SIZE = 84, TRIANGLE_SIZE = 50, SPARE_AT = 48 };
enum { TOP_BIT = 0x8000, FIVE_BITS = 31 };

static void prepare_text(FileData data) {
    int64_t triangles = 0;
    bool ended = false;
    for (const char *line = data.bytes; *line; line = format_next_line(line)) {
        bool is_facet = format_starts_with(line, "facet");
        triangles += is_facet;
        ended = !is_facet && (ended || format_starts_with(line, "endsolid") ||
                              format_starts_with(line, "end solid"));
    }
    allowance_check_triangles(triangles);
    if (!ended)
        reply_refuse("it is cut short, before \"endsolid\": copy or export it again");
    // assimp knows its words only in lower case. The rest of the first line is the solid's name.
    char *name = data.bytes + strspn(data.bytes, " \t\r\n") + strlen("solid");
    const char *past_name = name + strcspn(name, "\r\n");
    for (char *c = data.bytes; *c; c++)
        *c = c >= name && c < past_name ? *c : (char)tolower((unsigned char)*c);
}

static uint16_t spare_of(FileData data, size_t triangle) {
    uint16_t spare;
    memcpy(&spare, data.bytes + HEAD_SIZE + triangle * TRIANGLE_SIZE + SPARE_AT, sizeof spare);
    return spare;
}

// As VisCAM packs one, which is what assimp reads where the title says nothing.
static uint16_t packed(int red, int green, int blue) {
    return (uint16_t)(TOP_BIT | red << 10 | green << 5 | blue);
}

// Each triangle has two spare bytes, which many programs fill with anything. They are a colour only
// where the title says so: "COLOR=" with the whole part's for Magics, or VisCAM's or SolidView's
// name.
static void settle_colors(FileData data, size_t count) {
    FileData title = {data.bytes, TITLE_SIZE};
    const uint8_t *whole = NULL;
    for (size_t at = 0; at + strlen("COLOR=rgb") <= TITLE_SIZE && !whole; at++)
        whole = memcmp(title.bytes + at, "COLOR=", 6) == 0 ? (uint8_t *)title.bytes + at + 6 : NULL;
    if (!whole && (format_has_word(title, "VisCAM") || format_has_word(title, "SolidView")))
        return;
    // Some programs give the whole part's colour, and leave every triangle's at zero.
    bool has_own = false;
    for (size_t i = 0; i < count; i++)
        has_own |= spare_of(data, i) != 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t spare = spare_of(data, i);
        spare = !whole ? 0
                : has_own && !(spare & TOP_BIT)
                    ? packed(spare & FIVE_BITS, spare >> 5 & FIVE_BITS, spare >> 10)
                    : packed(whole[0] >> 3, whole[1] >> 3, whole[2] >> 3);
        memcpy(data.bytes + HEAD_SIZE + i * TRIANGLE_SIZE + SPARE_AT, &spare, sizeof spare);
    }
    memset(title.bytes, ' ', title.size);
}

void stl_prepare(FileData *data) {
    // A binary one may start with "solid" too, but its count has a zero byte.
    if (strlen(data->bytes) == data->size) {
        files_make_utf8(data);
        if (!format_starts_with(data->bytes + strspn(data->bytes, " \t\r\n"), "solid"))
            reply_refuse("it is not an STL file: export it again, or correct its name");
        prepare_text(*data);
        return;
    }
    uint32_t count = 0;
    if (data->size >= HEAD_SIZE)
        memcpy(&count, data->bytes + TITLE_SIZE, sizeof count);
    uint64_t size = HEAD_SIZE + (uint64_t)count * TRIANGLE_SIZE;
    if (data->size < size)
        reply_refuse("it is cut short, or is not an STL file (%zu bytes for %u triangles): copy or "
                     "export it again",
                     data->size, count);
    // Some programs leave the count at zero.
    if ((data->size - size) % TRIANGLE_SIZE == 0 && count == 0) {
        count = (uint32_t)((data->size - HEAD_SIZE) / TRIANGLE_SIZE);
        memcpy(data->bytes + TITLE_SIZE, &count, sizeof count);
    } else {
        data->size = size; // assimp would not take a padded one for binary
    }
    allowance_check_triangles(count);
    settle_colors(*data, count);
}

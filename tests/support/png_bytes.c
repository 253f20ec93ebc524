#include "png_bytes.h"

#include "scratch.h"

#include <string.h>

void bytes_add(Bytes *bytes, const void *more, size_t size) {
    LIST_RESERVE(*bytes, bytes->count + (int)size);
    if (size)
        memcpy(bytes->items + bytes->count, more, size);
    bytes->count += (int)size;
}

static void add_big_endian(Bytes *bytes, uint32_t word) {
    bytes_add(bytes, (uint8_t[]){word >> 24, word >> 16, word >> 8, word}, 4);
}

static void add_chunk(Bytes *png, const char *type, const void *content, int size) {
    add_big_endian(png, (uint32_t)size);
    int start = png->count;
    bytes_add(png, type, 4);
    bytes_add(png, content, (size_t)size);
    uint32_t crc = ~0u;
    for (int i = start; i < png->count; i++) {
        crc ^= png->items[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
    }
    add_big_endian(png, ~crc);
}

// A zlib stream with one stored block for each row.
static Bytes stored_rows(PngPicture picture) {
    static const int CHANNELS[] = {
        [PNG_GREY] = 1, [PNG_RGB] = 3, [PNG_PALETTE] = 1, [PNG_GREY_ALPHA] = 2, [PNG_RGBA] = 4};
    unsigned row_size = (unsigned)(picture.width * CHANNELS[picture.type] * picture.depth + 7) / 8;
    unsigned size = row_size + 1;
    uint32_t low = 1, high = 0;
    Bytes stream = {0};
    bytes_add(&stream, "\x78\x01", 2);
    for (int y = 0; y < picture.height && picture.rows; y++) {
        uint8_t head[] = {y == picture.height - 1, size, size >> 8, ~size, ~size >> 8, 0};
        bytes_add(&stream, head, sizeof head);
        bytes_add(&stream, picture.rows + (size_t)y * row_size, row_size);
        for (int i = stream.count - (int)size; i < stream.count; i++) {
            low = (low + stream.items[i]) % 65521;
            high = (high + low) % 65521;
        }
    }
    add_big_endian(&stream, high << 16 | low);
    return stream;
}

Bytes png_bytes(PngPicture picture) {
    Bytes png = {0}, head = {0}, stream = stored_rows(picture);
    add_big_endian(&head, (uint32_t)picture.width);
    add_big_endian(&head, (uint32_t)picture.height);
    bytes_add(&head, (uint8_t[]){picture.depth, picture.type, 0, 0, 0}, 5);
    bytes_add(&png, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&png, "IHDR", head.items, head.count);
    if (picture.palette)
        add_chunk(&png, "PLTE", picture.palette, picture.palette_count * 3);
    if (picture.palette_alpha)
        add_chunk(&png, "tRNS", picture.palette_alpha, picture.palette_count);
    add_chunk(&png, "IDAT", stream.items, stream.count);
    add_chunk(&png, "IEND", NULL, 0);
    LIST_FREE(head);
    LIST_FREE(stream);
    return png;
}

Path png_write(const char *name, int width, int height, const uint8_t *rgba) {
    Bytes png = png_bytes((PngPicture){width, height, 8, PNG_RGBA, .rows = rgba});
    Path path = scratch_write(name, png.items, (size_t)png.count);
    LIST_FREE(png);
    return path;
}

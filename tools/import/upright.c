#include "upright.h"

#include "core/memory.h"

#include <string.h>

enum { EXIF_SEGMENT = 0xffe1, START_OF_SCAN = 0xffda, ORIENTATION_TAG = 0x112, ENTRY_SIZE = 12 };

// Past the end it is 0.
static size_t number_at(FileData data, size_t place, int size, bool big_endian) {
    size_t number = 0;
    for (int i = 0; i < size && place + (size_t)size <= data.size; i++)
        number = number << 8 | (uint8_t)data.bytes[place + (size_t)(big_endian ? i : size - 1 - i)];
    return number;
}

static size_t orientation_in_tiff(FileData tiff) {
    bool big_endian = number_at(tiff, 0, 1, true) == 'M';
    size_t table = number_at(tiff, 4, 4, big_endian), count = number_at(tiff, table, 2, big_endian);
    for (size_t i = 0; i < count; i++) {
        size_t entry = table + 2 + i * ENTRY_SIZE;
        if (number_at(tiff, entry, 2, big_endian) == ORIENTATION_TAG)
            return number_at(tiff, entry + 8, 2, big_endian);
    }
    return 1;
}

static size_t orientation(FileData jpeg) {
    enum { TIFF_START = 10 };
    for (size_t place = 2; place + TIFF_START < jpeg.size;) {
        size_t marker = number_at(jpeg, place, 2, true);
        if (marker >> 8 != 0xff || marker == START_OF_SCAN)
            break;
        if (marker == EXIF_SEGMENT && memcmp(jpeg.bytes + place + 4, "Exif", 4) == 0)
            return orientation_in_tiff(
                (FileData){jpeg.bytes + place + TIFF_START, jpeg.size - place - TIFF_START});
        place += 2 + number_at(jpeg, place + 2, 2, true);
    }
    return 1;
}

Image upright_photo(FileData file, Image image) {
    size_t held = orientation(file);
    if (held < 2 || held > 8)
        return image;
    bool swaps = held >= 5, from_right = held == 2 || held == 3 || held >= 7;
    bool from_bottom = held == 3 || held == 4 || held == 6 || held == 7;
    int width = swaps ? image.height : image.width, height = swaps ? image.width : image.height;
    uint8_t *turned = memory_zeroed((size_t)width * height, 4);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int column = swaps ? y : x, row = swaps ? x : y;
            column = from_right ? image.width - 1 - column : column;
            row = from_bottom ? image.height - 1 - row : row;
            memcpy(turned + ((size_t)y * width + x) * 4,
                   image.rgba + ((size_t)row * image.width + column) * 4, 4);
        }
    }
    free((void *)image.rgba);
    return (Image){width, height, turned};
}

// Palette pictures, all the way to PNG and back.
#include "core/random.h"
#include "link_test.h"
#include "server/stream/packer.h"

#include <math.h>
#include <string.h>

enum { SIDE = 200 };

// The result lasts until the next call.
static PixelRows as_rgba(const Picture *picture) {
    static uint8_t pixels[360][640][4];
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++)
            memcpy(pixels[y][x], picture_row(picture, y) + 3 * x, 3);
    }
    return (PixelRows){**pixels, sizeof *pixels, picture->width, picture->height};
}

static Picture through_palette(const Picture *picture, int colors) {
    Quantiser *quantiser = quantiser_create();
    PictureEncoder encoder = {0};
    Picture decoded = {0};
    // Twice, as the second picture finds what the first left behind.
    for (int i = 0; i < 2; i++) {
        const PalettePicture *reduced = quantiser_reduce(quantiser, as_rgba(picture), colors);
        assert_in_range(reduced->color_count, 1, colors);
        assert_true(picture_encode_palette(&encoder, reduced));
    }
    assert_true(picture_decode(&decoded, encoder.png.items, (size_t)encoder.png.count));
    assert_true(decoded.width == picture->width && decoded.height == picture->height);
    quantiser_destroy(quantiser);
    picture_encoder_destroy(&encoder);
    return decoded;
}

static void fill_with_noise(Picture *picture, int first_row) {
    Random random = {7};
    for (int y = first_row; y < picture->height; y++) {
        for (int i = 0; i < 3 * picture->width; i++)
            picture_row(picture, y)[i] = (uint8_t)random_below(&random, 256);
    }
}

static void few_colours_come_back_exactly(void **state) {
    (void)state;
    const int widths[] = {1, 3, 64, 256};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        Picture picture = {0};
        picture_resize(&picture, widths[i], 2);
        for (int x = 0; x < 2 * widths[i]; x++)
            memcpy(picture_row(&picture, x % 2) + 3 * (x / 2),
                   (uint8_t[]){x / 2 * 4 + 1, x / 128 * 50, 0}, 3);
        Picture decoded = through_palette(&picture, PICTURE_MAX_COLORS);
        for (int y = 0; y < 2; y++)
            assert_memory_equal(picture_row(&decoded, y), picture_row(&picture, y), 3 * widths[i]);
        picture_destroy(&picture);
        picture_destroy(&decoded);
    }
}

static void flat_areas_stay_exact_beside_detail(void **state) {
    (void)state;
    enum { FLAT_ROWS = SIDE - 10, BAND = 19 };
    Picture picture = {0};
    picture_resize(&picture, SIDE, SIDE);
    for (int i = 0; i < FLAT_ROWS * SIDE; i++) {
        int band = i / SIDE / BAND;
        memcpy(picture_row(&picture, i / SIDE) + 3 * (i % SIDE),
               (uint8_t[]){241 - 13 * band, 203 - 11 * band, 150}, 3);
    }
    fill_with_noise(&picture, FLAT_ROWS);
    Picture decoded = through_palette(&picture, 64);
    for (int y = 0; y < FLAT_ROWS; y++)
        assert_memory_equal(picture_row(&decoded, y), picture_row(&picture, y), 3 * SIDE);
    picture_destroy(&picture);
    picture_destroy(&decoded);
}

static void more_shades_than_it_can_count_still_come_near(void **state) {
    (void)state;
    Picture picture = {0};
    picture_resize(&picture, SIDE, SIDE);
    fill_with_noise(&picture, 0);
    Picture decoded = through_palette(&picture, 128);
    long error = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int i = 0; i < 3 * SIDE; i++)
            error += abs(picture_row(&decoded, y)[i] - picture_row(&picture, y)[i]);
    }
    // An even 5x5x5 grid is 13 out on average.
    assert_in_range(error / (3 * SIDE * SIDE), 1, 18);
    picture_destroy(&picture);
    picture_destroy(&decoded);
}

// Blocks of 600 colours, which slide past, above a floor of one.
static void draw_scene(Picture *picture, int slid, int brightness) {
    picture_resize(picture, 640, 360);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            Random block = {(uint64_t)((x + slid) / 10 * 16 + y / 20)};
            int hue = random_below(&block, 30), shade = 190 + 3 * random_below(&block, 20);
            for (int channel = 0; channel < 3; channel++)
                picture_row(picture, y)[3 * x + channel] =
                    (uint8_t)(brightness +
                              (y < 200 ? (hue * (37 + 50 * channel) % 200) * shade / 255 : 150));
        }
    }
}

static const uint8_t *shown_at(const PalettePicture *picture, int x, int y) {
    return picture->colors[picture->scanlines.items[y * (picture->width + 1) + 1 + x]];
}

static double likeness_db(const Picture *picture, const PalettePicture *reduced) {
    double error = 0;
    for (int y = 0; y < picture->height; y++) {
        for (int i = 0; i < 3 * picture->width; i++) {
            int off = picture_row(picture, y)[i] - shown_at(reduced, i / 3, y)[i % 3];
            error += off * off;
        }
    }
    return 10 * log10(255.0 * 255 * 3 * picture->width * picture->height / (error + 1));
}

static void colours_hold_still_as_a_scene_moves_and_follow_a_flash_at_once(void **state) {
    (void)state;
    Quantiser *quantiser = quantiser_create();
    Picture picture = {0};
    uint8_t before[10][64][3];
    int changed = 0, compared = 0;
    for (int frame = 0; frame < 30; frame++) {
        draw_scene(&picture, 10 * frame, 0);
        const PalettePicture *reduced =
            quantiser_reduce(quantiser, as_rgba(&picture), PICTURE_MAX_COLORS);
        assert_true(likeness_db(&picture, reduced) > 40);
        assert_memory_equal(shown_at(reduced, 0, 300), picture_row(&picture, 300), 3);
        for (int block = 0; block < 10 * 64; block++) {
            int row = block / 64, column = block % 64;
            const uint8_t *now = shown_at(reduced, 10 * column, 20 * row);
            compared += frame > 0 && column < 63;
            changed += frame > 0 && column < 63 && memcmp(now, before[row][column + 1], 3) != 0;
            memcpy(before[row][column], now, 3);
        }
    }
    assert_true(changed < compared / 40);
    draw_scene(&picture, 290, 40);
    assert_true(likeness_db(&picture, quantiser_reduce(quantiser, as_rgba(&picture),
                                                       PICTURE_MAX_COLORS)) > 38);
    picture_destroy(&picture);
    quantiser_destroy(quantiser);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_hold_still_as_a_scene_moves_and_follow_a_flash_at_once),

        cmocka_unit_test(few_colours_come_back_exactly),
        cmocka_unit_test(flat_areas_stay_exact_beside_detail),
        cmocka_unit_test(more_shades_than_it_can_count_still_come_near),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Palette pictures, all the way to PNG and back.
#include "core/random.h"
#include "link_test.h"
#include "server/stream/packer.h"

#include <string.h>

enum { SIDE = 200 };

static Picture through_palette(const Picture *picture, int colors) {
    Quantiser *quantiser = quantiser_create();
    PictureEncoder encoder = {0};
    Picture decoded = {0};
    // Twice, as the second picture finds what the first left behind.
    for (int i = 0; i < 2; i++) {
        const PalettePicture *reduced = quantiser_reduce(quantiser, picture, colors);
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

static void only_a_busy_picture_is_sent_with_a_palette(void **state) {
    (void)state;
    // Noise does not deflate, so a row of it weighs three bytes a pixel.
    const struct {
        int width, height, noisy_rows;
        bool exact;
    } cases[] = {{640, 360, 55, true}, {640, 360, 70, false}, {160, 90, 90, true},
                 {800, 450, 70, true}, {800, 450, 90, false}, {1280, 720, 720, true}};
    FramePacker packer = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Picture picture = {0}, decoded = {0};
        picture_resize(&picture, cases[i].width, cases[i].height);
        memset(picture.scanlines.items, 200, (size_t)picture.scanlines.count);
        fill_with_noise(&picture, picture.height - cases[i].noisy_rows);
        const WireBytes *png = packer_pack(&packer, &picture, 0);
        assert_true(picture_decode(&decoded, png->items, (size_t)png->count));
        int last = picture.height - 1;
        size_t row_size = 3 * (size_t)picture.width;
        assert_int_equal(
            !memcmp(picture_row(&decoded, last), picture_row(&picture, last), row_size),
            cases[i].exact);
        assert_true(cases[i].exact || png->count < 1.5 * picture.width * cases[i].noisy_rows);
        picture_destroy(&picture);
        picture_destroy(&decoded);
    }
    packer_destroy(&packer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_colours_come_back_exactly),
        cmocka_unit_test(flat_areas_stay_exact_beside_detail),
        cmocka_unit_test(more_shades_than_it_can_count_still_come_near),
        cmocka_unit_test(only_a_busy_picture_is_sent_with_a_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

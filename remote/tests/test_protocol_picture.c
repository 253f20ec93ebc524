// Built twice: against wire as configured, and with libpng alone.
#include "core/random.h"
#include "link_test.h"
#include "protocol/picture.h"

#include <png.h>

static void paint(Picture *picture, int width, int height, bool noise) {
    Random random = {1};
    picture_resize(picture, width, height);
    for (int y = 0; y < height; y++) {
        for (int i = -1; i < 3 * width; i++) // from -1: the encoder must set the filter byte itself
            picture_row(picture, y)[i] =
                noise ? random_below(&random, 256) : y / 40 * 20 + i % 3 * 9 + 1;
    }
}

static void pictures_come_back_exactly(void **state) {
    (void)state;
    const struct {
        int width, height;
        bool noise;
        int most_bytes;
    } cases[] = {{640, 360, false, 20000},
                 {1, 1, true, 200},
                 {WIRE_MAX_PICTURE_SIDE, WIRE_MAX_PICTURE_SIDE, true, WIRE_MAX_FRAME_SIZE - 64},
                 {333, 7, true, 8000}};
    PictureEncoder encoder = {0};
    Picture original = {0}, decoded = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        paint(&original, cases[i].width, cases[i].height, cases[i].noise);
        assert_true(picture_encode(&encoder, &original));
        assert_in_range(encoder.png.count, 1, cases[i].most_bytes);
        assert_memory_equal(encoder.png.items + encoder.png.count - 8, "IEND\xae\x42\x60\x82", 8);
        assert_true(picture_decode(&decoded, encoder.png.items, (size_t)encoder.png.count));
        assert_int_equal(decoded.width, original.width);
        assert_int_equal(decoded.height, original.height);
        for (int y = 0; y < original.height; y++)
            assert_memory_equal(picture_row(&decoded, y), picture_row(&original, y),
                                3 * original.width);
    }
    picture_encoder_destroy(&encoder);
    picture_destroy(&original);
    picture_destroy(&decoded);
}

static void damaged_pictures_are_refused(void **state) {
    (void)state;
    PictureEncoder encoder = {0};
    Picture picture = {0};
    paint(&picture, 64, 64, true);
    assert_true(picture_encode(&encoder, &picture));
    size_t size = (size_t)encoder.png.count;
    assert_false(picture_decode(&picture, encoder.png.items, 0));
    assert_false(picture_decode(&picture, encoder.png.items, size / 2));
    encoder.png.items[size / 2] ^= 0x55;
    assert_false(picture_decode(&picture, encoder.png.items, size));
    picture_encoder_destroy(&encoder);
    picture_destroy(&picture);
}

static bool decode_grey_row(Picture *picture, int width) {
    static const uint8_t GREYS[WIRE_MAX_PICTURE_SIDE + 1] = {200};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = 1};
    uint8_t png[4096];
    png_alloc_size_t size = sizeof png;
    assert_true(png_image_write_to_memory(&image, png, &size, 0, GREYS, 0, NULL));
    return picture_decode(picture, png, size);
}

static void other_kinds_decode_unless_too_large(void **state) {
    (void)state;
    Picture picture = {0};
    assert_true(decode_grey_row(&picture, WIRE_MAX_PICTURE_SIDE));
    assert_memory_equal(picture_row(&picture, 0), ((uint8_t[]){200, 200, 200, 0}), 4);
    assert_false(decode_grey_row(&picture, WIRE_MAX_PICTURE_SIDE + 1));
    picture_destroy(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_come_back_exactly),
        cmocka_unit_test(damaged_pictures_are_refused),
        cmocka_unit_test(other_kinds_decode_unless_too_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The phone's 640x360 frames of the expert's play, 30 a second: as they are sent, against RGB.
#include "benchmarks.h"
#include "comparison.h"
#include "gfx/window.h"
#include "samples.h"
#include "server/stream/packer.h"
#include "server/stream/scale.h"

enum { WIDTH = 640, HEIGHT = 360, STRETCHES = 8, FRAMES = 30 };
static const double STRETCH_EVERY_S = 9;

static const struct {
    const char *level;
    bool is_smooth;
} STREAMS[] = {
    {"desk", false}, {"room", false}, {"garden", false}, {"town", false}, {"town", true}};

typedef struct {
    WireBytes scaled;
    FramePacker packer;
    PictureEncoder rgb;
    Picture picture, decoded;
    Histogram ours_bytes, rgb_bytes;
    double ours_us, rgb_us; // in all, so that renewing the palette counts
    double squared_error;
} EncodingTrial;

static bool try_frame(EncodingTrial *trial, BotPicture *drawn) {
    Picture *picture = &trial->picture;
    PixelRows scaled =
        scale_to_view((ServerPicture){**drawn->rgba, BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT},
                      (ServerRegion){0}, (WireView){WIDTH, HEIGHT, 0}, 1, &trial->scaled);

    double began_us = samples_clock_us();
    const WireBytes *png = packer_pack(&trial->packer, scaled, PICTURE_MAX_COLORS);
    double between_us = samples_clock_us();
    picture_copy(picture, scaled);
    if (!png || !picture_encode(&trial->rgb, picture))
        return false;
    trial->rgb_us += samples_clock_us() - between_us;
    trial->ours_us += between_us - began_us;
    histogram_add(&trial->rgb_bytes, trial->rgb.png.count);
    histogram_add(&trial->ours_bytes, png->count);
    if (!picture_decode(&trial->decoded, png->items, (size_t)png->count))
        return false;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < 3 * WIDTH; x++) {
            int off = picture_row(picture, y)[x] - picture_row(&trial->decoded, y)[x];
            trial->squared_error += off * off;
        }
    }
    return true;
}

static void add_rows(Results *results, const EncodingTrial *trial, int stream) {
    bool is_smooth = STREAMS[stream].is_smooth;
    const char *name =
        results_name("encoding.%s%s", STREAMS[stream].level, is_smooth ? "_smooth" : "");
    const double least_decibels = 36, frames = (double)trial->ours_bytes.count;
    const Result rows[] = {
        {results_name("%s_size", name), "kB", histogram_percentile(&trial->ours_bytes, 50) / 1e3,
         histogram_percentile(&trial->rgb_bytes, 50) / 1e3, "RGB",
         .most_ours = is_smooth ? 75 : 60},
        {results_name("%s_time", name), "us", trial->ours_us / frames, trial->rgb_us / frames,
         "RGB", .most_ratio = 1},
        {results_name("%s_likeness", name), "dB",
         comparison_decibels(trial->squared_error, 3.0 * WIDTH * HEIGHT * frames), least_decibels,
         "the target", .least_ours = least_decibels}};
    for (int row = 0; row < COUNT_OF(rows); row++)
        LIST_PUSH(*results, rows[row]);
}

static bool try_stream(Results *results, int stream, Error *error) {
    static BotView view;
    static BotPicture drawn;
    EncodingTrial *trial = memory_zeroed(1, sizeof *trial);
    bool ok = bot_view_open(&view, STREAMS[stream].level, STREAMS[stream].is_smooth, error);
    for (int frame = 0; ok && frame < STRETCHES * FRAMES &&
                        bot_view_advance(&view, frame % FRAMES ? 1.0 / FRAMES : STRETCH_EVERY_S);
         frame++) {
        bot_view_draw(&view, 1, &drawn);
        ok = try_frame(trial, &drawn) || error_set(error, "a frame could not be encoded");
    }
    if (ok)
        add_rows(results, trial, stream);
    bot_view_close(&view);
    packer_destroy(&trial->packer);
    picture_encoder_destroy(&trial->rgb);
    picture_destroy(&trial->picture);
    picture_destroy(&trial->decoded);
    LIST_FREE(trial->scaled);
    free(trial);
    return ok;
}

bool encoding_measure(Results *results, Error *error) {
    Window window;
    bool ok = window_open(&window, "", BOT_VIEW_WIDTH, BOT_VIEW_HEIGHT, true, error);
    for (int stream = 0; stream < COUNT_OF(STREAMS) && ok; stream++)
        ok = try_stream(results, stream, error);
    window_close(&window);
    return ok;
}

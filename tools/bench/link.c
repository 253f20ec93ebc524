// The link, measured on the real game: it runs off screen, and the benchmark plays `room` on it.
#include "benchmarks.h"
#include "blocking.h"
#include "child.h"
#include "platform/disk.h"
#include "server/stream/scale.h"
#include "stall.h"

#include <png.h>

static const RelayFaults SLOW_LINK = {.bits_per_s = 5e6, .delay_s = 0.02};
static const double PLAY_S = 20, BASELINE_S = 6;

static const char *const GAME[] = {"korokoro", "room", "--headless", NULL};
static const char *const MOCK[] = {"korokoro-mock", NULL};

// To 480x270 RGB, for the baseline on a slow link.
static void shrink(Pngs *frames) {
    WireBytes pixels = {0}, scaled = {0};
    Picture picture = {0};
    PictureEncoder encoder = {0};
    LIST_EACH (frame, *frames) {
        png_image image = {.version = PNG_IMAGE_VERSION};
        if (!png_image_begin_read_from_memory(&image, frame->items, (size_t)frame->count))
            continue;
        int width = (int)image.width, height = (int)image.height;
        image.format = PNG_FORMAT_RGBA;
        LIST_RESERVE(pixels, 4 * width * height);
        png_image_finish_read(&image, NULL, pixels.items, -4 * width, NULL);
        picture_copy(&picture,
                     scale_to_view((ServerPicture){pixels.items, width, height}, (ServerRegion){0},
                                   (WireView){width, height, 0}, 0.75f, &scaled));
        picture_encode(&encoder, &picture);
        frame->count = 0;
        wire_append(frame, encoder.png.items, (size_t)encoder.png.count);
    }
    LIST_FREE(pixels);
    LIST_FREE(scaled);
    picture_destroy(&picture);
    picture_encoder_destroy(&encoder);
}

// `link` may be NULL, for bare loopback.
static bool play_on(const char *const *program, const char *folder, const RelayFaults *link,
                    BenchVisit *visit, Error *error) {
    Child host = {0};
    if (!child_start_host(&host, program, folder, error))
        return false;
    Relay *relay =
        link ? relay_start(&(RelayConfig){.target_port = host.port, .faults = *link}, error) : NULL;
    visit->port = relay ? relay_port(relay) : host.port;
    bool played = (relay || !link) && visit_play(visit, error);
    relay_stop(relay);
    child_stop(&host);
    return played;
}

static bool measure_loopback(const char *folder, Pngs *frames, Results *results, Error *error) {
    BenchVisit game = {.seconds = PLAY_S, .kept = frames}, mock = {.seconds = BASELINE_S};
    if (!play_on(GAME, folder, NULL, &game, error) || !play_on(MOCK, folder, NULL, &mock, error))
        return false;
    const char *against = "the mock, which draws next to nothing";
    const Histogram *ours = &game.input_to_frame_ms, *baseline = &mock.input_to_frame_ms;
    LIST_PUSH(*results, (Result){"link.input_to_frame_p50", "ms", histogram_percentile(ours, 50),
                                 histogram_percentile(baseline, 50), against, .most_ours = 35});
    LIST_PUSH(*results, (Result){"link.input_to_frame_p99", "ms", histogram_percentile(ours, 99),
                                 histogram_percentile(baseline, 99), against, .most_ours = 60});
    return true;
}

static bool measure_slow_link(const char *folder, Pngs *frames, Results *results, Error *error) {
    BenchVisit ours = {.seconds = PLAY_S, .uplink_s = SLOW_LINK.delay_s},
               plain = {.seconds = BASELINE_S};
    shrink(frames);
    if (!play_on(GAME, folder, &SLOW_LINK, &ours, error) ||
        !blocking_stream(frames, SLOW_LINK, &plain, error))
        return false;
    const char *against = "blocking writes of RGB frames";
    LIST_PUSH(*results,
              (Result){"link.slow_age", "ms", histogram_percentile(&ours.age_ms, 50),
                       histogram_percentile(&plain.age_ms, 50), against, .most_ours = 120});
    LIST_PUSH(*results, (Result){"link.slow_rate", "1/s", ours.frames / ours.seconds,
                                 plain.frames / plain.seconds, against, .least_ours = 15});
    LIST_PUSH(*results, (Result){"link.slow_least_width", "px", ours.least_width, plain.least_width,
                                 against, .least_ours = 480});
    return true;
}

bool link_measure(Results *results, Error *error) {
    Path folder;
    if (!child_make_folder(&folder, error))
        return false;
    Pngs frames = {0};
    bool measured = measure_loopback(folder.text, &frames, results, error) &&

                    measure_slow_link(folder.text, &frames, results, error) &&
                    stall_measure(folder.text, results, error);
    LIST_EACH (frame, frames)
        LIST_FREE(*frame);
    LIST_FREE(frames);
    disk_remove(folder.text);
    return measured;
}

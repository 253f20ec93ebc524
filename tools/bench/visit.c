#include "visit.h"

#include "child.h"
#include "platform/clock.h"

#include <korokoro_client.h>
#include <math.h>

enum { WIDTH = 640, HEIGHT = 360, KEEP_EVERY = 20 };
// A phone's sensor reports this often. It is no multiple of the game's rate, or every input would
// come at the same point in a frame.
static const double SENSOR_HZ = 61.7;

typedef struct {
    BenchVisit *visit;
    double timed_from_s;
    LIST(double) sent_s; // by sequence number
    uint32_t newest_reflected;
    double taken_s, shown_s; // of the picture on the screen
} FrameTiming;

void visit_add_picture(BenchVisit *visit, int width, double taken_s, double shown_s,
                       double replaced_s) {
    for (int ms = 0; ms < 1000 * (replaced_s - shown_s); ms++)
        histogram_add(&visit->age_ms, 1000 * (shown_s - taken_s) + ms);
    if (!visit->frames++ || width < visit->least_width)
        visit->least_width = width;
}

// Level through the countdown, and then forward in long curves, with a hand's tremor.
static void send_tilt(KorokoroClient *client, FrameTiming *timing, double now_s) {
    double played_s = now_s - timing->timed_from_s;
    float lean = played_s > 0, tremor = 0.01f * (float)sin(now_s * 50);
    korokoro_set_accel(client,
                       (float[]){lean * (float)(sin(played_s / 2) - 2.5) + tremor, lean * -3, 9});
    uint32_t sequence = korokoro_send_input(client);
    while (timing->sent_s.count <= (int)sequence)
        LIST_PUSH(timing->sent_s, now_s);
}

static void time_frame(FrameTiming *timing, const KorokoroFrame *frame) {
    BenchVisit *visit = timing->visit;
    double now_s = clock_seconds();
    if (visit->first_picture_s == 0)
        visit->first_picture_s = now_s;
    if (!timing->sent_s.items || frame->input_sequence >= (uint32_t)timing->sent_s.count)
        return;
    bool timed = timing->shown_s > timing->timed_from_s;
    while (timing->newest_reflected < frame->input_sequence) {
        double sent_s = timing->sent_s.items[++timing->newest_reflected];
        if (timed)
            histogram_add(&visit->input_to_frame_ms, 1000 * (now_s - sent_s));
    }
    if (timed)
        visit_add_picture(visit, frame->width, timing->taken_s, timing->shown_s, now_s);
    visit->png_bytes += timed ? (double)frame->png_size : 0;
    // The picture cannot be older than the newest input in it, so this errs on the old side.
    timing->taken_s = timing->sent_s.items[frame->input_sequence] + visit->uplink_s;
    timing->shown_s = now_s;
    if (timed && visit->kept && visit->frames % KEEP_EVERY == 0 && frame->width == WIDTH) {
        LIST_PUSH(*visit->kept, (WireBytes){0});
        wire_append(&visit->kept->items[visit->kept->count - 1], frame->png, frame->png_size);
    }
}

bool visit_play(BenchVisit *visit, Error *error) {
    KorokoroClient *client = korokoro_open(CHILD_ADDRESS, visit->port, CHILD_CODE, NULL);
    korokoro_set_view(client, WIDTH, HEIGHT, 0);
    double now_s = clock_seconds(), input_due_s = now_s;
    FrameTiming timing = {.visit = visit, .timed_from_s = now_s + VISIT_COUNTDOWN_S};
    while (now_s < timing.timed_from_s + visit->seconds &&
           korokoro_state(client) != KOROKORO_STATE_FAILED) {
        if (now_s >= input_due_s) {
            send_tilt(client, &timing, now_s);
            input_due_s = fmax(input_due_s + 1 / SENSOR_HZ, now_s);
        }
        const KorokoroEvent *event = korokoro_poll(client, (int)ceil(1000 * (input_due_s - now_s)));
        if (event && event->frame && event->frame->rgba)
            time_frame(&timing, event->frame);
        if (event && event->status && visit->until_won &&
            event->status->phase >= KOROKORO_PHASE_WON)
            break;
        now_s = clock_seconds();
    }
    if (!visit->frames)
        error_set(error, "no picture came from the game. %s", korokoro_state_text(client));
    korokoro_close(client);
    LIST_FREE(timing.sent_s);
    return visit->frames > 0;
}

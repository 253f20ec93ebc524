#include "server/stream/throttle.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

// Sharpness goes before rate, and rate down to 15 a second before much size.
static const struct {
    Quality quality;
    double size;     // beside the usual rung's, measured on frames of `room`
    double budget_s; // the longest that a frame may hold the link
} RUNGS[] = {
    {{1, 256, true}, 1, 0.015},          {{1, 256, false}, 1, 0.040},
    {{0.75f, 128, false}, 0.62, 0.054},  {{0.75f, 64, false}, 0.54, 0.062},
    {{0.5f, 64, false}, 0.31, 0.070},    {{1 / 3.f, 64, false}, 0.18, 0.085},
    {{0.25f, 32, false}, 0.1, INFINITY},
};
static const double USUAL_PIXELS = 640 * 360, LEAST_USUAL_SCALE = 2.0 / 3, SIZE_BY_SIDE = 1.35;

static const struct {
    double headroom; // of the gap over a frame's time on the link, so that a queue drains
    double longest_gap_s;
    double climb_margin; // the share of its budget that a better rung must promise to keep within
    double climb_after_s;
    double failed_within_s; // a climb that is undone this soon doubles the wait for the next
    int most_doublings;
    int trips_to_watch;
    double room_from_s, room_until_s; // a frame's time on the link
    double telling_shrink;            // sizes nearer than this say nothing of the round trip
} TUNING = {.headroom = 1.1,
            .longest_gap_s = 0.5,
            .climb_margin = 0.8,
            .climb_after_s = 0.5,
            .failed_within_s = 3,
            .most_doublings = 3,
            .trips_to_watch = 4,
            .room_from_s = 0.006,
            .room_until_s = 0.009,
            .telling_shrink = 0.75};

void throttle_note_round_trip(Throttle *throttle, double round_trip_s) {
    round_trip_s = fmax(round_trip_s, 1e-6);
    if (!throttle->round_trip_s)
        throttle->round_trip_s = throttle->least_round_trip_s = round_trip_s;
    throttle->round_trip_s = fmin(throttle->round_trip_s, round_trip_s);
    throttle->least_round_trip_s = fmin(throttle->least_round_trip_s, round_trip_s);
}

float throttle_usual_scale(int width, int height) {
    return (float)fmin(fmax(sqrt(USUAL_PIXELS / width / height), LEAST_USUAL_SCALE), 1);
}

static double size_on(const Throttle *throttle, int rung) {
    return RUNGS[rung].size * (RUNGS[rung].quality.is_sharp ? throttle->sharpness : 1);
}

void throttle_note_sent(Throttle *throttle, SentFrame frame) {
    throttle->sent[frame.number % WIRE_FRAME_WINDOW] = frame;
    throttle->sharpness = frame.usual_scale > 0 ? pow(frame.usual_scale, -SIZE_BY_SIDE) : 1;
    throttle->usual_size = frame.size / size_on(throttle, frame.rung);
}

// The lower median, which a stall or a burst of noise on the radio does not move.
static double usual_s_per_byte(const Throttle *throttle) {
    const double *samples = throttle->s_per_byte;
    double usual = 0;
    for (int i = 0; i < throttle->sample_count; i++) {
        int below = 0;
        for (int other = 0; other < throttle->sample_count; other++)
            below += samples[other] < samples[i];
        if (below <= (throttle->sample_count - 1) / 2)
            usual = fmax(usual, samples[i]);
    }
    return usual;
}

static double link_time_s(const Throttle *throttle, int rung) {
    return usual_s_per_byte(throttle) * throttle->usual_size * size_on(throttle, rung);
}

static int best_rung_within(const Throttle *throttle, double share_of_budget) {
    int rung = 0;
    while (link_time_s(throttle, rung) > share_of_budget * RUNGS[rung].budget_s)
        rung++;
    return rung;
}

// A longer round trip looks like a slower link at first. Smaller frames tell them apart: the round
// trip is what a frame of no size would take, going by the line through the two sizes.
static void watch_descent(Throttle *throttle, Trip trip) {
    Trip *before = &throttle->before_descent, *after = &throttle->after_descent;
    if (trip.delay_s < after->delay_s)
        *after = trip;
    if (--throttle->trips_to_watch || after->size > TUNING.telling_shrink * before->size)
        return;
    double s_per_byte = fmax(0, before->delay_s - after->delay_s) / (before->size - after->size);
    throttle->round_trip_s =
        fmax(throttle->least_round_trip_s, after->delay_s - s_per_byte * after->size);
}

static void choose_rung(Throttle *throttle, Trip newest, double now_s) {
    int needed = best_rung_within(throttle, 1);
    int offered = best_rung_within(throttle, TUNING.climb_margin);
    if (needed > throttle->rung) {
        bool climb_failed =
            throttle->climbed_s && now_s - throttle->climbed_s < TUNING.failed_within_s;
        throttle->failed_climbs += climb_failed && throttle->failed_climbs < TUNING.most_doublings;
        throttle->climbed_s = 0;
        throttle->rung = needed;
        // Further steps of one descent keep its start, as the widest pair of sizes tells most.
        if (!throttle->trips_to_watch)
            throttle->before_descent = newest;
        throttle->after_descent.delay_s = INFINITY;
        throttle->trips_to_watch = TUNING.trips_to_watch;
    } else if (throttle->climbed_s && now_s - throttle->climbed_s >= TUNING.failed_within_s) {
        throttle->failed_climbs = 0;
    }
    if (offered >= throttle->rung) {
        throttle->steady_since_s = now_s;
    } else if (now_s - throttle->steady_since_s >=
               ldexp(TUNING.climb_after_s, throttle->failed_climbs)) {
        // Part of the way: a small frame says little about one ten times its size.
        throttle->rung = (throttle->rung + offered) / 2;
        throttle->climbed_s = throttle->steady_since_s = now_s;
    }
}

void throttle_note_acknowledged(Throttle *throttle, uint32_t frame_number, double now_s) {
    int size = 0;
    double first_sent_s = INFINITY;
    SentFrame last = {0};
    for (SentFrame *frame = throttle->sent; frame < throttle->sent + WIRE_FRAME_WINDOW; frame++) {
        if (!frame->number || frame->number > frame_number)
            continue;
        size += frame->size;
        first_sent_s = fmin(first_sent_s, frame->sent_s);
        last = frame->number > last.number ? *frame : last;
        frame->number = 0;
    }
    if (!size)
        return;
    Trip trip = {last.size, now_s - last.sent_s};
    if (throttle->trips_to_watch && last.rung == throttle->rung)
        watch_descent(throttle, trip);
    throttle_note_round_trip(throttle, trip.delay_s);

    // A frame has the link from when it is sent, or from when the one before is through.
    double began_s = fmax(first_sent_s + throttle->round_trip_s, throttle->acknowledged_s);
    throttle->acknowledged_s = now_s;
    memmove(throttle->s_per_byte + 1, throttle->s_per_byte,
            (THROTTLE_SAMPLES - 1) * sizeof(double));
    throttle->s_per_byte[0] = fmax(0, now_s - began_s) / size;
    throttle->sample_count += throttle->sample_count < THROTTLE_SAMPLES;
    // One sample alone may be a client that is still starting up.
    if (throttle->sample_count < 2)
        return;
    choose_rung(throttle, trip, now_s);
    throttle->has_room =
        link_time_s(throttle, 0) < (throttle->has_room ? TUNING.room_until_s : TUNING.room_from_s);
}

Quality throttle_quality(int rung) {
    return RUNGS[rung].quality;
}

double throttle_gap_s(const Throttle *throttle) {
    if (throttle->sample_count < 2)
        return 0;
    return fmin(TUNING.headroom * link_time_s(throttle, throttle->rung), TUNING.longest_gap_s);
}

#include "server/stream/spectator_frames.h"

static const WireView VIEWS[SPECTATOR_SHAPES] = {{256, 144, 0}, {192, 192, 0}, {144, 256, 0}};

static const struct {
    double gap_s;
    double stale_s;
    Rate frames; // for all the watchers together
    Quality quality;
    double squarest; // views nearer to a square than this ratio of sides get the square
} TUNING = {.gap_s = 0.3,

            .stale_s = 1,
            .frames = {200, 8},
            .quality = {1, 48, false},
            .squarest = 4.0 / 3};

void spectator_frames_destroy(SpectatorFrames *spectator_frames) {
    for (int shape = 0; shape < SPECTATOR_SHAPES; shape++)
        LIST_FREE(spectator_frames->newest[shape].png);
}

WireView spectator_frames_source(ServerRegion whole) {
    double scale = VIEWS[0].width / fmin(whole.width, whole.height);
    return (WireView){(uint16_t)fmin(ceil(scale * whole.width), UINT16_MAX),
                      (uint16_t)fmin(ceil(scale * whole.height), UINT16_MAX), 0};
}

WireView spectator_frames_view(int shape) {
    return VIEWS[shape];
}

Quality spectator_frames_quality(void) {
    return TUNING.quality;
}

static int nearest_shape(WireView view) {
    return (view.width < TUNING.squarest * view.height) +
           (view.height >= TUNING.squarest * view.width);
}

static bool can_take_one(const Phone *phone, double now_s) {
    return phone->care.watches && phone_has_room_for_picture(phone) &&
           !phone_has_vanished(phone, now_s);
}

bool spectator_frames_are_wanted(const SpectatorFrames *spectator_frames, const Phone *phone,
                                 double now_s) {
    return now_s >= spectator_frames->due_s && can_take_one(phone, now_s);
}

unsigned spectator_frames_order(SpectatorFrames *spectator_frames, Seating *seating, double now_s) {
    if (now_s < spectator_frames->due_s)
        return 0;
    unsigned shapes = 0;
    EACH_SEATED(phone, seating) {
        if (can_take_one(phone, now_s))
            shapes |= 1u << nearest_shape(phone->visit.view);
    }
    if (shapes)
        spectator_frames->due_s = now_s + TUNING.gap_s;
    return shapes;
}

void spectator_frames_keep(SpectatorFrames *spectator_frames, int shape, const WireBytes *png,
                           double now_s) {
    SpectatorFrame *spectator_frame = &spectator_frames->newest[shape];
    spectator_frame->png.count = 0;
    wire_append(&spectator_frame->png, png->items, (size_t)png->count);
    spectator_frame->taken_s = now_s;
}

void spectator_frames_deal(SpectatorFrames *spectator_frames, Seating *seating, double now_s,
                           bool has_mail[TRANSPORT_COUNT]) {
    for (int i = 0; i < seating->count; i++) {
        int place = (spectator_frames->next_place + i) % seating->count;
        Phone *phone = seating->seated[place];
        const SpectatorFrame *spectator_frame =
            &spectator_frames->newest[nearest_shape(phone->visit.view)];
        if (!can_take_one(phone, now_s) || now_s < phone->visit.picture_due_s ||
            spectator_frame->taken_s <=
                fmax(phone->visit.spectator_frame_s, now_s - TUNING.stale_s))
            continue;
        if (!rate_limit_take(&spectator_frames->allowance, TUNING.frames, now_s)) {
            spectator_frames->next_place = place;
            return;
        }
        phone_post_spectator_frame(phone, &spectator_frame->png, now_s);
        has_mail[phone->visit.transport] = true;
    }
}

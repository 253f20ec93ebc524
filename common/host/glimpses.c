#include "host/glimpses.h"

static const WireView VIEWS[GLIMPSE_SHAPES] = {{256, 144, 0}, {192, 192, 0}, {144, 256, 0}};

static const struct {
    double gap_s, sharing_s;
    double stale_s;
    Rate frames; // for all the watchers together
    Quality quality;
    double squarest; // views nearer to a square than this ratio of sides get the square
} TUNING = {0.3, 0.05, 1, {200, 8}, {1, 48}, 4.0 / 3};

void glimpses_destroy(Glimpses *glimpses) {
    for (int shape = 0; shape < GLIMPSE_SHAPES; shape++)
        LIST_FREE(glimpses->newest[shape].png);
}

WireView glimpses_view(int shape) {
    return VIEWS[shape];
}

Quality glimpses_quality(void) {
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

bool glimpses_are_wanted(const Glimpses *glimpses, const Phone *phone, double now_s) {
    return now_s >= glimpses->due_s + TUNING.sharing_s && can_take_one(phone, now_s);
}

unsigned glimpses_order(Glimpses *glimpses, Seating *seating, double now_s) {
    if (now_s < glimpses->due_s)
        return 0;
    unsigned shapes = 0;
    EACH_SEATED(phone, seating) {
        if (can_take_one(phone, now_s))
            shapes |= 1u << nearest_shape(phone->visit.view);
    }
    if (shapes)
        glimpses->due_s = now_s + TUNING.gap_s;
    return shapes;
}

void glimpses_keep(Glimpses *glimpses, int shape, const WireBytes *png, double now_s) {
    Glimpse *glimpse = &glimpses->newest[shape];
    glimpse->png.count = 0;
    wire_append(&glimpse->png, png->items, (size_t)png->count);
    glimpse->taken_s = now_s;
}

void glimpses_deal(Glimpses *glimpses, Seating *seating, double now_s,
                   bool has_mail[TRANSPORT_COUNT]) {
    for (int i = 0; i < seating->count; i++) {
        int place = (glimpses->next_place + i) % seating->count;
        Phone *phone = seating->seated[place];
        const Glimpse *glimpse = &glimpses->newest[nearest_shape(phone->visit.view)];
        if (!can_take_one(phone, now_s) || now_s < phone->visit.picture_due_s ||
            glimpse->taken_s <= fmax(phone->visit.glimpsed_s, now_s - TUNING.stale_s))
            continue;
        if (!allowance_take(&glimpses->allowance, TUNING.frames, now_s)) {
            glimpses->next_place = place;
            return;
        }
        phone_post_glimpse(phone, &glimpse->png, now_s);
        has_mail[phone->visit.transport] = true;
    }
}

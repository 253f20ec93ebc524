#include "server/stream/encoder.h"

#include "platform/threads.h"
#include "server/stream/packer.h"
#include "server/stream/scale.h"
#include "server/stream/spectator_frames.h"

#include <string.h>

typedef struct {
    WireBytes pixels;
    int width, height;
} SourcePicture;

typedef struct {
    PhoneId id; // zero once it is filled
    PictureOrder order;
} Order;

typedef struct {
    LIST(Order) list;
    unsigned spectator_frame_shapes;
    ServerRegion for_spectators;
} Orders;

// Each stream has a palette of its own. A phone's goes by its id, and the watchers' by their shape.
enum { MOST_STREAMS = 8 + SPECTATOR_SHAPES };
typedef struct {
    int64_t key, used;
    FramePacker packer;
} EncodedStream;

struct Encoder {
    Phones *phones;
    Thread thread;
    SourcePicture lent; // the game's

    Lock lock;
    SourcePicture waiting;
    Orders waiting_orders;

    SourcePicture working; // the thread's, like the rest
    Orders working_orders;
    WireBytes scaled;
    EncodedStream streams[MOST_STREAMS];
    int64_t picture_count;
};

static void swap(SourcePicture *a, SourcePicture *b) {
    SourcePicture kept = *a;
    *a = *b;
    *b = kept;
}

static ServerPicture picture_of(const SourcePicture *canvas) {
    return (ServerPicture){canvas->pixels.items, canvas->width, canvas->height};
}

static bool is_same_picture(const PictureOrder *a, const PictureOrder *b) {
    return a->view.width == b->view.width && a->view.height == b->view.height &&
           a->rung == b->rung && memcmp(&a->region, &b->region, sizeof a->region) == 0;
}

static FramePacker *packer_for(Encoder *encoder, int64_t key) {
    EncodedStream *found = encoder->streams;
    for (EncodedStream *stream = found;
         stream < encoder->streams + MOST_STREAMS && found->key != key; stream++)
        found = stream->key == key || stream->used < found->used ? stream : found;
    found->key = key;
    found->used = ++encoder->picture_count;
    return &found->packer;
}

// NULL on failure.
static const WireBytes *make_png(Encoder *encoder, int64_t stream, PictureOrder *order,
                                 Quality quality) {
    ServerPicture window = picture_of(&encoder->working);
    ServerFit sharpest = scale_fit(scale_region(window, order->region), order->view, 1);
    order->usual_scale = throttle_usual_scale(sharpest.width, sharpest.height);
    PixelRows picture = scale_to_view(window, order->region, order->view,
                                      quality.scale * (quality.is_sharp ? 1 : order->usual_scale),
                                      &encoder->scaled);
    return packer_pack(packer_for(encoder, stream), picture, quality.colors);
}

// Phones that want the same picture share one encoding. The watchers come last.
static void fill_orders(Encoder *encoder, Orders *orders) {
    LIST_EACH (first, orders->list) {
        if (!first->id)
            continue;
        const WireBytes *png =
            make_png(encoder, first->id, &first->order, throttle_quality(first->order.rung));
        LIST_EACH (other, orders->list) {
            if (other->id && is_same_picture(&other->order, &first->order)) {
                other->order.usual_scale = first->order.usual_scale;
                phones_deliver_picture(encoder->phones, &other->order, png);
                other->id = 0;
            }
        }
    }
    for (int shape = 0; shape < SPECTATOR_SHAPES; shape++) {
        if (!(orders->spectator_frame_shapes >> shape & 1))
            continue;
        const WireBytes *png = make_png(
            encoder, -1 - shape,
            &(PictureOrder){.view = spectator_frames_view(shape), .region = orders->for_spectators},
            spectator_frames_quality());
        if (png)
            phones_deliver_spectator_frame(encoder->phones, shape, png);
    }
    orders->list.count = 0;
    orders->spectator_frame_shapes = 0;
}

static bool has_any(const Orders *orders) {
    return orders->list.count || orders->spectator_frame_shapes;
}

static void run(void *context) {
    Encoder *encoder = context;
    for (;;) {
        lock_take(&encoder->lock);
        while (!has_any(&encoder->waiting_orders) && !encoder->thread.stopping)
            lock_wait(&encoder->lock);
        Orders emptied = encoder->working_orders;
        encoder->working_orders = encoder->waiting_orders;
        encoder->waiting_orders = emptied;
        swap(&encoder->waiting, &encoder->working);
        lock_release(&encoder->lock);
        if (encoder->thread.stopping)
            return;
        fill_orders(encoder, &encoder->working_orders);
    }
}

Encoder *encoder_create(Phones *phones) {
    Encoder *encoder = memory_zeroed(1, sizeof *encoder);
    encoder->phones = phones;
    return encoder;
}

bool encoder_start(Encoder *encoder, Error *error) {
    return thread_start(&encoder->thread, run, encoder) || error_of_system(error, "start a thread");
}

void encoder_destroy(Encoder *encoder) {
    if (!encoder)
        return;
    lock_take(&encoder->lock);
    encoder->thread.stopping = true;
    lock_wake(&encoder->lock);
    lock_release(&encoder->lock);
    thread_join(&encoder->thread);

    lock_destroy(&encoder->lock);
    LIST_FREE(encoder->lent.pixels);
    LIST_FREE(encoder->waiting.pixels);
    LIST_FREE(encoder->working.pixels);
    LIST_FREE(encoder->waiting_orders.list);
    LIST_FREE(encoder->working_orders.list);
    LIST_FREE(encoder->scaled);
    for (int i = 0; i < MOST_STREAMS; i++)
        packer_destroy(&encoder->streams[i].packer);
    free(encoder);
}

ServerPicture encoder_lend(Encoder *encoder, int width, int height) {
    LIST_RESERVE(encoder->lent.pixels, width * height * 4);
    encoder->lent.width = width;
    encoder->lent.height = height;
    return picture_of(&encoder->lent);
}

static void place_order(Encoder *encoder, const ServerPhone *phone) {
    Orders *orders = &encoder->waiting_orders;
    // An order that is already waiting gets this newer picture instead.
    LIST_EACH (waiting, orders->list) {
        if (waiting->id == phone->id) {
            waiting->order.input_sequence = phone->input.sequence;
            waiting->order.region = phone->region;
            return;
        }
    }
    PictureOrder order;
    if (phones_order_picture(encoder->phones, phone->id, &order)) {
        order.input_sequence = phone->input.sequence;
        order.region = phone->region;
        LIST_PUSH(orders->list, (Order){phone->id, order});
    }
}

void encoder_submit(Encoder *encoder, const ServerPhone *phones, int phone_count) {
    if (encoder->lent.width <= 0 || encoder->lent.height <= 0)
        return;
    lock_take(&encoder->lock);
    Orders *orders = &encoder->waiting_orders;
    bool serves_watchers = false;
    for (int i = 0; i < phone_count; i++) {
        place_order(encoder, &phones[i]);
        orders->for_spectators = phones[i].watches ? phones[i].region : orders->for_spectators;
        serves_watchers |= phones[i].watches;
    }
    orders->spectator_frame_shapes =
        serves_watchers
            ? orders->spectator_frame_shapes | phones_order_spectator_frames(encoder->phones)
            : 0;
    bool wanted = has_any(&encoder->waiting_orders);
    if (wanted)
        swap(&encoder->lent, &encoder->waiting);
    lock_release(&encoder->lock);
    encoder->lent.width = encoder->lent.height = 0;
    if (wanted)
        lock_wake(&encoder->lock);
}

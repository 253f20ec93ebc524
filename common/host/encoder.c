#include "host/encoder.h"

#include "host/quantise.h"
#include "host/scale.h"
#include "host/worker.h"

typedef struct {
    WireBytes pixels;
    int width, height;
} Canvas;

// By slot. Zero marks a slot with no order.
typedef struct {
    PhoneId ids[HOST_MAX_PHONES];
    PictureOrder orders[HOST_MAX_PHONES];
    bool any;
} Orders;

struct Encoder {
    Phones *phones;
    Worker worker;
    Canvas lent; // the game's

    pthread_mutex_t lock;
    pthread_cond_t has_work;
    Canvas waiting;
    Orders waiting_orders;

    Canvas working; // the thread's, like the rest
    Picture picture;
    Quantiser *quantiser;
    PictureEncoder png_encoder;
};

static void swap(Canvas *a, Canvas *b) {
    Canvas kept = *a;
    *a = *b;
    *b = kept;
}

static HostPicture picture_of(const Canvas *canvas) {
    return (HostPicture){canvas->pixels.items, canvas->width, canvas->height};
}

static bool is_same_picture(const PictureOrder *a, const PictureOrder *b) {
    return a->view.width == b->view.width && a->view.height == b->view.height && a->rung == b->rung;
}

// NULL on failure.
static const WireBytes *make_png(Encoder *encoder, const PictureOrder *order) {
    Picture *picture = &encoder->picture;
    PictureEncoder *png = &encoder->png_encoder;
    Quality quality = throttle_quality(order->rung);
    int colors = quality.colors;
    scale_to_view(picture_of(&encoder->working), order->view, quality.scale, picture);
    bool made =
        colors ? picture_encode_palette(png, quantiser_reduce(encoder->quantiser, picture, colors))
               : picture_encode(png, picture);
    return made ? &png->png : NULL;
}

// Phones that want the same picture share one encoding.
static void fill_orders(Encoder *encoder, Orders *orders) {
    for (int slot = 0; slot < HOST_MAX_PHONES; slot++) {
        if (!orders->ids[slot])
            continue;
        const WireBytes *png = make_png(encoder, &orders->orders[slot]);
        for (int other = slot; other < HOST_MAX_PHONES; other++) {
            if (orders->ids[other] &&
                is_same_picture(&orders->orders[other], &orders->orders[slot])) {
                phones_deliver_picture(encoder->phones, &orders->orders[other], png);
                orders->ids[other] = 0;
            }
        }
    }
}

static void *run(void *context) {
    Encoder *encoder = context;
    for (;;) {
        pthread_mutex_lock(&encoder->lock);
        while (!encoder->waiting_orders.any && !encoder->worker.stopping)
            pthread_cond_wait(&encoder->has_work, &encoder->lock);
        Orders orders = encoder->waiting_orders;
        encoder->waiting_orders = (Orders){0};
        swap(&encoder->waiting, &encoder->working);
        pthread_mutex_unlock(&encoder->lock);
        if (encoder->worker.stopping)
            return NULL;
        fill_orders(encoder, &orders);
    }
}

Encoder *encoder_create(Phones *phones) {
    Encoder *encoder = memory_zeroed(1, sizeof *encoder);
    encoder->phones = phones;
    encoder->quantiser = quantiser_create();
    pthread_mutex_init(&encoder->lock, NULL);
    pthread_cond_init(&encoder->has_work, NULL);
    return encoder;
}

bool encoder_start(Encoder *encoder, Error *error) {
    return worker_start(&encoder->worker, run, encoder, error);
}

void encoder_destroy(Encoder *encoder) {
    if (!encoder)
        return;
    pthread_mutex_lock(&encoder->lock);
    encoder->worker.stopping = true;
    pthread_cond_signal(&encoder->has_work);
    pthread_mutex_unlock(&encoder->lock);
    worker_join(&encoder->worker);

    pthread_cond_destroy(&encoder->has_work);
    pthread_mutex_destroy(&encoder->lock);
    LIST_FREE(encoder->lent.pixels);
    LIST_FREE(encoder->waiting.pixels);
    LIST_FREE(encoder->working.pixels);
    picture_destroy(&encoder->picture);
    quantiser_destroy(encoder->quantiser);
    picture_encoder_destroy(&encoder->png_encoder);
    free(encoder);
}

HostPicture encoder_lend(Encoder *encoder, int width, int height) {
    LIST_RESERVE(encoder->lent.pixels, width * height * 4);
    encoder->lent.width = width;
    encoder->lent.height = height;
    return picture_of(&encoder->lent);
}

static void place_order(Encoder *encoder, const HostPhone *phone) {
    Orders *orders = &encoder->waiting_orders;
    // An order that is already waiting gets this newer picture instead.
    for (int slot = 0; slot < HOST_MAX_PHONES; slot++) {
        if (orders->ids[slot] == phone->id) {
            orders->orders[slot].input_sequence = phone->input.sequence;
            return;
        }
    }
    PictureOrder order;
    if (phones_order_picture(encoder->phones, phone->id, &order)) {
        order.input_sequence = phone->input.sequence;
        orders->ids[order.seat.slot] = phone->id;
        orders->orders[order.seat.slot] = order;
        orders->any = true;
    }
}

void encoder_submit(Encoder *encoder, const HostPhone *phones, int phone_count) {
    if (encoder->lent.width <= 0 || encoder->lent.height <= 0)
        return;
    pthread_mutex_lock(&encoder->lock);
    for (int i = 0; i < phone_count; i++)
        place_order(encoder, &phones[i]);
    bool wanted = encoder->waiting_orders.any;
    if (wanted)
        swap(&encoder->lent, &encoder->waiting);
    pthread_mutex_unlock(&encoder->lock);
    encoder->lent.width = encoder->lent.height = 0;
    if (wanted)
        pthread_cond_signal(&encoder->has_work);
}

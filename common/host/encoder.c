#include "host/encoder.h"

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

static void fill_orders(Encoder *encoder, const Orders *orders) {
    WireView encoded = {0};
    const WireBytes *png = NULL;
    for (int slot = 0; slot < HOST_MAX_PHONES; slot++) {
        const PictureOrder *order = &orders->orders[slot];
        if (!orders->ids[slot])
            continue;
        if (order->view.width != encoded.width || order->view.height != encoded.height) {
            encoded = order->view;
            scale_to_view(picture_of(&encoder->working), encoded, &encoder->picture);
            bool fine = picture_encode(&encoder->png_encoder, &encoder->picture);
            png = fine ? &encoder->png_encoder.png : NULL;
        }
        phones_deliver_picture(encoder->phones, order, png);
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
    PictureOrder order;
    if (phones_order_picture(encoder->phones, phone->id, &order)) {
        orders->ids[order.seat.slot] = phone->id;
        orders->orders[order.seat.slot] = order;
        orders->any = true;
    }
    // An order that was already waiting gets this newer picture too.
    for (int slot = 0; slot < HOST_MAX_PHONES; slot++) {
        if (orders->ids[slot] == phone->id)
            orders->orders[slot].input_sequence = phone->input.sequence;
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

#include "bystanders.h"

#include "child.h"
#include "client/client.h"
#include "platform/clock.h"
#include "platform/sockets.h"
#include "platform/threads.h"

#include <string.h>

// They are served seldom, as they share the processors with the game.
static const double SERVE_EVERY_S = 0.1;
enum { SLICES = 10, READ_SIZE = 1 << 15 };

typedef struct {
    WireView view;
    Client *client; // NULL for one that polls

    int socket;
    WireBytes received;
    bool asking, welcomed;
    WireToken token;

    uint32_t newest_frame;
    WireStage stage;
    int frames;
} Bystander;

struct Bystanders {
    Thread thread;
    int port;
    double arrive_s, timed_from_s;
    LIST(Bystander) all;
    WireBytes request;
    double png_bytes;
};

static void hear(Bystanders *bystanders, Bystander *one, const WireMessage *message) {
    if (message->type == WIRE_WELCOME) {
        one->token = message->welcome.token;
        one->welcomed = true;
    } else if (message->type == WIRE_TICKET) {
        one->stage = message->ticket.stage;
    } else if (message->type == WIRE_FRAME) {
        one->newest_frame = message->frame.number;
        bool timed = clock_seconds() >= bystanders->timed_from_s;
        one->frames += timed;
        bystanders->png_bytes += timed ? message->frame.png_size : 0;
    }
}

static void ask(Bystanders *bystanders, Bystander *one) {
    WireBytes *bytes = &bystanders->request;
    bytes->count = 0;
    if (one->welcomed) {
        wire_write(bytes, &(WireMessage){WIRE_ATTACH, .token = one->token});
        wire_write(bytes, &(WireMessage){WIRE_WISH, .wish = {1, .kind = WIRE_WISH_JOIN}});
        wire_write(bytes, &(WireMessage){WIRE_VIEW, .view = one->view});
        wire_write(bytes, &(WireMessage){WIRE_ACK, .frame_number = one->newest_frame});
    } else {
        WireHello hello = {WIRE_VERSION, WIRE_VERSION, {{0}}, CHILD_CODE, ""};
        wire_write(bytes, &(WireMessage){WIRE_HELLO, .hello = hello});
    }
    char hex[2 * WIRE_MAX_REQUEST_SIZE + 1] = "", text[sizeof hex + 64];
    for (size_t i = 0; i < (size_t)bytes->count; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes->items[i]);
    int size = snprintf(text, sizeof text, "GET /link/poll/%s HTTP/1.1\r\nHost: game\r\n\r\n", hex);
    one->asking = socket_send(one->socket, text, (size_t)size, NULL) == size;
}

static void serve_poller(Bystanders *bystanders, Bystander *one) {
    static const char LENGTH[] = "content-length:", BLANK_LINE[] = "\r\n\r\n";
    WireBytes *received = &one->received;
    LIST_RESERVE(*received, received->count + READ_SIZE + 1);
    int size = socket_receive(one->socket, received->items + received->count, READ_SIZE, NULL);
    received->count += size > 0 ? size : 0;
    received->items[received->count] = 0;
    const char *text = (const char *)received->items;
    const char *length = strstr(text, LENGTH), *head_end = strstr(text, BLANK_LINE);
    if (length && head_end) {
        size_t head_size = (size_t)(head_end - text) + strlen(BLANK_LINE);
        WireReader body = {received->items + head_size, (size_t)received->count - head_size};
        if (body.size < strtoul(length + strlen(LENGTH), NULL, 10))
            return;
        for (WireMessage message; wire_read(&body, &message);)
            hear(bystanders, one, &message);
        received->count = 0;
        one->asking = false;
    }
    if (!one->asking)
        ask(bystanders, one);
}

static void serve_client(Bystanders *bystanders, Bystander *one) {
    for (WireMessage message; client_next(one->client, 0, &message);) {
        hear(bystanders, one, &message);
        if (message.type == WIRE_FRAME)
            client_acknowledge(one->client, message.frame.number);
    }
}

// One that fails is simply never counted as waiting.
static void arrive(const Bystanders *bystanders, Bystander *one, int number) {
    *one = (Bystander){.view = {(uint16_t)(300 + 5 * number), (uint16_t)(800 - 5 * number), 0},
                       .socket = -1};
    if (number % 2) {
        Error unused;
        one->client = client_open(
            &(ClientConfig){CHILD_ADDRESS, bystanders->port, CHILD_CODE, .view = one->view},
            &unused);
        if (one->client)
            client_wish(one->client, WIRE_WISH_JOIN, "", NULL);
        return;
    }
    one->socket = socket_connect((SocketConfig){.type = SOCKET_TCP},
                                 (Endpoint){IP_LOOPBACK, bystanders->port + 1});
}

static void run(void *context) {
    Bystanders *bystanders = context;
    clock_sleep(bystanders->arrive_s - clock_seconds());
    for (int i = 0; i < bystanders->all.count; i++)
        arrive(bystanders, &bystanders->all.items[i], i);
    for (int slice = 0; !bystanders->thread.stopping; slice = (slice + 1) % SLICES) {
        for (int i = slice; i < bystanders->all.count; i += SLICES) {
            Bystander *one = &bystanders->all.items[i];
            (one->client ? serve_client : serve_poller)(bystanders, one);
        }
        clock_sleep(SERVE_EVERY_S / SLICES);
    }
}

Bystanders *bystanders_start(int port, int count, double delay_s, double timed_after_s,
                             Error *error) {
    Bystanders *bystanders = memory_zeroed(1, sizeof *bystanders);
    double now_s = clock_seconds();
    *bystanders = (Bystanders){
        .port = port, .arrive_s = now_s + delay_s, .timed_from_s = now_s + timed_after_s};
    for (int i = 0; i < count; i++)
        LIST_PUSH(bystanders->all, (Bystander){.socket = -1});
    if (thread_start(&bystanders->thread, run, bystanders) ||
        error_of_system(error, "start a thread"))
        return bystanders;
    bystanders_stop(bystanders);
    return NULL;
}

Onlooking bystanders_stop(Bystanders *bystanders) {
    bystanders->thread.stopping = true;
    thread_join(&bystanders->thread);
    Onlooking seen = {.png_bytes = bystanders->png_bytes};
    LIST_EACH (one, bystanders->all) {
        seen.waiting += one->stage == WIRE_STAGE_WAITING && one->frames > 0;
        seen.frames += one->frames;
        client_close(one->client);
        socket_close(one->socket);
        LIST_FREE(one->received);
    }
    LIST_FREE(bystanders->all);
    LIST_FREE(bystanders->request);
    free(bystanders);
    return seen;
}

#include "blocking.h"

#include "platform/clock.h"
#include "platform/sockets.h"
#include "platform/threads.h"
#include "protocol/picture.h"

static const double FRAME_GAP_S = 1 / 30.0, SETTLE_S = 3.5;
// On loopback Linux would allow megabytes, and make the baseline look worse than it is.
enum { SEND_BUFFER_SIZE = 1 << 16 };

typedef struct {
    double taken_s;
    size_t size;
} Header;

typedef struct {
    int socket;
    const Pngs *pngs;
} Sender;

// Waits until all of it has gone, or has come. Fails where the connection ends first.
static bool transfer(int socket, void *bytes, size_t size, short direction) {
    for (char *at = bytes, *end = at + size; at < end;) {
        sockets_wait(&(SocketWatch){socket, .wanted = direction}, 1, -1);
        int moved = direction == SOCKET_WRITABLE
                        ? socket_send(socket, at, (size_t)(end - at), NULL)
                        : socket_receive(socket, at, (size_t)(end - at), NULL);
        if (moved == 0 || (moved < 0 && !socket_would_block()))
            return false;
        at += moved > 0 ? moved : 0;
    }
    return true;
}

static void send_until_closed(void *context) {
    const Sender *sender = context;
    for (int i = 0;; i++) {
        const WireBytes *png = &sender->pngs->items[i % sender->pngs->count];
        Header header = {clock_seconds(), (size_t)png->count};
        if (!transfer(sender->socket, &header, sizeof header, SOCKET_WRITABLE) ||
            !transfer(sender->socket, png->items, header.size, SOCKET_WRITABLE))
            return;
        clock_sleep(header.taken_s + FRAME_GAP_S - clock_seconds());
    }
}

static void receive(int socket, BenchVisit *visit) {
    WireBytes png = {0};
    Picture picture = {0};
    double timed_from_s = clock_seconds() + SETTLE_S, taken_s = 0, shown_s = 0;
    for (Header header; shown_s < timed_from_s + visit->seconds &&
                        transfer(socket, &header, sizeof header, SOCKET_READABLE);) {
        LIST_RESERVE(png, (int)header.size);
        if (!transfer(socket, png.items, header.size, SOCKET_READABLE) ||
            !picture_decode(&picture, png.items, header.size))
            break;
        double now_s = clock_seconds();
        if (shown_s > timed_from_s)
            visit_add_picture(visit, picture.width, taken_s, shown_s, now_s);
        taken_s = header.taken_s;
        shown_s = now_s;
    }
    LIST_FREE(png);
    picture_destroy(&picture);
}

static void stream(int listener, int receiver, const Pngs *pngs, BenchVisit *visit) {
    sockets_wait(&(SocketWatch){listener, .wanted = SOCKET_READABLE}, 1, -1);
    Sender sender = {socket_accept(listener, NULL), pngs};
    Thread thread = {0};
    if (thread_start(&thread, send_until_closed, &sender)) {
        receive(receiver, visit);
        socket_shut_down(sender.socket, true);
        thread_join(&thread);
    }
    socket_close(sender.socket);
}

bool blocking_stream(const Pngs *pngs, RelayFaults link, BenchVisit *visit, Error *error) {
    int listener = socket_listen((SocketConfig){SOCKET_TCP, .send_buffer_size = SEND_BUFFER_SIZE},
                                 (Endpoint){IP_LOOPBACK, 0});
    error_set(error, "no picture came through plain blocking writes");
    const RelayConfig config = {
        .target_port = socket_local_end(listener).port, .tcp_only = true, .faults = link};
    Relay *relay = listener < 0 ? NULL : relay_start(&config, error);
    int receiver = !relay ? -1
                          : socket_connect((SocketConfig){.type = SOCKET_TCP},
                                           (Endpoint){IP_LOOPBACK, relay_port(relay)});
    if (receiver >= 0)
        stream(listener, receiver, pngs, visit);
    relay_stop(relay);
    socket_close(receiver);
    socket_close(listener);
    return visit->frames > 0;
}

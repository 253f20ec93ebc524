#include "blocking.h"

#include "core/clock.h"
#include "protocol/picture.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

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

static void *send_until_closed(void *context) {
    const Sender *sender = context;
    for (int i = 0;; i++) {
        const WireBytes *png = &sender->pngs->items[i % sender->pngs->count];
        Header header = {clock_seconds(), (size_t)png->count};
        if (send(sender->socket, &header, sizeof header, MSG_NOSIGNAL) < 0 ||
            send(sender->socket, png->items, header.size, MSG_NOSIGNAL) < 0)
            return NULL;
        clock_sleep(header.taken_s + FRAME_GAP_S - clock_seconds());
    }
}

static void receive(int socket, BenchVisit *visit) {
    WireBytes png = {0};
    Picture picture = {0};
    double timed_from_s = clock_seconds() + SETTLE_S, taken_s = 0, shown_s = 0;
    for (Header header; shown_s < timed_from_s + visit->seconds &&
                        recv(socket, &header, sizeof header, MSG_WAITALL) == sizeof header;) {
        LIST_RESERVE(png, (int)header.size);
        if (recv(socket, png.items, header.size, MSG_WAITALL) != (ssize_t)header.size ||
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
    Sender sender = {accept(listener, NULL, NULL), pngs};
    setsockopt(sender.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(sender.socket, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_SIZE}, sizeof(int));
    pthread_t thread;
    if (pthread_create(&thread, NULL, send_until_closed, &sender) == 0) {
        receive(receiver, visit);
        shutdown(sender.socket, SHUT_RDWR);
        pthread_join(thread, NULL);
    }
    close(sender.socket);
}

bool blocking_stream(const Pngs *pngs, RelayFaults link, BenchVisit *visit, Error *error) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr *any = (struct sockaddr *)&address;
    int listener = socket(AF_INET, SOCK_STREAM, 0), receiver = socket(AF_INET, SOCK_STREAM, 0);
    Relay *relay = NULL;
    error_set(error, "no picture came through plain blocking writes");
    if (bind(listener, any, sizeof address) == 0 && listen(listener, 1) == 0 &&
        getsockname(listener, any, &(socklen_t){sizeof address}) == 0)
        relay = relay_start(&(RelayConfig){.target_port = ntohs(address.sin_port),
                                           .tcp_only = true,
                                           .faults = link},
                            error);
    address.sin_port = relay ? htons((uint16_t)relay_port(relay)) : 0;
    if (relay && connect(receiver, any, sizeof address) == 0)
        stream(listener, receiver, pngs, visit);
    relay_stop(relay);
    close(receiver);
    close(listener);
    return visit->frames > 0;
}

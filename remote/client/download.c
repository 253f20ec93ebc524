#include "client/download.h"

#include "client/line.h"

#include <stdio.h>
#include <string.h>

enum { READ_SIZE = 1 << 18, STATUS_AT = sizeof "HTTP/1.0" };

static const double SILENCE_S = 10;

static void end(Download *download) {
    if (download->step == DOWNLOAD_CONNECTING || download->step == DOWNLOAD_READING)
        enet_socket_destroy(download->socket);
    download->step = DOWNLOAD_ENDED;
}

void download_start(Download *download, ENetAddress address, const char *path, double now_s) {
    end(download);
    char host[16] = "";
    enet_address_get_host_ip(&address, host, sizeof host);
    // Version 1.0, so that the answer comes in one piece and the connection's end is its end.
    snprintf(download->request, sizeof download->request, "GET %s HTTP/1.0\r\nHost: %s:%d\r\n\r\n",
             path, host, address.port);
    download->answer.count = 0;
    download->heard_s = now_s;
    download->step = DOWNLOAD_CONNECTING;
    if (!line_connect_socket(&download->socket, address))
        end(download);
}

void download_destroy(Download *download) {
    end(download);
    LIST_FREE(download->answer);
}

static bool is_ready(const Download *download) {
    ENetSocketSet set;
    ENET_SOCKETSET_EMPTY(set);
    ENET_SOCKETSET_ADD(set, download->socket);
    bool reads = download->step == DOWNLOAD_READING;
    return enet_socketset_select(download->socket, reads ? &set : NULL, reads ? NULL : &set, 0) > 0;
}

// Each returns whether there is more to do.

static bool send_request(Download *download) {
    ENetBuffer bytes = {.data = download->request, .dataLength = strlen(download->request)};
    download->step = DOWNLOAD_READING;
    return enet_socket_send(download->socket, NULL, &bytes, 1) == (int)bytes.dataLength;
}

static bool read_answer(Download *download) {
    WireBytes *answer = &download->answer;
    LIST_RESERVE(*answer, answer->count + READ_SIZE);
    ENetBuffer room = {.data = answer->items + answer->count, .dataLength = READ_SIZE};
    int size = enet_socket_receive(download->socket, NULL, &room, 1);
    answer->count += size > 0 ? size : 0;
    return size > 0 && answer->count <= WIRE_MAX_FRAME_SIZE;
}

static WireReader body_of(const WireBytes *answer) {
    for (int at = STATUS_AT + 4; at + 4 <= answer->count; at++) {
        if (!memcmp(answer->items + at, "\r\n\r\n", 4) &&
            !memcmp(answer->items + STATUS_AT, "200 ", 4))
            return (WireReader){answer->items + at + 4, (size_t)(answer->count - at - 4)};
    }
    return (WireReader){0};
}

bool download_continue(Download *download, double now_s, WireReader *body) {
    if (download->step == DOWNLOAD_IDLE)
        return false;
    while (download->step != DOWNLOAD_ENDED && is_ready(download)) {
        download->heard_s = now_s;
        if (!(download->step == DOWNLOAD_READING ? read_answer(download) : send_request(download)))
            end(download);
    }
    if (download->step != DOWNLOAD_ENDED && now_s - download->heard_s < SILENCE_S)
        return false;
    end(download);
    download->step = DOWNLOAD_IDLE;
    *body = body_of(&download->answer);
    return true;
}

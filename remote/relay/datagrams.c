#include "relay/datagrams.h"

#include "core/clock.h"

#include <sys/socket.h>
#include <unistd.h>

enum { MAX_DATAGRAM_SIZE = 1 << 16, MAX_READS_A_TURN = 64 };

static void close_flow(Flow *flow) {
    close(flow->socket);
    for (int way = 0; way < WAY_COUNT; way++)
        while (flow->parcels[way])
            parcel_pop(&flow->parcels[way]);
}

static Flow *flow_of(Datagrams *datagrams, struct sockaddr_in client) {
    Flow *stalest = datagrams->flows;
    for (int i = 0; i < datagrams->flow_count; i++) {
        Flow *flow = &datagrams->flows[i];
        if (flow->client.sin_addr.s_addr == client.sin_addr.s_addr &&
            flow->client.sin_port == client.sin_port)
            return flow;
        stalest = flow->used_s < stalest->used_s ? flow : stalest;
    }
    int socket = sockets_connect_loopback(SOCK_DGRAM, datagrams->target_port);
    if (socket < 0)
        return NULL;
    Flow *flow = stalest;
    if (datagrams->flow_count < DATAGRAMS_MAX_FLOWS)
        flow = &datagrams->flows[datagrams->flow_count++];
    else
        close_flow(flow);
    *flow = (Flow){.client = client, .socket = socket};
    return flow;
}

static void take_in(Flow *flow, NetworkPath *path, PathDirection way, const uint8_t *bytes,
                    int size) {
    flow->used_s = clock_seconds();
    double due_s[2];
    int copies = path_send_datagram(path, way, size, flow->used_s, due_s);
    for (int i = 0; i < copies; i++) {
        Packet **place = &flow->parcels[way];
        while (*place && (*place)->due_s <= due_s[i])
            place = &(*place)->next;
        Packet *packet = parcel_create(bytes, size, due_s[i]);
        packet->number = path->counts.datagrams;
        packet->next = *place;
        *place = packet;
    }
}

static void deliver(const Datagrams *datagrams, Flow *flow, NetworkPath *path, PathDirection way,
                    Wait *wait) {
    Packet **list = &flow->parcels[way];
    for (; *list && (*list)->due_s <= clock_seconds(); parcel_pop(list)) {
        const Packet *packet = *list;
        if (packet->number < flow->newest_delivered[way])
            path->counts.datagrams_reordered++;
        else
            flow->newest_delivered[way] = packet->number;
        if (way == WAY_UP)
            send(flow->socket, packet->bytes, (size_t)packet->size, 0);
        else
            sendto(datagrams->listener, packet->bytes, (size_t)packet->size, 0,
                   (struct sockaddr *)&flow->client, sizeof flow->client);
    }
    if (*list)
        wait_at_most_until(wait, (*list)->due_s);
}

void datagrams_turn(Datagrams *datagrams, NetworkPath *path, Wait *wait) {
    if (datagrams->listener < 0)
        return;
    uint8_t bytes[MAX_DATAGRAM_SIZE];
    for (int reads = 0; reads < MAX_READS_A_TURN; reads++) {
        struct sockaddr_in client = {0};
        ssize_t size = recvfrom(datagrams->listener, bytes, sizeof bytes, 0,
                                (struct sockaddr *)&client, &(socklen_t){sizeof client});
        Flow *flow = size < 0 ? NULL : flow_of(datagrams, client);
        if (!flow)
            break;
        take_in(flow, path, WAY_UP, bytes, (int)size);
    }
    wait_for_socket(wait, datagrams->listener, POLLIN);

    for (int i = 0; i < datagrams->flow_count; i++) {
        Flow *flow = &datagrams->flows[i];
        for (int reads = 0; reads < MAX_READS_A_TURN; reads++) {
            ssize_t size = recv(flow->socket, bytes, sizeof bytes, 0);
            if (size < 0)
                break;
            take_in(flow, path, WAY_DOWN, bytes, (int)size);
        }
        deliver(datagrams, flow, path, WAY_UP, wait);
        deliver(datagrams, flow, path, WAY_DOWN, wait);
        wait_for_socket(wait, flow->socket, POLLIN);
    }
}

void datagrams_destroy(Datagrams *datagrams) {
    for (int i = 0; i < datagrams->flow_count; i++)
        close_flow(&datagrams->flows[i]);
    if (datagrams->listener >= 0)
        close(datagrams->listener);
}

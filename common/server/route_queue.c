#include "server/route_queue.h"

#include "core/log.h"
#include "platform/interfaces.h"
#include "platform/threads.h"

#include <string.h>

struct RouteQueue {
    LIST(char *) routes;
    WakeUp wake_up;
    Lock lock;
    RouteRequest *waiting[ROUTE_QUEUE_CAPACITY]; // oldest first
    int count;
    uint32_t newest_number;
    QueuedReply *replies;
};

#define PLAIN_ANSWER(status, text)                                                                 \
    { status, "text/plain; charset=utf-8", text, sizeof(text) - 1, NULL, NULL, NULL }
static const RouteAnswer BUSY = PLAIN_ANSWER(503, "The game is busy: try again.\n");
static const RouteAnswer UNSENDABLE = PLAIN_ANSWER(500, "The game's answer could not be sent.\n");

RouteQueue *route_queue_create(const char *const *routes) {
    RouteQueue *route_queue = memory_zeroed(1, sizeof *route_queue);
    for (; routes && *routes; routes++) {
        size_t size = strlen(*routes) + 1;
        LIST_PUSH(route_queue->routes, memcpy(memory_zeroed(1, size), *routes, size));
    }
    return route_queue;
}

void route_queue_destroy(RouteQueue *route_queue) {
    if (!route_queue)
        return;
    for (QueuedReply *reply = route_queue->replies, *next; reply; reply = next) {
        next = reply->next;
        free(reply);
    }
    for (int i = 0; i < route_queue->count; i++)
        free(route_queue->waiting[i]);
    LIST_EACH (route, route_queue->routes) {
        free(*route);
    }
    LIST_FREE(route_queue->routes);
    lock_destroy(&route_queue->lock);
    free(route_queue);
}

void route_queue_set_wake_up(RouteQueue *route_queue, WakeUp wake_up) {
    route_queue->wake_up = wake_up;
}

bool route_queue_serves(const RouteQueue *route_queue, const char *path) {
    LIST_EACH (route, route_queue->routes) {
        size_t length = strlen(*route);
        if (length && strncmp(path, *route, length) == 0 &&
            (!path[length] || path[length] == '/' || path[length - 1] == '/'))
            return true;
    }
    return false;
}

static void remove_request(RouteQueue *route_queue, int place) {
    free(route_queue->waiting[place]);
    for (route_queue->count--; place < route_queue->count; place++)
        route_queue->waiting[place] = route_queue->waiting[place + 1];
}

static int count_from(const RouteQueue *route_queue, uint32_t address) {
    int count = 0;
    for (int i = 0; i < route_queue->count; i++)
        count += route_queue->waiting[i]->address == address;
    return count;
}

// Returns the number of the request that gave way, or zero.
static uint32_t push_one_out(RouteQueue *route_queue, uint32_t newcomer) {
    int leaver = -1, most = ip_is_loopback(newcomer) ? 0 : count_from(route_queue, newcomer);
    for (int i = 0; i < route_queue->count; i++) {
        uint32_t address = route_queue->waiting[i]->address;
        int count = ip_is_loopback(address) ? 0 : count_from(route_queue, address);
        if (count > most) {
            leaver = i;
            most = count;
        }
    }
    if (leaver < 0)
        return 0;
    uint32_t number = route_queue->waiting[leaver]->number;
    remove_request(route_queue, leaver);
    return number;
}

uint32_t route_queue_add(RouteQueue *route_queue, const RouteRequest *request) {
    lock_take(&route_queue->lock);
    route_queue->newest_number += route_queue->newest_number == UINT32_MAX ? 2 : 1;
    uint32_t number = route_queue->newest_number;
    uint32_t refused = route_queue->count == ROUTE_QUEUE_CAPACITY
                           ? push_one_out(route_queue, request->address)
                           : 0;
    if (route_queue->count < ROUTE_QUEUE_CAPACITY) {
        RouteRequest *copy = route_queue->waiting[route_queue->count++] =
            memory_zeroed(1, sizeof *copy);
        *copy = *request;
        copy->number = number;
    } else {
        refused = number;
    }
    lock_release(&route_queue->lock);
    if (refused)
        route_queue_answer(route_queue, refused, &BUSY);
    return number;
}

void route_queue_withdraw(RouteQueue *route_queue, uint32_t number) {
    lock_take(&route_queue->lock);
    for (int place = route_queue->count - 1; place >= 0; place--) {
        if (route_queue->waiting[place]->number == number)
            remove_request(route_queue, place);
    }
    lock_release(&route_queue->lock);
}

bool route_queue_take_request(RouteQueue *route_queue, RouteRequest *request) {
    lock_take(&route_queue->lock);
    bool any = route_queue->count > 0;
    if (any) {
        *request = *route_queue->waiting[0];
        remove_request(route_queue, 0);
    }
    lock_release(&route_queue->lock);
    return any;
}

static bool is_one_line(const char *header) {
    for (const char *c = header; c && *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f || c - header >= ROUTE_QUEUE_MAX_HEADER_SIZE)
            return false;
    }
    return true;
}

static QueuedReply *copy_answer(RouteAnswer answer) {
    const char **headers[] = {&answer.type, &answer.set_cookie, &answer.location,
                              &answer.disposition};
    size_t size = sizeof(QueuedReply) + answer.size;
    for (int i = 0; i < COUNT_OF(headers); i++)
        size += *headers[i] ? strlen(*headers[i]) + 1 : 0;
    QueuedReply *reply = memory_zeroed(1, size);
    char *at = (char *)(reply + 1);
    for (int i = 0; i < COUNT_OF(headers); i++) {
        if (!*headers[i])
            continue;
        size_t header_size = strlen(*headers[i]) + 1;
        *headers[i] = memcpy(at, *headers[i], header_size);
        at += header_size;
    }
    answer.body = answer.size ? memcpy(at, answer.body, answer.size) : at;
    reply->answer = answer;
    return reply;
}

void route_queue_answer(RouteQueue *route_queue, uint32_t number, const RouteAnswer *answer) {
    bool sendable = answer->status >= 200 && answer->status <= 599 && is_one_line(answer->type) &&
                    is_one_line(answer->set_cookie) && is_one_line(answer->location) &&
                    is_one_line(answer->disposition);
    if (!sendable)
        log_warning("a page's answer has a bad status or header, and was not sent");
    QueuedReply *reply = copy_answer(sendable ? *answer : UNSENDABLE);
    reply->number = number;
    lock_take(&route_queue->lock);
    reply->next = route_queue->replies;
    route_queue->replies = reply;
    lock_release(&route_queue->lock);
    if (route_queue->wake_up.ring)
        route_queue->wake_up.ring(route_queue->wake_up.context);
}

QueuedReply *route_queue_take_replies(RouteQueue *route_queue) {
    lock_take(&route_queue->lock);
    QueuedReply *replies = route_queue->replies;
    route_queue->replies = NULL;
    lock_release(&route_queue->lock);
    return replies;
}

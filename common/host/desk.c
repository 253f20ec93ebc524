#include "host/desk.h"

#include "base/log.h"

#include <pthread.h>
#include <string.h>

struct Desk {
    LIST(char *) routes;
    Doorbell doorbell;
    pthread_mutex_t lock;
    RouteRequest *waiting[DESK_CAPACITY]; // oldest first
    int count;
    uint32_t newest_number;
    Reply *replies;
};

#define PLAIN_ANSWER(status, text)                                                                 \
    { status, "text/plain; charset=utf-8", text, sizeof(text) - 1, NULL, NULL, NULL }
static const RouteAnswer BUSY = PLAIN_ANSWER(503, "The game is busy: try again.\n");
static const RouteAnswer UNSENDABLE = PLAIN_ANSWER(500, "The game's answer could not be sent.\n");

Desk *desk_create(const char *const *routes) {
    Desk *desk = memory_zeroed(1, sizeof *desk);
    pthread_mutex_init(&desk->lock, NULL);
    for (; routes && *routes; routes++) {
        size_t size = strlen(*routes) + 1;
        LIST_PUSH(desk->routes, memcpy(memory_zeroed(1, size), *routes, size));
    }
    return desk;
}

void desk_destroy(Desk *desk) {
    if (!desk)
        return;
    for (Reply *reply = desk->replies, *next; reply; reply = next) {
        next = reply->next;
        free(reply);
    }
    for (int i = 0; i < desk->count; i++)
        free(desk->waiting[i]);
    LIST_EACH (route, desk->routes) {
        free(*route);
    }
    LIST_FREE(desk->routes);
    pthread_mutex_destroy(&desk->lock);
    free(desk);
}

void desk_set_doorbell(Desk *desk, Doorbell doorbell) {
    desk->doorbell = doorbell;
}

bool desk_serves(const Desk *desk, const char *path) {
    LIST_EACH (route, desk->routes) {
        size_t length = strlen(*route);
        if (length && strncmp(path, *route, length) == 0 &&
            (!path[length] || path[length] == '/' || path[length - 1] == '/'))
            return true;
    }
    return false;
}

static void remove_request(Desk *desk, int place) {
    free(desk->waiting[place]);
    for (desk->count--; place < desk->count; place++)
        desk->waiting[place] = desk->waiting[place + 1];
}

static int count_from(const Desk *desk, uint32_t address) {
    int count = 0;
    for (int i = 0; i < desk->count; i++)
        count += desk->waiting[i]->address == address;
    return count;
}

// Returns the number of the request that gave way, or zero.
static uint32_t push_one_out(Desk *desk, uint32_t newcomer) {
    int leaver = -1, most = address_is_loopback(newcomer) ? 0 : count_from(desk, newcomer);
    for (int i = 0; i < desk->count; i++) {
        uint32_t address = desk->waiting[i]->address;
        int count = address_is_loopback(address) ? 0 : count_from(desk, address);
        if (count > most) {
            leaver = i;
            most = count;
        }
    }
    if (leaver < 0)
        return 0;
    uint32_t number = desk->waiting[leaver]->number;
    remove_request(desk, leaver);
    return number;
}

uint32_t desk_add(Desk *desk, const RouteRequest *request) {
    pthread_mutex_lock(&desk->lock);
    desk->newest_number += desk->newest_number == UINT32_MAX ? 2 : 1;
    uint32_t number = desk->newest_number;
    uint32_t refused = desk->count == DESK_CAPACITY ? push_one_out(desk, request->address) : 0;
    if (desk->count < DESK_CAPACITY) {
        RouteRequest *copy = desk->waiting[desk->count++] = memory_zeroed(1, sizeof *copy);
        *copy = *request;
        copy->number = number;
    } else {
        refused = number;
    }
    pthread_mutex_unlock(&desk->lock);
    if (refused)
        desk_answer(desk, refused, &BUSY);
    return number;
}

void desk_withdraw(Desk *desk, uint32_t number) {
    pthread_mutex_lock(&desk->lock);
    for (int place = desk->count - 1; place >= 0; place--) {
        if (desk->waiting[place]->number == number)
            remove_request(desk, place);
    }
    pthread_mutex_unlock(&desk->lock);
}

bool desk_take_request(Desk *desk, RouteRequest *request) {
    pthread_mutex_lock(&desk->lock);
    bool any = desk->count > 0;
    if (any) {
        *request = *desk->waiting[0];
        remove_request(desk, 0);
    }
    pthread_mutex_unlock(&desk->lock);
    return any;
}

static bool is_one_line(const char *header) {
    for (const char *c = header; c && *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f || c - header >= DESK_MAX_HEADER_SIZE)
            return false;
    }
    return true;
}

static Reply *copy_answer(RouteAnswer answer) {
    const char **headers[] = {&answer.type, &answer.set_cookie, &answer.location,
                              &answer.disposition};
    size_t size = sizeof(Reply) + answer.size;
    for (int i = 0; i < COUNT_OF(headers); i++)
        size += *headers[i] ? strlen(*headers[i]) + 1 : 0;
    Reply *reply = memory_zeroed(1, size);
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

void desk_answer(Desk *desk, uint32_t number, const RouteAnswer *answer) {
    bool sendable = answer->status >= 200 && answer->status <= 599 && is_one_line(answer->type) &&
                    is_one_line(answer->set_cookie) && is_one_line(answer->location) &&
                    is_one_line(answer->disposition);
    if (!sendable)
        log_warning("a page's answer has a bad status or header, and was not sent");
    Reply *reply = copy_answer(sendable ? *answer : UNSENDABLE);
    reply->number = number;
    pthread_mutex_lock(&desk->lock);
    reply->next = desk->replies;
    desk->replies = reply;
    pthread_mutex_unlock(&desk->lock);
    if (desk->doorbell.ring)
        desk->doorbell.ring(desk->doorbell.context);
}

Reply *desk_take_replies(Desk *desk) {
    pthread_mutex_lock(&desk->lock);
    Reply *replies = desk->replies;
    desk->replies = NULL;
    pthread_mutex_unlock(&desk->lock);
    return replies;
}

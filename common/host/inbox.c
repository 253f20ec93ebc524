#include "host/inbox.h"

#include "base/log.h"

#include <pthread.h>
#include <string.h>

struct Inbox {
    LIST(char *) routes;
    Doorbell doorbell;
    pthread_mutex_t lock;
    RouteRequest *waiting[INBOX_CAPACITY]; // oldest first
    int count;
    uint32_t newest_number;
    Reply *replies;
};

#define PLAIN_ANSWER(status, text)                                                                 \
    { status, "text/plain; charset=utf-8", text, sizeof(text) - 1, NULL, NULL, NULL }
static const RouteAnswer BUSY = PLAIN_ANSWER(503, "The game is busy: try again.\n");
static const RouteAnswer UNSENDABLE = PLAIN_ANSWER(500, "The game's answer could not be sent.\n");

Inbox *inbox_create(const char *const *routes) {
    Inbox *inbox = memory_zeroed(1, sizeof *inbox);
    pthread_mutex_init(&inbox->lock, NULL);
    for (; routes && *routes; routes++) {
        size_t size = strlen(*routes) + 1;
        LIST_PUSH(inbox->routes, memcpy(memory_zeroed(1, size), *routes, size));
    }
    return inbox;
}

void inbox_destroy(Inbox *inbox) {
    if (!inbox)
        return;
    for (Reply *reply = inbox->replies, *next; reply; reply = next) {
        next = reply->next;
        free(reply);
    }
    for (int i = 0; i < inbox->count; i++)
        free(inbox->waiting[i]);
    LIST_EACH (route, inbox->routes) {
        free(*route);
    }
    LIST_FREE(inbox->routes);
    pthread_mutex_destroy(&inbox->lock);
    free(inbox);
}

void inbox_set_doorbell(Inbox *inbox, Doorbell doorbell) {
    inbox->doorbell = doorbell;
}

bool inbox_serves(const Inbox *inbox, const char *path) {
    LIST_EACH (route, inbox->routes) {
        size_t length = strlen(*route);
        if (length && strncmp(path, *route, length) == 0 &&
            (!path[length] || path[length] == '/' || path[length - 1] == '/'))
            return true;
    }
    return false;
}

static void remove_request(Inbox *inbox, int place) {
    free(inbox->waiting[place]);
    for (inbox->count--; place < inbox->count; place++)
        inbox->waiting[place] = inbox->waiting[place + 1];
}

static int count_from(const Inbox *inbox, uint32_t address) {
    int count = 0;
    for (int i = 0; i < inbox->count; i++)
        count += inbox->waiting[i]->address == address;
    return count;
}

// Returns the number of the request that gave way, or zero.
static uint32_t push_one_out(Inbox *inbox, uint32_t newcomer) {
    int leaver = -1, most = address_is_loopback(newcomer) ? 0 : count_from(inbox, newcomer);
    for (int i = 0; i < inbox->count; i++) {
        uint32_t address = inbox->waiting[i]->address;
        int count = address_is_loopback(address) ? 0 : count_from(inbox, address);
        if (count > most) {
            leaver = i;
            most = count;
        }
    }
    if (leaver < 0)
        return 0;
    uint32_t number = inbox->waiting[leaver]->number;
    remove_request(inbox, leaver);
    return number;
}

uint32_t inbox_add(Inbox *inbox, const RouteRequest *request) {
    pthread_mutex_lock(&inbox->lock);
    inbox->newest_number += inbox->newest_number == UINT32_MAX ? 2 : 1;
    uint32_t number = inbox->newest_number;
    uint32_t refused = inbox->count == INBOX_CAPACITY ? push_one_out(inbox, request->address) : 0;
    if (inbox->count < INBOX_CAPACITY) {
        RouteRequest *copy = inbox->waiting[inbox->count++] = memory_zeroed(1, sizeof *copy);
        *copy = *request;
        copy->number = number;
    } else {
        refused = number;
    }
    pthread_mutex_unlock(&inbox->lock);
    if (refused)
        inbox_answer(inbox, refused, &BUSY);
    return number;
}

void inbox_withdraw(Inbox *inbox, uint32_t number) {
    pthread_mutex_lock(&inbox->lock);
    for (int place = inbox->count - 1; place >= 0; place--) {
        if (inbox->waiting[place]->number == number)
            remove_request(inbox, place);
    }
    pthread_mutex_unlock(&inbox->lock);
}

bool inbox_take_request(Inbox *inbox, RouteRequest *request) {
    pthread_mutex_lock(&inbox->lock);
    bool any = inbox->count > 0;
    if (any) {
        *request = *inbox->waiting[0];
        remove_request(inbox, 0);
    }
    pthread_mutex_unlock(&inbox->lock);
    return any;
}

static bool is_one_line(const char *header) {
    for (const char *c = header; c && *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7f || c - header >= INBOX_MAX_HEADER_SIZE)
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

void inbox_answer(Inbox *inbox, uint32_t number, const RouteAnswer *answer) {
    bool sendable = answer->status >= 200 && answer->status <= 599 && is_one_line(answer->type) &&
                    is_one_line(answer->set_cookie) && is_one_line(answer->location) &&
                    is_one_line(answer->disposition);
    if (!sendable)
        log_warning("a page's answer has a bad status or header, and was not sent");
    Reply *reply = copy_answer(sendable ? *answer : UNSENDABLE);
    reply->number = number;
    pthread_mutex_lock(&inbox->lock);
    reply->next = inbox->replies;
    inbox->replies = reply;
    pthread_mutex_unlock(&inbox->lock);
    if (inbox->doorbell.ring)
        inbox->doorbell.ring(inbox->doorbell.context);
}

Reply *inbox_take_replies(Inbox *inbox) {
    pthread_mutex_lock(&inbox->lock);
    Reply *replies = inbox->replies;
    inbox->replies = NULL;
    pthread_mutex_unlock(&inbox->lock);
    return replies;
}

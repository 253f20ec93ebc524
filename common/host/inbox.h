// Where requests for the caller's routes wait to be taken, and their answers to be sent. Any thread
// may call.
#pragma once

#include "host/phones.h"

enum { INBOX_CAPACITY = 64, INBOX_MAX_HEADER_SIZE = 1024 };

typedef struct Inbox Inbox;

// A copy of an answer. It is one block, for free().
typedef struct Reply {
    struct Reply *next;
    uint32_t number; // of its request
    RouteAnswer answer;
} Reply;

// Copies the routes, which are as in HostConfig.
Inbox *inbox_create(const char *const *routes);
// Accepts NULL.
void inbox_destroy(Inbox *inbox);
// Rung for each reply. Set it before the threads start.
void inbox_set_doorbell(Inbox *inbox, Doorbell doorbell);

bool inbox_serves(const Inbox *inbox, const char *path);

// Numbers the request and queues a copy. When the inbox is full, one gets a 503: the oldest from
// the address that has most, or the newcomer where its own has as many. Loopback counts as having
// none.
uint32_t inbox_add(Inbox *inbox, const RouteRequest *request);
// Nobody waits for this one any more.
void inbox_withdraw(Inbox *inbox, uint32_t number);
// All the replies so far, as a list that is now the caller's.
Reply *inbox_take_replies(Inbox *inbox);

// As host_take_request and host_answer. An answer with a header that could not be sent as one line
// becomes a 500.
bool inbox_take_request(Inbox *inbox, RouteRequest *request);
void inbox_answer(Inbox *inbox, uint32_t number, const RouteAnswer *answer);

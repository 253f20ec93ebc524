// Where requests for the caller's routes wait to be taken, and their answers to be sent. Any thread
// may call.
#pragma once

#include "host/phones.h"

enum { DESK_CAPACITY = 64, DESK_MAX_HEADER_SIZE = 1024 };

typedef struct Desk Desk;

// A copy of an answer. It is one block, for free().
typedef struct Reply {
    struct Reply *next;
    uint32_t number; // of its request
    RouteAnswer answer;
} Reply;

// Copies the routes, which are as in HostConfig.
Desk *desk_create(const char *const *routes);
// Accepts NULL.
void desk_destroy(Desk *desk);
// Rung for each reply. Set it before the threads start.
void desk_set_doorbell(Desk *desk, Doorbell doorbell);

bool desk_serves(const Desk *desk, const char *path);

// Numbers the request and queues a copy. When the desk is full, one gets a 503: the oldest from the
// address that has most, or the newcomer where its own has as many. Loopback counts as having none.
uint32_t desk_add(Desk *desk, const RouteRequest *request);
// Nobody waits for this one any more.
void desk_withdraw(Desk *desk, uint32_t number);
// All the replies so far, as a list that is now the caller's.
Reply *desk_take_replies(Desk *desk);

// As host_take_request and host_answer. An answer with a header that could not be sent as one line
// becomes a 500.
bool desk_take_request(Desk *desk, RouteRequest *request);
void desk_answer(Desk *desk, uint32_t number, const RouteAnswer *answer);

// Where requests for the caller's routes wait to be taken, and their answers to be sent. Any thread
// may call.
#pragma once

#include "server/phones.h"

enum { ROUTE_QUEUE_CAPACITY = 64, ROUTE_QUEUE_MAX_HEADER_SIZE = 1024 };

typedef struct RouteQueue RouteQueue;

// A copy of an answer. It is one block, for free().
typedef struct QueuedReply {
    struct QueuedReply *next;
    uint32_t number; // of its request
    RouteAnswer answer;
} QueuedReply;

// Copies the routes, which are as in ServerConfig.
RouteQueue *route_queue_create(const char *const *routes);
// Accepts NULL.
void route_queue_destroy(RouteQueue *route_queue);
// Rung for each reply. Set it before the threads start.
void route_queue_set_wake_up(RouteQueue *route_queue, WakeUp wake_up);

bool route_queue_serves(const RouteQueue *route_queue, const char *path);

// Numbers the request and queues a copy. When the route queue is full, one gets a 503: the oldest
// from the address that has most, or the newcomer where its own has as many. Loopback counts as
// having none.
uint32_t route_queue_add(RouteQueue *route_queue, const RouteRequest *request);
// Nobody waits for this one any more.
void route_queue_withdraw(RouteQueue *route_queue, uint32_t number);
// All the replies so far, as a list that is now the caller's.
QueuedReply *route_queue_take_replies(RouteQueue *route_queue);

// As server_take_request and server_answer. An answer with a header that could not be sent as one
// line becomes a 500.
bool route_queue_take_request(RouteQueue *route_queue, RouteRequest *request);
void route_queue_answer(RouteQueue *route_queue, uint32_t number, const RouteAnswer *answer);

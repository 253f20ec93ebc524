// HTTP requests that the host's caller answers itself, on its own thread and in its own time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ROUTE_MAX_BODY_SIZE = 16384 };

// Texts are empty where the request has none. A request with one that does not fit is refused.
typedef struct {
    uint32_t number;
    bool is_post;     // otherwise GET
    bool secure;      // it came over HTTPS
    uint32_t address; // the caller's, in network byte order
    char path[128];   // decoded
    char query[256];  // after the question mark, still percent-encoded
    char host[256], origin[272], cookie[2048], content_type[96];
    char body[ROUTE_MAX_BODY_SIZE + 1]; // followed by a NUL
    size_t body_size;
} RouteRequest;

// It is copied. The host adds its usual headers: no caching, no sniffing, a content policy.
typedef struct {
    int status;
    const char *type;
    const void *body;
    size_t size;
    const char *set_cookie, *location, *disposition; // headers; each may be NULL
} RouteAnswer;

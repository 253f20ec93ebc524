// Requests for the caller's routes: each is read whole, left in the route queue, and held until its
// reply has come and been sent, a piece at a time.
#include "server/web/web.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    PATIENCE_S = 8, // for the body, for the reply, and for each piece of it to leave
    PIECE_SIZE = 1 << 16,
    STATUS_HEADERS_TOO_LARGE = 431,
};

// libwebsockets has decoded each argument, and kept nothing of how it was written.
static bool copy_query(struct lws *wsi, char *query, size_t capacity) {
    char argument[sizeof(RouteRequest){0}.query];
    if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_URI_ARGS) >= (int)sizeof argument)
        return false;
    size_t size = 0;
    for (int i = 0;; i++) {
        int length =
            lws_hdr_copy_fragment(wsi, argument, sizeof argument, WSI_TOKEN_HTTP_URI_ARGS, i);
        if (length < 0)
            return true;
        const char *equals = strchr(argument, '=');
        for (const char *c = argument; c < argument + length; c++) {
            bool plain = c == equals || isalnum((unsigned char)*c) || (*c && strchr("-._~", *c));
            size += (size_t)snprintf(query + size, capacity - size, plain ? "%s%c" : "%s%%%02X",
                                     c == argument && size ? "&" : "", (unsigned char)*c);
            if (size >= capacity)
                return false;
        }
    }
}

static bool copy_headers(struct lws *wsi, RouteRequest *request) {
    const struct {
        char *text;
        int capacity;
        enum lws_token_indexes token;
    } headers[] = {
        {request->host, sizeof request->host, WSI_TOKEN_HOST},
        {request->origin, sizeof request->origin, WSI_TOKEN_ORIGIN},
        {request->cookie, sizeof request->cookie, WSI_TOKEN_HTTP_COOKIE},
        {request->content_type, sizeof request->content_type, WSI_TOKEN_HTTP_CONTENT_TYPE},
    };
    for (int i = 0; i < COUNT_OF(headers); i++) {
        if (lws_hdr_copy(wsi, headers[i].text, headers[i].capacity, headers[i].token) < 0)
            return false;
    }
    return true;
}

static unsigned check_length(struct lws *wsi, bool is_post) {
    char length[16];
    if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING))
        return HTTP_STATUS_LENGTH_REQUIRED;
    int digits = lws_hdr_copy(wsi, length, sizeof length, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    if (digits == 0)
        return is_post ? HTTP_STATUS_LENGTH_REQUIRED : HTTP_STATUS_OK;
    if (digits > 0 && length[strspn(length, "0123456789")])
        return HTTP_STATUS_BAD_REQUEST;
    return digits < 0 || strtoll(length, NULL, 10) > (is_post ? ROUTE_MAX_BODY_SIZE : 0)
               ? HTTP_STATUS_REQ_ENTITY_TOO_LARGE
               : HTTP_STATUS_OK;
}

static unsigned read_head(const WebConnection *connection, const char *path) {
    struct lws *wsi = connection->wsi;
    RouteRequest *request = connection->exchange.request;
    request->is_post = lws_hdr_total_length(wsi, WSI_TOKEN_POST_URI) > 0;
    request->secure = lws_get_ssl(wsi) != NULL;
    request->address = connection->caller.address;
    if (snprintf(request->path, sizeof request->path, "%s", path) >= (int)sizeof request->path ||
        !copy_query(wsi, request->query, sizeof request->query))
        return HTTP_STATUS_REQ_URI_TOO_LONG;
    return copy_headers(wsi, request) ? check_length(wsi, request->is_post)
                                      : STATUS_HEADERS_TOO_LARGE;
}

bool route_requests_begin(Web *web, WebConnection *connection, const char *path) {
    RouteExchange *exchange = &connection->exchange;
    route_requests_end(web, connection);
    exchange->request = memory_zeroed(1, sizeof *exchange->request);
    unsigned status = read_head(connection, path);
    if (status != HTTP_STATUS_OK) {
        lws_return_http_status(connection->wsi, status, NULL);
        return false;
    }
    // Not libwebsockets' own timeout, which starts again with each byte of the body.
    lws_set_timer_usecs(connection->wsi, PATIENCE_S * LWS_US_PER_SEC);
    web_set_role(web, connection, WEB_ROUTED);
    return exchange->request->is_post || route_requests_submit(web, connection);
}

bool route_requests_receive(WebConnection *connection, const void *bytes, size_t size) {
    RouteRequest *request = connection->exchange.request;
    if (!request)
        return connection->role != WEB_ROUTED;
    if (size > ROUTE_MAX_BODY_SIZE - request->body_size)
        return false;
    if (size)
        memcpy(request->body + request->body_size, bytes, size);
    request->body_size += size;
    return true;
}

bool route_requests_submit(Web *web, WebConnection *connection) {
    RouteExchange *exchange = &connection->exchange;
    if (!exchange->request)
        return connection->role != WEB_ROUTED;
    exchange->number = route_queue_add(web->route_queue, exchange->request);
    free(exchange->request);
    exchange->request = NULL;
    lws_set_timer_usecs(connection->wsi, PATIENCE_S * LWS_US_PER_SEC);
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, 2 * PATIENCE_S);
    return true;
}

void route_requests_hand_out_replies(Web *web) {
    for (QueuedReply *reply = route_queue_take_replies(web->route_queue), *next; reply;
         reply = next) {
        next = reply->next;
        WebConnection *connection = web->waiting;
        while (connection && connection->exchange.number != reply->number)
            connection = connection->next;
        if (!connection) {
            free(reply);
            continue;
        }
        connection->exchange = (RouteExchange){.reply = reply};
        lws_set_timer_usecs(connection->wsi, LWS_SET_TIMER_USEC_CANCEL);
        lws_callback_on_writable(connection->wsi);
    }
}

bool route_requests_send(Web *web, WebConnection *connection) {
    struct lws *wsi = connection->wsi;
    RouteExchange *exchange = &connection->exchange;
    if (!exchange->reply) {
        if (connection->alive_due)
            lws_return_http_status(wsi,
                                   exchange->request ? HTTP_STATUS_REQUEST_TIMEOUT
                                                     : HTTP_STATUS_SERVICE_UNAVAILABLE,
                                   NULL);
        return !connection->alive_due;
    }
    const RouteAnswer *answer = &exchange->reply->answer;
    // Under "no-referrer" a browser would post forms with the Origin "null".
    if (!exchange->sent_size && !web_write_head(wsi, answer, "same-origin"))
        return false;
    size_t left = answer->size - exchange->sent_size, size = left < PIECE_SIZE ? left : PIECE_SIZE;
    wire_append(web_start_message(web), (const uint8_t *)answer->body + exchange->sent_size, size);
    exchange->sent_size += size;
    lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, PATIENCE_S);
    if (!web_write_message(web, wsi, size < left ? LWS_WRITE_HTTP : LWS_WRITE_HTTP_FINAL))
        return false;
    if (size < left)
        return lws_callback_on_writable(wsi) >= 0;
    route_requests_end(web, connection);
    web_set_role(web, connection, WEB_IDLE);
    return !lws_http_transaction_completed(wsi);
}

void route_requests_end(Web *web, WebConnection *connection) {
    RouteExchange *exchange = &connection->exchange;
    if (exchange->number)
        route_queue_withdraw(web->route_queue, exchange->number);
    free(exchange->request);
    free(exchange->reply);
    *exchange = (RouteExchange){0};
}

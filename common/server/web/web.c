#include "server/web/web.h"

#include "platform/sockets.h"

#include <string.h>

void web_begin(WebConnection *connection, struct lws *wsi, Way way) {
    connection->wsi = wsi;
    connection->caller =
        (Caller){.way = way, .address = socket_far_end(lws_get_socket_fd(wsi)).address};
    connection->alive_due = false;
}

void web_set_role(Web *web, WebConnection *connection, WebRole role) {
    WebConnection **link = &web->waiting;
    while (*link && *link != connection)
        link = &(*link)->next;
    if (*link)
        *link = connection->next;
    connection->role = role;
    if (role != WEB_IDLE) {
        connection->next = web->waiting;
        web->waiting = connection;
    }
}

static bool has_untried_socket(const Web *web, Seat seat) {
    for (const WebConnection *other = web->waiting; other; other = other->next) {
        if (other->role == WEB_SOCKET_UNTRIED && other->caller.seat.visit == seat.visit)
            return true;
    }
    return false;
}

int web_mail_kinds(const Web *web, const WebConnection *connection) {
    static const int KINDS[] = {[WEB_IDLE] = 0,
                                [WEB_POLL] = MAIL_ALL,
                                [WEB_SOCKET_UNTRIED] = MAIL_FRAME | MAIL_FAREWELL,
                                [WEB_SOCKET_ON_TRIAL] = MAIL_FAREWELL,
                                [WEB_SOCKET_PROVEN] = MAIL_ALL,
                                [WEB_ROUTED] = 0};
    // A trial frame that is lost fills only half the window, so the polls go on regardless.
    if (connection->role == WEB_POLL && has_untried_socket(web, connection->caller.seat))
        return MAIL_ALL & ~MAIL_FRAME;
    return KINDS[connection->role];
}

void web_wake(Web *web, const Seat *only) {
    for (WebConnection *connection = web->waiting; connection; connection = connection->next) {
        if (only && connection->caller.seat.visit != only->visit)
            continue;
        int mail = phones_waiting_mail(web->phones, connection->caller.seat);
        if (mail && (mail & web_mail_kinds(web, connection)))
            lws_callback_on_writable(connection->wsi);
    }
}

WireBytes *web_start_message(Web *web) {
    LIST_RESERVE(web->outgoing, LWS_PRE);
    web->outgoing.count = LWS_PRE;
    return &web->outgoing;
}

size_t web_message_size(const Web *web) {
    return (size_t)web->outgoing.count - LWS_PRE;
}

// libwebsockets keeps what the socket cannot take yet, and gives no further turn until it has gone.
bool web_write_message(Web *web, struct lws *wsi, enum lws_write_protocol kind) {
    size_t size = web_message_size(web);
    return !size || lws_write(wsi, web->outgoing.items + LWS_PRE, size, kind) >= 0;
}

bool web_write_head(struct lws *wsi, const RouteAnswer *answer, const char *referrer_policy) {
    // Never HSTS: it would take away both the plain page and the way past the certificate warning.
    const struct {
        const char *name, *value;
    } headers[] = {
        {"cache-control:", "no-store"},
        {"x-content-type-options:", "nosniff"},
        {"referrer-policy:", referrer_policy},
        // Older Safari does not count a WebSocket as 'self'.
        {"content-security-policy:", "default-src 'self'; connect-src 'self' ws: wss:; "
                                     "img-src 'self' blob: data:; frame-ancestors 'none'"},
        {"set-cookie:", answer->set_cookie},
        {"location:", answer->location},
        {"content-disposition:", answer->disposition},
    };
    uint8_t buffer[LWS_PRE + 512 + 4 * ROUTE_QUEUE_MAX_HEADER_SIZE];
    uint8_t *start = buffer + LWS_PRE, *at = start, *end = buffer + sizeof buffer;
    if (lws_add_http_common_headers(wsi, (unsigned)answer->status, answer->type, answer->size, &at,
                                    end))
        return false;
    for (int i = 0; i < COUNT_OF(headers); i++) {
        if (headers[i].value &&
            lws_add_http_header_by_name(wsi, (const uint8_t *)headers[i].name,
                                        (const uint8_t *)headers[i].value,
                                        (int)strlen(headers[i].value), &at, end))
            return false;
    }
    return !lws_finalize_write_http_header(wsi, start, &at, end);
}

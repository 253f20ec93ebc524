// The page's WebSocket. On an iPhone one to a self-signed host can hang without any error, so it
// carries one frame as a trial, and the rest only once that frame is acknowledged over it.
#include "host/web.h"

#include <string.h>

enum { SILENCE_TIMEOUT_S = 10 };

bool websocket_receive(Web *web, WebConnection *connection, const void *bytes, size_t size) {
    if (size > sizeof connection->received - connection->received_size)
        return false;
    if (size)
        memcpy(connection->received + connection->received_size, bytes, size);
    connection->received_size += size;
    if (!lws_is_final_fragment(connection->wsi))
        return true;

    WireReader reader = {connection->received, connection->received_size};
    connection->received_size = 0;
    bool stays = phones_receive(web->phones, &connection->caller, &reader, web_start_message(web));
    if (!web_write_message(web, connection->wsi, LWS_WRITE_BINARY) || !stays ||
        !connection->caller.seat.visit)
        return false;

    if (connection->role == WEB_IDLE) {
        web_set_role(web, connection, WEB_SOCKET_UNTRIED);
        lws_set_timer_usecs(connection->wsi, WEB_ALIVE_US);
    }
    if (connection->caller.has_acknowledged)
        connection->role = WEB_SOCKET_PROVEN;
    lws_set_timeout(connection->wsi, PENDING_TIMEOUT_USER_OK, SILENCE_TIMEOUT_S);
    web_wake(web, &connection->caller.seat);
    return true;
}

bool websocket_send(Web *web, WebConnection *connection) {
    if (connection->role == WEB_IDLE)
        return true;
    Seat seat = connection->caller.seat;
    bool gone = phones_waiting_mail(web->phones, seat) & MAIL_FAREWELL;
    WireBytes *mail = web_start_message(web);
    uint32_t frame =
        phones_take_mail(web->phones, &connection->caller, web_mail_kinds(web, connection), mail);
    if (frame && connection->role == WEB_SOCKET_UNTRIED)
        connection->role = WEB_SOCKET_ON_TRIAL;
    if (connection->alive_due) {
        connection->alive_due = false;
        wire_write(mail, &(WireMessage){.type = WIRE_ALIVE});
        lws_set_timer_usecs(connection->wsi, WEB_ALIVE_US);
    }
    return web_write_message(web, connection->wsi, LWS_WRITE_BINARY) && !gone;
}

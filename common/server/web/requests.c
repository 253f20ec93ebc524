// Plain requests: the page's files, and messages as hex in the path, answered at once or held as a
// long poll. These work wherever the page itself loads.
#include "platform/clock.h"

#include "core/file.h"
#include "i18n/i18n.h"
#include "platform/disk.h"
#include "platform/libc.h"
#include "server/eviction.h"
#include "server/web/web.h"

#include <openssl/crypto.h>
#include <string.h>

enum { PAGE_FILE_LIMIT_MIB = 1 };

static const char SEND_PATH[] = "/link/send/", POLL_PATH[] = "/link/poll/";
static const char INDEX_FILE[] = "index.html", LOGO_PATH[] = "/logo.png",
                  CATALOGUE_PATH[] = "/catalogue.js";
static const char MESSAGES_TYPE[] = "application/octet-stream";

static const struct {
    const char *extension, *type;
} FILE_TYPES[] = {
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
};

// Sends the outgoing message as the body.
static bool respond(Web *web, struct lws *wsi, unsigned status, const char *type) {
    RouteAnswer head = {.status = (int)status, .type = type, .size = web_message_size(web)};
    return web_write_head(wsi, &head, "no-referrer") &&
           web_write_message(web, wsi, LWS_WRITE_HTTP_FINAL) &&
           !lws_http_transaction_completed(wsi);
}

static bool refuse(Web *web, struct lws *wsi, unsigned status, const char *reason) {
    wire_append(web_start_message(web), reason, strlen(reason));
    return respond(web, wsi, status, "text/plain; charset=utf-8");
}

// NULL unless the name is one word and a known extension, which cannot leave the page's folder.
static const char *page_file_type(const char *name) {
    size_t stem_length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-");
    for (int i = 0; stem_length && i < COUNT_OF(FILE_TYPES); i++) {
        if (strcmp(name + stem_length, FILE_TYPES[i].extension) == 0)
            return FILE_TYPES[i].type;
    }
    return NULL;
}

// A link could lead out of the page's folder, and a pipe would hold the thread for ever.
static bool read_plain_file(const char *path, FileData *file) {

    Error unused;
    return disk_entry_itself(path).type == DISK_FILE &&
           file_read(path, PAGE_FILE_LIMIT_MIB, file, &unused);
}

static bool serve_file(Web *web, const WebConnection *connection, const char *path) {
    struct lws *wsi = connection->wsi;
    const char *name = strcmp(path, "/") == 0 ? INDEX_FILE : path + (path[0] == '/');
    const char *type = page_file_type(name);
    FileData file;
    if (!type || !read_plain_file(paths_format("%s/%s", web->page_folder.text, name).text, &file))
        return refuse(web, wsi, HTTP_STATUS_NOT_FOUND, "No such page: scan the game's QR code.\n");
    // lws_is_ssl speaks for the virtual host, and so is true on both ports.
    if (strcmp(name, INDEX_FILE) == 0)
        arrivals_note_page(web->arrivals, connection->caller.address, lws_get_ssl(wsi) != NULL);
    wire_append(web_start_message(web), file.bytes, file.size);
    free(file.bytes);
    return respond(web, wsi, HTTP_STATUS_OK, type);
}

static bool serve_logo(Web *web, struct lws *wsi) {
    if (web->logo_png.count == 0)
        return refuse(web, wsi, HTTP_STATUS_NOT_FOUND, "This game has no logo.\n");
    wire_append(web_start_message(web), web->logo_png.items, (size_t)web->logo_png.count);
    return respond(web, wsi, HTTP_STATUS_OK, "image/png");
}

static bool serve_catalogue(Web *web, struct lws *wsi) {
    char tags[512] = "";
    lws_hdr_copy(wsi, tags, sizeof tags, WSI_TOKEN_HTTP_ACCEPT_LANGUAGE);
    FileData module = {0};
    FILE *file = open_memstream(&module.bytes, &module.size);
    if (!file)
        return false;
    i18n_write_module(file, "phone", i18n_language(tags));
    fclose(file);
    wire_append(web_start_message(web), module.bytes, module.size);
    free(module.bytes);
    return respond(web, wsi, HTTP_STATUS_OK, page_file_type(CATALOGUE_PATH + 1));
}

static bool carry_messages(Web *web, WebConnection *connection, const char *hex, bool polls) {
    struct lws *wsi = connection->wsi;
    WireReader reader = {.bytes = connection->received};
    if (!OPENSSL_hexstr2buf_ex(connection->received, sizeof connection->received, &reader.size, hex,
                               '\0'))
        return refuse(web, wsi, HTTP_STATUS_BAD_REQUEST,
                      "Messages are at most 512 bytes, as hex.\n");
    bool stays = phones_receive(web->phones, &connection->caller, &reader, web_start_message(web));
    // Noted now, as answering frees `connection`.
    Occupant *occupant = lws_get_opaque_user_data(wsi);
    occupant->seated |= connection->caller.seat.visit != 0;
    if (!polls || !stays || !connection->caller.seat.visit || web_message_size(web))
        return respond(web, wsi, HTTP_STATUS_OK, MESSAGES_TYPE);
    web_set_role(web, connection, WEB_POLL);
    lws_set_timer_usecs(wsi, WEB_ALIVE_US);
    web_wake(web, &connection->caller.seat);
    return true;
}

bool requests_answer(Web *web, WebConnection *connection, struct lws *wsi, const char *path) {
    bool routed = route_queue_serves(web->route_queue, path);
    if (!lws_hdr_total_length(wsi, WSI_TOKEN_GET_URI) &&
        !(routed && lws_hdr_total_length(wsi, WSI_TOKEN_POST_URI))) {
        lws_return_http_status(wsi, HTTP_STATUS_METHOD_NOT_ALLOWED, NULL);
        return false;
    }
    web_begin(connection, wsi, WAY_REQUEST);
    if (routed)
        return route_requests_begin(web, connection, path);
    if (strncmp(path, SEND_PATH, strlen(SEND_PATH)) == 0)
        return carry_messages(web, connection, path + strlen(SEND_PATH), false);
    if (strncmp(path, POLL_PATH, strlen(POLL_PATH)) == 0)
        return carry_messages(web, connection, path + strlen(POLL_PATH), true);
    if (strcmp(path, CATALOGUE_PATH) == 0)
        return serve_catalogue(web, wsi);
    return strcmp(path, LOGO_PATH) == 0 ? serve_logo(web, wsi) : serve_file(web, connection, path);
}

bool requests_finish_poll(Web *web, WebConnection *connection) {
    if (connection->role != WEB_POLL)
        return true;
    phones_take_mail(web->phones, &connection->caller, web_mail_kinds(web, connection),
                     web_start_message(web));
    if (!web_message_size(web) && !connection->alive_due)
        return true;
    web_set_role(web, connection, WEB_IDLE);
    web->poll_answered_s = clock_seconds();
    lws_set_timer_usecs(connection->wsi, LWS_SET_TIMER_USEC_CANCEL);
    return respond(web, connection->wsi, HTTP_STATUS_OK, MESSAGES_TYPE);
}

// The page's WebSocket. On an iPhone one to a self-signed host can hang without any error, so it
// carries one frame as a trial, and the rest only once that frame is acknowledged over it.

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

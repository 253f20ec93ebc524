// Requests that the host's caller answers, through real sockets.
#include "loopback.h"
#include "server/route_queue.h"

#include <arpa/inet.h>
#include <lws_config.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    int socket;
    SSL *tls;
    char head[4096];
    WireBytes body;
} Call;

static const RouteAnswer FINE = {.status = 200, .type = "text/plain", .body = "fine", .size = 4};

static int start_with_routes(void **state) {
    if (loopback_start(state))
        return -1;
    static const char *const ROUTES[] = {"/board", NULL};
    Loopback *loopback = *state;
    Error error;
    int status;
    server_stop(loopback->server);
    loopback->config.routes = ROUTES;
    loopback->server = server_start(&loopback->config, &error, &status);
    return loopback->server ? 0 : -1;
}

static void say(Call *call, const char *text) {
    int size = (int)strlen(text);
    assert_int_equal(call->tls ? SSL_write(call->tls, text, size)
                               : (int)write(call->socket, text, (size_t)size),
                     size);
}

static Call dial(const Loopback *loopback, bool secure, const char *text) {
    Call call = {.socket = socket(AF_INET, SOCK_STREAM, 0)};
    struct sockaddr_in game = {.sin_family = AF_INET,
                               .sin_port = htons((uint16_t)(loopback->config.port + 1 + secure)),
                               .sin_addr = {htonl(INADDR_LOOPBACK)}};
    setsockopt(call.socket, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 30},
               sizeof(struct timeval));
    assert_int_equal(connect(call.socket, (struct sockaddr *)&game, sizeof game), 0);
    if (secure) {
        SSL_CTX *context = SSL_CTX_new(TLS_client_method());
        call.tls = SSL_new(context);
        SSL_CTX_free(context);
        SSL_set_fd(call.tls, call.socket);
        assert_int_equal(SSL_connect(call.tls), 1);
    }
    say(&call, text);
    return call;
}

static void hang_up(Call *call) {
    SSL_free(call->tls);
    close(call->socket);
    LIST_FREE(call->body);
}

static int hear_some(Call *call, void *bytes, int most) {
    int size =
        call->tls ? SSL_read(call->tls, bytes, most) : (int)read(call->socket, bytes, (size_t)most);
    assert_true(size > 0);
    return size;
}

// Reads one whole response, and returns its status.
static int hear(Call *call) {
    memset(call->head, 0, sizeof call->head);
    for (char *at = call->head; !strstr(call->head, "\r\n\r\n");)
        at += hear_some(call, at, 1);
    const char *length = strstr(call->head, "content-length:");
    assert_non_null(length);
    int size = (int)strtol(strchr(length, ':') + 1, NULL, 10);
    LIST_RESERVE(call->body, size + 1);
    for (call->body.count = 0; call->body.count < size;)
        call->body.count +=
            hear_some(call, call->body.items + call->body.count, size - call->body.count);
    return (int)strtol(call->head + strlen("HTTP/1.1"), NULL, 10);
}

static const RouteRequest *take(const Loopback *loopback) {
    static RouteRequest request;
    UNTIL(server_take_request(loopback->server, &request), clock_sleep(0.001));
    return &request;
}

static void gets_and_posts_share_a_connection(void **state) {
    Loopback *loopback = *state;
    for (int secure = 0; secure < 2; secure++) {
        Call call = dial(loopback, secure,
                         "GET /board/a%20b?x=1%262&name=%E3%81%93+y%3D&z HTTP/1.1\r\nHost: game\r\n"
                         "Cookie: a=b; c=d\r\n\r\n");
        const RouteRequest *request = take(loopback);
        assert_true(!request->is_post && request->secure == secure);
        assert_true(ip_is_loopback(request->address));
        assert_string_equal(request->path, "/board/a b");
        assert_string_equal(request->query, "x=1%262&name=%E3%81%93%20y%3D&z");
        assert_string_equal(request->host, "game");
        assert_string_equal(request->cookie, "a=b; c=d");
        server_answer(loopback->server, request, &FINE);
        assert_int_equal(hear(&call), 200);
        assert_memory_equal(call.body.items, "fine", 4);
        assert_non_null(strstr(call.head, "img-src 'self' blob: data:"));

        static char half[ROUTE_MAX_BODY_SIZE / 2 + 1];
        memset(half, 'x', sizeof half - 1);
        say(&call, "POST /board HTTP/1.1\r\nHost: game\r\nOrigin: http://game\r\n"
                   "Content-Type: text/plain\r\nContent-Length: 16384\r\n\r\n");
        say(&call, half);
        say(&call, half);
        request = take(loopback);
        assert_true(request->is_post && request->body_size == ROUTE_MAX_BODY_SIZE);
        assert_int_equal(strspn(request->body, "x"), ROUTE_MAX_BODY_SIZE);
        assert_string_equal(request->origin, "http://game");
        assert_string_equal(request->content_type, "text/plain");
        server_answer(loopback->server, request,
                      &(RouteAnswer){.status = 303, .location = "/board", .set_cookie = "k=v"});
        assert_int_equal(hear(&call), 303);
        assert_true(strstr(call.head, "\nlocation: /board\r") &&
                    strstr(call.head, "\nset-cookie: k=v\r"));

        say(&call, "POST /board HTTP/1.1\r\nHost: game\r\nContent-Length: 0\r\n\r\n");
        server_answer(loopback->server, take(loopback), &FINE);
        assert_int_equal(hear(&call), 200);
        say(&call, "GET /boards HTTP/1.1\r\nHost: game\r\n\r\n");
        assert_int_equal(hear(&call), 404);
        hang_up(&call);
    }
}

static void a_large_answer_arrives_whole(void **state) {
    Loopback *loopback = *state;
    enum { SIZE = 12 << 20 };
    uint8_t *body = memory_zeroed(SIZE, 1);
    for (int i = 0; i < SIZE; i++)
        body[i] = (uint8_t)(i % 251);
    for (int secure = 0; secure < 2; secure++) {
        Call call = dial(loopback, secure,
                         "GET /board HTTP/1.1\r\nHost: game\r\nConnection: close\r\n\r\n");
        server_answer(
            loopback->server, take(loopback),
            &(RouteAnswer){.status = 200, .type = "text/csv", .body = body, .size = SIZE});
        assert_int_equal(hear(&call), 200);
        assert_int_equal(call.body.count, SIZE);
        assert_int_equal(memcmp(call.body.items, body, SIZE), 0);
        hang_up(&call);
    }
    free(body);
}

static void what_does_not_fit_never_reaches_the_caller(void **state) {
    Loopback *loopback = *state;
    const struct {
        const char *before;
        size_t filler;
        const char *after;
        int status;
    } cases[] = {
        {"POST /", 0, " HTTP/1.1\r\nContent-Length: 0", 405},
        {"PUT /board", 0, " HTTP/1.1\r\nContent-Length: 0", 405},
        {"POST /board", 0, " HTTP/1.1", 411},
        {"POST /board", 0, " HTTP/1.1\r\nTransfer-Encoding: chunked", 411},
        {"POST /board", 0, " HTTP/1.1\r\nContent-Length: 16385", 413},
        {"POST /board", 0, " HTTP/1.1\r\nContent-Length: -1", 400},
        {"GET /board", 0, " HTTP/1.1\r\nContent-Length: 5", 413},
        {"GET /board/", 121, " HTTP/1.1", 414},
        {"GET /board?a=", 254, " HTTP/1.1", 414},
        {"GET /board?a=", 250, "%20%20 HTTP/1.1", 414},
        {"GET /board HTTP/1.1\r\nCookie: ", 2048, "", 431},
    };
    static char filler[2048], text[4096];
    memset(filler, 'x', sizeof filler);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        snprintf(text, sizeof text, "%s%.*s%s\r\nHost: game\r\n\r\n", cases[i].before,
                 (int)cases[i].filler, filler, cases[i].after);
        Call call = dial(loopback, false, text);
        assert_int_equal(hear(&call), cases[i].status);
        hang_up(&call);
    }
    static RouteRequest request;
    assert_false(server_take_request(loopback->server, &request));
}

static void a_header_cannot_add_a_line(void **state) {
    Loopback *loopback = *state;
    for (int i = 0; i < 4; i++) {
        RouteAnswer answer = FINE;
        *(const char **[]){&answer.type, &answer.set_cookie, &answer.location,
                           &answer.disposition}[i] = i % 2 ? "a\r\nForged: 1" : "a\nForged: 1";
        Call call = dial(loopback, false, "GET /board HTTP/1.1\r\nHost: game\r\n\r\n");
        server_answer(loopback->server, take(loopback), &answer);
        assert_int_equal(hear(&call), 500);
        assert_null(strstr(call.head, "Forged"));
        hang_up(&call);
    }
}

static void a_late_answer_goes_to_nobody_else(void **state) {
    Loopback *loopback = *state;
    static RouteRequest abandoned;
    Call first = dial(loopback, false, "GET /board/1 HTTP/1.1\r\nHost: game\r\n\r\n");
    abandoned = *take(loopback);
    hang_up(&first);
    Call second = dial(loopback, false, "GET /board/2 HTTP/1.1\r\nHost: game\r\n\r\n");
    const RouteRequest *request = take(loopback);
    server_answer(loopback->server, &abandoned, &(RouteAnswer){.status = 403});
    server_answer(loopback->server, request, &FINE);
    assert_int_equal(hear(&second), 200);
    hang_up(&second);
}

static double processor_s(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// They run together, as each takes eight seconds. Bytes that follow a held request must not keep
// the host's thread spinning meanwhile.
static void what_is_held_too_long_is_refused(void **state) {
    Loopback *loopback = *state;
    const struct {
        const char *text;
        int status;
        bool is_followed;
    } cases[] = {
        {"GET /board HTTP/1.1\r\nHost: game\r\n\r\n", 503, false},
        {"GET /board HTTP/1.1\r\nHost: game\r\n\r\nGET /board HTTP/1.1\r\n", 503, true},
        {"POST /board HTTP/1.1\r\nHost: game\r\nContent-Length: 2\r\n\r\na", 408, false},
    };
    const char *const overlong[] = {
        "POST /board HTTP/1.1\r\nHost: game\r\nContent-Length: 2\r\n\r\nabGET /board",
        "POST /board HTTP/1.1\r\nHost: game\r\nContent-Length: 0\r\n\r\nGET /board"};
    double began_s = processor_s();
    Call calls[COUNT_OF(cases) + COUNT_OF(overlong)];
    for (int i = 0; i < COUNT_OF(calls); i++)
        calls[i] = dial(loopback, false,
                        i < COUNT_OF(cases) ? cases[i].text : overlong[i - COUNT_OF(cases)]);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        // libwebsockets 4.3 itself hangs up on a second request behind one that is held.
        bool may_hang_up = cases[i].is_followed && LWS_LIBRARY_VERSION_NUMBER >= 4003000;
        if (!may_hang_up || recv(calls[i].socket, &(char){0}, 1, MSG_PEEK) > 0)
            assert_int_equal(hear(&calls[i]), cases[i].status);
    }
    assert_true(processor_s() - began_s < 2);
    for (int i = 0; i < COUNT_OF(calls); i++)
        hang_up(&calls[i]);
}

static void a_flood_pushes_out_only_its_own_requests(void **state) {
    (void)state;
    const uint32_t loopback = htonl(INADDR_LOOPBACK), visitor = htonl(1), flooder = htonl(2);
    static RouteRequest request;
    RouteQueue *route_queue = route_queue_create(NULL);
    for (int i = 0; i < 1000; i++) {
        request.address = i < 40 || i == 900 ? loopback : i == 40 || i == 800 ? visitor : flooder;
        route_queue_add(route_queue, &request);
    }
    int from_loopback = 0, from_visitor = 0, refused = 0;
    while (route_queue_take_request(route_queue, &request)) {
        from_loopback += request.address == loopback;
        from_visitor += request.address == visitor;
    }
    for (QueuedReply *reply = route_queue_take_replies(route_queue), *next; reply; reply = next) {
        next = reply->next;
        refused += reply->answer.status == 503;
        free(reply);
    }
    assert_int_equal(from_loopback, 41);
    assert_int_equal(from_visitor, 2);
    assert_int_equal(refused, 1000 - ROUTE_QUEUE_CAPACITY);
    route_queue_destroy(route_queue);
}

#define ROUTES_TEST(test) cmocka_unit_test_setup_teardown(test, start_with_routes, loopback_stop)

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        ROUTES_TEST(gets_and_posts_share_a_connection),
        ROUTES_TEST(a_large_answer_arrives_whole),
        ROUTES_TEST(what_does_not_fit_never_reaches_the_caller),
        ROUTES_TEST(a_header_cannot_add_a_line),
        ROUTES_TEST(a_late_answer_goes_to_nobody_else),
        ROUTES_TEST(what_is_held_too_long_is_refused),
        cmocka_unit_test(a_flood_pushes_out_only_its_own_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

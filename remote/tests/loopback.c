#include "loopback.h"

#include "core/memory.h"
#include "core/random.h"

int loopback_start(void **state) {
    Loopback *loopback = *state = memory_zeroed(1, sizeof *loopback);
    loopback->page_folder = paths_shared("mock-web");
    loopback->data_folder = link_test_make_folder();
    loopback->config = (ServerConfig){.bind_address = "127.0.0.1",
                                      .code = LOOPBACK_CODE,
                                      .page_folder = loopback->page_folder.text,
                                      .data_folder = loopback->data_folder.text};
    Random random = {(uint64_t)getpid()};
    for (int tries = 0; !loopback->server && tries < 50; tries++) {
        Error error;
        int status;
        loopback->config.port = 20000 + random_below(&random, 10000);
        loopback->server = server_start(&loopback->config, &error, &status);
    }
    return loopback->server ? 0 : -1;
}

int loopback_stop(void **state) {
    Loopback *loopback = *state;
    server_stop(loopback->server);
    link_test_remove_folder(&loopback->data_folder);
    free(loopback);
    return 0;
}

int loopback_look(Loopback *loopback) {
    return server_phones(loopback->server, loopback->phones);
}

void loopback_submit(Loopback *loopback, int side) {
    UNTIL(loopback_look(loopback) && loopback->phones[0].wants_picture, clock_sleep(0.002));
    ServerPicture picture = server_begin_picture(loopback->server, side, side);
    Random random = {1};
    for (int i = 0; i < side * side * 4; i++)
        picture.pixels[i] = (uint8_t)random_next(&random);
    server_submit_picture(loopback->server, loopback->phones, 1);
}

Client *loopback_connect(const Loopback *loopback, const char *code, WireToken token) {
    Error error;
    ClientConfig config = {"127.0.0.1", loopback->config.port, code, {32, 18, 0}, .token = token};
    Client *client = client_open(&config, &error);
    assert_non_null(client);
    UNTIL(client_state(client) != CLIENT_JOINING, loopback_pump(client));
    return client;
}

Client *loopback_join(const Loopback *loopback) {
    Client *client = loopback_connect(loopback, "rOLL42", (WireToken){{0}});
    assert_int_equal(client_state(client), CLIENT_JOINED);
    return client;
}

void loopback_pump(Client *client) {
    WireMessage unused;
    client_next(client, 0.002, &unused);
}

WireMessage loopback_await(Client *client, WireType type) {
    WireMessage message;
    UNTIL(client_next(client, 0.01, &message) && message.type == type, (void)0);
    return message;
}

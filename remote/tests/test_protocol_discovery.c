#include "link_test.h"
#include "protocol/discovery.h"

#include <string.h>

static const uint8_t QUERY[64] = {'K', 'O', 'R', 'O', '?', 1, 1, 2, 3, 4};
static const uint8_t REPLY[] = {'K',  'O',  'R',  'O',  '!',  1, 1, 2, 3,   4,   0xa1,
                                0xa2, 0xa3, 0xa4, 0xb9, 0x6e, 1, 2, 3, 'd', 'e', 'n'};

static void a_query_is_these_bytes_and_no_fewer(void **state) {
    (void)state;
    uint8_t bytes[DISCOVERY_QUERY_SIZE + 1] = {0};
    discovery_write_query(bytes, 0x01020304);
    assert_memory_equal(bytes, QUERY, sizeof QUERY);
    uint32_t nonce = 0;
    assert_false(discovery_read_query(bytes, sizeof QUERY - 1, &nonce));
    bytes[5] = 9; // a later format, and longer
    assert_true(discovery_read_query(bytes, sizeof bytes, &nonce));
    assert_int_equal(nonce, 0x01020304);
    bytes[4] = '!';
    assert_false(discovery_read_query(bytes, sizeof bytes, &nonce));
}

static void a_reply_is_these_bytes(void **state) {
    (void)state;
    uint8_t bytes[DISCOVERY_QUERY_SIZE];
    DiscoveryReply reply = {0x01020304, 0xa1a2a3a4, 47470, 1, 2, "den"}, read;
    assert_int_equal(discovery_write_reply(bytes, &reply), sizeof REPLY);
    assert_memory_equal(bytes, REPLY, sizeof REPLY);
    assert_true(discovery_read_reply(bytes, sizeof bytes, &read));
    assert_true(read.nonce == reply.nonce && read.game_id == reply.game_id && read.port == 47470);
    assert_true(read.oldest_version == 1 && read.newest_version == 2);
    assert_string_equal(read.name, "den");
    for (size_t size = 0; size < sizeof REPLY; size++)
        assert_false(discovery_read_reply(REPLY, size, &read));
}

static void a_name_is_short_and_cannot_drive_a_terminal(void **state) {
    (void)state;
    uint8_t bytes[300] = {0};
    DiscoveryReply reply = {.port = 1};
    memset(reply.name, 'x', sizeof reply.name);
    reply.name[0] = '\033';
    reply.name[1] = '\x9b';
    assert_int_equal(discovery_write_reply(bytes, &reply), sizeof QUERY);
    assert_true(discovery_read_reply(bytes, sizeof bytes, &reply));
    assert_memory_equal(reply.name, "??x", 3);
    bytes[18]++;
    assert_false(discovery_read_reply(bytes, sizeof bytes, &reply));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_is_these_bytes_and_no_fewer),
        cmocka_unit_test(a_reply_is_these_bytes),
        cmocka_unit_test(a_name_is_short_and_cannot_drive_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

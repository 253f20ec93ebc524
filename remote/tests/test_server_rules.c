// The host's parts that need no socket, with the time passed in.
#include "link_test.h"
#include "server/phone.h"
#include "server/stream/scale.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <string.h>

static void guesses_are_limited_for_each_address(void **state) {
    (void)state;
    JoinCode join_code;
    Error error;
    WireRefusalReason reason;
    assert_true(join_code_init(&join_code, "Roll 42", &error));
    assert_true(join_code_admits(&join_code, " rOLL 42 ", 1, 100, &reason));
    for (int i = 0; i < JOIN_CODE_FREE_GUESSES; i++) {
        assert_false(join_code_admits(&join_code, i ? "Roll 4" : "", 1, 100, &reason));
        assert_int_equal(reason, WIRE_REFUSAL_WRONG_CODE);
    }
    assert_false(join_code_admits(&join_code, "Roll 42", 1, 100, &reason));
    assert_int_equal(reason, WIRE_REFUSAL_TOO_MANY_GUESSES);
    assert_true(join_code_admits(&join_code, "Roll 42", 2, 100, &reason));
    assert_true(
        join_code_admits(&join_code, "Roll 42", 1, 100 + JOIN_CODE_SECONDS_PER_GUESS, &reason));
}

static void random_codes_are_short_and_differ(void **state) {
    (void)state;
    JoinCode first, second;
    Error error;
    assert_true(join_code_init(&first, NULL, &error) && join_code_init(&second, NULL, &error));
    assert_int_equal(strlen(first.code), 6);
    assert_null(strpbrk(first.code, "01ILO"));
    assert_string_not_equal(first.code, second.code);
}

static int rank_of(const char *name, const char *address, bool prefers_cable) {
    NetworkInterface interface = {.address = inet_addr(address)};
    snprintf(interface.name, sizeof interface.name, "%s", name);
    return network_rank(&interface, prefers_cable);
}

static void wifi_is_preferred_to_containers_and_vpns(void **state) {
    (void)state;
    int wifi = rank_of("wlp3s0", "192.168.1.20", false);
    int wired = rank_of("eth0", "172.20.0.5", false);
    int public = rank_of("eth1", "203.0.113.5", false);
    assert_true(wifi > wired && wired > public && public > 0);
    assert_true(rank_of("eth0", "172.20.0.5", true) > wifi);
    assert_true(rank_of("eth1", "203.0.113.5", true) < wifi);
    assert_int_equal(rank_of("en0", "192.168.1.20", false), wifi);
    assert_int_equal(rank_of("vnic0", "10.211.55.2", false), 0);
    assert_int_equal(rank_of("docker0", "172.17.0.1", false), 0);
    assert_int_equal(
        network_rank(&(NetworkInterface){"work", ip_of(10, 8, 0, 2), .is_point_to_point = true},
                     false),
        0);
    assert_int_equal(rank_of("eth0", "169.254.3.4", false), 0);
}

// The frames that a phone which acknowledges at once gets in ten seconds of a game.
static int count_frames(double game_frames_per_s, uint8_t asked_per_s) {
    Phone phone = {.visit.view = {640, 360, asked_per_s}};
    WireBytes png = {0}, mail = {0};
    for (int i = 0; i < 10 * game_frames_per_s; i++) {
        double now_s = 100 + i / game_frames_per_s;
        if (!phone_wants_picture(&phone, now_s))
            continue;
        assert_true(phone_order_picture(&phone, now_s));
        phone_post_frame(&phone, &(PictureOrder){0}, &png, now_s);
        uint32_t number = phone_take_mail(&phone, MAIL_FRAME, &mail);
        phone_hear(&phone, &(WireMessage){WIRE_ACK, .frame_number = number}, now_s);
    }
    LIST_FREE(mail);
    LIST_FREE(phone.frame);
    return (int)phone.newest_frame;
}

static void pictures_keep_their_rate_on_any_monitor(void **state) {
    (void)state;
    assert_in_range(count_frames(60, 0), 299, 301);
    assert_in_range(count_frames(144, 0), 299, 301);
    assert_in_range(count_frames(20, 0), 199, 200);
    assert_in_range(count_frames(60, 10), 99, 101);
    assert_in_range(count_frames(144, 255), 599, 601);
}

static void pictures_being_encoded_count_toward_the_window(void **state) {
    (void)state;
    Phone phone = {.visit.view = {640, 360, 60}};
    assert_true(phone_order_picture(&phone, 100) && phone_order_picture(&phone, 101));
    assert_false(phone_wants_picture(&phone, 102));
    WireBytes png = {0}, mail = {0};
    for (uint32_t sequence = 1; sequence <= 2; sequence++)
        phone_post_frame(&phone, &(PictureOrder){.input_sequence = sequence}, &png, 102);
    phone_take_mail(&phone, MAIL_FRAME, &mail);
    WireMessage message;
    assert_true(wire_read(&(WireReader){mail.items, (size_t)mail.count}, &message));
    assert_true(message.frame.number == 1 && message.frame.input_sequence == 2);
    assert_true(phone_wants_picture(&phone, 103));
    LIST_FREE(mail);
    LIST_FREE(phone.frame);
}

static void status_is_throttled_but_a_new_phase_is_not(void **state) {
    (void)state;
    Phone phone = {0};
    WireBytes mail = {0};
    WireStatus status = {0};
    int drifting = 0, unchanged = 0;
    for (int i = 0; i < 120; i++) {
        status.seconds += i < 60;
        *(i < 60 ? &drifting : &unchanged) += phone_post_status(&phone, &status, 100 + i / 60.0);
        phone_take_mail(&phone, MAIL_STATUS, &mail);
    }
    assert_int_equal(drifting, 15);
    assert_in_range(unchanged, 2, 3);
    status.phase = WIRE_PHASE_WON;
    assert_true(phone_post_status(&phone, &status, phone.visit.status_posted_s));
    LIST_FREE(mail);
}

static void old_inputs_and_false_acknowledgements_are_ignored(void **state) {
    (void)state;
    Phone phone = {.newest_frame = 2, .visit.view = {64, 64, 0}};
    phone_hear(&phone, &(WireMessage){WIRE_INPUT, .input = {.sequence = 5, .stroke = 1}}, 100);
    phone_hear(&phone, &(WireMessage){WIRE_INPUT, .input = {.sequence = 4, .stroke = 2}}, 100);
    assert_int_equal(phone.input.stroke, 1);
    phone_hear(&phone, &(WireMessage){WIRE_ACK, .frame_number = 3}, 100);
    assert_false(phone_wants_picture(&phone, 100));

    assert_false(phone_has_vanished(&phone, 101));
    assert_true(phone_has_vanished(&phone, 110) && !phone_is_forgotten(&phone, 110));
    assert_true(phone_is_forgotten(&phone, 200));
}

static void pictures_are_cropped_flipped_and_averaged(void **state) {
    (void)state;
    enum { WIDTH = 8, HEIGHT = 4 };
    uint8_t pixels[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            memcpy(pixels[y][x], (uint8_t[]){10 * x, 10 * y, 255, 255}, 4);
    }
    ServerPicture window = {&pixels[0][0][0], WIDTH, HEIGHT};
    Picture picture = {0};
    WireBytes room = {0};
    picture_copy(&picture, scale_to_view(window, (ServerRegion){0}, (WireView){2, 2, 0}, 1, &room));
    assert_memory_equal(picture_row(&picture, 0), ((uint8_t[]){25, 25, 255, 45, 25, 255}), 6);
    assert_memory_equal(picture_row(&picture, 1), ((uint8_t[]){25, 5, 255, 45, 5, 255}), 6);

    picture_copy(&picture,
                 scale_to_view(window, (ServerRegion){0}, (WireView){800, 400, 0}, 1, &room));
    assert_true(picture.width == WIDTH && picture.height == HEIGHT);
    assert_memory_equal(picture_row(&picture, 0) + 21, ((uint8_t[]){70, 30, 255}), 3);
    picture_copy(&picture,
                 scale_to_view(window, (ServerRegion){0}, (WireView){800, 400, 0}, 0.5f, &room));
    assert_true(picture.width == WIDTH / 2 && picture.height == HEIGHT / 2);
    picture_copy(&picture,
                 scale_to_view(window, (ServerRegion){0}, (WireView){UINT16_MAX, 1, 0}, 1, &room));
    assert_true(picture.width == WIDTH && picture.height == 1);
    picture_destroy(&picture);
    LIST_FREE(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guesses_are_limited_for_each_address),
        cmocka_unit_test(random_codes_are_short_and_differ),
        cmocka_unit_test(wifi_is_preferred_to_containers_and_vpns),
        cmocka_unit_test(pictures_keep_their_rate_on_any_monitor),
        cmocka_unit_test(pictures_being_encoded_count_toward_the_window),
        cmocka_unit_test(status_is_throttled_but_a_new_phase_is_not),
        cmocka_unit_test(old_inputs_and_false_acknowledgements_are_ignored),
        cmocka_unit_test(pictures_are_cropped_flipped_and_averaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

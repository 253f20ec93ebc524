// A stand's many seats: who gives way, who comes back, tickets and wishes, and the watchers.
#include "loopback.h"
#include "protocol/picture.h"
#include "server/stream/spectator_frames.h"

#include <string.h>

enum { STAND_SEATS = 20 };

static void a_flood_of_hellos_takes_only_its_own_seats(void **state) {
    (void)state;
    static Seating seating = {.capacity = STAND_SEATS};
    seating_admit(&seating, 66, 0)->care.kept = true;
    seating_admit(&seating, 1, 0);
    seating_admit(&seating, 2, 0);
    for (int i = 0; i < 1000; i++)
        seating_admit(&seating, i == 500 ? 3 : 66, 100 + i)->heard_s = 100 + i;
    assert_int_equal(seating.count, STAND_SEATS);
    const PhoneId stayers[] = {1, 2, 3, 504, 1003};
    for (int i = 0; i < COUNT_OF(stayers); i++)
        assert_non_null(seating_find_id(&seating, stayers[i]));
    assert_null(seating_find_id(&seating, 4));

    EACH_SEATED(phone, &seating) {
        phone->care.kept = phone->id != 2;
    }
    seating_forget_silent(&seating, 1e6);
    assert_int_equal(seating.count, STAND_SEATS - 1);
    seating_admit(&seating, 4, 1e6)->care.kept = true;
    assert_null(seating_admit(&seating, 5, 2e6));
    seating_destroy(&seating);
}

static void restart(Loopback *loopback) {
    Error error;
    int status;
    server_stop(loopback->server);
    loopback->config.seat_count = SERVER_MAX_PHONES;
    loopback->server = server_start(&loopback->config, &error, &status);
    assert_non_null(loopback->server);
}

static void a_token_from_an_earlier_run_needs_no_code(void **state) {
    Loopback *loopback = *state;
    const ServerSeat seats[] = {{9, {{9}}, 99}, {4, {{4}}, 44}, {9, {{1}}, 0}, {5, {{0}}, 0}};
    loopback->config.returning = seats;
    loopback->config.returning_count = COUNT_OF(seats);
    restart(loopback);
    assert_int_equal(loopback_look(loopback), 2);
    const ServerPhone *phones = loopback->phones;
    assert_true(phones[0].id == 4 && phones[0].address == 44 && phones[0].unheard_s > 3);

    Client *stranger = loopback_connect(loopback, "WRONG", seats[3].token);
    Client *returner = loopback_connect(loopback, "WRONG", seats[0].token);
    Client *newcomer = loopback_join(loopback);
    assert_int_equal(client_state(stranger), CLIENT_FAILED);
    assert_int_equal(client_state(returner), CLIENT_JOINED);
    assert_int_equal(loopback_look(loopback), 3);
    assert_true(phones[1].id == 9 && ip_is_loopback(phones[1].address));
    assert_memory_equal(&phones[1].token, &seats[0].token, sizeof(WireToken));
    assert_true(phones[2].id == 10 && !phones[2].in_browser);
    client_close(stranger);
    client_close(returner);
    client_close(newcomer);
}

static void a_ticket_goes_at_once_on_a_change_and_the_highest_wish_stands(void **state) {
    (void)state;
    Phone phone = {0};
    WireBytes mail = {0};
    WireTicket ticket = {.stage = WIRE_STAGE_WAITING, .place = 2};
    int posted = 0;
    for (int i = 0; i < 640; i++) {
        ticket.seconds = (float)(640 - i);
        posted += phone_post_ticket(&phone, &ticket, 100 + i / 64.0);
        phone_take_mail(&phone, MAIL_TICKET, &mail);
    }
    assert_int_equal(posted, 20);
    ticket.place = 1;
    assert_true(phone_post_ticket(&phone, &ticket, phone.visit.ticket_posted_s));
    LIST_FREE(mail);

    phone_hear(&phone, &(WireMessage){WIRE_WISH, .wish = {2, .kind = WIRE_WISH_READY}}, 100);
    phone_hear(&phone, &(WireMessage){WIRE_WISH, .wish = {1, .kind = WIRE_WISH_LEAVE}}, 100);
    assert_int_equal(phone.wish.kind, WIRE_WISH_READY);
}

typedef struct {
    int read_backs, encodings, most_at_once, fewest, most;
} Showing;

// Ten seconds at 60 frames a second, to watchers that all differ in shape.
static Showing show_to(int watcher_count) {
    static Seating seating = {.capacity = SERVER_MAX_PHONES};
    SpectatorFrames spectator_frames = {0};
    Showing showing = {.fewest = 1000};
    WireBytes mail = {0};
    for (int i = 0; i < watcher_count; i++) {
        Phone *phone = seating_admit(&seating, 1, 0);
        phone->care.watches = true;
        phone->heard_s = 100;
        phone->visit.view = (WireView){(uint16_t)(200 + 7 * i), 500, 0};
    }
    for (int frame = 0; frame < 600; frame++) {
        double now_s = 100 + frame / 60.0;
        spectator_frames_deal(&spectator_frames, &seating, now_s, (bool[TRANSPORT_COUNT]){0});
        bool wanted = false;
        int at_once = 0;
        EACH_SEATED(phone, &seating) {
            mail.count = 0;
            uint32_t number = phone_take_mail(phone, MAIL_FRAME, &mail);
            at_once += number != 0;
            phone_hear(phone, &(WireMessage){WIRE_ACK, .frame_number = number}, now_s + 0.01);
            wanted |= spectator_frames_are_wanted(&spectator_frames, phone, now_s);
            assert_false(phone_order_picture(phone, now_s));
        }
        showing.most_at_once = at_once > showing.most_at_once ? at_once : showing.most_at_once;
        showing.read_backs += wanted;
        unsigned shapes = wanted ? spectator_frames_order(&spectator_frames, &seating, now_s) : 0;
        for (int shape = 0; shape < SPECTATOR_SHAPES; shape++) {
            showing.encodings += (int)(shapes >> shape & 1);
            if (shapes >> shape & 1)
                spectator_frames_keep(&spectator_frames, shape, &(WireBytes){(uint8_t[]){1}, 1, 1},
                                      now_s);
        }
    }
    EACH_SEATED(phone, &seating) {
        showing.fewest = (int)fmin(showing.fewest, phone->newest_frame);
        showing.most = (int)fmax(showing.most, phone->newest_frame);
        assert_true(fabs(phone->visit.round_trip_s - 0.01) < 1e-6);
    }
    seating_destroy(&seating);
    spectator_frames_destroy(&spectator_frames);
    LIST_FREE(mail);
    return showing;
}

static void watchers_share_a_few_pictures_fairly(void **state) {
    (void)state;
    Showing one = show_to(1), hundred = show_to(100);
    assert_in_range(one.fewest, 25, 34);
    assert_int_equal(hundred.read_backs, one.read_backs);
    assert_int_equal(hundred.encodings, SPECTATOR_SHAPES * one.encodings);
    assert_in_range(hundred.fewest, 19, 21);
    assert_in_range(hundred.most, 19, 21);
    assert_in_range(hundred.most_at_once, 1, 8);
}

static void count_ring(void *context) {
    ++*(int *)context;
}

static void the_watchers_mail_rings_once(void **state) {
    (void)state;
    Phones *phones = phones_create(&(JoinCode){.code = "A"}, 1, (Tap){0});
    int rings = 0;
    phones_set_seats(phones, SERVER_MAX_PHONES, NULL, 0);
    phones_set_wake_up(phones, TRANSPORT_BROWSER, (WakeUp){count_ring, &rings});
    WireBytes hello = {0}, answer = {0};
    wire_write(&hello, &(WireMessage){WIRE_HELLO, .hello = {1, 1, {{0}}, "A", ""}});
    for (PhoneId id = 1; id <= 100; id++) {
        Caller caller = {.way = WAY_REQUEST};
        phones_receive(phones, &caller, &(WireReader){hello.items, (size_t)hello.count}, &answer);
        phones_set_care(phones, id, (ServerCare){.watches = true});
        phones_set_status(phones, id, &(WireStatus){0});
        phones_set_ticket(phones, id, &(WireTicket){0});
        assert_int_equal(phones_waiting_mail(phones, caller.seat), MAIL_STATUS | MAIL_TICKET);
    }
    static ServerPhone snapshot[SERVER_MAX_PHONES];
    phones_snapshot(phones, snapshot);
    phones_snapshot(phones, snapshot);
    assert_int_equal(rings, 1);
    phones_destroy(phones);
    LIST_FREE(hello);
    LIST_FREE(answer);
}

static void play_a_frame(Loopback *loopback) {
    int count = loopback_look(loopback);
    bool wanted = false;
    for (int i = 0; i < count; i++) {
        server_set_care(loopback->server, loopback->phones[i].id, (ServerCare){true, i > 0});
        wanted |= loopback->phones[i].wants_picture;
    }
    if (!wanted)
        return;
    memset(server_begin_picture(loopback->server, 640, 360).pixels, 99, (size_t)640 * 360 * 4);
    server_submit_picture(loopback->server, loopback->phones, count);
}

// Returns how many have been shown a picture of the right size.
static int serve(Client **clients, int *widths, int count) {
    int shown = 0;
    Picture picture = {0};
    for (int i = 0; i < count; i++) {
        for (WireMessage message; client_next(clients[i], 0, &message);) {
            if (message.type != WIRE_FRAME)
                continue;
            assert_true(picture_decode(&picture, message.frame.png, message.frame.png_size));
            widths[i] = picture.width;
            client_acknowledge(clients[i], message.frame.number);
        }
        client_send_input(clients[i]);
        shown += widths[i] == (i ? 256 : 640);
    }
    picture_destroy(&picture);
    return shown;
}

static void a_hundred_and_fifty_watch_while_one_plays(void **state) {
    Loopback *loopback = *state;
    restart(loopback);
    Client *clients[151];
    int widths[COUNT_OF(clients)] = {0};
    for (int i = 0; i < COUNT_OF(clients); i++) {
        Error error;
        ClientConfig config = {"127.0.0.1", loopback->config.port, LOOPBACK_CODE,
                               .view = {640, 360, 0}};
        clients[i] = client_open(&config, &error);
        UNTIL(loopback_look(loopback), loopback_pump(clients[0]));
    }
    UNTIL(serve(clients, widths, COUNT_OF(clients)) == COUNT_OF(clients), {
        play_a_frame(loopback);
        clock_sleep(0.01);
    });
    assert_int_equal(loopback_look(loopback), COUNT_OF(clients));
    assert_true(loopback->phones[0].round_trip_s > 0);
    for (int i = 0; i < COUNT_OF(clients); i++)
        client_close(clients[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_of_hellos_takes_only_its_own_seats),
        LOOPBACK_TEST(a_token_from_an_earlier_run_needs_no_code),
        cmocka_unit_test(a_ticket_goes_at_once_on_a_change_and_the_highest_wish_stands),
        cmocka_unit_test(watchers_share_a_few_pictures_fairly),
        cmocka_unit_test(the_watchers_mail_rings_once),
        LOOPBACK_TEST(a_hundred_and_fifty_watch_while_one_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The stream on links that are only arithmetic, so that minutes of them take no time.
#include "core/histogram.h"
#include "core/random.h"
#include "link_test.h"
#include "server/phone.h"

#include <math.h>

static const double TICK_S = 0.001, FULL_SIZE = 45000;

typedef struct {
    double bits_per_s, delay_s, jitter_s;
} Conditions;

typedef struct {
    Phone phone;
    Random random;
    float usual_scale;
    double now_s, game_frame_s, link_free_s, newest_ack_s;
    struct {
        uint32_t number;
        double ack_s;
    } flying[WIRE_FRAME_WINDOW];
} Model;

typedef struct {
    double frames_per_s, age_s; // the median, on arriving
    float least_scale, most_scale;
    int best_frames, frames, changes;
} Seen;

static void begin(Model *model, Conditions link) {
    *model = (Model){.now_s = 100,
                     .game_frame_s = 100,
                     .usual_scale = 1,
                     .phone.visit = {.view = {640, 360, 0}}};
    model->phone.visit.welcomed_s = model->now_s - 2 * link.delay_s - TICK_S;
    phone_hear(&model->phone, &(WireMessage){.type = WIRE_ATTACH}, model->now_s);
}

// Not the throttle's own table, which it must not need to be exact.
static int size_of(Model *model, Quality quality) {
    double depth = log2(quality.colors) / 8;
    quality.scale *= quality.is_sharp ? 1 / model->usual_scale : 1;
    return (int)(FULL_SIZE * depth * pow(quality.scale, 1.35) *
                 random_between(&model->random, 0.95f, 1.05f));
}

// Returns how long the frame takes to arrive.
static double send_frame(Model *model, Conditions link, Quality quality) {
    static uint8_t zeros[1 << 17];
    WireBytes png = {zeros, size_of(model, quality), 0};
    phone_post_frame(&model->phone,
                     &(PictureOrder){.rung = model->phone.visit.throttle.rung,
                                     .usual_scale = model->usual_scale},
                     &png, model->now_s);
    model->phone.visit.mail = 0;
    model->link_free_s = fmax(model->link_free_s, model->now_s) + 8 * png.count / link.bits_per_s;
    double arrives_s = model->link_free_s + link.delay_s +
                       link.jitter_s * pow(random_between(&model->random, 0, 1), 4);
    model->newest_ack_s = fmax(model->newest_ack_s, arrives_s + link.delay_s);
    uint32_t number = model->phone.newest_frame;
    model->flying[number % WIRE_FRAME_WINDOW].number = number;
    model->flying[number % WIRE_FRAME_WINDOW].ack_s = model->newest_ack_s;
    return arrives_s - model->now_s;
}

static Seen run(Model *model, Conditions link, double seconds) {
    Seen seen = {.least_scale = 1};
    Histogram ages = {0};
    for (int tick = 0; tick < seconds / TICK_S; tick++) {
        model->now_s += TICK_S;
        int rung = model->phone.visit.throttle.rung;
        for (int i = 0; i < WIRE_FRAME_WINDOW; i++) {
            if (model->flying[i].ack_s <= model->now_s)
                phone_hear(&model->phone,
                           &(WireMessage){WIRE_ACK, .frame_number = model->flying[i].number},
                           model->now_s);
        }
        seen.changes += rung != model->phone.visit.throttle.rung;
        if (model->now_s < model->game_frame_s)
            continue;
        model->game_frame_s += 1 / 60.0;
        if (!phone_wants_picture(&model->phone, model->now_s))
            continue;
        assert_true(phone_order_picture(&model->phone, model->now_s));
        Quality quality = throttle_quality(model->phone.visit.throttle.rung);
        histogram_add(&ages, send_frame(model, link, quality));
        seen.least_scale = fminf(seen.least_scale, quality.scale);
        seen.most_scale = fmaxf(seen.most_scale, quality.scale);
        seen.best_frames += quality.is_sharp;
        seen.frames++;
    }
    seen.frames_per_s = seen.frames / seconds;
    seen.age_s = histogram_percentile(&ages, 50);
    return seen;
}

static Seen settle_and_watch(Model *model, Conditions link, double settle_s) {
    run(model, link, settle_s);
    Seen seen = run(model, link, 20);
    print_message("%6.2f Mbit/s, %3.0f ms: %4.1f frames/s, %3.0f ms old, scale %.2f to %.2f, %d "
                  "sharp, %d changes\n",
                  link.bits_per_s / 1e6, link.delay_s * 1e3, seen.frames_per_s, seen.age_s * 1e3,
                  seen.least_scale, seen.most_scale, seen.best_frames, seen.changes);
    return seen;
}

static Seen watch(Conditions link) {
    Model model;
    begin(&model, link);
    Seen seen = settle_and_watch(&model, link, 3);
    LIST_FREE(model.phone.frame);
    return seen;
}

static const Conditions GOOD = {100e6, 0.002, 0};

static void distance_costs_no_quality_and_jitter_no_size(void **state) {
    (void)state;
    Seen seen = watch(GOOD);
    assert_true(seen.best_frames == seen.frames && seen.frames_per_s > 29.5);
    assert_true(watch((Conditions){300e6, 0.002, 0}).frames_per_s > 59);
    assert_true(watch((Conditions){30e6, 0.002, 0}).frames_per_s < 31);
    seen = watch((Conditions){100e6, 0.08, 0});
    assert_int_equal(seen.best_frames, seen.frames);
    seen = watch((Conditions){100e6, 0.002, 0.03});
    assert_true(seen.least_scale == 1 && seen.frames_per_s > 29.5);
}

static void sharpness_goes_first_then_rate_and_size(void **state) {
    (void)state;
    Seen seen = watch((Conditions){12e6, 0.005, 0});
    assert_true(seen.best_frames == 0 && seen.least_scale == 1 && seen.frames_per_s > 29);
    seen = watch((Conditions){5e6, 0.02, 0});
    assert_true(seen.least_scale == 0.75f && seen.most_scale == 0.75f);
    assert_true(seen.frames_per_s >= 15 && seen.frames_per_s < 28);
}

static void no_frame_waits_behind_another_and_quality_holds_still(void **state) {
    (void)state;
    for (int step = 0; step < 18; step++) {
        Conditions link = {0.5e6 * pow(1.3, step), 0.01, 0};
        Seen seen = watch(link);
        assert_true(seen.age_s < link.delay_s + 0.095);
        assert_true(seen.frames_per_s > 10);
        assert_in_range(seen.changes, 0, 2);
    }
}

static void it_recovers_from_every_kind_of_trouble(void **state) {
    (void)state;
    const Conditions troubles[] = {
        {0.2e6, 0.002, 0}, {2e6, 0.002, 0}, {100e6, 0.3, 0}, {5e6, 0.02, 0.3}};
    for (int i = 0; i < COUNT_OF(troubles); i++) {
        Model model;
        begin(&model, GOOD);
        run(&model, GOOD, 2);
        assert_true(settle_and_watch(&model, troubles[i], 15).frames_per_s > 2);
        Seen seen = settle_and_watch(&model, GOOD, 8);
        assert_true(seen.best_frames == seen.frames && seen.frames_per_s > 29);
        LIST_FREE(model.phone.frame);
    }
}

static void one_stall_changes_nothing(void **state) {
    (void)state;
    Model model;
    begin(&model, GOOD);
    run(&model, GOOD, 2);
    model.link_free_s = model.now_s + 2;
    assert_int_equal(run(&model, GOOD, 5).changes, 0);
    LIST_FREE(model.phone.frame);
}

static void a_longer_round_trip_is_learnt(void **state) {
    (void)state;
    Model model;
    begin(&model, GOOD);
    run(&model, GOOD, 2);
    assert_true(settle_and_watch(&model, (Conditions){100e6, 0.1, 0}, 10).least_scale == 1);
    LIST_FREE(model.phone.frame);
}

static void a_large_picture_is_sharp_only_on_a_link_with_room(void **state) {
    (void)state;
    assert_true(throttle_usual_scale(640, 360) == 1 && throttle_usual_scale(320, 180) == 1);
    assert_int_equal(lroundf(960 * throttle_usual_scale(960, 540)), 640);
    for (int has_room = 0; has_room < 2; has_room++) {
        Conditions link = {has_room ? 60e6 : 30e6, 0.002, 0};
        Model model;
        begin(&model, link);
        model.usual_scale = throttle_usual_scale(960, 540);
        Seen seen = settle_and_watch(&model, link, 3);
        assert_int_equal(seen.best_frames, has_room ? seen.frames : 0);
        assert_true(seen.least_scale == 1 && seen.frames_per_s > 29 && seen.changes == 0);
        LIST_FREE(model.phone.frame);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_picture_is_sharp_only_on_a_link_with_room),

        cmocka_unit_test(distance_costs_no_quality_and_jitter_no_size),
        cmocka_unit_test(sharpness_goes_first_then_rate_and_size),
        cmocka_unit_test(no_frame_waits_behind_another_and_quality_holds_still),
        cmocka_unit_test(it_recovers_from_every_kind_of_trouble),
        cmocka_unit_test(one_stall_changes_nothing),
        cmocka_unit_test(a_longer_round_trip_is_learnt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

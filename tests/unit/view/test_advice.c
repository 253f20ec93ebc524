#include "stand/screens/stand_view.h"
#include "testing.h"
#include "view/ui/join_card.h"

#include <arpa/inet.h>
#include <string.h>

static Advice advise(ArrivalStage stage, double silent_s, const char *address, double shown_s) {
    Addresses addresses = {.items = {address_from_number(inet_addr(address))}, .count = 1};
    return advice_for((Arrival){stage, silent_s}, &addresses, shown_s);
}

static void tips_come_only_after_a_wait_with_no_phone(void **state) {
    (void)state;
    assert_null(advise(ARRIVAL_NONE, 0, "192.0.2.7", 5).tips[0]);
    assert_non_null(strstr(advise(ARRIVAL_NONE, 0, "192.0.2.7", 25).tips[4], "--doctor"));
    assert_non_null(strstr(advise(ARRIVAL_NONE, 0, "127.0.0.1", 25).tips[1], "--bind"));
    assert_null(advise(ARRIVAL_OPENED_PAGE, 30, "192.0.2.7", 100).tips[0]);
    assert_non_null(advise(ARRIVAL_OPENED_PAGE, 70, "192.0.2.7", 100).tips[0]);
}

static void each_stage_has_its_own_words_until_the_phone_goes_quiet(void **state) {
    (void)state;
    for (ArrivalStage stage = ARRIVAL_OPENED_PAGE; stage <= ARRIVAL_LEFT; stage++) {
        for (ArrivalStage other = ARRIVAL_NONE; other < stage; other++)
            assert_string_not_equal(advise(stage, 1, "192.0.2.7", 1).status,
                                    advise(other, 1, "192.0.2.7", 1).status);
    }
    assert_non_null(strstr(advise(ARRIVAL_PLAYING, 10, "192.0.2.7", 1).status, "quiet"));
}

static void a_stand_speaks_of_snags_and_not_of_phones_that_wait(void **state) {
    (void)state;
    Addresses addresses = {.items = {address_from_number(inet_addr("192.0.2.7"))}, .count = 1};
    assert_contains(attract_advice((Arrival){ARRIVAL_WRONG_CODE, 1}, &addresses, 1).status, "scan");
    assert_null(attract_advice((Arrival){ARRIVAL_WRONG_CODE, 30}, &addresses, 1).status);
    assert_null(attract_advice((Arrival){ARRIVAL_JOINED, 10}, &addresses, 1).status);
    int with_tips = 0;
    for (int second = 0; second < 280; second++)
        with_tips += attract_advice((Arrival){0}, &addresses, second).tips[0] != NULL;
    assert_in_range(with_tips, 40, 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tips_come_only_after_a_wait_with_no_phone),
        cmocka_unit_test(each_stage_has_its_own_words_until_the_phone_goes_quiet),
        cmocka_unit_test(a_stand_speaks_of_snags_and_not_of_phones_that_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The client's numbering of wishes, against a stand that is only a counter.
#include "client/wishes.h"
#include "core/random.h"
#include "link_test.h"

#include <string.h>

enum { SEEDS = 200, WISHES_A_RUN = 30 };

// Each wish's text is its place in the run.
static void run_on_a_bad_link(uint64_t seed, bool restarts) {
    Random random = {seed};
    Wishes wishes = {0};
    uint32_t acted_on = 0;
    int made = 0, granted = 0;
    bool may_repeat = false;
    for (int step = 1; granted < WISHES_A_RUN || wishes.count; step++) {
        assert_true(step < 20000);
        if (made < WISHES_A_RUN)
            made += wishes_add(&wishes, WIRE_WISH_RENAME, (char[]){(char)(made + 1), 0}, NULL);
        const WireWish *wish = wishes_due(&wishes, step * 0.04);
        if (wish && random_below(&random, 2) && wish->number > acted_on) {
            // Only a stand that has lost count can be given its last wish again.
            assert_true(wish->text[0] == granted + 1 || (may_repeat && wish->text[0] == granted));
            granted = (unsigned char)wish->text[0];
            acted_on = wish->number;
            may_repeat = false;
        }
        if (!random_below(&random, 20)) {
            bool restarted = restarts && random_below(&random, 2);
            acted_on = restarted ? 0 : acted_on;
            may_repeat |= restarted;
            wishes_hear_welcome(&wishes, !restarted || random_below(&random, 2));
        } else if (!random_below(&random, 3)) {
            wishes_hear_ticket(&wishes, acted_on);
        }
    }
}

static void every_wish_counts_once_and_in_order(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        run_on_a_bad_link(seed, seed % 2);
}

static void none_is_sent_before_a_ticket_gives_its_number(void **state) {
    (void)state;
    Wishes wishes = {0};
    wishes_add(&wishes, WIRE_WISH_READY, "", NULL);
    wishes_add(&wishes, WIRE_WISH_READY, "", NULL);
    assert_int_equal(wishes.count, 1);
    assert_null(wishes_due(&wishes, 1));
    wishes_hear_ticket(&wishes, 41);
    assert_int_equal(wishes_due(&wishes, 2)->number, 42);
    assert_null(wishes_due(&wishes, 2.01));
    wishes_hear_welcome(&wishes, true);
    assert_null(wishes_due(&wishes, 3));
}

static void a_long_name_is_cut_between_characters(void **state) {
    (void)state;
    char name[300] = "x";
    for (int i = 1; i + 3 < (int)sizeof name; i += 3)
        memcpy(name + i, "あ", sizeof "あ");
    Wishes wishes = {0};
    wishes_add(&wishes, WIRE_WISH_RENAME, name, NULL);
    assert_int_equal(strlen(wishes.list[0].text), 253);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wish_counts_once_and_in_order),
        cmocka_unit_test(none_is_sent_before_a_ticket_gives_its_number),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "core/memory.h"
#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "i18n/internal.h"
#include "testing.h"

static void a_language_is_found_by_any_form_of_its_tag(void **state) {
    (void)state;
    const char *const cases[][2] = {{"ja", "ja"},
                                    {"JA-jp", "ja"},
                                    {"es_MX.UTF-8", "es"},
                                    {"jam", "en"},
                                    {"", "en"},
                                    {",,", "en"},
                                    {"fr-FR, es;q=0.8,ja;q=0.5", "es"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(i18n_tag(i18n_language(cases[i][0])), cases[i][1]);
}

static void each_language_has_its_own_plurals(void **state) {
    (void)state;
    Language es = i18n_language("es"), ja = i18n_language("ja");
    assert_string_equal(i18n_plural("%d thing", "%d things", 1, es), "%d cosa");
    assert_string_equal(i18n_plural("%d thing", "%d things", 0, es), "%d cosas");
    assert_string_equal(i18n_plural("%d thing", "%d things", 2, ja), "%d個");
    assert_string_equal(i18n_plural("Zorb", "Zorbs", 2, es), "Zorbs");
    assert_string_equal(i18n_text("", ja), "");
}

static void the_polish_rule_has_three_forms(void **state) {
    (void)state;
    const char *rule = "(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";
    const long forms[][2] = {{0, 2}, {1, 0}, {2, 1}, {5, 2}, {12, 2}, {22, 1}, {113, 2}, {124, 1}};
    for (int i = 0; i < COUNT_OF(forms); i++)
        assert_int_equal(plural_evaluate(rule, forms[i][0]), forms[i][1]);
}

static void a_size_is_never_rounded_up_to_a_goal(void **state) {
    (void)state;
    assert_string_equal(figures_length(0.2496).text, "24.9 cm");
    assert_string_equal(figures_length(0.35).text, "35.0 cm");
    assert_string_equal(figures_length(0.99999).text, "99.9 cm");
    assert_string_equal(figures_length(12.3).text, "12.30 m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_language_is_found_by_any_form_of_its_tag),
        cmocka_unit_test(each_language_has_its_own_plurals),
        cmocka_unit_test(the_polish_rule_has_three_forms),
        cmocka_unit_test(a_size_is_never_rounded_up_to_a_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

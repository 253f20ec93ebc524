// Ready-made names, what is kept of typed ones, and the block list.
#include "core/hash.h"
#include "core/memory.h"
#include "core/text.h"
#include "overhear.h"
#include "scratch.h"
#include "stand/names/block_list.h"
#include "testing.h"

#include <unistd.h>

#define ZWJ "\u200d"
#define WALES "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"

static void keeps_names_in_any_script(void **state) {
    (void)state;
    const char *names[] = {
        "O'Brien <b>",
        "Nguyễn Thị Ánh",
        "山田 太郎",
        "葛\U000e0100城",
        "김민준",
        "Владимир",
        "مُحَمَّد",
        "علی\u200cرضا",
        "שָׁלוֹם",
        "लक्ष्मी",
        "ශ්" ZWJ "රී",
        "അവന്" ZWJ,
        "น้ำผึ้ง",
        "ကျော်",
        "བསྒྲུབས",
        "👩🏽" ZWJ "🚀",
        "❤️" ZWJ "🔥",
        "🇯🇵",
        "1️⃣",
        WALES,
        "\U0001fae9",
        "sixteen letters!",
        "👨" ZWJ "👩" ZWJ "👧" ZWJ "👦 fifteen of us",
    };
    for (int i = 0; i < COUNT_OF(names); i++) {
        Name name;
        require(names_tidy(names[i], &name) == WIRE_NAME_FINE, "%s is refused", names[i]);
        // Arabic's doubling mark and its vowel have a standard order, which keyboards do not keep.
        assert_int_equal(strlen(name.text), strlen(names[i]));
        if (i != 6)
            assert_string_equal(name.text, names[i]);
    }
}

static void drops_what_cannot_be_seen(void **state) {
    (void)state;
    const char *cases[][2] = {
        {" \tAnn\r\n\u3000Lee\u2028 ", "Ann Lee"},
        {"A\x1b[2Jn\x7fn\xc2\x9b", "A[2Jnn"},
        {"\xe2\x80\xae"
         "Ann"
         "\xe2\x80\xac\xe2\x81\xa6\xe2\x81\xa9\xe2\x80\x8f",
         "Ann"},
        {"A\u200bn\u00adn\ufeff\u2060\U000e0041\ue000", "Ann"},
        {ZWJ "A" ZWJ "n\u200cn" ZWJ, "Ann"},
        {"A\xff\xc0\x80n\xed\xa0\x80n\xe3\x81", "Ann"},
        {"Zoe\u0308", "Zoë"},
        {"\u0301A \u0301B\ufe0f", "A B"},
        {"x\u0300\u0301\u0302\u0303\u0304\u0305", "x\u0300\u0301"},
        {"ก้้้้้้้้", "ก้"},
        {"❤\ufe0f\ufe0e\ufe0f", "❤\ufe0f"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Name name;
        assert_int_equal(names_tidy(cases[i][0], &name), WIRE_NAME_FINE);
        assert_string_equal(name.text, cases[i][1]);
    }
    Name name = {"Kept"};
    assert_int_equal(names_tidy("", &name), WIRE_NAME_EMPTY);
    assert_int_equal(names_tidy(" \u3164\u2800\u115f\uffa0\u0301\ufe0f" ZWJ, &name),
                     WIRE_NAME_EMPTY);
    assert_int_equal(names_tidy("seventeen letters", &name), WIRE_NAME_TOO_LONG);
    assert_int_equal(names_tidy("🇯🇵🇯🇵🇯🇵🇯🇵🇯🇵🇯🇵🇯🇵🇯🇵!", &name), WIRE_NAME_TOO_LONG);
    assert_string_equal(name.text, "Kept");
}

static void a_tidy_name_stays_as_it_is(void **state) {
    (void)state;
    const char *pieces[] = {"e",          " ",      "\n",     "\u0301",     "\u0323", "\u0344",
                            ZWJ,          "\u200c", "\ufe0f", "👩",          "🏴",   "\U000e0067",
                            "\U000e007f", "ل",      "्",       "ा",          "\u1100", "\u1161",
                            "\xe3",       "\x81",   "\u20e3", "\U0001d160", "\u200b"};
    Random random = {1};
    for (int trial = 0; trial < 5000; trial++) {
        char typed[128] = "";
        for (int count = random_below(&random, 12); count > 0; count--)
            snprintf(typed + strlen(typed), 8, "%s",
                     pieces[random_below(&random, COUNT_OF(pieces))]);
        Name once, twice;
        if (names_tidy(typed, &once) != WIRE_NAME_FINE)
            continue;
        assert_true(text_is_utf8(once.text) && !strchr(once.text, '\n') &&
                    !strstr(once.text, "  "));
        assert_int_equal(names_tidy(once.text, &twice), WIRE_NAME_FINE);
        assert_string_equal(once.text, twice.text);
    }
}

static bool blocks(BlockList *list, const char *typed) {
    WireNameVerdict verdict = block_list_judge(list, typed, &(Name){0});
    require(verdict == WIRE_NAME_FINE || verdict == WIRE_NAME_BLOCKED, "%s: %d", typed, verdict);
    return verdict == WIRE_NAME_BLOCKED;
}

static void every_ready_made_name_could_be_typed(void **state) {
    (void)state;
    BlockList *list = block_list_open(scratch_path("made").text);
    Random random = {1};
    for (int japanese = 0; japanese < 2; japanese++) {
        enum { SLOTS = 1 << 14 };
        uint64_t *seen = memory_zeroed(SLOTS, sizeof *seen);
        int count = 0;
        for (int i = 0; i < 60000; i++) {
            Name name = names_invent(&random, i18n_language(japanese ? "ja" : "en"));
            uint64_t hash = hash_bytes(HASH_START, name.text, strlen(name.text)),
                     slot = hash % SLOTS;
            while (seen[slot] && seen[slot] != hash)
                slot = (slot + 1) % SLOTS;
            if (seen[slot])
                continue;
            seen[slot] = hash;
            count++;
            require(!blocks(list, name.text), "%s is blocked", name.text);
        }
        free(seen);
        assert_int_equal(count, japanese ? 48 * 48 : 64 * 64);
    }
    block_list_close(list);
}

static void sees_through_disguises_but_lets_the_innocent_by(void **state) {
    (void)state;
    const char *rude[] = {
        "FUCK",       "xxfückxx", "ｆｕｃｋ", "f u c k", "f.u-c_k",
        "fu\u200bck", "fuuuuck",  "𝐟𝐮𝐜𝐤",     "ⓕⓤⓒⓚ",    "🅵🆄🅲🅺",
        "f💩u💩ck",     "fuсk",     "sh1t",     "$h!t",    "5H1T",
        "shiiit",     "shittt",   "a55",      "Big Ass", "BigAss",
        "ass69",      "@ss",      "b1tches",  "s1ut",    "Scunthorpe cunt",
        "バカ",       "ﾊﾞｶ",      "ば か",    "ばーか",  "お前バカ",
        "ウンコマン", "早く死ね", "せつくす", "ち〇こ",  "1488",
        "🖕🏽",
    };
    const char *innocent[] = {
        "Scunthorpe", "Cassie",     "C4ssie",    "Dickens", "Hancock",    "Yamashita", "Shiitake",
        "Essex",      "Annal",      "Finish It", "Grape",   "Therapist",  "Nazim",     "Niger",
        "Pakistan",   "Player 455", "Class Act", "Cumhur",  "Marc Unter", "Bob",       "As",
        "Analiese",   "Spicy",      "はか",      "ばかり",  "パチンコ",   "しねま",    "イエロー",
        "ピエロ",     "ちゃんこ",   "がいじん",  "Junko",
    };
    BlockList *list = block_list_open(scratch_path("shipped").text);
    for (int i = 0; i < COUNT_OF(rude); i++)
        require(blocks(list, rude[i]), "%s gets through", rude[i]);
    for (int i = 0; i < COUNT_OF(innocent); i++)
        require(!blocks(list, innocent[i]), "%s is blocked", innocent[i]);
    block_list_close(list);
}

static void reads_the_list_however_it_was_saved(void **state) {
    (void)state;
    const char *texts[] = {
        "format = 1\nkale\n*yam*\n!yamada\n",
        "\ufeffFORMAT=1\r\n  KALE  \r\n\r\n*Yam* # and not pea\r\n! Yamada",
        "kale\r*yam*\r!yamada\r; pea\r# caf\xe9\r",
        "\"format = 1\",\n\"kale\",,\n“*yam*”;!yamada\n",
        "ｋａｌｅ、＊ｙａｍ＊\n！yamada\n＃ pea\n",
    };
    static const uint16_t wide[] = u"\ufeffkale\r\n*yam*\r\n!yamada\r\n";
    for (int i = 0; i <= COUNT_OF(texts); i++) {
        if (i < COUNT_OF(texts))
            scratch_write_text("saved/block-list.txt", texts[i]);
        else
            scratch_write("saved/block-list.txt", wide, sizeof wide - 2);
        BlockList *list = block_list_open(scratch_path("saved").text);
        require(blocks(list, "Kale") && blocks(list, "Miriyam") && !blocks(list, "Kaleb") &&
                    !blocks(list, "Yamada") && !blocks(list, "pea") && !blocks(list, "ass"),
                "form %d", i);
        assert_true(text_is_utf8(block_list_text(list)));
        block_list_close(list);
    }
}

static void follows_the_operators_edits(void **state) {
    (void)state;
    Path folder = scratch_path("edited"), file = scratch_path("edited/block-list.txt");
    BlockList *list = block_list_open(folder.text);
    assert_true(file_exists(file.text));
    scratch_write_text("edited/block-list.txt", "kale\n");
    assert_true(blocks(list, "kale"));
    Error error;
    assert_true(block_list_replace(list, "leek\r\n", &error));
    assert_true(block_list_replace(list, block_list_text(list), &error));
    assert_false(block_list_replace(list, "pea\nformat = 2", &error));
    assert_contains(error.text, "the block list:2: ");
    block_list_close(list);

    list = block_list_open(folder.text);
    assert_string_equal(block_list_text(list), "leek\n");
    unlink(file.text);
    assert_true(blocks(list, "leek") && !blocks(list, "kale"));
    block_list_close(list);
}

static void leaves_a_list_that_it_cannot_read_alone(void **state) {
    (void)state;
    const char *texts[] = {"# new\nformat = 2\n", "kale\n\x82\xce\x82\xa9\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        Path file = scratch_write_text("unread/block-list.txt", texts[i]);
        overhear_start();
        BlockList *list = block_list_open(scratch_path("unread").text);
        assert_contains(overhear_stop(), "block-list.txt:2: ");
        assert_true(blocks(list, "ass") && block_list_warning(list));
        Error error;
        assert_false(block_list_replace(list, "leek", &error));
        assert_contains(error.text, "block-list.txt:2: ");
        assert_false(blocks(list, "leek"));
        block_list_close(list);
        FileData after;
        assert_true(file_read(file.text, 1, &after, &error));
        assert_string_equal(after.bytes, texts[i]);
        free(after.bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_names_in_any_script),
        cmocka_unit_test(drops_what_cannot_be_seen),
        cmocka_unit_test(a_tidy_name_stays_as_it_is),
        cmocka_unit_test(every_ready_made_name_could_be_typed),
        cmocka_unit_test(sees_through_disguises_but_lets_the_innocent_by),
        cmocka_unit_test(reads_the_list_however_it_was_saved),
        cmocka_unit_test(follows_the_operators_edits),
        cmocka_unit_test(leaves_a_list_that_it_cannot_read_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "stand/names/folding.h"

#include "core/memory.h"

#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

typedef enum { GAP, DIGIT, LOWER, UPPER, HIRAGANA, KATAKANA, KANJI, UNCASED } Class;

// Digits, signs, and Cyrillic, Greek, small-capital and barred letters, by the letter they pass
// for.
static const struct {
    wchar_t letter;
    const wchar_t *mimics;
} MIMICS[] = {
    {L'a', L"4@аαᴀ"}, {L'b', L"8вьβʙ"}, {L'c', L"(¢сᴄ"},  {L'd', L"đðԁᴅ"},     {L'e', L"3€еεᴇ"},
    {L'f', L"ƒꜰ"},    {L'g', L"69ɡɢ"},  {L'h', L"ħнһηʜ"}, {L'i', L"1!|lıіιɪ"}, {L'j', L"јᴊ"},
    {L'k', L"кκᴋ"},   {L'l', L"1|łʟ"},  {L'm', L"мμᴍ"},   {L'n', L"пνɴ"},      {L'o', L"0øоοᴏ"},
    {L'p', L"рρᴘ"},   {L'r', L"гʀ"},    {L's', L"5$ѕꜱ"},  {L't', L"7+тτᴛ"},    {L'u', L"vυμᴜ"},
    {L'w', L"ωᴡ"},    {L'x', L"хχ×"},   {L'y', L"уυʏ"},   {L'z', L"2ζᴢ"},      {L'か', L"力"},
    {L'え', L"工"},   {L'ろ', L"口"},   {L'た', L"夕"},   {L'こ', L"〇○"},     {L'ん', L"〇○"},
};

static Class class_of(int32_t point) {
    utf8proc_category_t category = utf8proc_category(point);
    if (category == UTF8PROC_CATEGORY_ND)
        return DIGIT;
    if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_ME || point == L'ー')
        return GAP; // the long-vowel bar only stretches a word
    if (point >= 0x3041 && point <= 0x30ff)
        return point < 0x30a0 ? HIRAGANA : KATAKANA;
    if (point >= 0x3400 && point <= 0x9fff)
        return KANJI;
    if (category == UTF8PROC_CATEGORY_LL)
        return LOWER;
    return category <= UTF8PROC_CATEGORY_LT ? UPPER : UNCASED;
}

static int32_t plain_form(int32_t point) {
    static const wchar_t small_kana[] = L"ぁぃぅぇぉっゃゅょゎ"; // each just before its large form
    point = point >= L'ァ' && point <= L'ヶ' ? point - (L'ァ' - L'ぁ') : point;
    return wcschr(small_kana, point) ? point + 1 : point;
}

// Letters in squares and discs, and those of flags, which Unicode does not relate to the alphabet.
static int32_t unboxed(int32_t point, void *context) {
    (void)context;
    static const int32_t alphabets[] = {0x1f150, 0x1f170, 0x1f1e6};
    for (int i = 0; i < COUNT_OF(alphabets); i++) {
        if (point >= alphabets[i] && point < alphabets[i] + 26)
            return 'A' + point - alphabets[i];
    }
    return point;
}

static Sign sign_of(int32_t point, Class class) {
    Sign sign = {
        .point = plain_form(point), .is_letter = class > DIGIT, .is_digit = class == DIGIT};
    for (int i = 0, found = 0; i < COUNT_OF(MIMICS) && found < COUNT_OF(sign.mimics); i++) {
        if (wcschr(MIMICS[i].mimics, sign.point))
            sign.mimics[found++] = MIMICS[i].letter;
    }
    return sign;
}

static bool is_cased(Class class) {
    return class == LOWER || class == UPPER;
}

// Digits inside a word, as in "C4ssie", do not divide it.
static bool digits_are_inside(const Class *classes, int count, int at) {
    int first = at, last = at;
    while (first > 0 && classes[first] == DIGIT)
        first--;
    while (last < count - 1 && classes[last] == DIGIT)
        last++;
    return is_cased(classes[first]) && is_cased(classes[last]);
}

static bool starts_word(const Class *classes, int count, int at) {
    Class before = at ? classes[at - 1] : GAP, here = classes[at];
    if (before == GAP || here == GAP)
        return true;
    if (before == here || (before == UPPER && here == LOWER))
        return false;
    if (before == DIGIT || here == DIGIT)
        return !digits_are_inside(classes, count, here == DIGIT ? at : at - 1);
    return true;
}

// Accents, Hebrew points and Arabic vowels may be left out or piled on. The marks of other scripts
// make another word.
static bool is_decoration(int32_t point) {
    utf8proc_category_t category = utf8proc_category(point);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME &&
           (point < 0x900 || (point >= 0x1ab0 && point <= 0x20ff) || point >= 0xfe00);
}

bool reading_of(const char *text, FoldedText *reading) {
    int32_t points[READING_MOST_SIGNS];
    utf8proc_ssize_t count = utf8proc_decompose_custom(
        (const uint8_t *)text, 0, points, READING_MOST_SIGNS,
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE, unboxed, NULL);
    reading->count = 0;
    if (count < 0 || count > READING_MOST_SIGNS)
        return false;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        bool voicing = points[i] == 0x3099 || points[i] == 0x309a;
        if (voicing && kept && points[kept - 1] == ' ') // one that was typed by itself
            kept--;
        if (!is_decoration(points[i]))
            points[kept++] = points[i];
    }
    count = utf8proc_normalize_utf32(points, kept, UTF8PROC_COMPOSE | UTF8PROC_STABLE);

    Class classes[READING_MOST_SIGNS];
    for (int i = 0; i < count; i++) {
        int32_t folded[4];
        utf8proc_ssize_t size =
            utf8proc_decompose_char(points[i], folded, COUNT_OF(folded), UTF8PROC_CASEFOLD, NULL);
        for (int j = 0; j < size && j < COUNT_OF(folded) && reading->count < READING_MOST_SIGNS;
             j++) {
            classes[reading->count] = class_of(points[i]);
            reading->signs[reading->count++] = sign_of(folded[j], class_of(points[i]));
        }
    }
    for (int i = 0; i < reading->count; i++)
        reading->signs[i].starts_word = starts_word(classes, reading->count, i);
    return true;
}

static bool passes_for(Sign sign, int32_t point) {
    return sign.point == point || sign.mimics[0] == point || sign.mimics[1] == point;
}

static bool is_edge(const FoldedText *reading, int at) {
    return at == reading->count || reading->signs[at].starts_word;
}

// "Fuuun" is "fun" drawn out, but "annal" is a word of its own.
static bool is_drawn_out(const FoldedText *reading, int at, bool doubling_counts) {
    const Sign *sign = &reading->signs[at];
    if (sign[-1].point != sign->point)
        return false;
    return doubling_counts || (at >= 2 && sign[-2].point == sign->point) ||
           (at + 1 < reading->count && sign[1].point == sign->point);
}

int reading_match(const FoldedText *reading, int start, Word word) {
    if (!passes_for(reading->signs[start], word.points[0]))
        return 0;
    bool spread = false, is_written = false;
    int at = start;
    for (int matched = 0; matched < word.count; at++) {
        if (at == reading->count)
            return 0;
        Sign sign = reading->signs[at];
        if (passes_for(sign, word.points[matched])) {
            is_written |= sign.point == word.points[matched] || sign.is_letter;
            matched++;
        } else if (!sign.is_letter && !sign.is_digit) {
            spread = true;
        } else if (!is_drawn_out(reading, at, word.open_start && word.open_end)) {
            return 0;
        }
    }
    while (!is_edge(reading, at) && is_drawn_out(reading, at, false))
        at++;
    // Across a gap only whole words count, or the end of one name would join the start of the next.
    bool starts = is_edge(reading, start) || (word.open_start && !spread);
    bool ends = is_edge(reading, at) || (word.open_end && !spread);
    return is_written && starts && ends ? at : 0; // 455 alone is only a number
}

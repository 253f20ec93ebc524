// What is kept of a typed name. Whatever cannot be seen, or could spill over its neighbours on a
// screen, is dropped without fuss: a visitor could not find it to take it out.
#include "rules/names/names.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    MOST_TYPED_BYTES = 1024,
    MOST_ACCENTS = 2, // on one letter, beyond those that compose with it
    MOST_MARKS = 4,   // of a script's own, as in a Tibetan or Burmese syllable
    NON_JOINER = 0x200c,
    JOINER = 0x200d,
    BLACK_FLAG = 0x1f3f4,
    END_OF_TAGS = 0xe007f,
    VIRAMA_CLASS = 9,
};

typedef struct {
    int32_t first, last;
} CodeRange;

typedef struct {
    int32_t points[MOST_TYPED_BYTES + 1]; // ended by a zero
    int count;
} CodePoints;

// Blank on the screen, though Unicode files them as symbols.
static const CodeRange BLANKS[] = {{0x2800, 0x2800}, {0xfffc, 0xfffd}, {0x1d159, 0x1d159}};
// These choose an emoji's look, a Mongolian letter's, or the form of a kanji in a family name.
static const CodeRange SELECTORS[] = {{0x180b, 0x180d}, {0xfe00, 0xfe0f}, {0xe0100, 0xe01ef}};
static const CodeRange ACCENTS[] = {{0x300, 0x36f},   {0x483, 0x489},   {0x1ab0, 0x1aff},
                                    {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0xfe20, 0xfe2f}};
// Arabic to Sinhala; Myanmar; Khmer and Mongolian.
static const CodeRange JOINING_SCRIPTS[] = {{0x600, 0xdff}, {0x1000, 0x109f}, {0x1780, 0x18af}};

static bool is_in(int32_t point, const CodeRange *ranges, int count) {
    for (int i = 0; i < count; i++) {
        if (point >= ranges[i].first && point <= ranges[i].last)
            return true;
    }
    return false;
}
#define IS_IN(point, ranges) is_in(point, ranges, COUNT_OF(ranges))

static bool is_of(int32_t point, utf8proc_category_t first, utf8proc_category_t last) {
    return utf8proc_category(point) >= first && utf8proc_category(point) <= last;
}

static bool is_space(int32_t point) {
    return is_of(point, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP) || point == 0x85 ||
           (point >= '\t' && point <= '\r');
}

static bool is_mark(int32_t point) {
    return is_of(point, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

// A phone may know emoji that are newer than the library.
static bool is_emoji(int32_t point) {
    return utf8proc_get_property(point)->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
           (point >= 0x1f300 && point <= 0x1faff);
}

static bool is_visible(int32_t point) {
    return is_emoji(point) || (is_of(point, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_SO) &&
                               !utf8proc_get_property(point)->ignorable && !IS_IN(point, BLANKS));
}

static bool joiner_is_needed(int32_t before, int32_t joiner, int32_t after) {
    if (IS_IN(before, JOINING_SCRIPTS))
        return (IS_IN(after, JOINING_SCRIPTS) && is_visible(after)) ||
               utf8proc_get_property(before)->combining_class == VIRAMA_CLASS;
    return joiner == JOINER && (is_emoji(before) || before == 0xfe0f) && is_emoji(after);
}

static bool mark_fits(const CodePoints *kept, int32_t mark) {
    int accents = IS_IN(mark, ACCENTS), marks = 1, i = kept->count - 1;
    for (; i >= 0 && (is_mark(kept->points[i]) || !is_visible(kept->points[i])); i--) {
        if (kept->points[i] == mark || kept->points[i] == ' ')
            return false;
        accents += IS_IN(kept->points[i], ACCENTS);
        marks +=
            is_mark(kept->points[i]) && utf8proc_category(kept->points[i]) != UTF8PROC_CATEGORY_MC;
    }
    return i >= 0 && accents <= MOST_ACCENTS && marks <= MOST_MARKS;
}

// How many hidden letters at `points` spell a region, as they do in the flag of Wales.
static int flag_tag_count(const int32_t *points) {
    int count = 0;
    while (count < 6 && points[count] >= 0xe0030 && points[count] <= 0xe007a)
        count++;
    return count && points[count] == END_OF_TAGS ? count + 1 : 0;
}

static void sift(const CodePoints *typed, CodePoints *kept) {
    kept->count = 0;
    for (const int32_t *at = typed->points; *at; at++) {
        int32_t point = is_space(*at) ? ' ' : *at;
        int32_t before = kept->count ? kept->points[kept->count - 1] : ' ';
        bool keep;
        if (point == ' ')
            keep = before != ' ';
        else if (point == JOINER || point == NON_JOINER)
            keep = joiner_is_needed(before, point, at[1]);
        else if (IS_IN(point, SELECTORS))
            keep = is_visible(before) && !is_mark(before) && (before > 0x7f || at[1] == 0x20e3);
        else
            keep = is_visible(point) && (!is_mark(point) || mark_fits(kept, point));
        if (keep)
            kept->points[kept->count++] = point;
        for (int tags = point == BLACK_FLAG ? flag_tag_count(at + 1) : 0; tags > 0; tags--)
            kept->points[kept->count++] = *++at;
    }
    if (kept->count && kept->points[kept->count - 1] == ' ')
        kept->count--;
    kept->points[kept->count] = 0;
}

static void decode(const char *text, CodePoints *decoded) {
    decoded->count = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at && decoded->count < MOST_TYPED_BYTES;) {
        utf8proc_ssize_t size = utf8proc_iterate(at, (utf8proc_ssize_t)strnlen((const char *)at, 4),
                                                 &decoded->points[decoded->count]);
        decoded->count += size > 0;
        at += size > 0 ? size : 1;
    }
    decoded->points[decoded->count] = 0;
}

// In the composed form (NFC), so that one name has one spelling. The caller frees it.
static char *encode(const CodePoints *points) {
    uint8_t text[4 * MOST_TYPED_BYTES + 1], *end = text;
    for (int i = 0; i < points->count; i++)
        end += utf8proc_encode_char(points->points[i], end);
    *end = '\0';
    char *composed = (char *)utf8proc_NFC(text);
    return composed ? composed : memory_zeroed(1, 1);
}

static int character_count(const CodePoints *points) {
    int count = points->count > 0;
    int32_t state = 0;
    for (int i = 1; i < points->count; i++)
        count += utf8proc_grapheme_break_stateful(points->points[i - 1], points->points[i], &state);
    return count;
}

WireNameVerdict names_tidy(const char *typed, Name *name) {
    if (strnlen(typed, MOST_TYPED_BYTES + 1) > MOST_TYPED_BYTES)
        return WIRE_NAME_TOO_LONG;
    CodePoints points, kept;
    decode(typed, &points);
    char *text = NULL;
    // Composing can bring together what sifting then drops, and the other way round.
    for (bool settled = false; !settled;) {
        char *composed = encode(&points);
        settled = text && strcmp(text, composed) == 0;
        free(text);
        text = composed;
        decode(text, &kept);
        sift(&kept, &points);
        settled = settled && points.count == kept.count;
    }
    WireNameVerdict verdict = WIRE_NAME_FINE;
    if (!*text)
        verdict = WIRE_NAME_EMPTY;
    else if (strlen(text) > WIRE_MAX_NAME_SIZE || character_count(&points) > NAMES_MOST_CHARACTERS)
        verdict = WIRE_NAME_TOO_LONG;
    else
        memcpy(name->text, text, strlen(text) + 1);
    free(text);
    return verdict;
}

bool names_are_alike(const Name *a, const Name *b) {
    utf8proc_uint8_t *first = utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)a->text),
                     *second = utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)b->text);
    bool alike = first && second && strcmp((char *)first, (char *)second) == 0;
    free(first);
    free(second);
    return alike;
}

#include "gfx/typeset.h"

#include "core/hash.h"

#include <fontconfig/fontconfig.h>
#include <freetype/ftadvanc.h>
#include <math.h>
#include <raqm.h>
#include <string.h>

enum { PLAIN_CHARACTERS = 256, KEPT_LINES = 64, SHAPING_PX = 256 };
enum { JOINER = 0x200d, AS_EMOJI = 0xfe0f, REPLACEMENT = 0xfffd, FIRST_PICTOGRAPH = 0x1f000 };

static const float HIGHEST_MARK = 0.5f; // so that a tower of accents stays on its own line

typedef struct {
    TextLine line;
    uint64_t hash, used;
} KeptLine;

struct Typesetter {
    Fonts *fonts;
    struct {
        uint32_t glyph; // 0 where the game's font lacks it
        float width;
    } plain[PLAIN_CHARACTERS];
    LIST(uint32_t) characters; // of the text in hand
    LIST(int) chosen;          // each one's font
    TextLine plain_line;
    KeptLine kept[KEPT_LINES];
    uint64_t uses;
};

Typesetter *typeset_create(Fonts *fonts) {
    Typesetter *typesetter = memory_zeroed(1, sizeof *typesetter);
    typesetter->fonts = fonts;
    FT_Face face = fonts_face(fonts, 0, SHAPING_PX);
    for (uint32_t character = ' '; face && character < PLAIN_CHARACTERS; character++) {
        FT_Fixed advance = 0;
        typesetter->plain[character].glyph = FT_Get_Char_Index(face, character);
        FT_Get_Advance(face, typesetter->plain[character].glyph, FT_LOAD_NO_HINTING, &advance);
        typesetter->plain[character].width = (float)advance / 65536 / SHAPING_PX;
    }
    return typesetter;
}

void typeset_destroy(Typesetter *typesetter) {
    if (!typesetter)
        return;
    for (int i = 0; i < KEPT_LINES; i++)
        LIST_FREE(typesetter->kept[i].line.sorts);
    LIST_FREE(typesetter->plain_line.sorts);
    LIST_FREE(typesetter->characters);
    LIST_FREE(typesetter->chosen);
    free(typesetter);
}

static void decode(Typesetter *typesetter, const char *text) {
    typesetter->characters.count = 0;
    while (*text) {
        FcChar32 character = 0;
        int length = FcUtf8ToUcs4((const FcChar8 *)text, &character, (int)strnlen(text, 4));
        text += length > 0 ? length : 1;
        LIST_PUSH(typesetter->characters, length <= 0       ? REPLACEMENT
                                          : character < ' ' ? ' '
                                                            : character);
    }
}

// Nearly all text is this simple, and some of it changes every frame.
static bool set_plainly(Typesetter *typesetter) {
    TextLine *line = &typesetter->plain_line;
    line->sorts.count = 0;
    line->width = 0;
    LIST_EACH (character, typesetter->characters) {
        if (*character >= PLAIN_CHARACTERS || !typesetter->plain[*character].glyph)
            return false;
        LIST_PUSH(line->sorts, (Sort){0, typesetter->plain[*character].glyph, line->width, 0});
        line->width += typesetter->plain[*character].width;
    }
    return true;
}

// Joiners, selectors, a keycap's frame and a flag's tags only change what they follow.
static bool clings(uint32_t character) {
    return character == JOINER - 1 || character == JOINER || character == 0x20e3 ||
           (character >= 0xfe00 && character <= AS_EMOJI) ||
           (character >= 0xe0000 && character < 0xe01f0);
}

static int emoji_font(const Typesetter *typesetter, int at) {
    const uint32_t *text = typesetter->characters.items;
    bool asked = at + 1 < typesetter->characters.count && text[at + 1] == AS_EMOJI;
    bool symbol = text[at] >= FIRST_PICTOGRAPH || (text[at] >= 0x2300 && text[at] < 0x2c00);
    return asked || symbol ? fonts_find_emoji(typesetter->fonts, text[at]) : FONT_NONE;
}

static bool is_letter(const Typesetter *typesetter, int at) {
    uint32_t character = typesetter->characters.items[at];
    return character != ' ' && !clings(character) && emoji_font(typesetter, at) == FONT_NONE;
}

// A word keeps to one font where any has all of it: letters join, and look alike, only within one.
static void choose_fonts(Typesetter *typesetter) {
    const uint32_t *text = typesetter->characters.items;
    int count = typesetter->characters.count;
    LIST_RESERVE(typesetter->chosen, count);
    int *chosen = typesetter->chosen.items;
    for (int start = 0, end; start < count; start = end) {
        end = start + 1;
        int font = emoji_font(typesetter, start);
        if (clings(text[start]))
            font = start > 0 ? chosen[start - 1] : 0;
        if (is_letter(typesetter, start)) {
            while (end < count && is_letter(typesetter, end))
                end++;
            font = fonts_find(typesetter->fonts, text + start, end - start);
        }
        for (int i = start; i < end; i++)
            chosen[i] = font != FONT_NONE ? font : fonts_find(typesetter->fonts, text + i, 1);
    }
}

static bool give_faces(Typesetter *typesetter, raqm_t *layout) {
    for (int i = 0; i < typesetter->characters.count; i++) {
        int font = typesetter->chosen.items[i];
        FT_Face face = font == FONT_NONE ? NULL : fonts_face(typesetter->fonts, font, SHAPING_PX);
        face = face ? face : fonts_face(typesetter->fonts, 0, SHAPING_PX);
        if (!face || !raqm_set_freetype_face_range(layout, face, (size_t)i, 1))
            return false;
    }
    return true;
}

static void shape(Typesetter *typesetter, TextLine *line) {
    line->sorts.count = 0;
    line->width = 0;
    choose_fonts(typesetter);
    const uint32_t *text = typesetter->characters.items;
    raqm_t *layout = raqm_create();
    size_t count = 0;
    const raqm_glyph_t *glyphs = NULL;
    if (raqm_set_text(layout, text, (size_t)typesetter->characters.count) &&
        give_faces(typesetter, layout) && raqm_layout(layout))
        glyphs = raqm_get_glyphs(layout, &count);
    for (size_t i = 0; glyphs && i < count; i++) {
        raqm_glyph_t glyph = glyphs[i];
        if (glyph.index == 0) {
            LIST_PUSH(line->sorts, (Sort){FONT_NONE, text[glyph.cluster], line->width, 0});
            line->width += TYPESET_MISSING_WIDTH;
            continue;
        }
        float em = 64.0f * (float)glyph.ftface->size->metrics.x_ppem;
        float raised = fminf(fmaxf((float)glyph.y_offset / em, -HIGHEST_MARK), HIGHEST_MARK);
        LIST_PUSH(line->sorts, (Sort){fonts_number(glyph.ftface), glyph.index,
                                      line->width + (float)glyph.x_offset / em, -raised});
        line->width += (float)glyph.x_advance / em;
    }
    raqm_destroy(layout);
}

const TextLine *typeset_line(Typesetter *typesetter, const char *text) {
    decode(typesetter, text);
    if (set_plainly(typesetter))
        return &typesetter->plain_line;
    uint64_t hash = hash_bytes(HASH_START, text, strlen(text));
    KeptLine *kept = typesetter->kept;
    for (KeptLine *other = kept; other < typesetter->kept + KEPT_LINES && kept->hash != hash;
         other++) {
        if (other->hash == hash || other->used < kept->used)
            kept = other;
    }
    if (kept->hash != hash)
        shape(typesetter, &kept->line);
    kept->hash = hash;
    kept->used = ++typesetter->uses;
    return &kept->line;
}

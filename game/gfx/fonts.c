#include "gfx/fonts.h"

#include "core/memory.h"

#include <fontconfig/fontconfig.h>

enum { MOST_OPEN = 12 };

// Quicksand is the game's face and M PLUS its match in Japanese.
static const char WANTED[] = "Quicksand,M PLUS 1,Noto Sans Arabic UI,sans:bold";

typedef struct {
    const char *path;
    FcCharSet *characters;
    int index; // in its file
    bool bold, coloured;
    FT_Face face;  // NULL while it is closed
    uint64_t used; // when it last was
} Font;

struct Fonts {
    FcConfig *config;
    FcFontSet *found; // owns the paths and the sets of characters
    FT_Library library;
    LIST(Font) list;
    uint64_t uses;
};

static bool has_property(FcPattern *pattern, const char *name) {
    FcBool value = FcFalse;
    FcPatternGetBool(pattern, name, 0, &value);
    return value;
}

static void add_font(Fonts *fonts, FcPattern *pattern) {
    Font font = {.coloured = has_property(pattern, FC_COLOR)};
    FcChar8 *path = NULL;
    int weight = FC_WEIGHT_REGULAR;
    FcPatternGetString(pattern, FC_FILE, 0, &path);
    FcPatternGetCharSet(pattern, FC_CHARSET, 0, &font.characters);
    FcPatternGetInteger(pattern, FC_INDEX, 0, &font.index);
    FcPatternGetInteger(pattern, FC_WEIGHT, 0, &weight);
    font.path = (const char *)path;
    font.bold = weight >= FC_WEIGHT_DEMIBOLD;
    // FreeType alone draws plain outlines and coloured pictures, but not every coloured outline.
    if (font.path && font.characters && font.coloured != has_property(pattern, FC_OUTLINE))
        LIST_PUSH(fonts->list, font);
}

static void find_fonts(Fonts *fonts) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)WANTED);
    FcConfigSubstitute(fonts->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    fonts->found = FcFontSort(fonts->config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    for (int i = 0; fonts->found && i < fonts->found->nfont; i++)
        add_font(fonts, fonts->found->fonts[i]);
}

Fonts *fonts_create(Error *error) {
    Fonts *fonts = memory_zeroed(1, sizeof *fonts);
    fonts->config = FcInitLoadConfigAndFonts();
    if (fonts->config && FT_Init_FreeType(&fonts->library) == 0)
        find_fonts(fonts);
    if (fonts->list.count > 0 && fonts_face(fonts, 0, 16))
        return fonts;
    error_set(error, "no font was found: install Quicksand (fonts-quicksand)");
    fonts_destroy(fonts);
    return NULL;
}

void fonts_destroy(Fonts *fonts) {
    if (!fonts)
        return;
    FT_Done_FreeType(fonts->library); // and its faces
    if (fonts->found)
        FcFontSetDestroy(fonts->found);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    LIST_FREE(fonts->list);
    free(fonts);
}

static int find(const Fonts *fonts, const uint32_t *characters, int count, bool only_coloured) {
    for (int number = 0; number < fonts->list.count; number++) {
        const Font *font = &fonts->list.items[number];
        bool fits = font->coloured || !only_coloured;
        for (int i = 0; i < count && fits; i++)
            fits = FcCharSetHasChar(font->characters, characters[i]);
        if (fits)
            return number;
    }
    return FONT_NONE;
}

int fonts_find(const Fonts *fonts, const uint32_t *characters, int count) {
    return find(fonts, characters, count, false);
}

int fonts_find_emoji(const Fonts *fonts, uint32_t character) {
    return find(fonts, &character, 1, true);
}

bool fonts_is_bold(const Fonts *fonts, int font) {
    return fonts->list.items[font].bold;
}

static void make_room(Fonts *fonts) {
    Font *stalest = NULL;
    int open = 0;
    LIST_EACH (font, fonts->list) {
        open += font->face != NULL;
        if (font->face && (!stalest || font->used < stalest->used))
            stalest = font;
    }
    if (stalest && open >= MOST_OPEN) {
        FT_Done_Face(stalest->face);
        stalest->face = NULL;
    }
}

FT_Face fonts_face(Fonts *fonts, int number, int size_px) {
    Font *font = &fonts->list.items[number];
    font->used = ++fonts->uses;
    if (!font->face) {
        make_room(fonts);
        if (FT_New_Face(fonts->library, font->path, font->index, &font->face) != 0)
            return font->face = NULL;
        font->face->generic.data = (void *)(intptr_t)number; // NOLINT(performance-no-int-to-ptr)
    }
    FT_Error failed = FT_IS_SCALABLE(font->face)
                          ? FT_Set_Pixel_Sizes(font->face, 0, (FT_UInt)size_px)
                          : FT_Select_Size(font->face, font->face->num_fixed_sizes - 1);
    return failed ? NULL : font->face;
}

int fonts_number(FT_Face face) {
    return (int)(intptr_t)face->generic.data;
}

#include "label.h"

#include "layout.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdio.h>

enum { FONT_POINTS = 56 };

// As shares of a plate's height.
static const float TEXT_HEIGHT = 0.62f, END_ROOM = 0.36f;
// A round plate's text is small beside it, so its ends need less.
static const float MOST_END_ROOM = 0.15f; // of the width

Language label_language(void) {

    char tags[128] = "";
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *locale = locales; locale && locale->language; locale++) {
        SDL_strlcat(tags, locale->language, sizeof tags);
        SDL_strlcat(tags, ",", sizeof tags);
    }
    SDL_free(locales);
    return i18n_language(tags);
}

const char *label_say(const char *english) {
    static Language language = -1;
    if (language < 0)
        language = label_language();
    return i18n_text(english, language);
}

// `letters` may be NULL.
static TTF_Font *open_font(FcConfig *config, const char *name, const FcCharSet *letters) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    if (letters)
        FcPatternAddCharSet(wanted, FC_CHARSET, letters);
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *match = FcFontMatch(config, wanted, &result);
    TTF_Font *font = NULL;
    FcChar8 *path;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch)
        font = TTF_OpenFont((const char *)path, FONT_POINTS);
    if (match)
        FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    return font;
}

bool label_open_fonts(LabelFonts *fonts) {
    fonts->config = FcInitLoadConfigAndFonts();
    const char *name = SDL_strcmp(i18n_tag(label_language()), "ja") == 0
                           ? "M PLUS 1,sans\\-serif:bold:lang=ja"
                           : "Quicksand,sans\\-serif:bold";
    fonts->usual = fonts->config ? open_font(fonts->config, name, NULL) : NULL;
    return fonts->usual != NULL;
}

void label_close_fonts(LabelFonts *fonts) {
    TTF_CloseFont(fonts->usual);
    TTF_CloseFont(fonts->spare);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    *fonts = (LabelFonts){0};
}

// Returns false at the end, or at bytes that are not UTF-8.
static bool next_letter(const char **text, FcChar32 *letter) {
    int size = FcUtf8ToUcs4((const FcChar8 *)*text, letter, (int)SDL_strlen(*text));
    *text += size > 0 ? size : 0;
    return size > 0;
}

static bool can_write(TTF_Font *font, const char *text) {
    for (FcChar32 letter; font && next_letter(&text, &letter);) {
        if (!TTF_GlyphIsProvided32(font, letter))
            return false;
    }
    return font != NULL;
}

static TTF_Font *font_for(LabelFonts *fonts, const char *text) {
    if (!fonts->usual || can_write(fonts->usual, text))
        return fonts->usual;
    if (can_write(fonts->spare, text))
        return fonts->spare;
    FcCharSet *letters = FcCharSetCreate();
    for (FcChar32 letter; next_letter(&text, &letter);)
        FcCharSetAddChar(letters, letter);
    TTF_CloseFont(fonts->spare);
    fonts->spare = open_font(fonts->config, "M PLUS 1,sans\\-serif:bold", letters);
    FcCharSetDestroy(letters);
    return fonts->spare ? fonts->spare : fonts->usual;
}

void label_set(Label *label, SDL_Renderer *renderer, LabelFonts *fonts, const char *text) {
    if (SDL_strcmp(label->text, text) == 0)
        return;
    label_destroy(label);
    SDL_strlcpy(label->text, text, sizeof label->text);
    TTF_Font *font = font_for(fonts, text);
    SDL_Surface *surface = font && *text ? TTF_RenderUTF8_Blended(font, text, PAINT_INK) : NULL;
    if (!surface)
        return;
    label->texture = SDL_CreateTextureFromSurface(renderer, surface);
    label->width = surface->w;
    label->height = surface->h;
    SDL_FreeSurface(surface);
}

SDL_FRect label_snug(const Label *label, SDL_FRect room) {
    float width = room.h * (TEXT_HEIGHT * label->width / label->height + 2 * END_ROOM);
    return layout_around(layout_centre(room), fminf(width, room.w), room.h);
}

void label_draw(const Label *label, const Paint *paint, SDL_FRect plate, SDL_Color colour) {
    paint_plate(paint, plate, colour);
    label_draw_bare(label, paint, plate);
}

void label_draw_bare(const Label *label, const Paint *paint, SDL_FRect plate) {
    if (!label->texture)
        return;
    float room = plate.w - 2 * fminf(END_ROOM * plate.h, MOST_END_ROOM * plate.w);
    float scale = fminf(TEXT_HEIGHT * plate.h / label->height, room / label->width);
    SDL_FRect text =
        layout_around(layout_centre(plate), label->width * scale, label->height * scale);
    SDL_RenderCopyF(paint->renderer, label->texture, NULL, &text);
}

void label_destroy(Label *label) {
    if (label->texture)
        SDL_DestroyTexture(label->texture);
    *label = (Label){0};
}

#include "label.h"

#include "layout.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

enum { FONT_POINTS = 40 };

// As shares of a plate's height.
static const float TEXT_HEIGHT = 0.62f, END_ROOM = 0.36f;
// A round plate's text is small beside it, so its ends need less.
static const float MOST_END_ROOM = 0.15f; // of the width

const char *label_language(void) {
    SDL_Locale *locales = SDL_GetPreferredLocales();
    const SDL_Locale *locale = locales;
    while (locale && locale->language && SDL_strcmp(locale->language, "ja") != 0 &&
           SDL_strcmp(locale->language, "en") != 0)
        locale++;
    bool japanese = locale && locale->language && SDL_strcmp(locale->language, "ja") == 0;
    SDL_free(locales);
    return japanese ? "ja" : "en";
}

TTF_Font *label_open_font(void) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config)
        return NULL;
    const char *name = SDL_strcmp(label_language(), "ja") == 0
                           ? "M PLUS 1,sans\\-serif:bold:lang=ja"
                           : "Quicksand,sans\\-serif:bold";
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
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
    FcConfigDestroy(config);
    return font;
}

void label_set(Label *label, SDL_Renderer *renderer, TTF_Font *font, const char *text) {
    if (SDL_strcmp(label->text, text) == 0)
        return;
    label_destroy(label);
    SDL_strlcpy(label->text, text, sizeof label->text);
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

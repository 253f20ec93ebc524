#include "label.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

enum { FONT_POINTS = 40 };

static const SDL_Color INK = {0x3b, 0x2f, 0x2a, 0xff};

TTF_Font *label_open_font(void) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config)
        return NULL;
    FcPattern *wanted = FcNameParse((const FcChar8 *)"Quicksand,sans\\-serif:bold");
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

static void set_text(Label *label, SDL_Renderer *renderer, TTF_Font *font, const char *text) {
    label_destroy(label);
    SDL_strlcpy(label->text, text, sizeof label->text);
    SDL_Surface *surface = font && *text ? TTF_RenderUTF8_Blended(font, text, INK) : NULL;
    if (!surface)
        return;
    label->texture = SDL_CreateTextureFromSurface(renderer, surface);
    label->width = surface->w;
    label->height = surface->h;
    SDL_FreeSurface(surface);
}

void label_draw(Label *label, SDL_Renderer *renderer, TTF_Font *font, const char *text,
                SDL_FPoint place, float height) {
    if (SDL_strcmp(label->text, text) != 0)
        set_text(label, renderer, font, text);
    if (!label->texture)
        return;
    int window_width, window_height;
    SDL_GetRendererOutputSize(renderer, &window_width, &window_height);
    float margin = 0.025f * window_height;
    float scale =
        fminf(height * window_height / label->height, (window_width - 4 * margin) / label->width);
    SDL_FRect plate = {.w = label->width * scale + 2 * margin, .h = label->height * scale + margin};
    plate.x = margin + place.x * (window_width - 2 * margin - plate.w);
    plate.y = margin + place.y * (window_height - 2 * margin - plate.h);
    SDL_SetRenderDrawColor(renderer, 0xff, 0xf6, 0xe0, 0xe6);
    SDL_RenderFillRectF(renderer, &plate);
    SDL_RenderCopyF(renderer, label->texture, NULL,
                    &(SDL_FRect){plate.x + margin, plate.y + margin / 2, label->width * scale,
                                 label->height * scale});
}

void label_destroy(Label *label) {
    if (label->texture)
        SDL_DestroyTexture(label->texture);
    *label = (Label){0};
}

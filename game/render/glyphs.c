#include "render/glyphs.h"

#include "base/memory.h"

#include <SDL_ttf.h>
#include <epoxy/gl.h>
#include <fontconfig/fontconfig.h>

enum { ATLAS_SIDE = 2048, CACHE_SLOTS = 4096, REPLACEMENT_CHARACTER = 0xfffd };

// SDL2_ttf has no fallback of its own. Quicksand is the game's face; M PLUS has Japanese.
static const char *const FONT_NAMES[] = {"Quicksand:bold", "M PLUS 1:bold", "sans:bold"};

struct Glyphs {
    TTF_Font *fonts[COUNT_OF(FONT_NAMES)];
    GLuint texture;
    Glyph cache[CACHE_SLOTS];
    int cached_count;
    int shelf_x, shelf_y, shelf_height;
    bool full;
};

static TTF_Font *open_font(const char *name) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, wanted, &result);
    FcChar8 *path = NULL;
    TTF_Font *font = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch)
        font = TTF_OpenFont((const char *)path, 16);
    if (font)
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    if (match)
        FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    return font;
}

Glyphs *glyphs_create(Error *error) {
    Glyphs *glyphs = memory_zeroed(1, sizeof *glyphs);
    if (TTF_Init() == 0 && FcInit()) {
        for (int i = 0; i < COUNT_OF(FONT_NAMES); i++)
            glyphs->fonts[i] = open_font(FONT_NAMES[i]);
        FcFini();
    }
    if (!glyphs->fonts[0]) {
        error_set(error, "no font was found: install Quicksand (fonts-quicksand)");
        glyphs_destroy(glyphs);
        return NULL;
    }
    glGenTextures(1, &glyphs->texture);
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return glyphs;
}

void glyphs_destroy(Glyphs *glyphs) {
    if (!glyphs)
        return;
    for (int i = 0; i < COUNT_OF(FONT_NAMES); i++)
        TTF_CloseFont(glyphs->fonts[i]);
    TTF_Quit();
    glDeleteTextures(1, &glyphs->texture);
    free(glyphs);
}

static TTF_Font *font_with(const Glyphs *glyphs, uint32_t codepoint) {
    for (int i = 0; i < COUNT_OF(FONT_NAMES); i++) {
        if (glyphs->fonts[i] && TTF_GlyphIsProvided32(glyphs->fonts[i], codepoint))
            return glyphs->fonts[i];
    }
    return glyphs->fonts[0];
}

static void store_pixels(Glyphs *glyphs, const SDL_Surface *surface, Glyph *glyph) {
    if (glyphs->shelf_x + surface->w > ATLAS_SIDE) {
        glyphs->shelf_y += glyphs->shelf_height;
        glyphs->shelf_x = glyphs->shelf_height = 0;
    }
    glyphs->full |= glyphs->shelf_y + surface->h > ATLAS_SIDE || surface->w > ATLAS_SIDE;
    if (glyphs->full)
        return;
    glyph->atlas_x = glyphs->shelf_x;
    glyph->atlas_y = glyphs->shelf_y;
    glyph->width = surface->w;
    glyph->height = surface->h;
    glyphs->shelf_x += surface->w;
    glyphs->shelf_height = SDL_max(glyphs->shelf_height, surface->h);

    glyphs_bind(glyphs);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, surface->pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->atlas_x, glyph->atlas_y, surface->w, surface->h,
                    GL_RED, GL_UNSIGNED_BYTE, surface->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static Glyph rasterise(Glyphs *glyphs, uint32_t codepoint, int size_px) {
    Glyph glyph = {.codepoint = codepoint, .size_px = size_px};
    TTF_Font *font = font_with(glyphs, codepoint);
    TTF_SetFontSize(font, size_px);
    int min_x = 0, min_y = 0, max_y = 0;
    TTF_GlyphMetrics32(font, codepoint, &min_x, NULL, &min_y, &max_y, &glyph.advance);
    glyph.left = SDL_min(min_x, 0);
    glyph.top = -max_y;
    // In a shaded surface, each pixel's palette index is its coverage.
    SDL_Surface *surface = TTF_RenderGlyph32_Shaded(
        font, codepoint, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    // It is a whole line high; only the rows with ink are kept.
    int first_row = SDL_max(TTF_FontAscent(font) - max_y, 0);
    if (surface && max_y > min_y && first_row < surface->h) {
        SDL_Surface ink = *surface;
        ink.pixels = (uint8_t *)surface->pixels + first_row * surface->pitch;
        ink.h = SDL_min(max_y - min_y, surface->h - first_row);
        store_pixels(glyphs, &ink, &glyph);
    }
    SDL_FreeSurface(surface);
    return glyph;
}

Glyph glyphs_next(Glyphs *glyphs, const char **text, int size_px) {
    FcChar32 codepoint = 0;
    int length = FcUtf8ToUcs4((const FcChar8 *)*text, &codepoint, (int)strnlen(*text, 4));
    *text += length > 0 ? length : 1;
    codepoint = length > 0 ? SDL_max(codepoint, ' ') : REPLACEMENT_CHARACTER;

    unsigned slot = (codepoint * 2654435761u + (unsigned)size_px * 40503u) % CACHE_SLOTS;
    for (; glyphs->cache[slot].codepoint; slot = (slot + 1) % CACHE_SLOTS) {
        if (glyphs->cache[slot].codepoint == codepoint && glyphs->cache[slot].size_px == size_px)
            return glyphs->cache[slot];
    }
    Glyph glyph = rasterise(glyphs, codepoint, size_px);
    glyphs->full |= ++glyphs->cached_count > CACHE_SLOTS / 2;
    if (!glyphs->full)
        glyphs->cache[slot] = glyph;
    return glyph;
}

void glyphs_tidy(Glyphs *glyphs) {
    if (!glyphs->full)
        return;
    SDL_zeroa(glyphs->cache);
    glyphs->cached_count = glyphs->shelf_x = glyphs->shelf_y = glyphs->shelf_height = 0;
    glyphs->full = false;
}

void glyphs_bind(const Glyphs *glyphs) {
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
}

#include "gfx/glyphs.h"

#include "core/memory.h"

#include <epoxy/gl.h>
#include <freetype/ftoutln.h>
#include <math.h>
#include <string.h>

enum { ATLAS_SIDE = 2048, CACHE_SLOTS = 4096, SHELF_STEP = 8, STRIP_ROWS = 16 };

static const float EMBOLDENING = 0.03f; // of the size, for a font that has no bold

// Glyphs of about one height, side by side.
typedef struct {
    int y, height, filled;
} AtlasRow;

struct Glyphs {
    Fonts *fonts;
    GLuint texture;
    Glyph cache[CACHE_SLOTS];
    int cached_count;
    AtlasRow shelves[ATLAS_SIDE / SHELF_STEP];
    int shelf_count;
    uint8_t strip[STRIP_ROWS * ATLAS_SIDE][4]; // on its way to the texture
};

Glyphs *glyphs_create(Fonts *fonts) {
    Glyphs *glyphs = memory_zeroed(1, sizeof *glyphs);
    glyphs->fonts = fonts;
    glGenTextures(1, &glyphs->texture);
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return glyphs;
}

void glyphs_destroy(Glyphs *glyphs) {
    if (glyphs)
        glDeleteTextures(1, &glyphs->texture);
    free(glyphs);
}

static bool find_room(Glyphs *glyphs, Glyph *glyph) {
    AtlasRow *shelf = glyphs->shelves, *end = shelf + glyphs->shelf_count;
    while (shelf < end && (shelf->height < glyph->height ||
                           shelf->height > glyph->height * 3 / 2 + 2 * SHELF_STEP ||
                           shelf->filled + glyph->width > ATLAS_SIDE))
        shelf++;
    if (shelf == end) {
        int y = glyphs->shelf_count ? end[-1].y + end[-1].height : 0;
        int height = (glyph->height * 9 / 8 / SHELF_STEP + 1) * SHELF_STEP;
        if (y + height > ATLAS_SIDE)
            return false;
        *shelf = (AtlasRow){y, height, 0};
        glyphs->shelf_count++;
    }
    glyph->atlas_x = shelf->filled;
    glyph->atlas_y = shelf->y;
    shelf->filled += glyph->width;
    return true;
}

// An emoji comes in one size, as premultiplied BGRA. A tent filter both shrinks and enlarges it.
static void resample(const FT_Bitmap *bitmap, float scale, int x, int y, uint8_t rgba[4]) {
    float reach = fmaxf(1 / scale, 1), sum[4] = {0}, weights = 0;
    float from_x = ((float)x + 0.5f) / scale - 0.5f, from_y = ((float)y + 0.5f) / scale - 0.5f;
    for (int row = (int)ceilf(from_y - reach); (float)row <= from_y + reach; row++) {
        for (int column = (int)ceilf(from_x - reach); (float)column <= from_x + reach; column++) {
            float weight =
                (reach - fabsf((float)row - from_y)) * (reach - fabsf((float)column - from_x));
            weights += weight;
            if ((unsigned)row >= bitmap->rows || (unsigned)column >= bitmap->width)
                continue;
            for (int i = 0; i < 4; i++)
                sum[i] += weight * (float)bitmap->buffer[row * bitmap->pitch + 4 * column + i];
        }
    }
    for (int i = 0; i < 3; i++)
        rgba[i] = sum[3] > 0 ? (uint8_t)fminf(255 * sum[2 - i] / sum[3], 255) : 0;
    rgba[3] = (uint8_t)lroundf(sum[3] / weights);
}

static void upload(Glyphs *glyphs, const Glyph *glyph, const FT_Bitmap *bitmap, float scale) {
    glyphs_bind(glyphs);
    for (int first = 0; first < glyph->height; first += STRIP_ROWS) {
        int rows = glyph->height - first < STRIP_ROWS ? glyph->height - first : STRIP_ROWS;
        for (int i = 0; i < rows * glyph->width; i++) {
            int x = i % glyph->width, y = first + i / glyph->width;
            if (glyph->coloured)
                resample(bitmap, scale, x, y, glyphs->strip[i]);
            else
                memcpy(glyphs->strip[i],
                       (uint8_t[]){255, 255, 255, bitmap->buffer[y * bitmap->pitch + x]}, 4);
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, glyph->atlas_x, glyph->atlas_y + first, glyph->width,
                        rows, GL_RGBA, GL_UNSIGNED_BYTE, glyphs->strip);
    }
}

static FT_GlyphSlot render(Fonts *fonts, const Glyph *glyph) {
    FT_Face face = fonts_face(fonts, glyph->font, glyph->size_px);
    if (!face || FT_Load_Glyph(face, glyph->index,
                               FT_IS_SCALABLE(face) ? FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP
                                                    : FT_LOAD_COLOR))
        return NULL;
    if (FT_IS_SCALABLE(face) && !fonts_is_bold(fonts, glyph->font))
        FT_Outline_Embolden(&face->glyph->outline, (FT_Pos)(EMBOLDENING * 64 * glyph->size_px));
    return FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0 ? face->glyph : NULL;
}

// Fails only for want of room. What cannot be drawn at all is left empty.
static bool rasterise(Glyphs *glyphs, Glyph *glyph) {
    FT_GlyphSlot slot = render(glyphs->fonts, glyph);
    glyph->coloured = slot && slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
    if (!slot || (!glyph->coloured && slot->bitmap.pixel_mode != FT_PIXEL_MODE_GRAY))
        return true;
    float scale = glyph->coloured ? (float)glyph->size_px / slot->face->size->metrics.x_ppem : 1;
    int width = (int)ceilf(scale * (float)slot->bitmap.width),
        height = (int)ceilf(scale * (float)slot->bitmap.rows);
    if (width == 0 || width > ATLAS_SIDE || height > ATLAS_SIDE * 3 / 4)
        return true;
    glyph->width = width;
    glyph->height = height;
    glyph->left = (int)lroundf(scale * (float)slot->bitmap_left);
    glyph->top = (int)-lroundf(scale * (float)slot->bitmap_top);
    if (!find_room(glyphs, glyph))
        return false;
    upload(glyphs, glyph, &slot->bitmap, scale);
    return true;
}

const Glyph *glyphs_find(Glyphs *glyphs, int font, uint32_t index, int size_px) {
    unsigned slot =
        (index * 2654435761u + (unsigned)size_px * 40503u + (unsigned)font * 977u) % CACHE_SLOTS;
    for (; glyphs->cache[slot].size_px; slot = (slot + 1) % CACHE_SLOTS) {
        const Glyph *glyph = &glyphs->cache[slot];
        if (glyph->font == font && glyph->index == index && glyph->size_px == size_px)
            return glyph;
    }
    Glyph glyph = {.font = font, .index = index, .size_px = size_px};
    if (glyphs->cached_count >= CACHE_SLOTS / 2 || !rasterise(glyphs, &glyph))
        return NULL;
    glyphs->cached_count++;
    glyphs->cache[slot] = glyph;
    return &glyphs->cache[slot];
}

void glyphs_clear(Glyphs *glyphs) {
    memset(glyphs->cache, 0, sizeof glyphs->cache);
    glyphs->cached_count = glyphs->shelf_count = 0;
}

void glyphs_bind(const Glyphs *glyphs) {
    glBindTexture(GL_TEXTURE_2D, glyphs->texture);
}

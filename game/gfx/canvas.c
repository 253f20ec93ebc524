#include "gfx/canvas.h"

#include "core/memory.h"
#include "gfx/glyphs.h"
#include "gfx/gpu.h"
#include "gfx/typeset.h"

#include <epoxy/gl.h>

enum { ARC_STEPS = 10 };

static const float CAPITAL_HEIGHT = 0.7f;

typedef struct {
    vec2s position, uv;
    Color color;
    vec4s shape;
} CanvasVertex;

static const Attribute VERTEX[] = {
    {0, 2, GPU_FLOAT, offsetof(CanvasVertex, position)},
    {1, 2, GPU_FLOAT, offsetof(CanvasVertex, uv)},
    {2, 4, GPU_UNSIGNED_BYTE, offsetof(CanvasVertex, color)},
    {3, 4, GPU_FLOAT, offsetof(CanvasVertex, shape)},
};

typedef LIST(CanvasVertex) CanvasVertices;

struct Canvas {
    Fonts *fonts;
    Typesetter *typesetter;
    Glyphs *glyphs;
    GLuint programs[2]; // shapes, text
    CanvasVertices vertices[2];
    GLuint vertex_array, buffer;
    int width_px, height_px;
    float px_per_unit;
};

Canvas *canvas_create(Error *error) {
    Canvas *canvas = memory_zeroed(1, sizeof *canvas);
    canvas->fonts = fonts_create(error);
    for (int text = 0; text < 2; text++)
        canvas->programs[text] = gpu_program("canvas", text, error);
    if (!canvas->fonts || !canvas->programs[0] || !canvas->programs[1]) {
        canvas_destroy(canvas);
        return NULL;
    }
    canvas->typesetter = typeset_create(canvas->fonts);
    canvas->glyphs = glyphs_create(canvas->fonts);
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->vertex_array);
    gpu_attributes(canvas->buffer, VERTEX, COUNT_OF(VERTEX), sizeof(CanvasVertex), 0, false);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas)
        return;
    glyphs_destroy(canvas->glyphs);
    typeset_destroy(canvas->typesetter);
    fonts_destroy(canvas->fonts);
    for (int text = 0; text < 2; text++) {
        glDeleteProgram(canvas->programs[text]);
        LIST_FREE(canvas->vertices[text]);
    }
    glDeleteBuffers(1, &canvas->buffer);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    free(canvas);
}

vec2s canvas_begin(Canvas *canvas, int width_px, int height_px, vec2s layout) {
    canvas->width_px = width_px;
    canvas->height_px = height_px;
    canvas->px_per_unit = fminf(width_px / layout.x, height_px / layout.y);
    return (vec2s){{width_px / canvas->px_per_unit, height_px / canvas->px_per_unit}};
}

void canvas_flush(Canvas *canvas) {
    glViewport(0, 0, canvas->width_px, canvas->height_px);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBindVertexArray(canvas->vertex_array);
    glyphs_bind(canvas->glyphs);
    for (int text = 0; text < 2; text++) {
        CanvasVertices *vertices = &canvas->vertices[text];
        if (vertices->count == 0)
            continue;
        glUseProgram(canvas->programs[text]);
        glUniform2f(glGetUniformLocation(canvas->programs[text], "screen"), canvas->width_px,
                    canvas->height_px);
        gpu_stream(canvas->buffer, vertices->items, vertices->count, sizeof(CanvasVertex));
        glDrawArrays(GL_TRIANGLES, 0, vertices->count);
        vertices->count = 0;
    }
    glDisable(GL_BLEND);
}

// A shape is cut out of a few large triangles by its shader: many thin ones are slow in software.
static const vec4s UNCUT = {{1e6f, 1e6f, 1, -1}};

static void add_fan(CanvasVertices *list, const CanvasVertex *corners, int count) {
    for (int i = 2; i < count; i++) {
        LIST_PUSH(*list, corners[0]);
        LIST_PUSH(*list, corners[i - 1]);
        LIST_PUSH(*list, corners[i]);
    }
}

static void add_rect(CanvasVertices *list, Rect px, vec2s first_uv, Color color, vec4s shape) {
    CanvasVertex corners[4];
    for (int i = 0; i < 4; i++) {
        vec2s inward = {{i == 1 || i == 2 ? px.width : 0, i >= 2 ? px.height : 0}};
        corners[i] = (CanvasVertex){
            {{px.x + inward.x, px.y + inward.y}}, glms_vec2_add(first_uv, inward), color, shape};
    }
    add_fan(list, corners, 4);
}

void canvas_polygon(Canvas *canvas, const vec2s *points, int count, Color color) {
    for (int i = 2; i < count; i++) {
        const int indices[] = {0, i - 1, i};
        for (int corner = 0; corner < 3; corner++)
            LIST_PUSH(canvas->vertices[0],
                      (CanvasVertex){glms_vec2_scale(points[indices[corner]], canvas->px_per_unit),
                                     {{0, 0}},
                                     color,
                                     UNCUT});
    }
}

void canvas_panel_below(Canvas *canvas, Rect rect, float radius, float below_y, Color color) {
    float scale = canvas->px_per_unit, skipped = fmaxf(below_y - rect.y, 0) * scale;
    vec2s half = {{rect.width * scale / 2, rect.height * scale / 2}};
    radius = glm_clamp(radius * scale, 0.5f, glms_vec2_min(half));
    Rect px = {rect.x * scale - 1, rect.y * scale - 1 + skipped, 2 * half.x + 2,
               2 * half.y + 2 - skipped};
    add_rect(&canvas->vertices[0], px, (vec2s){{-half.x - 1, -half.y - 1 + skipped}}, color,
             (vec4s){{half.x - radius, half.y - radius, radius, -1}});
}

void canvas_panel(Canvas *canvas, Rect rect, float radius, Color color) {
    canvas_panel_below(canvas, rect, radius, rect.y, color);
}

void canvas_disc(Canvas *canvas, vec2s centre, float radius, Color color) {
    canvas_panel(canvas, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
                 radius, color);
}

static vec2s clock_direction(float turns) {
    return (vec2s){{sinf(2 * GLM_PIf * turns), -cosf(2 * GLM_PIf * turns)}};
}

void canvas_arc(Canvas *canvas, vec2s centre, float radius, float thickness, float share,
                Color color) {
    float scale = canvas->px_per_unit;
    vec4s ring = {{0, 0, (radius + thickness / 2) * scale, (radius - thickness / 2) * scale}};
    int steps = (int)ceilf(ARC_STEPS * share);
    for (int step = 0; step < steps; step++) {
        CanvasVertex corners[4];
        for (int i = 0; i < 4; i++) {
            float reach = i < 2 ? (ring.z + 1) / cosf(GLM_PIf / ARC_STEPS) : ring.w - 1;
            vec2s uv = glms_vec2_scale(clock_direction(share * (step + (i == 1 || i == 2)) / steps),
                                       reach);
            corners[i] =
                (CanvasVertex){glms_vec2_add(glms_vec2_scale(centre, scale), uv), uv, color, ring};
        }
        add_fan(&canvas->vertices[0], corners, 4);
    }
    for (int end = 0; end < 2 && share > 0 && share < 1; end++)
        canvas_disc(canvas,
                    glms_vec2_add(centre, glms_vec2_scale(clock_direction(end * share), radius)),
                    thickness / 2, color);
}

void canvas_cells(Canvas *canvas, Rect rect, const uint8_t *cells, int side, Color color) {
    float cell = fmaxf(floorf(rect.width * canvas->px_per_unit / side), 1);
    float left = roundf((rect.x + rect.width / 2) * canvas->px_per_unit - cell * side / 2);
    float top = roundf((rect.y + rect.height / 2) * canvas->px_per_unit - cell * side / 2);
    for (int row = 0; row < side; row++) {
        for (int column = 0, run; column < side; column += run + 1) {
            for (run = 0; column + run < side && cells[row * side + column + run] & 1;)
                run++;
            if (run > 0)
                add_rect(&canvas->vertices[0],
                         (Rect){left + column * cell, top + row * cell, run * cell, cell},
                         glms_vec2_zero(), color, UNCUT);
        }
    }
}

static int size_in_px(const Canvas *canvas, float size) {
    return (int)fmaxf(roundf(size * canvas->px_per_unit), 4);
}

float canvas_text_width(Canvas *canvas, float size, const char *text) {
    return typeset_line(canvas->typesetter, text)->width * size_in_px(canvas, size) /
           canvas->px_per_unit;
}

// In place of a character that no font has. Its colour and shape still tell two names apart.
static void add_bead(Canvas *canvas, vec2s pen_px, int size_px, uint32_t character) {
    static const Color COLORS[] = {{238, 66, 56, 255},  {255, 149, 36, 255},  {52, 190, 72, 255},
                                   {47, 140, 235, 255}, {255, 110, 170, 255}, {143, 88, 210, 255}};
    vec2s pen = glms_vec2_divs(pen_px, canvas->px_per_unit);
    float size = size_px / canvas->px_per_unit, side = size * CAPITAL_HEIGHT;
    canvas_panel(
        canvas, (Rect){pen.x + (size * TYPESET_MISSING_WIDTH - side) / 2, pen.y - side, side, side},
        side / (character / COUNT_OF(COLORS) % 2 ? 2 : 5), COLORS[character % COUNT_OF(COLORS)]);
}

static void add_glyph(Canvas *canvas, vec2s pen_px, int size_px, const Sort *sort, Color color) {
    const Glyph *glyph = glyphs_find(canvas->glyphs, sort->font, sort->glyph, size_px);
    if (!glyph) {
        canvas_flush(canvas);
        glyphs_clear(canvas->glyphs);
        glyph = glyphs_find(canvas->glyphs, sort->font, sort->glyph, size_px);
    }
    if (glyph && glyph->width > 0)
        add_rect(&canvas->vertices[1],
                 (Rect){pen_px.x + glyph->left, pen_px.y + glyph->top, glyph->width, glyph->height},
                 (vec2s){{glyph->atlas_x, glyph->atlas_y}},
                 glyph->coloured ? (Color){255, 255, 255, color.a} : color, UNCUT);
}

void canvas_text(Canvas *canvas, vec2s at, TextStyle style, const char *text) {
    const TextLine *line = typeset_line(canvas->typesetter, text);
    int size_px = size_in_px(canvas, style.size);
    float room_px = style.max_width * canvas->px_per_unit + 0.5f;
    if (style.max_width > 0 && line->width * size_px > room_px)
        size_px = (int)fmaxf(room_px / line->width, 1);
    float left = roundf(at.x * canvas->px_per_unit - line->width * size_px * style.align / 2);
    float baseline = roundf(at.y * canvas->px_per_unit + size_px * CAPITAL_HEIGHT / 2);
    LIST_EACH (sort, line->sorts) {
        vec2s pen_px = {{left + roundf(sort->x * size_px), baseline + roundf(sort->y * size_px)}};
        if (sort->font == FONT_NONE)
            add_bead(canvas, pen_px, size_px, sort->glyph);
        else
            add_glyph(canvas, pen_px, size_px, sort, style.color);
    }
}

Viewport canvas_viewport(const Canvas *canvas, Rect rect) {
    float scale = canvas->px_per_unit;
    return (Viewport){(int)(rect.x * scale),
                      canvas->height_px - (int)((rect.y + rect.height) * scale),
                      (int)fmaxf(rect.width * scale, 1), (int)fmaxf(rect.height * scale, 1)};
}

Rect canvas_rect(const Canvas *canvas, Viewport viewport) {
    float scale = canvas->px_per_unit;
    return (Rect){(float)viewport.x / scale,
                  (float)(canvas->height_px - viewport.y - viewport.height) / scale,
                  (float)viewport.width / scale, (float)viewport.height / scale};
}

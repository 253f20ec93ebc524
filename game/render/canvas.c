#include "render/canvas.h"

#include "base/memory.h"
#include "render/glyphs.h"
#include "render/gpu.h"

enum { CORNER_POINTS = 9, MAX_POLYGON_POINTS = 4 * CORNER_POINTS, ARC_STEPS = 48 };

static const float CAPITAL_HEIGHT = 0.7f;

typedef struct {
    vec2s position, uv;
    Color color;
} Vertex;

static const Attribute VERTEX[] = {
    {0, 2, GL_FLOAT, offsetof(Vertex, position)},
    {1, 2, GL_FLOAT, offsetof(Vertex, uv)},
    {2, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)},
};

typedef LIST(Vertex) VertexList;

struct Canvas {
    Glyphs *glyphs;
    GLuint programs[2]; // shapes, text
    VertexList vertices[2];
    GLuint vertex_array, buffer;
    int width_px, height_px;
    float px_per_unit;
};

Canvas *canvas_create(Error *error) {
    Canvas *canvas = memory_zeroed(1, sizeof *canvas);
    canvas->glyphs = glyphs_create(error);
    for (int text = 0; text < 2; text++)
        canvas->programs[text] = gpu_program("canvas", text, error);
    if (!canvas->glyphs || !canvas->programs[0] || !canvas->programs[1]) {
        canvas_destroy(canvas);
        return NULL;
    }
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    gpu_attributes(VERTEX, COUNT_OF(VERTEX), sizeof(Vertex), 0, false);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas)
        return;
    glyphs_destroy(canvas->glyphs);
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
    glyphs_tidy(canvas->glyphs);
    return (vec2s){{width_px / canvas->px_per_unit, height_px / canvas->px_per_unit}};
}

void canvas_flush(Canvas *canvas) {
    glViewport(0, 0, canvas->width_px, canvas->height_px);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBindVertexArray(canvas->vertex_array);
    glyphs_bind(canvas->glyphs);
    for (int text = 0; text < 2; text++) {
        VertexList *vertices = &canvas->vertices[text];
        glUseProgram(canvas->programs[text]);
        glUniform2f(glGetUniformLocation(canvas->programs[text], "screen"), canvas->width_px,
                    canvas->height_px);
        gpu_stream(canvas->buffer, vertices->items, vertices->count, sizeof(Vertex));
        glDrawArrays(GL_TRIANGLES, 0, vertices->count);
        vertices->count = 0;
    }
    glDisable(GL_BLEND);
}

static void add_triangle(VertexList *list, Vertex a, Vertex b, Vertex c) {
    LIST_PUSH(*list, a);
    LIST_PUSH(*list, b);
    LIST_PUSH(*list, c);
}

static void add_quad(VertexList *list, Vertex a, Vertex b, Vertex c, Vertex d) {
    add_triangle(list, a, b, c);
    add_triangle(list, a, c, d);
}

static void add_rect(VertexList *list, Rect px, Rect uv, Color color) {
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        int right = i == 1 || i == 2, low = i >= 2;
        corners[i] = (Vertex){{{px.x + right * px.width, px.y + low * px.height}},
                              {{uv.x + right * uv.width, uv.y + low * uv.height}},
                              color};
    }
    add_quad(list, corners[0], corners[1], corners[2], corners[3]);
}

// An edge is made smooth by fading from half a pixel inside it to half a pixel outside.
static Vertex edge_vertex(const Canvas *canvas, vec2s point, vec2s outward, bool outer,
                          Color color) {
    color.a = outer ? 0 : color.a;
    vec2s position = glms_vec2_add(glms_vec2_scale(point, canvas->px_per_unit),
                                   glms_vec2_scale(outward, outer ? 0.5f : -0.5f));
    return (Vertex){.position = position, .color = color};
}

void canvas_polygon(Canvas *canvas, const vec2s *points, int count, Color color) {
    Vertex inner[MAX_POLYGON_POINTS], outer[MAX_POLYGON_POINTS];
    for (int i = 0; i < count; i++) {
        vec2s arriving = glms_vec2_sub(points[i], points[(i + count - 1) % count]);
        vec2s leaving = glms_vec2_sub(points[(i + 1) % count], points[i]);
        vec2s along = glms_vec2_normalize(
            glms_vec2_add(glms_vec2_normalize(arriving), glms_vec2_normalize(leaving)));
        inner[i] = edge_vertex(canvas, points[i], (vec2s){{along.y, -along.x}}, false, color);
        outer[i] = edge_vertex(canvas, points[i], (vec2s){{along.y, -along.x}}, true, color);
    }
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        add_quad(&canvas->vertices[0], inner[i], outer[i], outer[next], inner[next]);
        if (i > 0 && next > 0)
            add_triangle(&canvas->vertices[0], inner[0], inner[i], inner[next]);
    }
}

static vec2s clock_direction(float turns) {
    return (vec2s){{sinf(2 * GLM_PIf * turns), -cosf(2 * GLM_PIf * turns)}};
}

void canvas_panel(Canvas *canvas, Rect rect, float radius, Color color) {
    radius = fminf(radius, fminf(rect.width, rect.height) / 2);
    int per_corner = (int)glm_clamp(sqrtf(radius * canvas->px_per_unit) + 1, 1, CORNER_POINTS);
    vec2s points[MAX_POLYGON_POINTS];
    for (int i = 0; i < 4 * per_corner; i++) {
        vec2s out = clock_direction((i + 0.5f) / (4 * per_corner));
        points[i].x = rect.x + (out.x > 0 ? rect.width - radius : radius) + out.x * radius;
        points[i].y = rect.y + (out.y > 0 ? rect.height - radius : radius) + out.y * radius;
    }
    canvas_polygon(canvas, points, 4 * per_corner, color);
}

void canvas_disc(Canvas *canvas, vec2s centre, float radius, Color color) {
    canvas_panel(canvas, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
                 radius, color);
}

void canvas_arc(Canvas *canvas, vec2s centre, float radius, float thickness, float share,
                Color color) {
    int steps = (int)ceilf(ARC_STEPS * share);
    Vertex before[4] = {0}, now[4];
    for (int step = 0; step <= steps && steps > 0; step++) {
        vec2s out = clock_direction(share * step / steps);
        for (int i = 0; i < 4; i++) { // from the inside's fringe to the outside's
            float side = i < 2 ? -1 : 1;
            vec2s rim = glms_vec2_add(centre, glms_vec2_scale(out, radius + side * thickness / 2));
            now[i] = edge_vertex(canvas, rim, glms_vec2_scale(out, side), i == 0 || i == 3, color);
        }
        for (int i = 0; i < 3 && step > 0; i++)
            add_quad(&canvas->vertices[0], before[i], before[i + 1], now[i + 1], now[i]);
        for (int i = 0; i < 4; i++)
            before[i] = now[i];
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
        for (int column = 0; column < side; column++) {
            if (cells[row * side + column] & 1)
                add_rect(&canvas->vertices[0],
                         (Rect){left + column * cell, top + row * cell, cell, cell}, (Rect){0},
                         color);
        }
    }
}

static int size_in_px(const Canvas *canvas, float size) {
    return (int)fmaxf(roundf(size * canvas->px_per_unit), 4);
}

float canvas_text_width(Canvas *canvas, float size, const char *text) {
    int width = 0;
    while (*text)
        width += glyphs_next(canvas->glyphs, &text, size_in_px(canvas, size)).advance;
    return width / canvas->px_per_unit;
}

void canvas_text(Canvas *canvas, vec2s at, TextStyle style, const char *text) {
    float width = canvas_text_width(canvas, style.size, text);
    if (style.max_width > 0 && width > style.max_width) {
        style.size = floorf(style.size * style.max_width / width);
        width = canvas_text_width(canvas, style.size, text);
    }
    float x = roundf((at.x - width * style.align / 2) * canvas->px_per_unit);
    float baseline = roundf((at.y + style.size * CAPITAL_HEIGHT / 2) * canvas->px_per_unit);
    const float texel = 1.0f / GLYPHS_ATLAS_SIDE;
    while (*text) {
        Glyph glyph = glyphs_next(canvas->glyphs, &text, size_in_px(canvas, style.size));
        add_rect(&canvas->vertices[1],
                 (Rect){x + glyph.left, baseline + glyph.top, glyph.width, glyph.height},
                 (Rect){glyph.atlas_x * texel, glyph.atlas_y * texel, glyph.width * texel,
                        glyph.height * texel},
                 style.color);
        x += glyph.advance;
    }
}

Viewport canvas_viewport(const Canvas *canvas, Rect rect) {
    float scale = canvas->px_per_unit;
    return (Viewport){(int)(rect.x * scale),
                      canvas->height_px - (int)((rect.y + rect.height) * scale),
                      (int)fmaxf(rect.width * scale, 1), (int)fmaxf(rect.height * scale, 1)};
}

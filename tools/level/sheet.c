#include "sheet.h"

#include <stdio.h>

enum { CELL = 240, LABEL_HEIGHT = 44, WIDEST_PX = 1680 };

static const Color PAPER = {251, 244, 228, 255}, INK = {44, 47, 62, 255};

static int named_count(const Level *kinds) {
    int count = 0;
    LIST_EACH (kind, kinds->kinds)
        count += kind->id != NULL;
    return count ? count : 1;
}

static vec2s layout_of(const Level *kinds) {
    float columns = fminf(ceilf(sqrtf(named_count(kinds) * 1.4f)), named_count(kinds));
    return (vec2s){{columns * CELL, ceilf(named_count(kinds) / columns) * (CELL + LABEL_HEIGHT)}};
}

OptionSize sheet_size(const Level *kinds) {
    vec2s layout = layout_of(kinds);
    float scale = fminf(WIDEST_PX / layout.x, 3);
    return (OptionSize){(int)(layout.x * scale), (int)(layout.y * scale)};
}

static void add_label(Canvas *canvas, const Kind *kind, Rect cell, int triangles) {
    vec3s cm = glms_vec3_scale(bounds_size(kind->drawn), 100);
    char facts[128];
    snprintf(facts, sizeof facts, "%.3g×%.3g×%.3g cm, %.4g ml, %d tri", cm.x, cm.y, cm.z,
             kind->volume_m3 * 1e6, triangles);
    vec2s at = {{cell.x + CELL / 2.0f, cell.y + CELL + 6}};
    canvas_text(canvas, at, (TextStyle){17, INK, ALIGN_CENTRE, CELL - 8}, kind->name);
    at.y += 20;
    canvas_text(canvas, at, (TextStyle){13, INK, ALIGN_CENTRE, CELL - 8}, facts);
}

void sheet_draw(const Level *kinds, Scene *scene, Canvas *canvas, const Target *target,
                float heading_deg) {
    vec2s layout = layout_of(kinds);
    canvas_begin(canvas, target->width, target->height, layout);
    View anywhere = {V3_ZERO, v3(0, 0, -1), V3_UP, 1, 1};
    scene_begin(scene, anywhere, (Viewport){0, 0, target->width, target->height}, &PAPER);
    Rect cell = {0, 0, CELL, CELL};
    LIST_EACH (kind, kinds->kinds) {
        if (!kind->id)
            continue;
        int triangles =
            scene_draw_portrait(scene, (int)(kind - kinds->kinds.items), kind_tint(kind, 0),
                                glm_rad(heading_deg), canvas_viewport(canvas, cell));
        add_label(canvas, kind, cell, triangles);
        cell.x += CELL;
        if (cell.x >= layout.x)
            cell = (Rect){0, cell.y + CELL + LABEL_HEIGHT, CELL, CELL};
    }
    canvas_flush(canvas);
}

#include "stand/drawings/tidy.h"

#include "level/stroke/stroke.h"

static const float LEAST_SIZE = 0.12f; // of the pad

_Static_assert((int)WIRE_MOST_POINTS <= (int)STROKE_MOST_POINTS, "a phone's stroke fits a line");

bool tidy_stroke(const WireStroke *stroke, Drawing *drawing) {
    Polyline line = {.count = stroke->count};
    for (int i = 0; i < line.count; i++)
        line.points[i] = (vec2s){
            {(float)stroke->points[i][0] / UINT8_MAX, 1 - (float)stroke->points[i][1] / UINT8_MAX}};
    if (line.count < 2 || stroke_normalise(line.points, line.count) < LEAST_SIZE)
        return false;
    drawing->color = (Color){(uint8_t)(stroke->color >> 16), (uint8_t)(stroke->color >> 8),
                             (uint8_t)stroke->color, 255};
    bool is_closed = stroke_close(&line);
    return stroke_outline(line, is_closed, drawing);
}

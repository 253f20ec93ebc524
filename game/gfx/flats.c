#include "gfx/flats.h"

static const Attribute CORNER[] = {
    {0, 3, GPU_FLOAT, offsetof(FlatCorner, position)},
    {1, 4, GPU_UNSIGNED_BYTE, offsetof(FlatCorner, color)},
};

bool flats_init(Flats *flats, Error *error) {
    return gpu_pass_init(&flats->pass, "flat", CORNER, COUNT_OF(CORNER), sizeof(FlatCorner), false,
                         error);
}

void flats_destroy(Flats *flats) {
    gpu_pass_destroy(&flats->pass);
    LIST_FREE(flats->corners);
}

void flats_add_quad(Flats *flats, const vec3s corners[4], Color color) {
    static const int ORDER[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < COUNT_OF(ORDER); i++)
        LIST_PUSH(flats->corners, (FlatCorner){corners[ORDER[i]], color});
}

int flats_draw(Flats *flats, const mat4s *view_projection, const mat4s *grade) {
    int count = flats->corners.count;
    if (count == 0)
        return 0;
    gpu_pass_begin(&flats->pass);
    gpu_set_floats(flats->pass.program, "view_projection", view_projection->raw[0], 16);
    gpu_set_floats(flats->pass.program, "grade", grade->raw[0], 16);
    gpu_stream(flats->pass.buffer, flats->corners.items, count, sizeof(FlatCorner));
    gpu_cull_backs(false);
    gpu_draw_triangles(0, count);
    flats->corners.count = 0;
    return count / 3;
}

#include "soup.h"

static void add_face(Soup *soup, const vec3s corners[4]) {
    static const int ORDER[] = {0, 1, 3, 0, 3, 2};
    for (int i = 0; i < COUNT_OF(ORDER); i++)
        LIST_PUSH(*soup, corners[ORDER[i]]);
}

void soup_quad(Soup *soup, vec3s corner, vec3s u, vec3s v, int cuts) {
    for (int cell = 0; cell < cuts * cuts; cell++) {
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            int across = cell % cuts + i % 2, along = cell / cuts + i / 2;
            corners[i] = v3_along(v3_along(corner, u, (float)across / (float)cuts), v,
                                  (float)along / (float)cuts);
        }
        add_face(soup, corners);
    }
}

void soup_box(Soup *soup, vec3s min, vec3s max) {
    for (int face = 0; face < 6; face++) {
        int axis = face % 3, u = (axis + 1 + face / 3) % 3, v = 3 - axis - u;
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i].raw[axis] = (face < 3 ? max : min).raw[axis];
            corners[i].raw[u] = (i % 2 ? max : min).raw[u];
            corners[i].raw[v] = (i / 2 ? max : min).raw[v];
        }
        add_face(soup, corners);
    }
}

void soup_sphere(Soup *soup, vec3s centre, float radius, float degrees, int rings) {
    int sides = 2 * rings;
    for (int cell = 0; cell < rings * sides; cell++) {
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            int ring = cell / sides + i / 2, side = (cell + i % 2) % sides;
            float up = glm_rad(degrees) * (float)ring / (float)rings;
            vec3s rim = heading_forward(2 * GLM_PIf * (float)side / (float)sides);
            corners[i] =
                v3_along(v3_along(centre, rim, radius * sinf(up)), V3_UP, -radius * cosf(up));
        }
        add_face(soup, corners);
    }
}

Path soup_write(Soup *soup, const char *name) {
    Glb glb = {0};
    GlbPrimitive all = {
        .positions = soup->items, .vertex_count = soup->count, .material = GLB_NONE};
    glb_node(&glb, GLB_NONE, "'mesh': %d", glb_mesh(&glb, &all, 1));
    LIST_FREE(*soup);
    return glb_write(&glb, name);
}

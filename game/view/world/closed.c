#include "view/world/closed.h"

#include "core/random.h"

#include <string.h>

// By place alone, since a seam of colour or of normals has two vertices at each corner.
static uint64_t hash_point(uint64_t hash, vec3s point) {
    for (int axis = 0; axis < 3; axis++) {
        float value = point.raw[axis] + 0.0f; // -0 becomes 0
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = random_next(&(Random){hash ^ bits});
    }
    return hash;
}

// On a closed surface each edge is run once each way, so hashes that are added for one way and
// taken off for the other come to nothing. A loose piece that is inside out would pass as closed,
// but takes from the volume.
bool closed_hides_its_back(const Figurine *figurine) {
    const FigurineDetail *finest = &figurine->details[0];
    uint64_t open_edges = 0;
    double volume = 0;
    for (int i = 0; i < finest->section_count; i++) {
        const FigurineSection *section = &finest->sections[i];
        if (section->cuts_out)
            return false;
        const uint32_t *corner = figurine->indices + section->first_index;
        for (int left = section->two_sided ? section->index_count : 0; left > 0; left -= 3) {
            vec3s points[3];
            uint64_t hashes[3];
            for (int k = 0; k < 3; k++) {
                points[k] = figurine->vertices[*corner++].position;
                hashes[k] = hash_point(0, points[k]);
            }
            for (int k = 0; k < 3; k++) {
                uint64_t from = hashes[k], to = hashes[(k + 1) % 3];
                open_edges += from * (to >> 7) - to * (from >> 7);
            }
            volume += glms_vec3_dot(points[0], glms_vec3_cross(points[1], points[2]));
        }
    }
    return open_edges == 0 && volume > 0;
}

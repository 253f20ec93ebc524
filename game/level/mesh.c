#include "level/mesh.h"

#include "level/outline.h"
#include "level/tessellate.h"

// Each level is used while the kind's radius is at least `from_px`, and is tessellated as if it
// were `drawn_px`.
static const struct {
    float from_px, drawn_px;
} DETAILS[MESH_DETAIL_LEVELS] = {{70, 220}, {24, 48}, {9, 16}, {0, 6}};

static const float LEAST_PART_PX = 1.2f, LEAST_DETAIL_PX = 1.0f;

int mesh_detail_for(float radius_px) {
    int detail = 0;
    while (radius_px < DETAILS[detail].from_px)
        detail++;
    return detail;
}

// Newell's method, which also suits a quad that is not quite flat.
static vec3s face_normal(const vec3s *points, int count) {
    vec3s sum = V3_ZERO;
    for (int i = 2; i < count; i++)
        sum = glms_vec3_add(sum, glms_vec3_cross(glms_vec3_sub(points[i - 1], points[0]),
                                                 glms_vec3_sub(points[i], points[0])));
    return glms_vec3_divs(sum, fmaxf(glms_vec3_norm(sum), FLT_MIN));
}

static void set_face_of(MeshVertex *vertex, vec3s normal, Color color) {
    for (int axis = 0; axis < 3; axis++)
        vertex->normal[axis] = (int8_t)roundf(normal.raw[axis] * 127);
    vertex->normal[3] = 1; // marks the vertex as leading a face
    vertex->color = color;
}

static void add_fan(MeshSet *set, const uint32_t *vertices, int count, int lead) {
    for (int i = 2; i < count; i++) {
        LIST_PUSH(set->indices, vertices[lead]);
        LIST_PUSH(set->indices, vertices[(lead + i - 1) % count]);
        LIST_PUSH(set->indices, vertices[(lead + i) % count]);
    }
}

static void add_own_face(MeshSet *set, const vec3s *points, int count, Color color) {
    uint32_t vertices[OUTLINE_MAX_POINTS] = {0};
    for (int i = 0; i < count; i++) {
        vertices[i] = (uint32_t)set->vertices.count;
        LIST_PUSH(set->vertices, (MeshVertex){.position = points[i]});
        set_face_of(&set->vertices.items[vertices[i]], face_normal(points, count), color);
    }
    add_fan(set, vertices, count, 0);
}

// Leads the face from a corner that leads no other yet; failing that, from a copy of one.
static void add_sharing_face(MeshSet *set, uint32_t *vertices, int count, vec3s normal,
                             Color color) {
    int lead = 0;
    while (lead < count && set->vertices.items[vertices[lead]].normal[3])
        lead++;
    if (lead == count) {
        lead = 0;
        MeshVertex copy = set->vertices.items[vertices[0]];
        vertices[0] = (uint32_t)set->vertices.count;
        LIST_PUSH(set->vertices, copy);
    }
    set_face_of(&set->vertices.items[vertices[lead]], normal, color);
    add_fan(set, vertices, count, lead);
}

// A picture wraps once round a round shape, with its middle at the front, and otherwise fills the
// shape as seen from the side that the face looks toward.
static void map_texture(const Shape *shape, Bounds bounds, const vec3s *points, int count,
                        MeshVertex *vertices) {
    vec3s normal = face_normal(points, count), lean = glms_vec3_abs(normal);
    bool round = shape->type != SHAPE_BOX && shape->type != SHAPE_EXTRUSION;
    vec3s middle = glms_vec3_center(points[0], points[count / 2]);
    float face_angle = atan2f(middle.x, middle.z);
    for (int i = 0; i < count; i++) {
        vec3s at = glms_vec3_div(glms_vec3_sub(points[i], bounds.min), bounds_size(bounds));
        vec2s uv = {{normal.z > 0 ? at.x : 1 - at.x, 1 - at.y}};
        if (round && lean.y < 0.999f) {
            float off = remainderf(atan2f(points[i].x, points[i].z) - face_angle, 2 * GLM_PIf);
            bool on_axis = points[i].x == 0 && points[i].z == 0;
            uv.x = 0.5f + (face_angle + (on_axis ? 0 : off)) / (2 * GLM_PIf);
        } else if (lean.y > lean.x && lean.y > lean.z) {
            uv = (vec2s){{at.x, normal.y > 0 ? at.z : 1 - at.z}};
        } else if (lean.x > lean.z) {
            uv.x = normal.x > 0 ? 1 - at.z : at.z;
        }
        vertices[i].uv = uv;
    }
}

static Bounds surface_bounds(const Surface *surface) {
    Bounds bounds = bounds_empty();
    LIST_EACH (point, surface->points)
        bounds = bounds_including(bounds, *point);
    return bounds;
}

static void add_surface(MeshSet *set, const Part *part, const Surface *surface) {
    Color color = part->color;
    color.a = (part->tinted ? MESH_TINTED : 0) | (part->glows ? MESH_GLOWS : 0);
    bool mirrored = part->scale.x * part->scale.y * part->scale.z < 0;
    Bounds bounds = surface_bounds(surface);
    int base = set->vertices.count;
    for (int i = 0; i < surface->points.count && part->texture == TEXTURE_NONE; i++)
        LIST_PUSH(set->vertices,
                  (MeshVertex){.position = part_place(part, surface->points.items[i])});

    for (int face = 0, start = 0; face < surface->ends.count; start = surface->ends.items[face++]) {
        int count = surface->ends.items[face] - start;
        vec3s own[OUTLINE_MAX_POINTS], placed[OUTLINE_MAX_POINTS];
        uint32_t vertices[OUTLINE_MAX_POINTS];
        for (int i = 0; i < count; i++) {
            int corner = surface->corners.items[start + (mirrored ? count - 1 - i : i)];
            vertices[i] = (uint32_t)(base + corner);
            own[i] = surface->points.items[corner];
            placed[i] = part_place(part, own[i]);
            own[i].x *= mirrored ? -1 : 1; // a label still reads forward on a mirror image
        }
        if (count < 3)
            continue;
        if (part->texture == TEXTURE_NONE) {
            add_sharing_face(set, vertices, count, face_normal(placed, count), color);
            continue;
        }
        add_own_face(set, placed, count, color);
        Bounds seen = bounds;
        seen.min.x = mirrored ? -bounds.max.x : bounds.min.x;
        seen.max.x = mirrored ? -bounds.min.x : bounds.max.x;
        map_texture(&part->shape, seen, own, count,
                    set->vertices.items + set->vertices.count - count);
    }
}

// Enough sides to look round and still chunky.
static int sides_for(const Part *part, vec3s size, float pixel_m) {
    float radius = fmaxf(size.x, size.z) / 2;
    if (part->shape.type == SHAPE_TUBE)
        radius = part->shape.path[part->shape.point_count / 2].w *
                 glms_vec3_max(glms_vec3_abs(part->scale));
    int sides = 2 * (int)glm_clamp(roundf(0.95f * sqrtf(radius / pixel_m) + 1), 2, 9);
    bool keeps_its_own = part->shape.sides && (part->shape.sides <= 2 * sides);
    return keeps_its_own ? part->shape.sides : sides;
}

static void add_part(MeshSet *set, const Part *part, float pixel_m, float least_m,
                     Surface *surface) {
    tessellate(&part->shape, 8, 0, surface);
    vec3s scale = glms_vec3_abs(part->scale);
    vec3s size = glms_vec3_mul(bounds_size(surface_bounds(surface)), scale);
    float widest_face_m2 = fmaxf(size.x * size.y, size.z * fmaxf(size.x, size.y));
    if (sqrtf(widest_face_m2) < least_m)
        return;
    tessellate(&part->shape, sides_for(part, size, pixel_m),
               LEAST_DETAIL_PX * pixel_m / glms_vec3_max(scale), surface);
    add_surface(set, part, surface);
}

static bool is_first_with_its_texture(const Kind *kind, int index) {
    for (int i = index - 1; i >= 0; i--) {
        if (kind->parts[i].texture == kind->parts[index].texture)
            return false;
    }
    return true;
}

static void finish_section(MeshSet *set, int texture, int first_index, Mesh *mesh) {
    if (set->indices.count == first_index)
        return;
    LIST_PUSH(set->sections, (MeshSection){texture, first_index, set->indices.count - first_index});
    mesh->section_count++;
}

Mesh mesh_add_kind(MeshSet *set, const Kind *kind, int detail) {
    Mesh mesh = {.first_section = set->sections.count};
    Surface surface = {0};
    // The finest level has to bear a close look at the corner of a large thing.
    float pixel_m = fminf(kind->radius_m / DETAILS[detail].drawn_px, detail ? FLT_MAX : 0.004f);
    float least_m = detail ? LEAST_PART_PX * pixel_m : 0;
    for (int first = 0; first < kind->part_count; first++) {
        if (!is_first_with_its_texture(kind, first))
            continue;
        int texture = kind->parts[first].texture, first_index = set->indices.count;
        for (int i = first; i < kind->part_count; i++) {
            if (kind->parts[i].texture == texture)
                add_part(set, &kind->parts[i], pixel_m, least_m, &surface);
        }
        finish_section(set, texture, first_index, &mesh);
    }
    tessellate_free(&surface);
    return mesh;
}

void mesh_set_destroy(MeshSet *set) {
    LIST_FREE(set->vertices);
    LIST_FREE(set->indices);
    LIST_FREE(set->sections);
}

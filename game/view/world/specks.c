#include "view/world/specks.h"

static const float LIGHT = 0.93f; // the mean of figure.glsl's
enum { MEASURED_DETAIL = MESH_DETAIL_LEVELS - 2 };

static const Attribute CORNER[] = {
    {0, 3, GPU_FLOAT, offsetof(SpeckCorner, position)},
    {1, 4, GPU_UNSIGNED_BYTE, offsetof(SpeckCorner, paint)},
};

bool specks_init(Specks *specks, Error *error) {
    return gpu_pass_init(&specks->pass, "speck", CORNER, COUNT_OF(CORNER), sizeof(SpeckCorner),
                         false, error);
}

void specks_destroy(Specks *specks) {
    gpu_pass_destroy(&specks->pass);
    LIST_FREE(specks->models);
    LIST_FREE(specks->corners);
}

static void weigh_triangle(Speck *speck, const MeshSet *set, const uint32_t *indices,
                           float weights[2]) {
    const MeshVertex *lead = &set->vertices.items[indices[0]];
    vec3s a = lead->position, b = set->vertices.items[indices[1]].position,
          c = set->vertices.items[indices[2]].position;
    vec3s facing = glms_vec3_scale(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)), 0.5f);
    speck->areas = glms_vec3_add(speck->areas, glms_vec3_scale(glms_vec3_abs(facing), 0.5f));
    // Undersides are never seen from afar.
    float seen = glms_vec3_norm(v3_flat(facing)) + fmaxf(facing.y, 0) / 2;
    float upper = glm_smoothstep(speck->bounds.min.y, speck->bounds.max.y, (a.y + b.y + c.y) / 3);
    for (int half = 0; half < 2; half++) {
        float weight = seen * (0.02f + powf(half ? 1 - upper : upper, 2));
        weights[half] += weight;
        if (lead->color.a & MESH_TINTED)
            speck->tinted[half] += weight;
        else
            speck->paints[half] = v3_along(speck->paints[half],
                                           v3(lead->color.r, lead->color.g, lead->color.b), weight);
    }
}

void specks_measure(Specks *specks, const MeshSet *set) {
    specks->models.count = 0;
    LIST_EACH (model, set->models) {
        Speck speck = {.bounds = model->kind->drawn};
        float weights[2] = {0};
        Mesh mesh = model->meshes[MEASURED_DETAIL];
        for (int i = 0; i < mesh.section_count; i++) {
            MeshSection section = set->sections.items[mesh.first_section + i];
            for (int at = 0; at < section.index_count; at += 3)
                weigh_triangle(&speck, set, set->indices.items + section.first_index + at, weights);
        }
        for (int half = 0; half < 2 && weights[half] > 0; half++) {
            speck.paints[half] = glms_vec3_divs(speck.paints[half], weights[half]);
            speck.tinted[half] /= weights[half];
        }
        LIST_PUSH(specks->models, speck);
    }
}

bool specks_add(Specks *specks, int model, Pose pose, float scale, Color tint, float haze,
                vec3s eye) {
    const Speck *speck = &specks->models.items[model];
    if (glms_vec3_max(speck->areas) == 0)
        return false;
    vec3s centre = pose_apply(pose, glms_vec3_scale(bounds_centre(speck->bounds), scale));
    vec3s sight = glms_vec3_normalize(glms_vec3_sub(centre, eye)),
          right = glms_vec3_crossn(sight, V3_UP);
    vec3s up = glms_vec3_cross(right, sight), size = bounds_size(speck->bounds);
    float height = glms_vec3_norm(glms_vec3_mul(rotate_back(pose.rotation, up), size));
    float area = glms_vec3_norm(glms_vec3_mul(rotate_back(pose.rotation, sight), speck->areas));
    // A diamond of that area, where that is no wider than the thing.
    float half_width =
        scale *
        fminf(area / height,
              0.6f * glms_vec3_norm(glms_vec3_mul(rotate_back(pose.rotation, right), size)));
    for (int half = 0; half < 2; half++) {
        vec3s rgb = glms_vec3_scale(
            v3_along(speck->paints[half], v3(tint.r, tint.g, tint.b), speck->tinted[half]), LIGHT);
        Color paint = {(uint8_t)rgb.x, (uint8_t)rgb.y, (uint8_t)rgb.z, (uint8_t)(255 * haze)};
        float side = half ? -1 : 1;
        LIST_PUSH(specks->corners,
                  (SpeckCorner){v3_along(centre, right, -side * half_width), paint});
        LIST_PUSH(specks->corners,
                  (SpeckCorner){v3_along(centre, right, side * half_width), paint});
        LIST_PUSH(specks->corners,
                  (SpeckCorner){v3_along(centre, up, side * 0.6f * scale * height), paint});
    }
    return true;
}

int specks_draw(Specks *specks, const Instances *view) {
    int count = specks->corners.count;
    if (count == 0)
        return 0;
    instances_use_program(view, specks->pass.program);
    gpu_bind_vertex_array(specks->pass.vertex_array);
    gpu_stream(specks->pass.buffer, specks->corners.items, count, sizeof(SpeckCorner));
    gpu_draw_triangles(0, count);
    specks->corners.count = 0;
    return count / 3;
}

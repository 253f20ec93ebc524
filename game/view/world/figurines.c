#include "view/world/figurines.h"

#include "view/world/closed.h"

#include <stdio.h>

static const Attribute VERTEX[] = {
    {0, 3, GPU_FLOAT, offsetof(ModelVertex, position)},
    {1, 3, GPU_FLOAT, offsetof(ModelVertex, normal)},
    {2, 4, GPU_UNSIGNED_BYTE, offsetof(ModelVertex, color)},
    {6, 2, GPU_FLOAT, offsetof(ModelVertex, uv)},
};
static const Attribute SKINNING[] = {
    {8, RIG_MOST_WEIGHTS, GPU_UNSIGNED_SHORT, offsetof(Skinning, joints)},
    {9, RIG_MOST_WEIGHTS, GPU_FLOAT, offsetof(Skinning, weights)},
};

GpuHandle figurines_program(int shader, Error *error) {
    static const char *const BITS[] = {"TEXTURED", "CUTS_OUT", "TWO_SIDED",  "RIGGED",
                                       "BLENDED",  "PIERCED",  "SUN_SHADOWS"};
    char defines[24 * COUNT_OF(BITS)] = "";
    size_t length = 0;
    for (int bit = 0; bit < COUNT_OF(BITS); bit++) {
        if (shader & 1 << bit)
            length += (size_t)snprintf(defines + length, sizeof defines - length, "#define %s\n",
                                       BITS[bit]);
    }
    return gpu_program_with("figurine", defines, "figure", error);
}

// Blender marks every material as two-sided unless told not to. But the back of a closed surface
// shows only from within it, and whatever is small on the screen is seen from without.
static int shader_for(const StoredFigurine *stored, const FigurineSection *section, int detail) {
    bool textured = section->texture != TEXTURE_NONE;
    bool shows_back = section->two_sided && (!stored->is_closed || detail == 0);
    return stored->shader | (textured ? FIGURINE_TEXTURED : 0) |
           (textured && section->cuts_out ? FIGURINE_CUTS_OUT : 0) |
           (shows_back ? FIGURINE_TWO_SIDED : 0);
}

static bool build_programs(Figurines *figurines, int kind, int more_bits, Error *error) {
    const StoredFigurine *stored = &figurines->stored.items[kind];
    for (int detail = 0; stored->figurine && detail < FIGURINE_DETAIL_LEVELS; detail++) {
        const FigurineDetail *mesh = &stored->figurine->details[detail];
        for (int i = 0; i < mesh->section_count; i++) {
            int shader = shader_for(stored, &mesh->sections[i], detail) | more_bits;
            if (!figurines->programs[shader])
                figurines->programs[shader] = figurines_program(shader, error);
            if (!figurines->programs[shader])
                return false;
        }
    }
    return true;
}

static int rig_bits(const Figurine *figurine) {
    for (int vertex = 0; figurine->rig && vertex < figurine->vertex_count; vertex++) {
        if (figurine->skinning[vertex].weights[0] < 1)
            return FIGURINE_RIGGED | FIGURINE_BLENDED;
    }
    return figurine->rig ? FIGURINE_RIGGED : 0;
}

// Those with rigs come first, so that the skinning's buffer can stop where they do.
static void upload(Figurines *figurines) {
    size_t vertices = 0, skinned = 0, indices = 0;
    for (int rigged = 1; rigged >= 0; rigged--) {
        skinned = vertices;
        LIST_EACH (stored, figurines->stored) {
            if (!stored->figurine || rigged != (stored->figurine->rig != NULL))
                continue;
            stored->first_vertex = (int)vertices;
            stored->first_index = indices;
            vertices += (size_t)stored->figurine->vertex_count;
            indices += (size_t)stored->figurine->index_count;
        }
    }
    figurines->vertex_buffer = gpu_buffer(NULL, vertices, sizeof(ModelVertex));
    figurines->skinning_buffer = gpu_buffer(NULL, skinned, sizeof(Skinning));
    figurines->index_buffer = gpu_buffer(NULL, indices, sizeof(uint32_t));
    LIST_EACH (stored, figurines->stored) {
        const Figurine *figurine = stored->figurine;
        if (!figurine)
            continue;
        size_t first = (size_t)stored->first_vertex;
        gpu_fill(figurines->vertex_buffer, first,
                 figurine->rig ? figurine->bound : figurine->vertices, figurine->vertex_count,
                 sizeof(ModelVertex));
        if (figurine->rig)
            gpu_fill(figurines->skinning_buffer, first, figurine->skinning, figurine->vertex_count,
                     sizeof(Skinning));
        gpu_fill(figurines->index_buffer, stored->first_index, figurine->indices,
                 figurine->index_count, sizeof(uint32_t));
    }
}

static void describe_vertices(Figurines *figurines, const Instances *instances) {
    for (int rigged = 0; rigged < 2; rigged++) {
        figurines->vertex_arrays[rigged] = gpu_vertex_array(figurines->index_buffer);
        gpu_attributes(figurines->vertex_buffer, VERTEX, COUNT_OF(VERTEX), sizeof(ModelVertex), 0,
                       false);
        instances_attach(instances);
    }
    gpu_attributes(figurines->skinning_buffer, SKINNING, COUNT_OF(SKINNING), sizeof(Skinning), 0,
                   false);
}

static void unload(Figurines *figurines) {
    gpu_delete_vertex_array(figurines->vertex_arrays[0]);
    gpu_delete_vertex_array(figurines->vertex_arrays[1]);
    gpu_delete_buffer(figurines->vertex_buffer);
    gpu_delete_buffer(figurines->skinning_buffer);
    gpu_delete_buffer(figurines->index_buffer);
    figurines->vertex_arrays[0] = figurines->vertex_arrays[1] = 0;
    figurines->vertex_buffer = figurines->skinning_buffer = figurines->index_buffer = 0;
    figurines->stored.count = 0;
}

bool figurines_load(Figurines *figurines, const Level *level, const Instances *instances,
                    Error *error) {
    unload(figurines);
    LIST_EACH (kind, level->kinds) {
        StoredFigurine stored = {.figurine = kind->figurine};
        if (kind->figurine) {
            stored.shader = rig_bits(kind->figurine) |
                            (instances->takes_sun_shadows ? FIGURINE_SUN_SHADOWS : 0);
            stored.is_closed = closed_hides_its_back(kind->figurine);
        }
        LIST_PUSH(figurines->stored, stored);
        if (!build_programs(figurines, figurines->stored.count - 1, 0, error))
            return false;
    }
    LIST_EACH (piece, level->scenery) {
        if (!build_programs(figurines, piece->kind, FIGURINE_PIERCED, error))
            return false;
    }
    upload(figurines);
    describe_vertices(figurines, instances);
    return true;
}

void figurines_destroy(Figurines *figurines) {
    for (int shader = 0; shader < FIGURINE_SHADERS; shader++)
        gpu_delete_program(figurines->programs[shader]);
    unload(figurines);
    LIST_FREE(figurines->stored);
}

static void use_program(FigurinePass *pass, GpuHandle program) {
    if (pass->program == program)
        return;
    pass->program = program;
    instances_use_program(pass->instances, program);
    const Peephole *hole = pass->peephole;
    if (!hole)
        return;
    vec4s ball = glms_vec4(glms_vec3_sub(hole->centre, pass->instances->eye), hole->radius_m);
    gpu_set_floats(program, "ball", ball.raw, 4);
    gpu_set_int(program, "draws_hole", hole->draws_hole);
}

int figurines_draw(const Figurines *figurines, FigurinePass *pass, Batch batch) {
    const StoredFigurine *stored = &figurines->stored.items[batch.model];
    const FigurineDetail *mesh = &stored->figurine->details[batch.detail];
    gpu_bind_vertex_array(figurines->vertex_arrays[stored->figurine->rig != NULL]);
    int triangles = 0;
    for (int i = 0; i < mesh->section_count; i++) {
        const FigurineSection *section = &mesh->sections[i];
        int shader = shader_for(stored, section, batch.detail);
        use_program(pass, figurines->programs[shader | (pass->peephole ? FIGURINE_PIERCED : 0)]);
        gpu_set_int(pass->program, "glows", section->glows);
        if (shader & FIGURINE_TEXTURED)
            gpu_bind_texture(0, pass->textures[section->texture]);
        if (shader & FIGURINE_TWO_SIDED)
            gpu_cull_backs(false);
        triangles += instances_draw(pass->instances, batch,
                                    stored->first_index + (size_t)section->first_index,
                                    section->index_count, stored->first_vertex);
        gpu_cull_backs(true);
    }
    return triangles;
}

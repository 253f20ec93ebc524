#include "view/world/figurines.h"

#include "view/world/closed.h"

#include <stdio.h>

enum { JOINTS_LOCATION = 8 };

static const Attribute VERTEX[] = {
    {0, 3, GL_FLOAT, offsetof(ModelVertex, position)},
    {1, 3, GL_FLOAT, offsetof(ModelVertex, normal)},
    {2, 4, GL_UNSIGNED_BYTE, offsetof(ModelVertex, color)},
    {6, 2, GL_FLOAT, offsetof(ModelVertex, uv)},
};
static const Attribute WEIGHTS = {9, 4, GL_FLOAT, offsetof(Skinning, weights)};

GLuint figurines_program(int shader, Error *error) {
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

static GLuint empty_buffer(size_t count, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * size), NULL, GL_STATIC_DRAW);
    return buffer;
}

static void fill(GLuint buffer, size_t first, const void *items, int count, size_t size) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * size), (GLsizeiptr)((size_t)count * size),
                    items);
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
    figurines->vertex_buffer = empty_buffer(vertices, sizeof(ModelVertex));
    figurines->skinning_buffer = empty_buffer(skinned, sizeof(Skinning));
    figurines->index_buffer = empty_buffer(indices, sizeof(uint32_t));
    LIST_EACH (stored, figurines->stored) {
        const Figurine *figurine = stored->figurine;
        if (!figurine)
            continue;
        size_t first = (size_t)stored->first_vertex;
        fill(figurines->vertex_buffer, first, figurine->rig ? figurine->bound : figurine->vertices,
             figurine->vertex_count, sizeof(ModelVertex));
        if (figurine->rig)
            fill(figurines->skinning_buffer, first, figurine->skinning, figurine->vertex_count,
                 sizeof(Skinning));
        fill(figurines->index_buffer, stored->first_index, figurine->indices, figurine->index_count,
             sizeof(uint32_t));
    }
}

static void describe_vertices(Figurines *figurines, const Instances *instances) {
    glGenVertexArrays(2, figurines->vertex_arrays);
    for (int rigged = 0; rigged < 2; rigged++) {
        glBindVertexArray(figurines->vertex_arrays[rigged]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, figurines->index_buffer);
        glBindBuffer(GL_ARRAY_BUFFER, figurines->vertex_buffer);
        gpu_attributes(VERTEX, COUNT_OF(VERTEX), sizeof(ModelVertex), 0, false);
        instances_attach(instances);
    }
    glBindBuffer(GL_ARRAY_BUFFER, figurines->skinning_buffer);
    gpu_attributes(&WEIGHTS, 1, sizeof(Skinning), 0, false);
    glEnableVertexAttribArray(JOINTS_LOCATION);
    glVertexAttribIPointer(JOINTS_LOCATION, RIG_MOST_WEIGHTS, GL_UNSIGNED_SHORT, sizeof(Skinning),
                           gpu_offset(offsetof(Skinning, joints)));
}

static void unload(Figurines *figurines) {
    glDeleteVertexArrays(2, figurines->vertex_arrays);
    glDeleteBuffers(1, &figurines->vertex_buffer);
    glDeleteBuffers(1, &figurines->skinning_buffer);
    glDeleteBuffers(1, &figurines->index_buffer);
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
        glDeleteProgram(figurines->programs[shader]);
    unload(figurines);
    LIST_FREE(figurines->stored);
}

static void use_program(FigurinePass *pass, GLuint program) {
    if (pass->program == program)
        return;
    pass->program = program;
    instances_use_program(pass->instances, program);
    const Peephole *hole = pass->peephole;
    if (!hole)
        return;
    vec4s ball = glms_vec4(glms_vec3_sub(hole->centre, pass->instances->eye), hole->radius_m);
    glUniform4fv(glGetUniformLocation(program, "ball"), 1, ball.raw);
    glUniform1i(glGetUniformLocation(program, "draws_hole"), hole->draws_hole);
}

int figurines_draw(const Figurines *figurines, FigurinePass *pass, Batch batch) {
    const StoredFigurine *stored = &figurines->stored.items[batch.model];
    const FigurineDetail *mesh = &stored->figurine->details[batch.detail];
    glBindVertexArray(figurines->vertex_arrays[stored->figurine->rig != NULL]);
    int triangles = 0;
    for (int i = 0; i < mesh->section_count; i++) {
        const FigurineSection *section = &mesh->sections[i];
        int shader = shader_for(stored, section, batch.detail);
        use_program(pass, figurines->programs[shader | (pass->peephole ? FIGURINE_PIERCED : 0)]);
        glUniform1i(glGetUniformLocation(pass->program, "glows"), section->glows);
        if (shader & FIGURINE_TEXTURED)
            glBindTexture(GL_TEXTURE_2D, pass->textures[section->texture]);
        if (shader & FIGURINE_TWO_SIDED)
            glDisable(GL_CULL_FACE);
        triangles += instances_draw(pass->instances, batch,
                                    stored->first_index + (size_t)section->first_index,
                                    section->index_count, stored->first_vertex);
        glEnable(GL_CULL_FACE);
    }
    return triangles;
}

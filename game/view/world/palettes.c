#include "view/world/palettes.h"

#include <string.h>

enum { ROWS_A_JOINT = 3 };

static vec4s *measure_joints(const Figurine *figurine) {
    Bounds boxes[FIGURINE_MOST_JOINTS];
    for (int joint = 0; joint < FIGURINE_MOST_JOINTS; joint++)
        boxes[joint] = bounds_empty();
    for (int vertex = 0; vertex < figurine->vertex_count; vertex++) {
        const Skinning *skinning = &figurine->skinning[vertex];
        for (int i = 0; i < RIG_MOST_WEIGHTS; i++) {
            int joint = skinning->joints[i];
            if (skinning->weights[i] > 0)
                boxes[joint] = bounds_including(boxes[joint], figurine->bound[vertex].position);
        }
    }
    vec4s *spheres = memory_zeroed((size_t)figurine->rig->joint_count, sizeof *spheres);
    for (int joint = 0; joint < figurine->rig->joint_count; joint++) {
        Bounds box = boxes[joint];
        spheres[joint] = box.min.x <= box.max.x
                             ? glms_vec4(bounds_centre(box), glms_vec3_norm(bounds_size(box)) / 2)
                             : glms_vec4(V3_ZERO, -1);
    }
    return spheres;
}

// Loose, but a kind of parts has few bones, and none goes far.
static vec4s *measure_parts(const Kind *kind) {
    vec4s *spheres = memory_zeroed((size_t)kind->rig->joint_count, sizeof *spheres);
    for (int joint = 0; joint < kind->rig->joint_count; joint++)
        spheres[joint] = glms_vec4(V3_ZERO, kind->radius_m);
    return spheres;
}

void palettes_init(Palettes *palettes, const MeshSet *set) {
    *palettes = (Palettes){0};
    LIST_EACH (model, set->models) {
        const Kind *kind = model->kind;
        Poser poser = {0};
        if (kind->rig) {
            posture_init(&poser.posture, kind->rig);
            poser.clips = kind->clips;
            poser.joint_spheres =
                kind->figurine ? measure_joints(kind->figurine) : measure_parts(kind);
        }
        LIST_PUSH(palettes->posers, poser);
    }
    palettes->most_rows = gpu_most_table_rows();
    palettes->buffer = gpu_buffer(NULL, 0, 0);
}

void palettes_destroy(Palettes *palettes) {
    LIST_EACH (poser, palettes->posers) {
        posture_destroy(&poser->posture);
        free(poser->joint_spheres);
    }
    LIST_FREE(palettes->posers);
    LIST_FREE(palettes->rows);
    gpu_delete_texture(palettes->texture);
    gpu_delete_buffer(palettes->buffer);
}

void palettes_clear(Palettes *palettes) {
    if (palettes->rows.count == 0)
        return;
    palettes->rows.count = 0;
    LIST_EACH (poser, palettes->posers) {
        poser->latest = (Posed){0};
        poser->phases_at_s = NAN;
    }
}

// No length grows by more than this: exact but for shear, where it is a little over.
static float greatest_scale(mat4s matrix) {
    float most = 0;
    for (int i = 0; i < 3; i++) {
        float sum = 0;
        for (int j = 0; j < 3; j++)
            sum += fabsf(glms_vec3_dot(glms_vec3(matrix.col[i]), glms_vec3(matrix.col[j])));
        most = fmaxf(most, sum);
    }
    return sqrtf(most);
}

Posed palettes_add(Palettes *palettes, int kind, const Animator *animator, double now_s) {
    Poser *poser = &palettes->posers.items[kind];
    int joint_count = poser->posture.rig->joint_count;
    if (palettes->rows.count > palettes->most_rows - ROWS_A_JOINT * joint_count)
        return poser->latest;
    posture_update(&poser->posture, animator, now_s);
    Posed posed = {.first_joint = palettes->rows.count / ROWS_A_JOINT};
    for (int joint = 0; joint < joint_count; joint++) {
        mat4s matrix = poser->posture.palette[joint], rows = glms_mat4_transpose(matrix);
        for (int row = 0; row < ROWS_A_JOINT; row++)
            LIST_PUSH(palettes->rows, rows.col[row]);
        vec4s sphere = poser->joint_spheres[joint];
        float off_m = glms_vec3_norm(glms_mat4_mulv3(matrix, glms_vec3(sphere), 1));
        if (sphere.w >= 0)
            posed.reach_m = fmaxf(posed.reach_m, off_m + sphere.w * greatest_scale(matrix));
    }
    poser->latest = posed;
    return posed;
}

Posed palettes_add_playing(Palettes *palettes, int kind, int copy, double now_s) {
    Poser *poser = &palettes->posers.items[kind];
    if (poser->phases_at_s != now_s)
        memset(poser->phases, 0, sizeof poser->phases);
    poser->phases_at_s = now_s;
    // Steps of the golden ratio keep neighbours far apart, however the copies are numbered.
    int phase = (int)(fmod(copy * 0.6180339887, 1) * PALETTE_PHASES);
    if (poser->phases[phase].reach_m == 0) {
        Animator animator =
            animator_looping(poser->posture.rig, poser->clips, (float)phase / PALETTE_PHASES);
        poser->phases[phase] = palettes_add(palettes, kind, &animator, now_s);
    }
    return poser->phases[phase];
}

void palettes_upload(Palettes *palettes) {
    if (palettes->rows.count == 0)
        return;
    gpu_stream(palettes->buffer, palettes->rows.items, palettes->rows.count, sizeof(vec4s));
    gpu_bind_table(PALETTE_TEXTURE_UNIT, &palettes->texture, palettes->buffer);
}

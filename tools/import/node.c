#include "node.h"

#include "reply.h"

Transform node_decompose(mat4s matrix) {
    Transform transform = {.translation = glms_vec3(matrix.col[3])};
    mat3s axes = glms_mat4_pick3(matrix);
    for (int i = 0; i < 3; i++) {
        float length = transform.scale.raw[i] = glms_vec3_norm(axes.col[i]);
        axes.col[i] = length > 0 ? glms_vec3_divs(axes.col[i], length) : V3_ZERO;
    }
    for (int i = 0; i < 3; i++) {
        if (transform.scale.raw[i] == 0)
            axes.col[i] = glms_vec3_cross(axes.col[(i + 1) % 3], axes.col[(i + 2) % 3]);
    }
    if (glms_mat3_det(axes) < 0) {
        transform.scale.x *= -1;
        axes.col[0] = glms_vec3_negate(axes.col[0]);
    }
    transform.rotation = glms_quat_normalize(glms_mat3_quat(axes));
    return transform;
}

void node_check_depth(int depth) {
    if (depth > IMPORT_REPLY_MOST_DEPTH)
        reply_refuse("its nodes are nested over %d deep: flatten them", IMPORT_REPLY_MOST_DEPTH);
}

int node_send(Bone bone, ModelNode node) {
    static int sent_count;
    reply_number(IMPORT_REPLY_NODE);
    reply_text(bone.name);
    reply_number(bone.parent);
    reply_value(&bone.rest, sizeof bone.rest);
    reply_list(node.meshes, node.mesh_count, sizeof(int));
    reply_text(node.properties ? node.properties : "");
    return sent_count++;
}

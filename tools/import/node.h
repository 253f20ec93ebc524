// One node of the reply. They are numbered as they are sent, and the first is the root.
#pragma once

#include "level/model/model_file.h"

static const Transform NODE_UNMOVED = {{{0, 0, 0, 1}}, {{0, 0, 0}}, {{1, 1, 1}}};

// Any shear is lost.
Transform node_decompose(mat4s matrix);
// Refuses a model whose nodes go this deep, where that is too deep.
void node_check_depth(int depth);
// Returns its number.
int node_send(Bone bone, ModelNode node);

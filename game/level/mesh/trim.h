// Takes away faces that other parts hide. A software rasteriser pays nearly as much for a hidden
// pixel as for a seen one, and a floor under boards under a rug would be paid for three times.
#pragma once

#include "level/mesh/faces.h"

// Drops each face that lies inside one of the covers of `hiding`, which may be the set itself, and
// cuts holes in plain faces where a broad cover lies on them. Each face that is tried against a
// cover uses up one of `tests_left`; once they are gone, faces are left as they are.
void trim_faces(FaceSet *set, const FaceSet *hiding, float pixel_m, int *tests_left);

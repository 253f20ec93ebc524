// libdraco, which is C++, behind a C interface.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

// NULL where it cannot be decoded.
DracoMesh *draco_decode(const char *bytes, size_t size);
void draco_destroy(DracoMesh *mesh);

int draco_point_count(const DracoMesh *mesh);
int draco_corner_count(const DracoMesh *mesh);
void draco_read_corners(const DracoMesh *mesh, double *points);
// How many numbers the attribute has for each point; 0 where there is no such attribute.
int draco_width(const DracoMesh *mesh, int id);
// As they are stored, and not normalised.
void draco_read_attribute(DracoMesh *mesh, int id, double *values);

#ifdef __cplusplus
}
#endif

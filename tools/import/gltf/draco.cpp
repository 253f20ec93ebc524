#include "draco.h"

#include <draco/compression/decode.h>
#include <memory>

struct DracoMesh {
    std::unique_ptr<draco::Mesh> decoded;
};

DracoMesh *draco_decode(const char *bytes, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes, size);
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return result.ok() ? new DracoMesh{std::move(result).value()} : nullptr;
}

void draco_destroy(DracoMesh *mesh) {
    delete mesh;
}

int draco_point_count(const DracoMesh *mesh) {
    return int(mesh->decoded->num_points());
}

int draco_corner_count(const DracoMesh *mesh) {
    return 3 * int(mesh->decoded->num_faces());
}

void draco_read_corners(const DracoMesh *mesh, double *points) {
    for (draco::FaceIndex face(0); face < mesh->decoded->num_faces(); ++face) {
        for (draco::PointIndex point : mesh->decoded->face(face))
            *points++ = point.value();
    }
}

int draco_width(const DracoMesh *mesh, int id) {
    const draco::PointAttribute *attribute = mesh->decoded->GetAttributeByUniqueId(uint32_t(id));
    return attribute != nullptr ? attribute->num_components() : 0;
}

void draco_read_attribute(DracoMesh *mesh, int id, double *values) {
    draco::Mesh &decoded = *mesh->decoded;
    draco::PointAttribute &attribute =
        *decoded.attribute(decoded.GetAttributeIdByUniqueId(uint32_t(id)));
    attribute.set_normalized(false);
    for (draco::PointIndex point(0); point < decoded.num_points();
         ++point, values += attribute.num_components())
        attribute.ConvertValue(attribute.mapped_index(point), values);
}

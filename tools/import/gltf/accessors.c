// Accessors: numbers of any type, at any stride, and perhaps sparse.
#include "gltf.h"

// X(glTF's number for it, its C type, the value that stands for 1)
#define COMPONENT_TYPES(X)                                                                         \
    X(5120, int8_t, INT8_MAX)                                                                      \
    X(5121, uint8_t, UINT8_MAX)                                                                    \
    X(5122, int16_t, INT16_MAX)                                                                    \
    X(5123, uint16_t, UINT16_MAX)                                                                  \
    X(5125, uint32_t, UINT32_MAX)                                                                  \
    X(5126, float, 1)

typedef struct {
    int code;
    size_t size;
    double one;
    double (*read)(const char *bytes);
} ComponentType;

#define READER(code, Type, one)                                                                    \
    static double read_##Type(const char *bytes) {                                                 \
        Type value;                                                                                \
        memcpy(&value, bytes, sizeof value);                                                       \
        return value;                                                                              \
    }
COMPONENT_TYPES(READER)

static ComponentType component_type(json_object *holder) {
#define ROW(code, Type, one) {code, sizeof(Type), one, read_##Type},
    static const ComponentType TYPES[] = {COMPONENT_TYPES(ROW)};
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (TYPES[i].code == integer_or(member(holder, "componentType"), 0))
            return TYPES[i];
    }
    gltf_refuse("an accessor has no type of number");
}

static int width_of(json_object *accessor) {
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (is_text(member(accessor, "type"), TYPES[i]))
            return i + 1;
    }
    if (!is_text(member(accessor, "type"), "MAT4"))
        gltf_refuse("an accessor has the wrong type");
    return 16;
}

// `holder` has the view and the offset. With no view, the elements are zero.
static GltfArray read_elements(Gltf *gltf, json_object *holder, ComponentType type, int count,
                               int width) {
    if (count < 0)
        gltf_refuse("an accessor's count is below 0");
    json_object *number = member(holder, "bufferView");
    FileData view = number ? gltf_view(gltf, number) : (FileData){0};
    size_t size = type.size * (size_t)width,
           offset = (uint32_t)integer_or(member(holder, "byteOffset"), 0),
           stride = (uint32_t)integer_or(
               member(gltf_entry(gltf, "bufferViews", number), "byteStride"), 0);
    stride = stride ? stride : size;
    if (number && count > 0 && offset + stride * (size_t)(count - 1) + size > view.size)
        gltf_refuse("an accessor runs past the end of its view");
    GltfArray array = {memory_zeroed((size_t)count, (size_t)width * sizeof(double)), count, width};
    double *value = array.values;
    for (size_t i = 0; number && i < (size_t)count; i++) {
        for (size_t component = 0; component < (size_t)width; component++)
            *value++ = type.read(view.bytes + offset + i * stride + component * type.size);
    }
    return array;
}

static void apply_sparse(Gltf *gltf, json_object *sparse, ComponentType type, GltfArray array) {
    int count = integer_or(member(sparse, "count"), 0);
    json_object *indices = member(sparse, "indices");
    GltfArray places = read_elements(gltf, indices, component_type(indices), count, 1),
              values = read_elements(gltf, member(sparse, "values"), type, count, array.width);
    size_t width = (size_t)array.width;
    for (int i = 0; i < count; i++) {
        if (!(places.values[i] >= 0 && places.values[i] < array.count))
            gltf_refuse("a sparse accessor goes past its end");
        memcpy(array.values + (size_t)places.values[i] * width, values.values + (size_t)i * width,
               width * sizeof(double));
    }
    free(places.values);
    free(values.values);
}

void gltf_normalise(json_object *accessor, GltfArray array) {
    if (!json_object_get_boolean(member(accessor, "normalized")))
        return;
    double one = component_type(accessor).one;
    for (size_t i = 0; i < (size_t)array.count * (size_t)array.width; i++)
        array.values[i] = fmax(array.values[i] / one, -1);
}

GltfArray gltf_accessor(Gltf *gltf, json_object *number) {
    json_object *accessor = gltf_entry(gltf, "accessors", number);
    if (!accessor)
        return (GltfArray){0};
    ComponentType type = component_type(accessor);
    GltfArray array = read_elements(gltf, accessor, type, integer_or(member(accessor, "count"), 0),
                                    width_of(accessor));
    if (member(accessor, "sparse"))
        apply_sparse(gltf, member(accessor, "sparse"), type, array);
    gltf_normalise(accessor, array);
    return array;
}

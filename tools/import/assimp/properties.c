#include "imported.h"

#include <json.h>
#include <string.h>

static json_object *real_number(double number) {
    return isfinite(number) ? json_object_new_double(number) : NULL;
}

static json_object *vector_to_json(const struct aiVector3D *vector) {
    json_object *list = json_object_new_array();
    json_object_array_add(list, real_number(vector->x));
    json_object_array_add(list, real_number(vector->y));
    json_object_array_add(list, real_number(vector->z));
    return list;
}

static json_object *value_to_json(const struct aiMetadataEntry *entry) {
    const void *value = entry->mData;
    switch (value ? entry->mType : AI_META_MAX) {
    case AI_BOOL:
        return json_object_new_boolean(*(const bool *)value);
    case AI_INT32:
        return json_object_new_int(*(const int32_t *)value);
    case AI_UINT64:
        return json_object_new_uint64(*(const uint64_t *)value);
    case AI_FLOAT:
        return real_number(*(const float *)value);
    case AI_DOUBLE:
        return real_number(*(const double *)value);
    case AI_AISTRING:
        return json_object_new_string(((const struct aiString *)value)->data);
    case AI_AIVECTOR3D:
        return vector_to_json(value);
    case AI_AIMETADATA:
        return properties_to_json(value);
    default:
        return NULL;
    }
}

// What assimp and exporters put on every node of an FBX file.
static bool is_bookkeeping(const char *key) {
    static const char *const KEYS[] = {"UserProperties", "IsNull", "DefaultAttributeIndex",
                                       "InheritType"};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        if (strcmp(key, KEYS[i]) == 0)
            return true;
    }
    return false;
}

json_object *properties_to_json(const struct aiMetadata *properties) {
    json_object *object = NULL;
    for (unsigned i = 0; properties && i < properties->mNumProperties; i++) {
        const char *key = properties->mKeys[i].data;
        json_object *value = is_bookkeeping(key) ? NULL : value_to_json(&properties->mValues[i]);
        if (!value)
            continue;
        object = object ? object : json_object_new_object();
        json_object_object_add(object, key, value);
    }
    return object;
}

double properties_number(const struct aiMetadata *properties, const char *key, double fallback) {
    for (unsigned i = 0; properties && i < properties->mNumProperties; i++) {
        if (strcmp(properties->mKeys[i].data, key) == 0) {
            json_object *value = value_to_json(&properties->mValues[i]);
            double number = value ? json_object_get_double(value) : fallback;
            json_object_put(value);
            return number;
        }
    }
    return fallback;
}

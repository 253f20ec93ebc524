#include "files.h"
#include "picture.h"
#include "platform/libc.h"
#include "scene.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <string.h>

static const struct {
    int longest_side;
    int64_t plenty_of_pixels; // after which a model's further pictures are kept small
    int small_side;
    float least_glow;
} LOOKS = {
    .longest_side = 2048, .plenty_of_pixels = 64 << 20, .small_side = 256, .least_glow = 0.5f};

typedef struct SentPicture {
    const char *typed;
    int image;
} SentPicture;

float materials_to_linear(float srgb) {
    return srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

uint8_t materials_to_srgb(float linear) {
    linear = fminf(fmaxf(linear, 0), 1);
    float srgb = linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
    return (uint8_t)lroundf(srgb * 255);
}

static const char *file_name(const char *path) {
    for (const char *c = path; *c; c++) {
        if (*c == '/' || *c == '\\')
            path = c + 1;
    }
    return path;
}

// By number, as "*3"; an FBX file goes by the name that the picture had outside.
static const struct aiTexture *find_embedded(const struct aiScene *source, const char *typed) {
    if (typed[0] == '*') {
        unsigned long number = strtoul(typed + 1, NULL, 10);
        return number < source->mNumTextures ? source->mTextures[number] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; i < source->mNumTextures; i++) {
        const char *name = source->mTextures[i]->mFilename.data;
        if (strcmp(name, typed) == 0)
            return source->mTextures[i];
        if (strcmp(file_name(name), file_name(typed)) == 0)
            namesake = source->mTextures[i];
    }
    return namesake;
}

static bool decode_embedded(const struct aiTexture *texture, Image *image, Error *why) {
    Path name = paths_format("the picture \"%s\" in it", file_name(texture->mFilename.data));
    if (texture->mHeight == 0) {
        FileData data = {(char *)texture->pcData, texture->mWidth};
        return picture_decode(data, texture->mFilename.length ? name.text : "a picture in it",
                              image, why);
    }
    if (!texture->mWidth || texture->mWidth > IMAGE_MAX_SIDE || texture->mHeight > IMAGE_MAX_SIDE)
        return error_set(why, "%s has an impossible size: export it again", name.text);
    Color *pixels = memory_zeroed((size_t)texture->mWidth * texture->mHeight, sizeof *pixels);
    for (unsigned i = 0; i < texture->mWidth * texture->mHeight; i++) {
        struct aiTexel texel = texture->pcData[i];
        pixels[i] = (Color){texel.r, texel.g, texel.b, texel.a};
    }
    *image = (Image){(int)texture->mWidth, (int)texture->mHeight, (uint8_t *)pixels};
    return true;
}

static bool decode_file(const char *typed, Image *image, Error *why) {
    FileData data = {0};
    Path real;
    bool decoded = files_read_named(typed, &data, &real, why) &&
                   picture_decode(data, paths_format("\"%s\"", typed).text, image, why);
    free(data.bytes);
    return decoded;
}

static int send_picture(ImportedScene *scene, const char *typed) {
    LIST_EACH (sent, scene->pictures) {
        if (strcmp(sent->typed, typed) == 0)
            return sent->image;
    }
    const struct aiTexture *embedded = find_embedded(scene->source, typed);
    Image image = {0};
    Error why;
    int number = MODEL_NO_IMAGE;
    if (embedded ? decode_embedded(embedded, &image, &why) : decode_file(typed, &image, &why)) {
        int side =
            scene->sent_pixels < LOOKS.plenty_of_pixels ? LOOKS.longest_side : LOOKS.small_side;
        picture_send(image, side);
        scene->sent_pixels += (int64_t)(fmin(image.width, side) * fmin(image.height, side));
        number = scene->sent_picture_count++;
        free((void *)image.rgba);
    } else {
        reply_warning("%s; using the plain colour", why.text);
    }
    LIST_PUSH(scene->pictures, (SentPicture){strdup(typed), number});
    return number;
}

// assimp counts v from the bottom.
static const mat3s FLIP = {.raw = {{1, 0, 0}, {0, -1, 0}, {0, 1, 1}}};

// KHR_texture_transform, whose offset assimp has rewritten for turning about the picture's middle.
static mat3s gltf_uv_transform(struct aiUVTransform given) {
    float c = cosf(-given.mRotation), s = sinf(-given.mRotation);
    float wide = given.mScaling.x, tall = given.mScaling.y;
    float u = given.mTranslation.x - wide / 2 * (s - c + 1);
    float v = tall / 2 * (s + c - 1) + 1 - tall - given.mTranslation.y;
    mat3s transform = {.raw = {{wide * c, -wide * s, 0}, {tall * s, tall * c, 0}, {u, v, 1}}};
    return glms_mat3_mul(transform, FLIP);
}

static mat3s uv_transform(const ImportedScene *scene, const struct aiMaterial *material,
                          enum aiTextureType type) {
    float numbers[5];
    unsigned count = COUNT_OF(numbers);
    if (aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), numbers, &count) ||
        count != COUNT_OF(numbers))
        return FLIP;
    struct aiUVTransform given = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, numbers[4]};
    if (scene->gltf)
        return gltf_uv_transform(given);
    mat3s transform = {.raw = {{given.mScaling.x, 0, 0},
                               {0, given.mScaling.y, 0},
                               {given.mTranslation.x, given.mTranslation.y, 1}}};
    return glms_mat3_mul(FLIP, transform);
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static bool text_is(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index, const char *expected) {
    struct aiString text;
    return !aiGetMaterialString(material, key, type, index, &text) && !strcmp(text.data, expected);
}

static vec3s color_of(const ImportedScene *scene, const struct aiMaterial *material,
                      const char *key, unsigned type, unsigned index, float fallback) {
    struct aiColor4D given;
    if (aiGetMaterialColor(material, key, type, index, &given))
        return v3(fallback, fallback, fallback);
    if (scene->gltf || scene->format.from_blender)
        return v3(given.r, given.g, given.b);
    return v3(materials_to_linear(given.r), materials_to_linear(given.g),
              materials_to_linear(given.b));
}

static bool has_picture(const struct aiMaterial *material, enum aiTextureType type) {
    return aiGetMaterialTextureCount(material, type) > 0;
}

static void take_picture(ImportedScene *scene, const struct aiMaterial *material,
                         enum aiTextureType type, const struct aiMesh *mesh, Appearance *look) {
    struct aiString typed;
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &typed) || !typed.length)
        return;
    int set = integer_of(material, AI_MATKEY_UVWSRC(type, 0));
    if (set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set])
        look->uv_set = set;
    if (!mesh->mTextureCoords[look->uv_set]) {
        reply_warning("\"%s\" has a picture but no UV map: unwrap it; using the plain colour",
                      mesh->mName.data);
        return;
    }
    look->image = send_picture(scene, typed.data);
    look->uv_transform = uv_transform(scene, material, type);
    if (look->image == MODEL_NO_IMAGE)
        return;
    // Only in glTF does a colour tint a picture; elsewhere it is what shows without one.
    if (!scene->gltf)
        look->color = v3(1, 1, 1);
    if (scene->gltf ? !text_is(material, AI_MATKEY_GLTF_ALPHAMODE, "OPAQUE")
                    : has_picture(material, aiTextureType_OPACITY))
        look->flags |= IMPORT_REPLY_CUTS_OUT;
}

Appearance materials_look(ImportedScene *scene, const struct aiMesh *mesh) {
    Appearance look = {.color = v3(1, 1, 1), .image = MODEL_NO_IMAGE, .uv_transform = FLIP};
    if (mesh->mMaterialIndex >= scene->source->mNumMaterials)
        return look;
    const struct aiMaterial *material = scene->source->mMaterials[mesh->mMaterialIndex];
    // assimp adds a stand-in material, which in glTF is the last.
    bool is_bare = scene->gltf ? mesh->mMaterialIndex == scene->source->mNumMaterials - 1
                               : text_is(material, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME);
    if (!is_bare)
        look.color = color_of(scene, material, AI_MATKEY_COLOR_DIFFUSE, 1);
    else if (!mesh->mColors[0])
        look.color = glms_vec3_broadcast(materials_to_linear(MODEL_BARE_GREY / 255.0f));
    if (integer_of(material, AI_MATKEY_TWOSIDED))
        look.flags |= IMPORT_REPLY_TWO_SIDED;
    if (scene->gltf && integer_of(material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit)
        look.flags |= IMPORT_REPLY_GLOWS;

    enum aiTextureType type = has_picture(material, aiTextureType_DIFFUSE)
                                  ? aiTextureType_DIFFUSE
                                  : aiTextureType_BASE_COLOR;
    // A second picture of what glows, such as a house's windows, cannot be shown.
    vec3s glow = color_of(scene, material, AI_MATKEY_COLOR_EMISSIVE, 0);
    bool glow_has_picture = has_picture(material, aiTextureType_EMISSIVE);
    if (glms_vec3_max(glow) >= LOOKS.least_glow &&
        !(glow_has_picture && has_picture(material, type))) {
        look.flags |= IMPORT_REPLY_GLOWS;
        look.color = glow;
        type = glow_has_picture ? aiTextureType_EMISSIVE : type;
    }
    take_picture(scene, material, type, mesh, &look);
    return look;
}

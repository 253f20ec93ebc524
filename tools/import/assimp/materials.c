#include "imported.h"
#include "picture.h"
#include "reply.h"
#include "unshown.h"

#include <assimp/material.h>
#include <string.h>

// assimp counts v from the bottom.
static const mat3s FLIP = {.raw = {{1, 0, 0}, {0, -1, 0}, {0, 1, 1}}};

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

static bool decode_embedded(const void *source, Image *image, Error *why) {
    const struct aiTexture *texture = source;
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

static bool has_picture(const struct aiMaterial *material, enum aiTextureType type) {
    return aiGetMaterialTextureCount(material, type) > 0;
}

static mat3s uv_transform(const struct aiMaterial *material, enum aiTextureType type) {
    float given[5]; // an offset, a scale and a turn
    unsigned count = COUNT_OF(given);
    if (aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), given, &count) ||
        count != COUNT_OF(given))
        return FLIP;
    if (given[4] != 0)
        unshown_add("the turn of a picture");
    mat3s transform = {.raw = {{given[2], 0, 0}, {0, given[3], 0}, {given[0], given[1], 1}}};
    return glms_mat3_mul(FLIP, transform);
}

static Wrap wrap_of(int mode) {
    return mode == aiTextureMapMode_Wrap     ? WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_CLAMP;
}

static vec3s color_of(const ImportedScene *scene, const struct aiMaterial *material,
                      const char *key, unsigned type, unsigned index, float fallback) {
    struct aiColor4D given;
    if (aiGetMaterialColor(material, key, type, index, &given))
        return v3(fallback, fallback, fallback);
    vec3s color = v3(given.r, given.g, given.b);
    return scene->from_blender ? color : paint_linear(color);
}

static void take_picture(const ImportedScene *scene, const struct aiMaterial *material,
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
    const struct aiTexture *embedded = find_embedded(scene->source, typed.data);
    PictureUse use = {typed.data,
                      {wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                       wrap_of(integer_of(material, AI_MATKEY_MAPPINGMODE_V(type, 0))), false},
                      1,
                      embedded ? decode_embedded : paint_decode_file,
                      embedded ? (const void *)embedded : typed.data};
    if (!paint_add_picture(&look->paint, use))
        return;
    look->uv_transform = uv_transform(material, type);
    look->paint.color = v3(1, 1, 1); // it was only what shows without the picture
    if (has_picture(material, aiTextureType_OPACITY))
        look->paint.flags |= IMPORT_REPLY_CUTS_OUT;
}

static void name_what_is_unshown(const struct aiMaterial *material, enum aiTextureType shown) {
    static const struct {
        enum aiTextureType type;
        const char *name;
    } PICTURES[] = {{aiTextureType_NORMALS, "normal maps"},
                    {aiTextureType_HEIGHT, "bump maps"},
                    {aiTextureType_DISPLACEMENT, "displacement maps"},
                    {aiTextureType_SPECULAR, "specular maps"},
                    {aiTextureType_REFLECTION, "reflection maps"},
                    {aiTextureType_LIGHTMAP, "light maps"},
                    {aiTextureType_METALNESS, "metal maps"},
                    {aiTextureType_EMISSIVE, "pictures of what glows"}};
    for (int i = 0; i < COUNT_OF(PICTURES); i++) {
        if (PICTURES[i].type != shown && has_picture(material, PICTURES[i].type))
            unshown_add(PICTURES[i].name);
    }
    if (aiGetMaterialTextureCount(material, shown) > 1)
        unshown_add("all but the first layer of a picture");
    float opacity = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);
    struct aiString mask;
    if (!aiGetMaterialString(material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0), &mask) &&
        !text_is(material, AI_MATKEY_TEXTURE(shown, 0), mask.data))
        unshown_add("opacity maps");
    if (opacity < 0.99f)
        unshown_add("transparency");
}

Appearance materials_look(const ImportedScene *scene, const struct aiMesh *mesh) {
    Appearance look = {paint_bare(mesh->mColors[0]), .uv_transform = FLIP};
    if (mesh->mMaterialIndex >= scene->source->mNumMaterials)
        return look;
    const struct aiMaterial *material = scene->source->mMaterials[mesh->mMaterialIndex];
    // The material that assimp makes up for a PLY file is white, and has no name.
    vec3s color = color_of(scene, material, AI_MATKEY_COLOR_DIFFUSE, 1);
    if (!text_is(material, AI_MATKEY_NAME, AI_DEFAULT_MATERIAL_NAME) &&
        !(scene->family == FORMAT_PLY && glms_vec3_min(color) > 0.99f))
        look.paint.color = color;
    if (integer_of(material, AI_MATKEY_TWOSIDED))
        look.paint.flags |= IMPORT_REPLY_TWO_SIDED;
    enum aiTextureType type = has_picture(material, aiTextureType_DIFFUSE)
                                  ? aiTextureType_DIFFUSE
                                  : aiTextureType_BASE_COLOR;
    // A second picture of what glows, such as a house's windows, cannot be shown.
    vec3s glow = color_of(scene, material, AI_MATKEY_COLOR_EMISSIVE, 0);
    bool glow_has_picture = has_picture(material, aiTextureType_EMISSIVE);
    if (glms_vec3_max(glow) >= PAINT_LEAST_GLOW &&
        !(glow_has_picture && has_picture(material, type))) {
        look.paint.flags |= IMPORT_REPLY_GLOWS;
        look.paint.color = glow;
        type = glow_has_picture ? aiTextureType_EMISSIVE : type;
    }
    take_picture(scene, material, type, mesh, &look);
    name_what_is_unshown(material, type);
    return look;
}

// A material as the game's flat light can show it. What it cannot show is named.
#include "gltf.h"

#include "picture.h"
#include "reply.h"
#include "unshown.h"

#include <stdio.h>

enum { FILTER_NEAREST = 9728, WRAP_TO_EDGE = 33071, WRAP_MIRRORED = 33648 };

// Below or above these, a surface is too like plain paint for the difference to need naming.
static const float METALLIC = 0.5f, GLOSSY = 0.25f, OPAQUE = 0.99f, INVISIBLE = 0.01f;

typedef struct {
    Gltf *gltf;
    json_object *image;
} ImageSource;

static bool decode_image(const void *context, Image *image, Error *why) {
    const ImageSource *source = context;
    const char *uri = text_of(member(source->image, "uri")),
               *name = text_of(member(source->image, "name"));
    FileData data = uri[0] ? gltf_inline_bytes(uri)
                           : gltf_view(source->gltf, member(source->image, "bufferView"));
    if (!data.bytes)
        return paint_decode_file(uri, image, why);
    bool decoded = picture_decode(
        data, name[0] ? paths_format("the picture \"%.80s\" in it", name).text : "a picture in it",
        image, why);
    if (uri[0])
        free(data.bytes);
    return decoded;
}

// A KTX2 picture comes last: it cannot be decoded, and the warning then names it.
static json_object *source_of(json_object *texture) {
    json_object *holders[] = {
        extension(texture, "EXT_texture_webp"), extension(texture, "EXT_texture_avif"), texture,
        extension(texture, "KHR_texture_basisu"), extension(texture, "MSFT_texture_dds")};
    for (int i = 0; i < COUNT_OF(holders); i++) {
        if (member(holders[i], "source"))
            return member(holders[i], "source");
    }
    return NULL;
}

static Wrap wrap_of(json_object *mode) {
    int code = integer_or(mode, 0);
    return code == WRAP_TO_EDGE ? WRAP_CLAMP : code == WRAP_MIRRORED ? WRAP_MIRROR : WRAP_REPEAT;
}

static mat3s uv_transform(json_object *given) {
    vec2s offset = {{0, 0}}, scale = {{1, 1}};
    read_numbers(member(given, "offset"), offset.raw, 2);
    read_numbers(member(given, "scale"), scale.raw, 2);
    float turn_rad = number_or(member(given, "rotation"), 0), c = cosf(turn_rad),
          s = sinf(turn_rad);
    return (mat3s){.raw = {{scale.x * c, -scale.x * s, 0},
                           {scale.y * s, scale.y * c, 0},
                           {offset.x, offset.y, 1}}};
}

static void take_picture(Gltf *gltf, json_object *primitive, json_object *use, float alpha_gain,
                         GltfLook *look) {
    json_object *texture = gltf_entry(gltf, "textures", member(use, "index")),
                *number = source_of(texture),
                *sampler = gltf_entry(gltf, "samplers", member(texture, "sampler")),
                *transform = extension(use, "KHR_texture_transform");
    look->uv_set =
        integer_or(member(transform, "texCoord"), integer_or(member(use, "texCoord"), 0));
    look->uv_transform = uv_transform(transform);
    char uvs[32], key[16];
    snprintf(uvs, sizeof uvs, "TEXCOORD_%d", look->uv_set);
    snprintf(key, sizeof key, "%d", integer_or(number, 0));
    if (!number || !member(member(primitive, "attributes"), uvs)) {
        reply_warning("%s; using the plain colour",
                      number ? "a mesh has a picture but no UV map: unwrap it"
                             : "a texture has no picture: export it again");
        return;
    }
    Sampling sampling = {wrap_of(member(sampler, "wrapS")), wrap_of(member(sampler, "wrapT")),
                         integer_or(member(sampler, "magFilter"), 0) == FILTER_NEAREST};
    ImageSource source = {gltf, gltf_entry(gltf, "images", number)};
    if (paint_add_picture(&look->paint,
                          (PictureUse){key, sampling, alpha_gain, decode_image, &source}) &&
        look->heeds_alpha)
        look->paint.flags |= IMPORT_REPLY_CUTS_OUT;
}

static void name_what_is_unshown(json_object *material, json_object *metal, json_object *gloss) {
    const struct {
        json_object *holder;
        const char *key;
        bool counts;
    } SETTINGS[] = {
        {material, "normalTexture", true},
        {material, "occlusionTexture", true},
        {metal, "metallicRoughnessTexture", true},
        {metal, "metallicFactor", number_or(member(metal, "metallicFactor"), 0) > METALLIC},
        {metal, "roughnessFactor", number_or(member(metal, "roughnessFactor"), 1) < GLOSSY},
        {gloss, "specularGlossinessTexture", true}};
    for (int i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (SETTINGS[i].counts && member(SETTINGS[i].holder, SETTINGS[i].key))
            unshown_add(SETTINGS[i].key);
    }
}

// One picture can be shown. Returns that: the glow's, or else the colour's own.
static json_object *take_glow(json_object *material, json_object *picture, MeshPaint *paint) {
    vec3s glow = V3_ZERO;
    read_numbers(member(material, "emissiveFactor"), glow.raw, 3);
    glow = glms_vec3_scale(
        glow,
        number_or(
            member(extension(material, "KHR_materials_emissive_strength"), "emissiveStrength"), 1));
    json_object *own = member(material, "emissiveTexture");
    float brightest = glms_vec3_max(glow);
    if (brightest >= PAINT_LEAST_GLOW && !(own && picture)) {
        paint->flags |= IMPORT_REPLY_GLOWS;
        paint->color = glms_vec3_divs(glow, fmaxf(brightest, 1));
        return own ? own : picture;
    }
    if (brightest > 0 && (own || picture))
        unshown_add(own ? "emissiveTexture" : "emissiveFactor");
    else
        paint->color = glms_vec3_add(paint->color, glow);
    return picture;
}

GltfLook gltf_look(Gltf *gltf, json_object *primitive) {
    json_object *material = gltf_entry(gltf, "materials", member(primitive, "material"));
    GltfLook look = {paint_bare(member(member(primitive, "attributes"), "COLOR_0")),
                     .uv_transform = glms_mat3_identity()};
    if (!material)
        return look;
    json_object *metal = member(material, "pbrMetallicRoughness"),
                *gloss = extension(material, "KHR_materials_pbrSpecularGlossiness"),
                *picture =
                    gloss ? member(gloss, "diffuseTexture") : member(metal, "baseColorTexture");
    vec4s color = {{1, 1, 1, 1}};
    read_numbers(gloss ? member(gloss, "diffuseFactor") : member(metal, "baseColorFactor"),
                 color.raw, 4);
    look.paint.color = glms_vec3(color);
    if (json_object_get_boolean(member(material, "doubleSided")))
        look.paint.flags |= IMPORT_REPLY_TWO_SIDED;
    if (extension(material, "KHR_materials_unlit")) {
        look.paint.flags |= IMPORT_REPLY_GLOWS;
    } else {
        picture = take_glow(material, picture, &look.paint);
        name_what_is_unshown(material, metal, gloss);
    }

    bool masks = is_text(member(material, "alphaMode"), "MASK"),
         blends = is_text(member(material, "alphaMode"), "BLEND");
    float cutoff = number_or(member(material, "alphaCutoff"), 0.5f);
    look.heeds_alpha = blends || (masks && cutoff > 0);
    look.is_invisible = (masks && color.w < cutoff) || (blends && color.w < INVISIBLE);
    if (blends && !look.is_invisible && (picture || color.w < OPAQUE))
        unshown_add("the half-clear parts of alphaMode BLEND");
    if (picture && !look.is_invisible)
        take_picture(gltf, primitive, picture,
                     masks && look.heeds_alpha ? 0.5f * color.w / cutoff : 1, &look);
    return look;
}

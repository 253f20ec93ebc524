// Each setting and extension of glTF 2.0 that changes shape or colour is read, or named in a
// warning.
#include "importing.h"
#include "png_bytes.h"
#include "quoted.h"

// The views of the one buffer.
static const struct {
    float corners[12], uvs[8];                 // 0, 1: a unit square
    uint8_t order[8];                          // 2: two triangles
    int16_t packed[16];                        // 3: the square again, quantised and padded
    float lifts[12];                           // 4: 3 m up for one corner
    float places[6];                           // 5: of two instances
    uint8_t joints[16], weights[16], rgba[16]; // 6, 7, 8
    float times[2], spline[18];                // 9, 10
} BUFFER = {{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
            {0, 0, 1, 0, 0, 1, 1, 1},
            {0, 1, 2, 2, 1, 3},
            {0, 0, 0, 0, 32767, 0, 0, 0, 0, 32767, 0, 0, 32767, 32767, 0, 0},
            {[10] = 3},
            {0, 0, 0, 8, 0, 0},
            {0},
            {255, [4] = 255, [8] = 255, [12] = 255},
            {255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 0},
            {0, 2},
            {0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0}};

#define VIEW(offset, length, rest)                                                                 \
    "{'buffer': 0, 'byteOffset': " #offset ", 'byteLength': " #length rest "}"
#define ACCESSOR(view, type, count, shape, rest)                                                   \
    "{'bufferView': " #view ", 'componentType': " #type ", 'count': " #count ", 'type': '" #shape  \
    "'" rest "}"
#define NORMALIZED ", 'normalized': true"
#define SPARSE                                                                                     \
    ", 'sparse': {'count': 1, 'indices': {'bufferView': 2, 'byteOffset': 5, "                      \
    "'componentType': 5121}, 'values': {'bufferView': 5, 'byteOffset': 12}}"
// clang-format off
#define DATA \
    "'asset': {'version': '2.0'}, 'buffers': [{'uri': 'data.bin'}], 'bufferViews': [" \
    VIEW(0, 48, "") "," \
    VIEW(48, 32, "") "," \
    VIEW(80, 6, "") "," \
    VIEW(88, 32, ", 'byteStride': 8") "," \
    VIEW(120, 48, "") "," \
    VIEW(168, 24, "") "," \
    VIEW(192, 16, "") "," \
    VIEW(208, 16, "") "," \
    VIEW(224, 16, "") "," \
    VIEW(240, 8, "") "," \
    VIEW(248, 72, "") \
    "], 'accessors': [" \
    ACCESSOR(0, 5126, 4, VEC3, "") "," \
    ACCESSOR(1, 5126, 4, VEC2, "") "," \
    ACCESSOR(2, 5121, 6, SCALAR, "") "," \
    ACCESSOR(3, 5122, 4, VEC3, NORMALIZED) "," \
    ACCESSOR(4, 5126, 4, VEC3, "") "," \
    ACCESSOR(5, 5126, 2, VEC3, "") "," \
    ACCESSOR(6, 5121, 4, VEC4, "") "," \
    ACCESSOR(7, 5121, 4, VEC4, NORMALIZED) "," \
    ACCESSOR(8, 5121, 4, VEC4, NORMALIZED) "," \
    ACCESSOR(9, 5126, 2, SCALAR, "") "," \
    ACCESSOR(10, 5126, 6, VEC3, "") "," \
    ACCESSOR(0, 5126, 4, VEC3, SPARSE) "]"
// clang-format on
#define SQUARE "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 2"
#define PICTURED "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"

// Each is the inside of an object, and is left as usual where it is NULL.
typedef struct {
    const char *primitive, *mesh, *node, *material, *texture, *sampler, *top;
} Members;

static const char *or_else(const char *text, const char *usual) {
    return text ? text : usual;
}

static const ModelFile *open_with(Members members) {
    scratch_write("data.bin", &BUFFER, sizeof BUFFER);
    png_write("a.png", 2, 1, (uint8_t[]){255, 0, 0, 100, 0, 0, 255, 200});
    scratch_write_text("a.ktx2", "\xabKTX 20\xbb\r\n\x1a\n");
    return importing_open(scratch_write_text(
        "square.gltf",
        quoted_json("{" DATA ", 'nodes': [{'mesh': 0, %s}, {}], 'meshes': [{'primitives': "
                    "[{'material': 0, %s}], %s}],"
                    "'materials': [{%s}], 'textures': [{'sampler': 0, %s}], 'samplers': [{%s}],"
                    "'images': [{'uri': 'a.png'}, {'uri': 'a.ktx2'}], %s}",
                    or_else(members.node, ""), or_else(members.primitive, SQUARE),
                    or_else(members.mesh, ""), or_else(members.material, ""),
                    or_else(members.texture, "'source': 0"), or_else(members.sampler, ""),
                    or_else(members.top, ""))));
}

static const ModelMesh *mesh_with(Members members) {
    const ModelFile *file = open_with(members);
    assert_string_equal(importing_warnings(), "");
    require(file->mesh_count == 1, "there are %d meshes", file->mesh_count);
    return file->meshes;
}

static void each_setting_of_shape_is_read(void **state) {
    (void)state;
    const struct {
        Members members;
        float size[2];
    } cases[] = {
        {{.primitive = "'attributes': {'POSITION': 0}, 'mode': 5"}, {1, 1}},
        {{.primitive = "'attributes': {'POSITION': 3}, 'indices': 2",
          .top = "'extensionsRequired': ['KHR_mesh_quantization']"},
         {1, 1}},
        {{.primitive = "'attributes': {'POSITION': 11}, 'indices': 2"}, {8, 1}},
        {{.primitive = SQUARE ", 'targets': [{'POSITION': 4}]", .mesh = "'weights': [1]"}, {1, 4}},
        {{.primitive = SQUARE ", 'targets': [{'POSITION': 4}]",
          .mesh = "'weights': [1]",
          .node = "'weights': [0.5]"},
         {1, 2.5f}},
        {{.node = "'scale': [2, 1, 1], 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': "
                  "{'TRANSLATION': 5}}}"},
         {18, 1}},
        {{.primitive = "'attributes': {'POSITION': 0, 'JOINTS_0': 6, 'WEIGHTS_0': 7}, 'indices': 2",
          .node = "'skin': 0, 'scale': [5, 5, 5]",
          .top = "'skins': [{'joints': [1]}]"},
         {1, 1}},
        {{.top = "'scene': 0, 'scenes': [{'nodes': [0]}], 'extensionsUsed': ['KHR_xmp_json_ld']"},
         {1, 1}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const ModelMesh *mesh = mesh_with(cases[i].members);
        assert_int_equal(mesh->index_count, 6);
        for (int corner = 0; corner < 6 && cases[i].size[0] == 1; corner++)
            assert_vector(mesh->vertices[mesh->indices[corner]].normal, 0, 0, 1, 1e-6);
        assert_vector(bounds_size(importing_bounds(open_with(cases[i].members))), cases[i].size[0],
                      cases[i].size[1], 0, 1e-4);
    }
    const ModelMesh *fan =
        mesh_with((Members){.primitive = "'attributes': {'POSITION': 0}, 'mode': 6"});
    assert_vector(fan->vertices[fan->indices[5]].position, 0, 0, 0, 0);
    assert_int_equal(
        open_with((Members){.node = "'extensions': {'KHR_node_visibility': {'visible': false}}"})
            ->mesh_count,
        0);
}

static void each_setting_of_colour_is_read(void **state) {
    (void)state;
    const struct {
        Members members;
        Color color;
        bool glows;
    } cases[] = {
        {{.primitive = "'attributes': {'POSITION': 0, 'COLOR_0': 8}, 'indices': 2"},
         {255, 0, 0, 255},
         false},
        {{.material = "'emissiveFactor': [0, 1, 0]"}, {0, 255, 0, 255}, true},
        {{.material = "'emissiveFactor': [0.1, 0, 0], 'extensions': "
                      "{'KHR_materials_emissive_strength': {'emissiveStrength': 20}}"},
         {255, 0, 0, 255},
         true},
        {{.material = "'emissiveFactor': [0.216, 0, 0], 'pbrMetallicRoughness': "
                      "{'baseColorFactor': [0, 0, 1, 1]}"},
         {128, 0, 255, 255},
         false},
        {{.material = "'extensions': {'KHR_materials_unlit': {}}"}, {255, 255, 255, 255}, true},
        {{.material = "'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0, "
                      "0, 1, 1]}}"},
         {0, 0, 255, 255},
         false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const ModelMesh *mesh = mesh_with(cases[i].members);
        assert_color(mesh->vertices[0].color, cases[i].color.r, cases[i].color.g, cases[i].color.b);
        assert_int_equal(mesh->glows, cases[i].glows);
    }
    assert_true(mesh_with((Members){.material = "'doubleSided': true"})->two_sided);
    assert_int_equal(
        mesh_with(
            (Members){
                .primitive = "'attributes': {'POSITION': 0, 'TEXCOORD_1': 1}, 'indices': 2",
                .material =
                    "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1}}"})
            ->image,
        0);
}

static void a_sampler_gives_each_wrap_and_the_filter(void **state) {
    (void)state;
    Sampling sampling = mesh_with((Members){.material = PICTURED})->sampling;
    assert_true(sampling.across == WRAP_REPEAT && sampling.down == WRAP_REPEAT &&
                !sampling.is_blocky);
    sampling = mesh_with((Members){.material = PICTURED,
                                   .sampler = "'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728"})
                   ->sampling;
    assert_true(sampling.across == WRAP_CLAMP && sampling.down == WRAP_MIRROR &&
                sampling.is_blocky);
}

// The picture's two pixels have alphas of 0.39 and 0.78, and a hole is made under a half.
static void a_mask_cuts_where_its_cutoff_says(void **state) {
    (void)state;
    const struct {
        const char *material;
        bool first_shows, second_shows;
    } cases[] = {
        {PICTURED ", 'alphaMode': 'MASK'", false, true},
        {PICTURED ", 'alphaMode': 'MASK', 'alphaCutoff': 0.3", true, true},
        {PICTURED ", 'alphaMode': 'MASK', 'alphaCutoff': 0.9", false, false},
        {"'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}, 'baseColorFactor': [1, 1, 1, "
         "0.6]}, 'alphaMode': 'MASK'",
         false, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const ModelFile *file = open_with((Members){.material = cases[i].material});
        assert_true(file->meshes[0].cuts_out);
        assert_int_equal(file->images[0].rgba[3] >= 128, cases[i].first_shows);
        assert_int_equal(file->images[0].rgba[7] >= 128, cases[i].second_shows);
    }
    assert_false(mesh_with((Members){.material = PICTURED})->cuts_out);
    assert_int_equal(open_with((Members){.material = "'pbrMetallicRoughness': {'baseColorFactor': "
                                                     "[1, 1, 1, 0]}, 'alphaMode': 'BLEND'"})
                         ->mesh_count,
                     0);
}

#define CLIP(path, interpolation)                                                                  \
    "'animations': [{'samplers': [{'input': 9, 'output': 10, 'interpolation': '" interpolation     \
    "'}],"                                                                                         \
    "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path "'}}]}]"

// From 0 to 1 in 2 s, leaving at 4 m/s and arriving at rest.
static void a_cubic_spline_follows_its_slopes(void **state) {
    (void)state;
    const Clip *clip = open_with((Members){.top = CLIP("translation", "CUBICSPLINE")})->rig.clips;
    Keyframes keys = clip->channels[0].translation;
    assert_near(clip->duration_s, 2, 0);
    assert_true(keys.count > 20);
    for (int i = 0; i < keys.count; i++) {
        double t = keys.times_s[i] / 2;
        assert_near(keys.values[i].x, 8 * (t * t * t - 2 * t * t + t) + 3 * t * t - 2 * t * t * t,
                    1e-5);
    }
}

static void the_rest_is_named_in_a_warning(void **state) {
    (void)state;
    const struct {
        Members members;
        const char *name;
    } cases[] = {
        {{.material = "'normalTexture': {'index': 0}"}, "normalTexture"},
        {{.material = "'occlusionTexture': {'index': 0}"}, "occlusionTexture"},
        {{.material = "'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0}}"},
         "metallicRoughnessTexture"},
        {{.material = "'pbrMetallicRoughness': {'metallicFactor': 1}"}, "metallicFactor"},
        {{.material = "'pbrMetallicRoughness': {'roughnessFactor': 0.1}"}, "roughnessFactor"},
        {{.material = PICTURED ", 'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 0}"},
         "emissiveTexture"},
        {{.material = PICTURED ", 'emissiveFactor': [0.1, 0, 0]"}, "emissiveFactor"},
        {{.material =
              "'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.3]}, 'alphaMode': 'BLEND'"},
         "alphaMode BLEND"},
        {{.primitive = "'attributes': {'POSITION': 0, 'COLOR_0': 8}, 'indices': 2",
          .material = "'alphaMode': 'MASK'"},
         "alpha of COLOR_0"},
        {{.primitive = SQUARE ", 'mode': 0"}, "points and lines"},
        {{.primitive = SQUARE ", 'mode': 3"}, "points and lines"},
        {{.material = PICTURED,
          .texture = "'extensions': {'KHR_texture_basisu': {'source': 1}}",
          .top = "'extensionsRequired': ['KHR_texture_basisu']"},
         "\"a.ktx2\" is KTX2, which cannot be read"},
        {{.top = CLIP("weights", "LINEAR")}, "morph targets"},
        {{.top = "'scenes': [{'nodes': [0]}, {'nodes': [1]}]"},
         "only the main one of its 2 scenes"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        open_with(cases[i].members);
        assert_contains(importing_warnings(), cases[i].name);
    }
    const char *extensions[] = {"KHR_animation_pointer",
                                "KHR_lights_punctual",
                                "KHR_materials_anisotropy",
                                "KHR_materials_clearcoat",
                                "KHR_materials_diffuse_transmission",
                                "KHR_materials_dispersion",
                                "KHR_materials_ior",
                                "KHR_materials_iridescence",
                                "KHR_materials_sheen",
                                "KHR_materials_specular",
                                "KHR_materials_transmission",
                                "KHR_materials_variants",
                                "KHR_materials_volume",
                                "EXT_lights_image_based",
                                "KHR_gaussian_splatting"};
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        assert_int_equal(
            open_with(
                (Members){.top = paths_format("'extensionsUsed': ['%s']", extensions[i]).text})
                ->mesh_count,
            1);
        assert_contains(importing_warnings(), extensions[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_setting_of_shape_is_read),
        cmocka_unit_test(each_setting_of_colour_is_read),
        cmocka_unit_test(a_sampler_gives_each_wrap_and_the_filter),
        cmocka_unit_test(a_mask_cuts_where_its_cutoff_says),
        cmocka_unit_test(a_cubic_spline_follows_its_slopes),
        cmocka_unit_test(the_rest_is_named_in_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

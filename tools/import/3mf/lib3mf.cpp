#include "lib3mf.h"

#include <Model/COM/NMR_DLLInterfaces.h>
#include <cstring>
#include <map>
#include <vector>
#include <zip.h>

using namespace NMR;

// Few handles are released: the process ends with the package.
namespace {

PLib3MFModel *model;
PLib3MFModelReader *reader;

using Visit = void (*)(const Lib3mfPart *, void *);

void set_color(Lib3mfCorner &corner, MODELMESHCOLOR_SRGB color) {
    std::memcpy(corner.rgba, &color, sizeof corner.rgba);
}

MODELMESHCOLOR_SRGB material_color(DWORD group, DWORD index) {
    static std::map<DWORD, PLib3MFModelBaseMaterial *> groups;
    if (groups.count(group) == 0)
        lib3mf_model_getbasematerialbyid(model, group, &groups[group]);
    MODELMESHCOLOR_SRGB color = {};
    lib3mf_basematerial_getdisplaycolor(groups[group], index, &color.m_Red, &color.m_Green,
                                        &color.m_Blue, &color.m_Alpha);
    return color;
}

// What the object gives to triangles that have no property of their own.
Lib3mfTriangle default_of(PLib3MFModelMeshObject *mesh) {
    PLib3MFDefaultPropertyHandler *handler = nullptr;
    eModelPropertyType type = MODELPROPERTYTYPE_NONE;
    lib3mf_object_createdefaultpropertyhandler(mesh, &handler);
    lib3mf_defaultpropertyhandler_getpropertytype(handler, &type);
    Lib3mfTriangle triangle = {};
    Lib3mfCorner &corner = triangle.corners[0];
    MODELMESHCOLOR_SRGB color = {};
    DWORD group = 0, index = 0, picture = 0;
    if (type == MODELPROPERTYTYPE_COLOR)
        lib3mf_defaultpropertyhandler_getcolor(handler, 0, &color);
    if (type == MODELPROPERTYTYPE_TEXCOORD2D)
        lib3mf_defaultpropertyhandler_gettexture(handler, &picture, &corner.uv[0], &corner.uv[1]);
    if (type == MODELPROPERTYTYPE_BASEMATERIALS &&
        lib3mf_defaultpropertyhandler_getbasematerial(handler, &group, &index) == LIB3MF_OK)
        color = material_color(group, index);
    set_color(corner, color);
    triangle.picture = picture;
    triangle.corners[1] = triangle.corners[2] = corner;
    return triangle;
}

void take_property(PLib3MFPropertyHandler *handler, DWORD number, Lib3mfTriangle &triangle) {
    eModelPropertyType type = MODELPROPERTYTYPE_NONE;
    lib3mf_propertyhandler_getpropertytype(handler, number, &type);
    if (type == MODELPROPERTYTYPE_NONE)
        return;
    MODELMESH_TRIANGLECOLOR_SRGB colors = {};
    MODELMESHTEXTURE2D texture = {};
    DWORD group = 0, index = 0;
    if (type == MODELPROPERTYTYPE_COLOR)
        lib3mf_propertyhandler_getcolor(handler, number, &colors);
    if (type == MODELPROPERTYTYPE_TEXCOORD2D)
        lib3mf_propertyhandler_gettexture(handler, number, &texture);
    if (type == MODELPROPERTYTYPE_BASEMATERIALS &&
        lib3mf_propertyhandler_getbasematerial(handler, number, &group, &index) == LIB3MF_OK)
        colors.m_Colors[0] = colors.m_Colors[1] = colors.m_Colors[2] = material_color(group, index);
    triangle.picture = texture.m_nTextureID;
    for (int i = 0; i < 3; i++) {
        set_color(triangle.corners[i], colors.m_Colors[i]);
        triangle.corners[i].uv[0] = texture.m_fU[i];
        triangle.corners[i].uv[1] = texture.m_fV[i];
    }
}

void visit_object(PLib3MFModelObjectResource *object, const MODELTRANSFORM &transform, int depth,
                  Visit visit, void *context) {
    char name[256] = "";
    BOOL is_mesh = false;
    DWORD id = 0, triangles = 0, beams = 0, components = 0;
    lib3mf_resource_getresourceid(object, &id);
    Lib3mfPart part = {name, id, depth, {}, 0, false};
    std::memcpy(part.transform, &transform, sizeof part.transform);
    lib3mf_object_getnameutf8(object, name, sizeof name, nullptr);
    lib3mf_object_ismeshobject(object, &is_mesh);
    if (is_mesh) {
        lib3mf_meshobject_gettrianglecount(object, &triangles);
        lib3mf_meshobject_getbeamcount(object, &beams);
    } else {
        lib3mf_componentsobject_getcomponentcount(object, &components);
    }
    part.triangle_count = int(triangles);
    part.has_beams = beams > 0;
    visit(&part, context);
    for (DWORD i = 0; i < components; i++) {
        PLib3MFModelComponent *component = nullptr;
        PLib3MFModelObjectResource *inner = nullptr;
        MODELTRANSFORM place = {};
        lib3mf_componentsobject_getcomponent(object, i, &component);
        lib3mf_component_gettransform(component, &place);
        if (lib3mf_component_getobjectresource(component, &inner) == LIB3MF_OK)
            visit_object(inner, place, depth + 1, visit, context);
    }
}

// PrusaSlicer names a thumbnail even where it writes none, and lib3mf 1 refuses that. An empty one
// is enough. Anything that libzip cannot open comes back as it is.
std::vector<BYTE> with_thumbnail(const char *bytes, size_t size) {
    static const char THUMBNAIL[] = "Metadata/thumbnail.png";
    std::vector<BYTE> package(bytes, bytes + size);
    zip_source_t *source = zip_source_buffer_create(bytes, size, 0, nullptr);
    zip_source_keep(source);
    zip_t *archive = zip_open_from_source(source, 0, nullptr);
    zip_stat_t written;
    if (archive != nullptr && zip_name_locate(archive, THUMBNAIL, 0) < 0 &&
        zip_file_add(archive, THUMBNAIL, zip_source_buffer(archive, "", 0, 0), 0) >= 0 &&
        zip_close(archive) == 0 && zip_source_stat(source, &written) == 0 &&
        zip_source_open(source) == 0) {
        package.resize(written.size);
        zip_source_read(source, package.data(), written.size);
    }
    return package;
}

} // namespace

const char *lib3mf_open(const char *bytes, size_t size) {
    lib3mf_createmodel(&model);
    lib3mf_model_queryreader(model, "3mf", &reader);
    static std::vector<BYTE> package;
    package = with_thumbnail(bytes, size);
    if (lib3mf_reader_readfrombuffer(reader, package.data(), package.size()) == LIB3MF_OK)
        return nullptr;
    DWORD code = 0;
    LPCSTR message = nullptr;
    lib3mf_getlasterror(reader, &code, &message);
    return message != nullptr ? message : "no reason is given";
}

double lib3mf_unit_m(void) {
    static const double UNITS_M[] = {1e-6, 1e-3, 1e-2, 0.0254, 0.3048, 1};
    DWORD unit = MODELUNIT_MILLIMETER;
    lib3mf_model_getunit(model, &unit);
    return UNITS_M[unit <= MODELUNIT_METER ? unit : DWORD(MODELUNIT_MILLIMETER)];
}

const char *lib3mf_warning(int index) {
    static char text[256];
    DWORD code = 0, count = 0;
    ULONG needed = 0;
    lib3mf_reader_getwarningcount(reader, &count);
    if (DWORD(index) >= count)
        return nullptr;
    text[0] = '\0';
    lib3mf_reader_getwarningutf8(reader, DWORD(index), &code, text, sizeof text, &needed);
    return text;
}

void lib3mf_visit(Visit visit, void *context) {
    PLib3MFModelBuildItemIterator *items = nullptr;
    lib3mf_model_getbuilditems(model, &items);
    for (BOOL has_next = false;
         lib3mf_builditemiterator_movenext(items, &has_next) == LIB3MF_OK && has_next;) {
        PLib3MFModelBuildItem *item = nullptr;
        PLib3MFModelObjectResource *object = nullptr;
        MODELTRANSFORM place = {};
        lib3mf_builditemiterator_getcurrent(items, &item);
        lib3mf_builditem_getobjecttransform(item, &place);
        if (lib3mf_builditem_getobjectresource(item, &object) == LIB3MF_OK)
            visit_object(object, place, 0, visit, context);
    }
}

void lib3mf_triangles(uint32_t object, Lib3mfTriangle *triangles) {
    PLib3MFModelMeshObject *mesh = nullptr;
    PLib3MFPropertyHandler *handler = nullptr;
    DWORD count = 0;
    lib3mf_model_getmeshobjectbyid(model, object, &mesh);
    lib3mf_meshobject_gettrianglecount(mesh, &count);
    lib3mf_meshobject_createpropertyhandler(mesh, &handler);
    Lib3mfTriangle plain = default_of(mesh);
    for (DWORD i = 0; i < count; i++) {
        MODELMESHTRIANGLE face = {};
        lib3mf_meshobject_gettriangle(mesh, i, &face);
        triangles[i] = plain;
        take_property(handler, i, triangles[i]);
        for (int corner = 0; corner < 3; corner++) {
            MODELMESHVERTEX vertex = {};
            lib3mf_meshobject_getvertex(mesh, face.m_nIndices[corner], &vertex);
            std::memcpy(triangles[i].corners[corner].position, &vertex, sizeof vertex);
        }
    }
}

Lib3mfPicture lib3mf_picture(uint32_t picture) {
    static std::vector<BYTE> bytes;
    PLib3MFModelTexture2D *texture = nullptr;
    PLib3MFModelAttachment *attachment = nullptr;
    ULONG64 size = 0;
    if (lib3mf_model_gettexture2dbyid(model, picture, &texture) != LIB3MF_OK ||
        lib3mf_texture2d_getattachment(texture, &attachment) != LIB3MF_OK ||
        lib3mf_attachment_getstreamsize(attachment, &size) != LIB3MF_OK)
        return {};
    bytes.resize(size);
    lib3mf_attachment_writetobuffer(attachment, bytes.data(), size);
    eModelTextureTileStyle across = MODELTEXTURETILESTYLE_WRAP, down = across;
    eModelTextureFilter filter = MODELTEXTUREFILTER_AUTO;
    lib3mf_texture2d_gettilestyleuv(texture, &across, &down);
    lib3mf_texture2d_getfilter(texture, &filter);
    return {reinterpret_cast<const char *>(bytes.data()),
            bytes.size(),
            {across == MODELTEXTURETILESTYLE_MIRROR, down == MODELTEXTURETILESTYLE_MIRROR},
            {across >= MODELTEXTURETILESTYLE_CLAMP, down >= MODELTEXTURETILESTYLE_CLAMP},
            filter == MODELTEXTUREFILTER_NEAREST};
}

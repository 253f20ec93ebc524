#include "level/model/formats.h"

#include "core/memory.h"
#include "platform/paths.h"

#include <ctype.h>
#include <string.h>

#define FROM_CAD "export it as STL or glTF"
#define FROM_ITS_PROGRAM "export it as glTF, FBX or OBJ from the program that made it"
#define THROUGH_BLENDER "import it into Blender, and export it as glTF"
#define THROUGH_ASSIMP "convert it with \"assimp export FILE model.glb\", and look at the result"

static const ModelFormat FORMATS[] = {
    {" glb gltf vrm ", "glTF", .family = FORMAT_GLTF},
    {" 3mf ", "3MF", .family = FORMAT_3MF},
    {" fbx ", "FBX", .family = FORMAT_FBX},
    {" obj ", "OBJ", .family = FORMAT_OBJ},
    {" stl ", "STL", .family = FORMAT_STL},
    {" ply ", "PLY", .family = FORMAT_PLY},
    {" dae ", "Collada", .family = FORMAT_COLLADA},
    {" 3ds ", "3DS", .family = FORMAT_3DS},
    {" x ", "DirectX X", .family = FORMAT_DIRECTX},

    {" stp step p21 ", "STEP", .step = FROM_CAD},
    {" igs iges ", "IGES", .step = FROM_CAD},
    {" sldprt sldasm ", "SolidWorks", .step = FROM_CAD},
    {" ipt iam ", "Inventor", .step = FROM_CAD},
    {" f3d f3z ", "Fusion", .step = FROM_CAD},
    {" catpart catproduct ", "CATIA", .step = FROM_CAD},
    {" x_t x_b ", "Parasolid", .step = FROM_CAD},
    {" fcstd ", "FreeCAD", .step = FROM_CAD},
    {" scad ", "OpenSCAD", .step = FROM_CAD},
    {" 3dm ", "Rhino", .step = FROM_CAD},
    {" dwg dxf ", "AutoCAD", .step = FROM_CAD},
    {" jt ", "JT", .step = FROM_CAD},
    {" ifc ", "IFC", .step = FROM_CAD},
    {" amf ", "AMF", .step = "open it in a slicer, and export it as 3MF or STL"},
    {" blend ", "Blender's own format", .step = "export it as glTF"},
    {" skp ", "SketchUp", .step = "export it as glTF or Collada"},
    {" max ", "3ds Max", .step = FROM_ITS_PROGRAM},
    {" ma mb ", "Maya", .step = FROM_ITS_PROGRAM},
    {" c4d ", "Cinema 4D", .step = FROM_ITS_PROGRAM},
    {" ztl zpr ", "ZBrush", .step = FROM_ITS_PROGRAM},
    {" vox ", "MagicaVoxel", .step = FROM_ITS_PROGRAM},
    {" usd usda usdc usdz ", "USD", .step = THROUGH_BLENDER},
    {" abc ", "Alembic", .step = THROUGH_BLENDER},
    {" x3d x3db x3dv wrl vrml ", "X3D or VRML", .step = "open it in MeshLab, and export it as OBJ"},
    {" off ", "OFF", .step = "open it in MeshLab, and export it as PLY"},
    {" drc ", "Bare Draco", .step = "convert it with \"draco_decoder -i FILE -o model.obj\""},
    {" lwo lws lxo ", "LightWave", .step = THROUGH_ASSIMP},
    {" ase ", "ASE", .step = THROUGH_ASSIMP},
    {" md2 md3 md5mesh mdl ", "A Quake or Doom model", .step = THROUGH_ASSIMP},
    {" b3d ", "Blitz3D", .step = THROUGH_ASSIMP},
    {" iqm ", "IQM", .step = THROUGH_ASSIMP},
    {" ms3d ", "MilkShape", .step = THROUGH_ASSIMP},
    {" ac ", "AC3D", .step = THROUGH_ASSIMP},
    {" smd ", "SMD", .step = THROUGH_ASSIMP},
    {" pmx ", "PMX", .step = THROUGH_ASSIMP},
    {" zip rar 7z zae kmz ", "An archive", .step = "unpack it first"},
};

const ModelFormat *formats_find(const char *path) {
    const char *dot = strrchr(paths_name(path), '.');
    if (!dot || strchr(dot, ' '))
        return NULL;
    Path ending = paths_format(" %s ", dot + 1);
    for (char *c = ending.text; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    for (int i = 0; i < COUNT_OF(FORMATS) && ending.text[0]; i++) {
        if (strstr(FORMATS[i].endings, ending.text))
            return &FORMATS[i];
    }
    return NULL;
}

"""Makes exports/ from the scene of make.py, with the tools that people use.

    python3 convert.py

It needs blender, assimp, gltfpack, gltf-transform, cwebp and prusa-slicer on the PATH.
"""
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXPORTS = HERE / "exports"
SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
PACKAGES = "http://schemas.openxmlformats.org/package/2006"
NAMESPACES = (f'xmlns="{SCHEMAS}/core/2015/02" xmlns:m="{SCHEMAS}/material/2015/02" '
              f'xmlns:p="{SCHEMAS}/production/2015/06"')
CORNERS = ('<vertices><vertex x="0" y="0" z="0"/><vertex x="20" y="0" z="0"/>'
           '<vertex x="0" y="30" z="0"/><vertex x="0" y="0" z="40"/></vertices>')
FACES = ['v1="0" v2="2" v3="1"', 'v1="0" v2="1" v3="3"', 'v1="0" v2="3" v3="2"',
         'v1="1" v2="2" v3="3"']

COMMANDS = """
gltfpack -i post.glb -o OUT/gltfpack.glb
gltfpack -i post.glb -o OUT/gltfpack-cc.glb -cc
gltfpack -i post.glb -o OUT/gltfpack-cz.glb -cz
gltf-transform optimize post.glb OUT/optimize.glb
gltf-transform optimize post.glb OUT/optimize-draco.glb --compress draco --texture-compress webp
gltf-transform optimize post.glb OUT/optimize-avif.glb --compress quantize --texture-compress avif
assimp export post.obj OUT/post.dae
assimp export post.obj OUT/post.3ds
assimp export post.obj OUT/post.x
prusa-slicer --export-3mf --dont-arrange --scale 100 post.stl -o OUT/slicer.3mf
cwebp -quiet -lossless flag.png -o OUT/flag.webp
cp post.ply text.ply flag.png OUT
"""


def mesh(properties=("", "", "", "")):
    faces = "".join(f"<triangle {face} {own}/>" for face, own in zip(FACES, properties))
    return f"<mesh>{CORNERS}<triangles>{faces}</triangles></mesh>"


def model(resources, build, attributes='unit="millimeter"'):
    return (f'<?xml version="1.0" encoding="UTF-8"?><model {attributes} {NAMESPACES}>'
            f"<resources>{resources}</resources><build>{build}</build></model>")


def links(target, sort):
    return ('<?xml version="1.0" encoding="UTF-8"?>'
            f'<Relationships xmlns="{PACKAGES}/relationships">'
            f'<Relationship Target="{target}" Id="a" Type="{SCHEMAS}/2013/01/{sort}"/>'
            "</Relationships>")


def package(name, main, more=None):
    types = {"rels": "application/vnd.openxmlformats-package.relationships+xml", "png": "image/png",
             "model": "application/vnd.ms-package.3dmanufacturing-3dmodel+xml"}
    listed = "".join(f'<Default Extension="{key}" ContentType="{types[key]}"/>' for key in types)
    parts = {"[Content_Types].xml": '<?xml version="1.0" encoding="UTF-8"?>'
                                    f'<Types xmlns="{PACKAGES}/content-types">{listed}</Types>',
             "_rels/.rels": links("/3D/3dmodel.model", "3dmodel"), "3D/3dmodel.model": main}
    with zipfile.ZipFile(EXPORTS / name, "w") as archive:
        for path, content in {**parts, **(more or {})}.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)


def make_packages():
    red = '<m:colorgroup id="2"><m:color color="#FF0000"/><m:color color="#0000FF"/></m:colorgroup>'
    package("red.3mf", model(f'{red}<object id="1" pid="2" pindex="0">{mesh()}</object>',
                             '<item objectid="1"/>'))
    faces = ("", 'pid="2" p1="1"', 'pid="3" p1="1"', 'pid="5" p1="0" p2="1" p3="1"')
    package("painted.3mf", model(
        f'{red}<basematerials id="3"><base name="a" displaycolor="#FFFF00"/>'
        '<base name="b" displaycolor="#00FF00"/></basematerials>'
        '<m:texture2d id="4" path="/3D/Texture/flag.png" contenttype="image/png" '
        'tilestyleu="clamp" tilestylev="mirror"/><m:texture2dgroup id="5" texid="4">'
        '<m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0.75"/></m:texture2dgroup>'
        f'<object id="1" pid="3" pindex="0">{mesh(faces)}</object>',
        '<item objectid="1"/>', 'unit="inch"'),
        {"3D/Texture/flag.png": (EXPORTS / "flag.png").read_bytes(),
         "3D/_rels/3dmodel.model.rels": links("/3D/Texture/flag.png", "3dtexture")})
    # As Bambu Studio and OrcaSlicer lay one out: each mesh in a file of its own.
    uuid = 'p:UUID="0000000%d-61cb-4c03-9d28-80fed5dfa1dc"'
    part = ('<component p:path="/3D/Objects/a.model" objectid="1" %s '
            'transform="1 0 0 0 1 0 0 0 1 %d 0 0"/>')
    needs = 'unit="centimeter" requiredextensions="p"'
    package("parts.3mf", model(
        f'<object id="2" {uuid % 1} name="pair" type="model"><components>'
        f"{part % (uuid % 2, 0)}{part % (uuid % 3, 100)}</components></object>",
        f'<item objectid="2" {uuid % 4} transform="1 0 0 0 1 0 0 0 2 0 0 5" printable="1"/>',
        needs),
        {"3D/Objects/a.model": model(f'<object id="1" {uuid % 5} type="model">{mesh()}</object>',
                                     "", needs),
         "3D/_rels/3dmodel.model.rels": links("/3D/Objects/a.model", "3dmodel"),
         "Metadata/project_settings.config": "{}"})


def main():
    shutil.rmtree(EXPORTS, ignore_errors=True)
    EXPORTS.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1",
                        "--python", HERE / "make.py", "--", scratch], check=True)
        materials = Path(scratch) / "post.mtl"
        materials.write_text(materials.read_text().replace(f"{scratch}/", ""))
        for command in COMMANDS.strip().splitlines():
            subprocess.run([word.replace("OUT", str(EXPORTS)) for word in command.split()],
                           cwd=scratch, check=True)
    make_packages()


main()

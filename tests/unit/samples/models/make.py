"""Makes the files in this folder, which tests cannot write for themselves.

    blender --background --factory-startup --python-exit-code 1 --python make.py [-- FOLDER]

With a folder, the scene is exported there in every format instead.
"""
import sys
import tempfile
from pathlib import Path

import bpy


def save_picture(path: Path, file_format: str) -> bpy.types.Image:
    """Red above blue, 16 pixels a side."""
    image = bpy.data.images.new(path.stem, 16, 16)
    image.pixels = [0, 0, 1, 1] * 128 + [1, 0, 0, 1] * 128
    image.filepath_raw = str(path)
    image.file_format = file_format
    image.save()
    return image


def add_box(name: str, at: tuple[float, ...], size: tuple[float, ...]) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=at, scale=size)
    box = bpy.context.object
    box.name = name
    box.data.materials.append(bpy.data.materials.new(name))
    box.active_material.use_nodes = True
    return box


def base_color(box: bpy.types.Object) -> bpy.types.NodeSocket:
    return box.active_material.node_tree.nodes["Principled BSDF"].inputs["Base Color"]


def add_sign(picture: bpy.types.Image) -> None:
    sign = add_box("sign", (1, -0.5, 0.1), (0.2, 0.2, 0.2))
    sign["mass"] = 2.5
    tree = sign.active_material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = picture
    tree.links.new(texture.outputs["Color"], base_color(sign))
    for corner in sign.data.loops:
        height = sign.data.vertices[corner.vertex_index].co.z
        sign.data.uv_layers[0].data[corner.index].uv = (0.5, 0.75 if height > 0 else 0.25)


def add_post() -> None:
    """A metre tall. In a second, its clip tips the upper half a quarter turn."""
    bpy.ops.object.armature_add(enter_editmode=True)
    skeleton = bpy.context.object
    lower = skeleton.data.edit_bones[0]
    lower.name, lower.tail = "lower", (0, 0, 0.5)
    upper = skeleton.data.edit_bones.new("upper")
    upper.head, upper.tail, upper.parent = (0, 0, 0.5), (0, 0, 1), lower
    bpy.ops.object.mode_set(mode="OBJECT")

    post = add_box("post", (0, 0, 0.5), (0.2, 0.4, 1))
    base_color(post).default_value = (0.5, 1, 0.2, 1)
    for name, side in (("lower", -1), ("upper", 1)):
        ends = [vertex.index for vertex in post.data.vertices if vertex.co.z * side > 0]
        post.vertex_groups.new(name=name).add(ends, 1, "REPLACE")
    post.modifiers.new("skin", "ARMATURE").object = skeleton
    post.parent = skeleton

    bone = skeleton.pose.bones["upper"]
    for frame, rotation in ((1, (1, 0, 0, 0)), (25, (0.5**0.5, 0.5**0.5, 0, 0))):
        bone.rotation_quaternion = rotation
        bone.keyframe_insert("rotation_quaternion", frame=frame)
    skeleton.animation_data.action.name = "bow"
    bpy.context.scene.frame_set(1)


def export_fbx(path: Path, **options: object) -> None:
    bpy.ops.export_scene.fbx(filepath=str(path), use_custom_props=True, add_leaf_bones=False,
                             path_mode="COPY", embed_textures=True, bake_anim_step=12, **options)


def export_everything(folder: Path) -> None:
    export_fbx(folder / "post.fbx")
    export_fbx(folder / "z-up.fbx", axis_up="Z", axis_forward="Y")
    export_fbx(folder / "units.fbx", apply_scale_options="FBX_SCALE_ALL")
    bpy.ops.export_scene.fbx(filepath=str(folder / "plain.fbx"))
    bpy.ops.export_scene.gltf(filepath=str(folder / "post.glb"), export_extras=True)
    for name, layout in (("post.gltf", "GLTF_SEPARATE"), ("whole.gltf", "GLTF_EMBEDDED")):
        bpy.ops.export_scene.gltf(filepath=str(folder / name), export_format=layout)
    bpy.ops.wm.obj_export(filepath=str(folder / "post.obj"))
    bpy.ops.export_mesh.stl(filepath=str(folder / "post.stl"))
    bpy.ops.export_mesh.stl(filepath=str(folder / "text.stl"), ascii=True)
    bpy.ops.export_mesh.ply(filepath=str(folder / "post.ply"))
    bpy.ops.export_mesh.ply(filepath=str(folder / "text.ply"), use_ascii=True)


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    elsewhere = sys.argv[-1] if "--" in sys.argv else None
    with tempfile.TemporaryDirectory() as scratch:
        add_post()
        add_sign(save_picture(Path(elsewhere or scratch) / "flag.png", "PNG"))
        if elsewhere:
            export_everything(Path(elsewhere))
        else:
            export_fbx(Path(__file__).with_name("post.fbx"))
            save_picture(Path(__file__).with_name("flag.jpg"), "JPEG")


main()

"""Run by Blender: exports scenes as people make them into the folder named last.

Those in PLAIN go through Blender's own exporter with its defaults, and so have no properties.
"""

import importlib
import math
import sys
from pathlib import Path
from typing import Any

import bpy

FOLDER = Path(sys.argv[-1])
MESH = bpy.ops.mesh


def box(name: str, size: Any, at: Any) -> Any:
    MESH.primitive_cube_add(size=1, location=at)
    made = bpy.context.object
    made.name, made.scale = name, size
    return made


def toys(count: int, spread: float, size: float, height: float = 0) -> None:
    makers = [MESH.primitive_cube_add, MESH.primitive_ico_sphere_add, MESH.primitive_cone_add]
    for i in range(count):
        radius, half = spread * math.sqrt((i + 1) / count), size * (1 + i / count) / 2
        at = (radius * math.cos(2.4 * i), radius * math.sin(2.4 * i), height + half)
        makers[i % 3](location=at, rotation=(0, 0, i))
        bpy.context.object.scale = (half, half, half)


def clear() -> None:
    bpy.data.batch_remove(list(bpy.data.objects))


def default_cube() -> None:
    """Blender's own first scene, with its light and its camera."""


def cube_on_a_plane() -> None:
    MESH.primitive_plane_add(size=6, location=(0, 0, -1))


def toys_on_a_plane() -> None:
    clear()
    MESH.primitive_plane_add(size=30)
    toys(30, 12, 1)


def toys_on_nothing() -> None:
    clear()
    toys(12, 3, 0.3)
    MESH.primitive_monkey_add(size=0.5, location=(0, 0, 0.1))


def furnished_room() -> None:
    clear()
    box("Cube", (6, 5, 0.2), (0, 0, -0.1))
    box("Cube", (6, 5, 0.2), (0, 0, 2.6))
    for side in (-1, 1):
        box("Cube", (0.2, 5, 2.5), (3.1 * side, 0, 1.25))
        box("Cube", (6, 0.2, 2.5), (0, 2.6 * side, 1.25))
    box("Sofa", (2, 0.7, 0.8), (0, -2.1, 0.4))
    box("Clock", (0.1, 0.1, 0.1), (0, -2.1, 0.85))
    toys(40, 1.6, 0.05)


def room_of_one_cube() -> None:
    """Seen from inside, all its faces look the wrong way."""
    clear()
    box("Cube", (8, 8, 3), (20, 10, 6.5))
    toys(20, 3, 0.1, 5)
    for toy in bpy.data.objects:
        if toy.scale.x < 1:
            toy.location.x += 20
            toy.location.y += 10


def hills() -> None:
    clear()
    MESH.primitive_grid_add(x_subdivisions=40, y_subdivisions=40, size=40)
    for vertex in bpy.context.object.data.vertices:
        vertex.co.z = math.sin(vertex.co.x / 5) * math.cos(vertex.co.y / 5)
    toys(40, 15, 0.5)
    for toy in bpy.data.objects:
        if toy.scale.x < 1:
            toy.location.z += math.sin(toy.location.x / 5) * math.cos(toy.location.y / 5)


PLAIN = [default_cube, cube_on_a_plane, toys_on_a_plane, toys_on_nothing, furnished_room,
         room_of_one_cube, hills]


def export_from_the_menu() -> None:
    """The walk-through's level, with a modifier, a typed vector and an add-on's settings."""
    sys.path.append(str(Path(__file__).resolve().parent / "../../tools/blender"))
    bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "starter.blend"))
    importlib.import_module("korokoro_export").register()
    MESH.primitive_monkey_add(size=0.1, location=(0.5, -1, 0.05))
    monkey = bpy.context.object
    monkey.modifiers.new("Smooth", "SUBSURF")
    monkey["prop"], monkey["Row Count"], monkey["row_step"] = 1.0, "3", (0.3, -0.1, 0)
    monkey["some_addon"] = {"version": 2}
    bpy.data.objects["Rules"]["goal_kinds"] = monkey.name
    bpy.ops.export_scene.korokoro(filepath=str(FOLDER / "menu.glb"))


for build in PLAIN:
    bpy.ops.wm.read_factory_settings()
    build()
    bpy.ops.export_scene.gltf(filepath=str(FOLDER / f"plain-{build.__name__}.glb"))
export_from_the_menu()

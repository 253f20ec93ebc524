"""Builds the starter scene, a picnic in a garden, and saves it as the .blend named last.

It shows one of each thing that a level can hold. To make the shipped copy again:

    tools/blender/level new /tmp/starter.blend
    tools/blender/level export /tmp/starter.blend assets/levels/starter.glb
"""

import json
import math
import sys
from pathlib import Path
from typing import Any, Sequence

import bpy
from mathutils import Euler

Point = tuple[float, float, float]
Profile = Sequence[tuple[float, float]]

ORIGIN = (0.0, 0.0, 0.0)
HALF_LAWN = 3.0
DECK_HEIGHT = 0.2
PALETTE_FILE = Path(__file__).resolve().parent / "../../assets/palette.json"


def read_palette() -> dict[str, str]:
    lines = PALETTE_FILE.read_text(encoding="utf-8").splitlines()
    colors: dict[str, str] = json.loads("".join(x for x in lines if "//" not in x))["colors"]
    return colors


def material(name: str) -> Any:
    if name not in bpy.data.materials:
        srgb = [byte / 255 for byte in bytes.fromhex(read_palette()[name][1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in srgb]
        made = bpy.data.materials.new(name)
        made.use_nodes = True
        made.use_backface_culling = True
        made.diffuse_color = (*linear, 1)
        made.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*linear, 1)
    return bpy.data.materials[name]


class Shape:
    """Coloured pieces that become one mesh."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.faces: list[list[int]] = []
        self.colors: list[str] = []

    def rings(self, color: str, rings: Sequence[Sequence[Point]], at: Point) -> "Shape":
        """Skins anticlockwise rings from the bottom up, and caps both ends."""
        first, sides = len(self.points), len(rings[0])
        self.points += [(x + at[0], y + at[1], z + at[2]) for ring in rings for x, y, z in ring]
        last = len(self.points) - sides
        faces = [[first + i for i in reversed(range(sides))], [last + i for i in range(sides)]]
        for low in range(first, last, sides):
            for i in range(sides):
                left, right = low + i, low + (i + 1) % sides
                faces.append([left, right, right + sides, left + sides])
        self.faces += faces
        self.colors += [color] * len(faces)
        return self

    def box(self, color: str, size: Point, at: Point = ORIGIN, slope: float = 0) -> "Shape":
        """Stands on `at`. With a slope, its -Y edge is lower by that much."""
        x, y, z = size[0] / 2, size[1] / 2, size[2]
        corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
        top = [(u, v, z - slope * (v < 0)) for u, v in corners]
        return self.rings(color, [[(u, v, 0) for u, v in corners], top], at)

    def lathe(self, color: str, profile: Profile, at: Point = ORIGIN, sides: int = 10) -> "Shape":
        """Turns (radius, z) points about Z."""
        angles = [math.tau * i / sides for i in range(sides)]
        rings = [[(r * math.cos(a), r * math.sin(a), z) for a in angles] for r, z in profile]
        return self.rings(color, rings, at)

    def ball(self, color: str, radius: float, at: Point, sides: int = 8) -> "Shape":
        angles = [math.radians(degrees) for degrees in (-75, -40, 0, 40, 75)]
        profile = [(radius * math.cos(a), radius * math.sin(a)) for a in angles]
        return self.lathe(color, profile, at, sides)

    def mesh(self, name: str) -> Any:
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(self.points, [], self.faces)
        used = sorted(set(self.colors))
        for color in used:
            mesh.materials.append(material(color))
        for polygon, color in zip(mesh.polygons, self.colors):
            polygon.material_index = used.index(color)
        return mesh


def add(label: str, mesh: Any, at: Point, turn: float = 0, **properties: Any) -> Any:
    """Objects that are given the same mesh are linked copies; with None, it is an Empty."""
    made = bpy.data.objects.new(label, mesh)
    made.location = at
    made.rotation_euler.z = math.radians(turn)
    for key, value in properties.items():
        made[key] = value
    bpy.context.collection.objects.link(made)
    return made


def add_empty(label: str, look: str, at: Point, turn: float = 0, **properties: Any) -> Any:
    empty = add(label, None, at, turn, **properties)
    empty.empty_display_type = look
    empty.empty_display_size = 0.15
    empty.show_name = True
    return empty


def begin_collection(name: str) -> None:
    collection = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(collection)
    layer = bpy.context.view_layer
    layer.active_layer_collection = layer.layer_collection.children[name]


def add_scenery() -> None:
    begin_collection("Scenery")
    side = 2 * HALF_LAWN
    add("Lawn", Shape().box("lime", (side + 2.4, side + 2.4, 0.2)).mesh("Lawn"), (0, 0, -0.2))

    fence = Shape().box("pine", (side, 0.03, 0.3), (0, 0.03, 0))
    for i in range(20):
        picket = [(0.06, 0), (0.06, 0.5), (0.005, 0.6)]
        fence.lathe("white", picket, (0.3 * i - HALF_LAWN, 0, 0), sides=4)
    fence_mesh = fence.mesh("Fence")
    for turn, (x, y) in enumerate([(0, 1), (-1, 0), (0, -1), (1, 0)]):
        add("Fence", fence_mesh, (x * HALF_LAWN, y * HALF_LAWN, 0), 90 * turn)

    blanket = Shape()
    for i in range(36):
        x, y = divmod(i, 6)
        color = ["white", "blush", "coral"][x % 2 + y % 2]
        blanket.box(color, (0.3, 0.3, 0.003), (0.3 * x - 0.75, 0.3 * y - 0.75, 0))
    add("Blanket", blanket.mesh("Blanket"), (0, -0.2, 0), solid=0)

    deck = Shape()
    for i in range(6):
        deck.box(["oak", "pine"][i % 2], (0.3, 1.2, DECK_HEIGHT), (0.3 * i - 0.75, 0, 0))
    add("Deck", deck.mesh("Deck"), (2.05, 2.35, 0))
    ramp = Shape().box("sand", (1.8, 0.9, DECK_HEIGHT), slope=DECK_HEIGHT - 0.001)
    add("Ramp", ramp.mesh("Ramp"), (2.05, 1.3, 0))

    tree = Shape().lathe("walnut", [(0.16, 0), (0.1, 0.25), (0.08, 1.1)], sides=7)
    tree.ball("green", 0.6, (0, 0, 1.5)).ball("forest", 0.42, (0.45, 0.1, 1.2))
    tree_mesh = tree.ball("mint", 0.36, (-0.42, -0.15, 1.25)).mesh("Tree")
    for i, spot in enumerate([(-2.4, 3.6), (0.0, 3.7), (2.6, 3.6), (-3.6, 0.8), (3.6, -0.6)]):
        add("Tree", tree_mesh, (*spot, 0), 70 * i)


def add_props() -> None:
    begin_collection("Props")
    toadstool = Shape().lathe("cream", [(0.022, 0), (0.016, 0.055)], sides=6)
    toadstool.lathe("red", [(0.06, 0.05), (0.05, 0.08), (0.02, 0.1)])
    for i in range(5):
        angle = math.tau * i / 5
        toadstool.ball("white", 0.011, (0.042 * math.cos(angle), 0.042 * math.sin(angle), 0.078), 5)
    toadstool_mesh = toadstool.mesh("Toadstool")
    for i in range(12):
        angle = math.tau * i / 12
        at = (-1.8 + 0.6 * math.cos(angle), 1.6 + 0.6 * math.sin(angle), 0)
        add("Toadstool", toadstool_mesh, at, 40 * i, prop=1, plural="Toadstools",
            name_ja="毒キノコ")

    pot = Shape().lathe("coral", [(0.06, 0), (0.08, 0.11), (0.09, 0.11), (0.09, 0.14)])
    pot.ball("forest", 0.075, (0, 0, 0.18)).ball("pink", 0.035, (0.03, -0.03, 0.245), 6)
    pot_mesh = pot.mesh("Flowerpot")
    for i in range(6):
        add("Flowerpot", pot_mesh, (-2.5, -2 + 0.45 * i, 0), 50 * i, prop=1, plural="Flowerpots",
            name_ja="植木鉢")

    body = Shape().lathe("blue", [(0.11, 0), (0.12, 0.08), (0.07, 0.22)])
    body.ball("blush", 0.07, (0, 0, 0.26)).ball("coral", 0.018, (0, -0.07, 0.26), 6)
    body.lathe("white", [(0.005, 0), (0.05, 0.09), (0.04, 0.12)], (0, -0.075, 0.12), 6)
    gnome = add("Gnome", body.mesh("Gnome"), (2.1, 2.4, DECK_HEIGHT), -25, prop=1,
                name="Garden gnome", name_ja="庭の小人", volume=0.006)
    hat = Shape().lathe("red", [(0.078, 0), (0.04, 0.09), (0.003, 0.19)])
    add("Hat", hat.mesh("Hat"), (0, 0, 0.29)).parent = gnome

    acorn = Shape().lathe("gold", [(0.008, 0), (0.02, 0.012), (0.022, 0.035)], sides=7)
    acorn.lathe("cocoa", [(0.026, 0.032), (0.02, 0.046), (0.004, 0.052)], sides=7)
    add("Acorn", acorn.mesh("Acorn"), (0, -3.6, 0), template=1, plural="Acorns",
        name_ja="どんぐり")


def add_markers() -> None:
    begin_collection("Markers")
    add_empty("Rules", "PLAIN_AXES", (0, 0, 1.5), name="Garden picnic", stick_ratio=0.05,
              growth=6.0, goal_kinds="Gnome", seconds=240, sky="sky")
    add_empty("Start", "ARROWS", (0, -1.9, 0), diameter=0.25)
    add_empty("Macarons", "SPHERE", (-0.25, -1.5, 0), kind="macaron", row_count=5,
              row_step=[-0.1, 0.18, 0])
    add_empty("Cupcakes", "SPHERE", (0, 0, 0), kind="cupcake", ring_count=10, ring_radius=0.45)
    add_empty("Teapot", "SPHERE", (0.7, 0.5, 0), 30, kind="teapot")
    add_empty("Apples", "SPHERE", (1.9, -1.2, 0), kind="apple, pear, mandarin",
              grid_count=[3, 5, 1], grid_step=[0.3, 0.3, 0])
    acorns = add_empty("Scatter acorns", "CUBE", (-0.85, 1.7, 0), kind="Acorn", count=60)
    berries = add_empty("Scatter berries", "CUBE", (0, -2, 0), kind="strawberry", count=50)
    acorns.empty_display_size = berries.empty_display_size = 1
    acorns.scale, berries.scale = (1.85, 1, 0.02), (2.7, 0.7, 0.02)


def look_at_the_garden() -> None:
    for screen in bpy.data.screens:
        for area in screen.areas:
            if area.type == "VIEW_3D":
                view = area.spaces.active.region_3d
                view.view_location, view.view_distance = ORIGIN, 11
                view.view_rotation = Euler((math.radians(55), 0, math.radians(15))).to_quaternion()


def main() -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections, *bpy.data.meshes])
    add_markers()
    add_props()
    add_scenery()
    begin_collection("Yours")
    look_at_the_garden()
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(sys.argv[-1]).absolute()), compress=True)


if __name__ == "__main__":
    main()

"""Exports a Blender scene as a Korokoro level, and checks that it can be won.

As an add-on it is File > Export > Korokoro Level. Without a window:

    blender --background my-level.blend --python korokoro_export.py -- my-level.glb
"""

import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any, NamedTuple, Optional

import bpy
from bpy_extras.io_utils import ExportHelper

bl_info = {
    "name": "Korokoro level",
    "description": "Exports the scene as a Korokoro level, and checks that it can be won",
    "location": "File > Export > Korokoro Level (.glb)",
    "blender": (3, 4, 0),
    "category": "Import-Export",
}

CHECKER = "korokoro-level"
EXIT_BAD_INPUT = 2
POPUP_LINES, POPUP_COLUMNS = 24, 110

EXPORT_OPTIONS = {
    "export_format": "GLB",
    "export_extras": True,  # custom properties
    "export_yup": True,
    "export_apply": True,  # modifiers
    "export_cameras": False,
    "export_lights": False,
    "use_selection": False,
    "use_visible": False,
    "use_renderable": True,
    "use_active_scene": True,
}


class Verdict(NamedTuple):
    status: int  # as `check` exits
    text: str


def find_checker() -> Optional[str]:
    addon = bpy.context.preferences.addons.get(__name__)
    folders = [
        bpy.path.abspath(addon.preferences.programs) if addon else "",
        os.environ.get("KOROKORO_BIN", ""),
        str(Path(__file__).resolve().parent / "../../build/bin"),
        os.environ.get("PATH", ""),
    ]
    return shutil.which(CHECKER, path=os.pathsep.join(filter(None, folders)))


def misplaced_properties() -> list[str]:
    """Warnings for properties typed on a tab whose properties the game never sees."""
    scene = bpy.context.scene
    owners = {f'scene "{scene.name}"': scene}
    owners |= {f'mesh "{o.data.name}"': o.data for o in scene.objects if o.type == "MESH"}
    return [
        f'warning: {name}: "{key}" is ignored here: put it on an object, in the Object tab'
        for name, owner in owners.items()
        for key, value in owner.items()
        if isinstance(value, (int, float, str)) and key not in owner.bl_rna.properties
    ]


def export(path: Path) -> None:
    """Replaces the file in one step, as a running game may be watching it."""
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    options = {key: value for key, value in EXPORT_OPTIONS.items() if key in known}
    with tempfile.TemporaryDirectory(prefix=".korokoro-", dir=path.parent) as folder:
        draft = Path(folder) / "level.glb"
        bpy.ops.export_scene.gltf(filepath=str(draft), **options)
        draft.replace(path)


def check(path: Path) -> Verdict:
    checker = find_checker()
    if not checker:
        return Verdict(
            EXIT_BAD_INPUT,
            f"{path} is written but not checked, as {CHECKER} was not found: build it with "
            "tools/play, or give its folder in this add-on's preferences",
        )
    result = subprocess.run(
        [checker, "check", str(path)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    return Verdict(result.returncode, result.stdout.strip())


def export_and_check(path: Path) -> Verdict:
    if path.suffix.lower() != ".glb":
        return Verdict(EXIT_BAD_INPUT, f"{path}: a level's name ends in .glb")
    try:
        export(path)
    except (OSError, RuntimeError) as fault:
        return Verdict(EXIT_BAD_INPUT, f"{path}: cannot be written: {fault}")
    status, text = check(path)
    return Verdict(status, "\n".join([*misplaced_properties(), text]))


def show(context: Any, verdict: Verdict) -> None:
    lines = [
        piece for line in verdict.text.splitlines() for piece in textwrap.wrap(line, POPUP_COLUMNS)
    ]
    if len(lines) > POPUP_LINES:
        half = POPUP_LINES // 2
        lines[half:-half] = ["... (all of it is in the Info editor)"]

    def draw(menu: Any, _context: Any) -> None:
        for line in lines:
            menu.layout.label(text=line, translate=False)

    title, icon = ("Needs work", "ERROR") if verdict.status else ("Ready to play", "CHECKMARK")
    context.window_manager.popup_menu(draw, title=title, icon=icon)


class ExportLevel(bpy.types.Operator, ExportHelper):
    """Export the scene as a Korokoro level, and check that it can be won"""

    bl_idname = "export_scene.korokoro"
    bl_label = "Export and Check"
    filename_ext = ".glb"
    # Blender reads its properties from annotations, which are then not types.
    __annotations__ = {"filter_glob": bpy.props.StringProperty(default="*.glb", options={"HIDDEN"})}

    def execute(self, context: Any) -> set[str]:
        verdict = export_and_check(Path(self.filepath))
        for line in verdict.text.splitlines():
            self.report({"WARNING" if verdict.status else "INFO"}, line)
        if not bpy.app.background:
            show(context, verdict)
        return {"FINISHED"}


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __name__
    __annotations__ = {
        "programs": bpy.props.StringProperty(name=f"Folder of {CHECKER}", subtype="DIR_PATH")
    }

    def draw(self, _context: Any) -> None:
        self.layout.prop(self, "programs")


def draw_menu_item(menu: Any, _context: Any) -> None:
    menu.layout.operator(ExportLevel.bl_idname, text="Korokoro Level (.glb)")


def register() -> None:
    bpy.utils.register_class(Preferences)
    bpy.utils.register_class(ExportLevel)
    bpy.types.TOPBAR_MT_file_export.append(draw_menu_item)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(draw_menu_item)
    bpy.utils.unregister_class(ExportLevel)
    bpy.utils.unregister_class(Preferences)


def main() -> None:
    if bpy.app.background:
        verdict = export_and_check(Path(sys.argv[-1]).absolute())
        print(verdict.text, file=sys.stderr)
        sys.exit(verdict.status)
    if not hasattr(bpy.types, "EXPORT_SCENE_OT_korokoro"):
        register()


if __name__ == "__main__":
    main()

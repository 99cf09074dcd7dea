# PyInstaller's recipe. installers/build.py runs it.
import sys

from PyInstaller.utils.hooks import copy_metadata

from designer import __version__
from designer.project.model import OPENER_SUFFIX
from installers import CHECKOUT, COMMAND, FOLDER, ICONS, NAME, contents

IDENTIFIER = "app.mcp-designer"

found = Analysis(
    [str(FOLDER / "entry.py")],
    pathex=[str(CHECKOUT)],
    hiddenimports=contents.modules(),
    # The metadata holds each library's version and licence.
    datas=[
        *contents.data_files(),
        *(entry for name in ("mcp-app-designer", "anthropic", "openai") for entry in copy_metadata(name, True)),
    ],
    excludes=contents.EXCLUDED_MODULES,
)
files = list(contents.chosen_files([*found.binaries, *found.datas]))
code = PYZ(found.pure)


def program(name, console):
    icon = str(ICONS / "icon.ico") if sys.platform == "win32" else None
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


programs = [program(COMMAND, console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A program there either always has a console or never has one.
    programs.append(program(NAME, console=False))
folder = COLLECT(*programs, files, name="mcp-app-designer", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(ICONS / "icon.icns"),
        bundle_identifier=IDENTIFIER,
        version=__version__,
        info_plist={
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"{IDENTIFIER}.project",
                    "UTTypeDescription": f"{NAME} project",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": [OPENER_SUFFIX.lstrip(".")]},
                }
            ],
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{NAME} project",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "icon.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [f"{IDENTIFIER}.project"],
                },
                {
                    "CFBundleTypeName": "Folder or HTML app",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Alternate",
                    "LSItemContentTypes": ["public.folder", "public.html"],
                },
            ],
        },
    )

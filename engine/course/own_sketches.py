"""Starting, copying and renaming a learner's own sketches. None of it overwrites a file."""

import os
import re
from pathlib import Path

from engine.course.companions import companions_of
from engine.course.folder import (
    MY_SIMULATION,
    ORIGINALS,
    SKETCH_SUFFIXES,
    Folder,
    trying_to,
    unused_path,
)
from engine.course.shipped import shipped_files
from engine.errors import UserError
from engine.files import retry_while_held

# What Windows forbids is refused everywhere, because folders travel between school and home.
FORBIDDEN_CHARACTER = r'[<>:"/\\|?*\x00-\x1f]'
DEVICE_NAME = "con|prn|aux|nul|com[1-9]|lpt[1-9]"
TEMPLATE = '''\
"""Your own sketch. Change any line, and the canvas follows."""

speed = 2  # a number draw() never changes gets a slider
diameter = 40

x = 0


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global x
    x = (x + speed) % width

    background("#fbf8f1")
    noStroke()
    fill("#ff8a4c")
    circle(x, height / 2, diameter)
'''


def new_sketch(folder: Folder, name: str) -> Path:
    """Start a sketch from the template. A bare name goes in sketches/, a path where it says."""
    name = name.strip()
    # Only a slash makes it a path: Windows would read a:b as the file b on the drive a.
    if os.sep not in name and "/" not in name:
        return _create(folder.subfolder("sketches") / _file_name(name), TEMPLATE.encode())
    path = Path(name)
    return _create(path.parent / _file_name(path.name), TEMPLATE.encode())


def add_sketch(folder: Folder, text: str = TEMPLATE, like: Path | None = None) -> Path:
    """Make a sketch under a free name. A copy goes beside `like`.

    If it has helpers, it goes in a new folder there, with copies of all the files that it needs.
    """
    if not (like and like.parent.is_dir()):
        like = folder.subfolder("sketches") / "sketch.py"
    stem = re.sub(r"^(my_|\d+_)|-\d+$", "", like.stem)  # 02_spring and my_spring-2 give spring
    path = like.with_stem(f"my_{stem}")
    if folder.name_of(path) == MY_SIMULATION:
        path = path.with_stem(f"{path.stem}_copy")
    companions = companions_of(like, text)
    if not any(companion.suffix == ".py" for companion in companions):
        return _create(unused_path(path), text.encode())
    new_folder = _folder_with_copies(companions, like, name=path.stem.replace(".", "_"))
    return _create(new_folder / f"{new_folder.name}{path.suffix}", text.encode())


def _folder_with_copies(companions: list[Path], sketch: Path, name: str) -> Path:
    """Make a folder beside a sketch, or beside its own folder, and copy its files there."""
    is_in_own_folder = sketch.parent.name == sketch.stem
    parent = sketch.parent.parent if is_in_own_folder else sketch.parent
    new_folder = unused_path(parent / name)
    for companion in companions:
        with trying_to(f"read {companion}"):
            data = companion.read_bytes()
        _create(new_folder / companion.relative_to(sketch.parent), data)
    return new_folder


def can_rename(folder: Folder, path: Path) -> bool:
    """False for a file that came with the course, and for the one that build steps are done in."""
    name = folder.name_of(path)
    handed_out = not Path(name).is_absolute() and (folder.root / (ORIGINALS + name)).exists()
    return not (handed_out or name == MY_SIMULATION or name in shipped_files())


def rename_sketch(folder: Folder, path: Path, name: str) -> Path:
    """Rename a sketch in its own folder. Its tweaks go with it."""
    if not can_rename(folder, path):
        raise UserError(f"The lessons need {path.name} by that name. Make a copy, and rename that.")
    renamed = path.with_name(_file_name(name, path.suffix))
    with trying_to(f"rename {path.name}"):
        # Windows and macOS find the file itself when only its capitals are to change.
        if renamed.exists() and not renamed.samefile(path):
            raise UserError(f"{renamed.name} exists already. Choose another name.")
        retry_while_held(lambda: path.rename(renamed))
    store = folder.store
    old = folder.name_of(path)
    new = folder.name_of(renamed)
    if new != old:
        store.replace_tweaks(new, store.tweaks(old))
        store.replace_tweaks(old, {})
        if store.get("place", "").get("sketch") == old:
            store.put("place", "", {"sketch": new})
        if old in store.get("opened", ""):
            store.put("opened", "", {old: None, new: True})
    return renamed


def portable_name(name: str) -> str:
    """The name as it is, if a file can have it on every system. Otherwise raises UserError."""
    if not name or name.startswith("."):
        raise UserError("Give it a name that starts with a letter or a digit.")
    if forbidden := re.findall(FORBIDDEN_CHARACTER, name):
        raise UserError(f"A file's name cannot hold {min(forbidden)!r}. Choose another name.")
    if re.fullmatch(DEVICE_NAME, name.partition(".")[0].strip().lower()):
        raise UserError(f"Windows keeps the name {name} for itself. Choose another name.")
    return name


def _file_name(name: str, suffix: str = ".py") -> str:
    name = portable_name(name.strip())
    return name if name.endswith(SKETCH_SUFFIXES) else name + suffix


def _create(path: Path, data: bytes) -> Path:
    with trying_to(f"create {path}"):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(data)
        except FileExistsError:
            raise UserError(f"{path} exists already. Choose another name.") from None
    return path

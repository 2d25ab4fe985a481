"""The learner's course folder: finding it, filling it, and never overwriting their work."""

import itertools
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import engine
from engine.files import Refusal, read_bytes, write_atomically
from engine.live.watch import contents

LESSONS = "lessons.toml"
TEMPLATE = '''\
"""Your own sketch. Save this file and the window follows."""

speed = 2  # every number up here gets a slider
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


def shipped_folder() -> Path:
    """Inside the package when it is installed from a wheel; beside it in a clone."""
    package = Path(engine.__file__).resolve().parent
    return package / "shipped" if (package / "shipped").is_dir() else package.parent


def is_course(folder: Path) -> bool:
    """A lessons.toml of ours, even a broken one, and not some other program's."""
    data = contents(folder / LESSONS) or b""
    ours = re.search(rb"\bspringlab['\"]?\s*=", data.replace(b"\0", b""))
    return bool(ours) or ((folder / LESSONS).exists() and (folder / ".springlab").is_dir())


def home_folder() -> Path:
    return Path.home() / "springlab"


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.private = self.root / ".springlab"
        self._originals: dict[str, bytes] = {}

    def fill_from(self, source: Path) -> None:
        """Add what is new, and refresh each file that is still as it was handed out."""
        if source == shipped_folder() and not (marker := self.private / "shipped").exists():
            write_atomically(marker, b"This folder follows springlab's own course.\n")
        unedited = Folder(source)._learners_edits()
        for name in _course_files(source):
            target, record = self.root / name, self.private / "originals" / name
            new = unedited.get(name) or (source / name).read_bytes()
            original = _bytes_if_there(record)
            if new != original:
                if _bytes_if_there(target) in (None, original):
                    write_atomically(target, new)
                write_atomically(record, new)

    def upgrade(self) -> None:
        if (self.private / "shipped").exists() and self.root != shipped_folder():
            self.fill_from(shipped_folder())

    def original(self, name: str) -> bytes:
        """A file as handed out: git's version in a clone, else as springlab first saw it."""
        if name not in self._originals:
            record = self.private / "originals" / name
            data = self._git("show", f"HEAD:{name}") or contents(record)
            if data is None:
                data = read_bytes(self.root / name)
                with suppress(Refusal):  # a read-only folder can still be run and checked
                    write_atomically(record, data)
            self._originals[name] = data
        return self._originals[name]

    def restore(self, name: str) -> Path | None:
        """Put the original back. Returns the backup, if there was an edit to back up."""
        target, original = self.root / name, self.original(name)
        edited, backup = _bytes_if_there(target), None
        if edited not in (None, original):
            stem = f"{target.stem}-{time.strftime('%Y%m%d-%H%M%S')}"
            backup = unused_path(self.private / "backups" / f"{stem}{target.suffix}")
            write_atomically(backup, edited or b"")
        write_atomically(target, original, replacing=edited)
        return backup

    def new_sketch(self, name: str) -> Path:
        """A bare name goes in sketches/; a path goes where it says."""
        path = Path(name.strip())
        if not path.stem or path.name.startswith("."):
            raise Refusal("Give the sketch a name, such as: springlab new bounce")
        path = path if path.suffix in (".py", ".pyde") else path.with_name(f"{path.name}.py")
        path = self.root / "sketches" / path if path.name == str(path) else path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(TEMPLATE)
        except FileExistsError:
            raise Refusal(f"{path} exists already. Choose another name.") from None
        except OSError as error:
            raise Refusal(f"Cannot create {path}: {error.strerror}.") from None
        return path

    def _learners_edits(self) -> dict[str, bytes]:
        """In a clone that has been used as a course, the edited sketches as git has them."""
        command = "diff", "HEAD", "--name-only", "-z", "--diff-filter=M", "sketches"
        listed = self._git(*command) if self.private.exists() else None
        return {name: self.original(name) for name in (listed or b"").decode().split("\0") if name}

    def _git(self, *arguments: str) -> bytes | None:
        if self.root != shipped_folder() or not (self.root / ".git").exists():
            return None
        try:
            command = ["git", "-C", str(self.root), *arguments]
            return subprocess.run(command, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            return None


def unused_path(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(it for it in itertools.chain([path], numbered) if not it.exists())


def _bytes_if_there(path: Path) -> bytes | None:
    """Unlike `contents`, never mistakes a file that is large or locked for a missing one."""
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def _course_files(source: Path) -> Iterator[str]:
    for path in sorted((source / "sketches").rglob("*")):
        parts = path.relative_to(source).parts
        if path.is_file() and not any(it.startswith(".") or it == "__pycache__" for it in parts):
            yield "/".join(parts)
    yield LESSONS  # last, so that a folder is not a course until it is whole

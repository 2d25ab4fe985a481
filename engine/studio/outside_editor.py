"""Opens a sketch in a text editor. Never through the file's association, which might run it."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from engine.files import Refusal

# These need a terminal of their own, and a click in a window has none to give.
TERMINAL_EDITORS = {"vi", "vim", "nvim", "nano", "pico", "ed", "micro", "hx", "joe", "editor"}
DESKTOP_EDITORS = ["gnome-text-editor", "gedit", "kate", "kwrite", "mousepad", "xed", "pluma"]


def installed_editors() -> dict[str, list[str]]:
    """Commands by name, best first. Each takes the file as its last argument."""
    found: dict[str, list[str]] = {}
    for variable in ("SPRINGLAB_EDITOR", "VISUAL", "EDITOR"):
        words = _split(os.environ.get(variable, ""))
        if words and Path(words[0]).stem not in TERMINAL_EDITORS and shutil.which(words[0]):
            found.setdefault(Path(words[0]).stem, [shutil.which(words[0]) or "", *words[1:]])
    for name, program, app in (
        ("VS Code", "code", "Visual Studio Code"),
        ("Thonny", "thonny", "Thonny"),
    ):
        if path := shutil.which(program):
            found[name] = [path]
        elif sys.platform == "darwin" and Path(f"/Applications/{app}.app").exists():
            found[name] = ["open", "-a", app]
    if find_spec("idlelib") and find_spec("_tkinter"):
        found["IDLE"] = [
            sys.executable,
            "-Pm",
            "idlelib",
            "-e",
        ]  # -P: imports no sketch by accident
    if sys.platform == "win32":
        found["Notepad"] = ["notepad.exe"]
    elif sys.platform == "darwin":
        found["the system's text editor"] = ["open", "-t"]
    else:
        found |= {name: [name] for name in DESKTOP_EDITORS if shutil.which(name)}
    return found


def command_for(words: list[str], path: Path, line: int) -> list[str]:
    program, file = Path(words[0]), str(path.absolute())
    if program.stem.lower() in ("code", "codium"):
        if program.suffix.lower() == ".cmd":  # a batch file would read & or % in a name as code
            words = [str(program.parent.parent / "Code.exe"), *words[1:]]
        return [*words, "--goto", f"{file}:{line}"]
    if program.suffix.lower() in (".cmd", ".bat") and set(file) & set('&|<>^%!"'):
        raise Refusal(f"{program.name} cannot be given this file name safely. Open it by hand.")
    if program.stem in ("subl", "zed"):
        return [*words, f"{file}:{line}"]
    if program.stem in ("kate", "kwrite", "mousepad"):
        return [*words, f"--line={line}", file]
    if program.stem in ("gedit", "xed", "pluma", "gvim", "emacs"):
        return [*words, f"+{line}", file]
    return [*words, file]


def open_in_editor(path: Path, line: int, preferred: str = "") -> str:
    """Returns the editor's name."""
    editors = installed_editors()
    if not editors:
        raise Refusal(f"No text editor was found. Open {path} in any editor, and save it there.")
    name = preferred if preferred in editors else next(iter(editors))
    quiet = subprocess.DEVNULL
    try:
        # In its own session, so that Ctrl+C in our terminal does not close unsaved work.
        command = command_for(editors[name], path, line)
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError as error:
        raise Refusal(f"{name} would not start: {error.strerror}. The file is {path}") from None
    return name


def _split(command: str) -> list[str]:
    if shutil.which(command):  # a path with spaces, given without quotes
        return [command]
    try:
        return [word.strip('"') for word in shlex.split(command, posix=os.name != "nt")]
    except ValueError:
        return []

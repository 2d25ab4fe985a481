"""`python start.py` opens the course, and `python start.py test` runs the tests.

The first use makes a virtual environment in .venv and installs springlab there.
Any other arguments go to springlab, as in `python start.py run 3`.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing if this was installed from this folder and this pyproject.toml already."""
    receipt = ENVIRONMENT / f"installed{extras}.txt"
    wanted = os.fsencode(HERE) + (HERE / "pyproject.toml").read_bytes()
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Setting up springlab. This takes a minute, and happens only once.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not make {ENVIRONMENT}: {error}\nOn Debian, install python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-e", f".{extras}"], cwd=HERE):
        sys.exit("Installing failed. Check your internet connection, then try again.")
    receipt.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - older Pythons must get this far
        sys.exit("springlab needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=HERE)
    install("")
    return subprocess.call([PYTHON, "-m", "engine", "--course", HERE, *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

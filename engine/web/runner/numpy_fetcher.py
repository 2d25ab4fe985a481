"""Fetches numpy when something first imports it. That may be a sketch, or a blow-up's advice."""

import io
import sys
import zipfile
from importlib.util import cache_from_source
from pathlib import Path

import browser

FOLDER = Path("/numpy")


class NumpyFetcher:
    """A finder for sys.meta_path. It puts the files in place, and leaves Python to find them."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "numpy" and str(FOLDER) not in sys.path:
            with zipfile.ZipFile(io.BytesIO(browser.numpyArchive().to_bytes())) as archive:
                needed = [file for file in archive.namelist() if _is_needed(file)]
                archive.extractall(FOLDER, needed)
            sys.path.append(str(FOLDER))
            sys.dont_write_bytecode = False  # for compiled_copy()


def compiled_copy() -> bytes:
    """numpy as an uncompressed zip file, with each module that has been imported compiled."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file in [*FOLDER.rglob("*.py"), *FOLDER.rglob("*.so")]:
            name = file.relative_to(FOLDER)
            compiled = Path(cache_from_source(file))
            if file.suffix == ".py" and compiled.exists():
                archive.write(compiled, name.with_suffix(".pyc"))
            else:
                archive.write(file, name)
    return data.getvalue()


def _is_needed(file: str) -> bool:
    return file.endswith((".py", ".pyc", ".so")) and "/tests/" not in file

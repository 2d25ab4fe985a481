"""springlab's own course as it was released, whatever a learner has since done to sketches/."""

import io
import zlib
from functools import cache
from pathlib import Path

Files = dict[str, bytes]  # by path inside a course folder, with forward slashes

PACK = Path(__file__).with_name("shipped.zip")  # written by tools/pack.py


@cache
def shipped_files() -> Files:
    import zipfile  # most launches need only the edition

    with zipfile.ZipFile(io.BytesIO(PACK.read_bytes())) as pack:
        return {name: pack.read(name) for name in pack.namelist()}


def edition() -> bytes:
    """A checksum of the shipped files, by which a course folder notices an upgrade."""
    return edition_of(PACK.read_bytes())


def edition_of(pack: bytes) -> bytes:
    return b"%08x\n" % zlib.crc32(pack)

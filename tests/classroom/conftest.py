import shlex
from types import SimpleNamespace

import pytest

from engine.cli.main import main
from engine.course import shipped
from tests.classroom.sample import course_of
from tools.pack import pack


@pytest.fixture(autouse=True)
def away_from_home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def release(tmp_path_factory, monkeypatch):
    """Make these files springlab's own course. Until it is called, that has two small lessons."""
    monkeypatch.setattr(shipped, "PACK", tmp_path_factory.mktemp("release") / "shipped.zip")

    def release(files):
        shipped.PACK.write_bytes(pack(files))
        shipped.shipped_files.cache_clear()

    release(course_of("one", "two"))
    yield release
    shipped.shipped_files.cache_clear()


@pytest.fixture
def springlab(capsys):
    def springlab(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return springlab

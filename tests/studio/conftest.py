import pytest

from engine.studio import session
from tests.studio.driver import Driver


@pytest.fixture
def launch(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "CHECK_DELAY", 0)
    opened = []

    def launch(target="1", **settings):
        opened.append(Driver(tmp_path / "course", target, **settings))
        return opened[-1]

    yield launch
    for driver in opened:
        driver.close()


@pytest.fixture
def own_sketch(tmp_path, launch):
    def own_sketch(source, **settings):
        path = tmp_path / "mine.py"
        path.write_text(source, encoding="utf-8")
        return launch(path, **settings)

    return own_sketch

"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from engine.advice.silent import notes
from engine.cli.main import main
from engine.studio.state.commands import commands_for
from tests.studio.driver import Driver

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
SKETCHES = [
    pytest.param(source, id=f"{path.name}-{number}")
    for path, text in sorted(PAGES.items())
    if path.name != "architecture.md"  # its example is no sketch: tests/core/test_tiny.py runs it
    for number, source in enumerate(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
]


@pytest.fixture(autouse=True)
def away_from_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)


@pytest.mark.parametrize("source", SKETCHES)
def test_example_sketches_run(tmp_path, source, capsys):
    (tmp_path / "example.py").write_text(source, encoding="utf-8")
    assert main(["render", "example.py", "--frames", "20", "-o", "example.png"]) == 0
    assert capsys.readouterr().err == "Wrote example.png\n"
    assert not notes(tmp_path / "example.py", source)


def test_the_commands_in_the_readme_that_need_no_window_work():
    lines = re.findall(
        r"^springlab ((?:trace|render|sweep|list|new) .*)$", PAGES[ROOT / "README.md"], re.M
    )
    assert lines
    for line in lines:
        assert main(shlex.split(line, comments=True)) == 0


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
            assert (path.parent / link).exists(), f"{path.name}: {link}"


def test_the_files_that_the_architecture_page_names_are_there():
    names = re.findall(r"`([\w/]+(?:\.py|/))`", PAGES[ROOT / "docs" / "architecture.md"])
    places = [ROOT, ROOT / "engine", *(ROOT / "engine").iterdir()]
    for name in set(names) - {"tiny.py"}:
        assert any((place / name).exists() for place in places), name


def test_every_key_is_in_the_manual(fresh_course):
    app = Driver(fresh_course)
    commands = commands_for(app.session, app.workspace)
    app.close()
    table = PAGES[ROOT / "docs" / "window.md"].partition("## Keys")[2]
    listed = set(re.findall(r"Ctrl\+(?:\w+|\S)|\w+", table))
    assert {command.keys for command in commands.values() if command.keys} <= listed

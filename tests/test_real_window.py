"""The whole product in a real window, under a real mouse and keyboard."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from engine.course.course import Course
from tests.display import virtual_display
from tests.studio.driver import Driver

HAS_TOOLS = shutil.which("Xvfb") and shutil.which("xdotool")
pytestmark = pytest.mark.skipif(not HAS_TOOLS, reason="needs Xvfb and xdotool")
REPORT = '    print("{}", frameCount, stiffness, positionY, velocityY, flush=True)\n'


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.05)
    return found


def test_next_lesson_slider_rerun_and_an_edit_in_mid_swing(tmp_path):
    root, log = tmp_path / "Física 1", tmp_path / "log"
    # CI points this at the command of a freshly installed wheel.
    installed = os.environ.get("SPRINGLAB_INSTALLED")
    command = [installed] if installed else [sys.executable, "-m", "engine"]
    subprocess.run([*command, "init", root], check=True)
    sketch = root / "sketches" / "02_spring_mass.py"
    source = sketch.read_text(encoding="utf-8")
    sketch.write_text(source + REPORT.format("old"), encoding="utf-8")

    twin = Driver(tmp_path / "twin", "2")  # to learn where the controls are
    places = {key: twin.place(key) for key in ("next", "rerun", ("slider", "stiffness"))}
    twin.close()

    def rows(version):
        lines = [line.split() for line in log.read_text().split("\n")[:-1]]
        return [[float(it) for it in line[1:]] for line in lines if line[0] == version]

    with virtual_display() as environment, log.open("w") as out:

        def xdotool(*words):
            words = ["xdotool", *map(str, words)]
            return subprocess.run(words, env=environment, capture_output=True, text=True).stdout

        def point_at(key, across=0):
            x, y = places[key]
            return "mousemove", "--window", window, round(x + across), round(y)

        app = subprocess.Popen([*command, "--course", root], env=environment, stdout=out)
        try:
            wait_for(lambda: Course(root).store.get("place", ""))  # stored after the first frame
            window = wait_for(lambda: xdotool("search", "--class", "springlab")).split()[-1]
            xdotool("windowfocus", window, *point_at("next"), "click", 1)
            wait_for(lambda: len(rows("old")) > 20)
            assert "Spring and mass" in xdotool("getwindowname", window)

            slider = "slider", "stiffness"
            xdotool(*point_at(slider), "mousedown", 1, *point_at(slider, 30), "mouseup", 1)
            wait_for(lambda: Course(root).store.tweaks("sketches/02_spring_mass.py"))
            xdotool(*point_at("rerun"), "click", 1)
            wait_for(lambda: [row[0] for row in rows("old")].count(20) == 2)

            sketch.write_text(source + REPORT.format("new"), encoding="utf-8")
            frame, stiffness, position, velocity = wait_for(lambda: rows("new"))[0]
            assert app.poll() is None
        finally:
            app.terminate()
            app.wait()

    last_frame, _, last_position, last_velocity = rows("old")[-1]
    assert stiffness > 7
    assert frame == last_frame + 1
    force = 30 * 10 - stiffness * (last_position - 181)
    assert velocity == pytest.approx(last_velocity + force / 30 * 0.28, abs=1e-9)
    assert position == pytest.approx(last_position + velocity * 0.28, abs=1e-9)

"""Published pages, used in a real browser. Python is slow to start, so each test does a lot."""

import base64
import csv
import io
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from engine.advice.problem import Problem
from engine.api.recording.font_files import bundled_folder
from engine.cli.main import main
from engine.course.course import Course
from engine.live.running.run import Run
from engine.live.source.source import Source
from engine.paint.painter import Painter
from engine.web import needs

HERE = Path(__file__).parent
TELL = """
def keyTyped():
    print(frameCount, {})
"""


def canvas_of(reader):
    reader.page.evaluate("new Promise(requestAnimationFrame)")  # at which frames are painted
    address = reader.page.evaluate("document.getElementById('canvas').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")


def pause_at_start(reader):
    reader.wait_for_frame()
    reader.click("Pause")
    reader.click("Rerun")
    reader.sees("#status", "frame 0")


def step_to(reader, frame):
    click = "count => { while (count--) document.getElementById('step').click() }"
    reader.page.evaluate(click, frame - reader.frame)
    reader.wait_for_frame(frame)


def point_at(reader, selector, across, down=0.5):
    box = reader.page.locator(selector).bounding_box()
    reader.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])


def problem_in_the_window(path, text):
    with pytest.raises(Problem) as raised:
        Run(Source(path, {path: text})).step()
    return raised.value


def test_sliding_dragging_editing_breaking_and_keeping(reader, publish):
    path = Path("sketches/04_spring_2d.py").absolute()
    path.write_text(path.read_text() + TELL.format("gravity, positionX, positionY"))
    original = path.read_text()
    reader = reader()
    page = reader.page
    reader.open(publish(4))
    pause_at_start(reader)

    def told():
        """The frame's number and the three values, after which it takes a step."""
        frame = reader.frame
        page.locator("#canvas").press("a")
        step_to(reader, frame + 1)
        return [float(word) for word in page.inner_text("#printed").split("\n")[-1].split()]

    # A slider, by mouse and by keyboard, changes the run in place and the number in the code.
    step_to(reader, 5)
    point_at(reader, "[type=range][name=gravity]", 0.8)
    page.mouse.down()
    point_at(reader, "[type=range][name=gravity]", 1.2)
    page.mouse.up()
    reader.sees("#lines", "gravity = 40")
    assert told()[:2] == [5, 40]
    page.locator("[type=range][name=gravity]").press("ArrowLeft")
    reader.sees("#lines", "gravity = 39")
    page.get_by_label("Value of gravity").fill("2,5")
    page.keyboard.press("Enter")
    reader.sees("#lines", "gravity = 2.5")
    reader.click("Weightless")
    reader.sees("#lines", "gravity = 0")

    # The mass follows the mouse.
    point_at(reader, "#canvas", 100.5 / 400, 300.5 / 400)
    page.mouse.down()
    step_to(reader, 7)
    page.mouse.up()
    assert told() == [7, 0, 100, 300]

    # An edit to a function is in place, and one to setup() restarts.
    reader.edit("print(frameCount, gravity", "print(frameCount, 77")
    assert told()[:2] == [8, 77]
    reader.edit("size(400, 400)", "size(400, 200)")
    reader.sees("#notice", "Started again, because setup() changed.")
    good = reader.code

    # A mistake has the window's words, at its line, and the button mends it.
    for old, new in [("def draw() -> None:", "def draw() -> None"), ("/ mass", "/ mas")]:
        reader.edit(old, new)
        reader.click("Step")
        problem = problem_in_the_window(path, reader.code)
        reader.sees("#code-card", f"{problem.place}: {problem.cause}{problem.fix}")
        assert page.inner_text("#lines .wrong").strip() == problem.text
        reader.click(problem.repair.label)
        page.wait_for_function("good => document.getElementById('text').value === good", arg=good)

    # A blow-up offers its cure, which takes numpy to work out.
    assert not any("numpy" in url for url in reader.requested)
    page.get_by_label("Value of timeStep").fill("50")
    page.keyboard.press("Enter")
    reader.click("Play")
    page.locator("#stage-card button", has_text="Set timeStep to").click()
    page.locator("#stage-card button").wait_for(state="detached")

    edited = reader.code
    with page.expect_download() as download:
        reader.click("Download")
    assert download.value.suggested_filename == path.name
    download.value.save_as("downloaded.py")
    assert Path("downloaded.py").read_text("utf-8") == edited
    assert main(["trace", "downloaded.py", "--frames", "2"]) == 0

    page.reload()
    assert reader.code == edited
    assert page.evaluate("page.python.kept.snapshot.contents.then(Boolean)")
    reader.wait_for_frame()

    # numpy is kept too, with a part that has not been compiled yet.
    reader.requested.clear()
    page.fill("#text", edited + "import numpy.fft\nprint(numpy.fft.fft([1, 2]).real)\n")
    reader.sees("#printed", "[ 3. -1.]")
    assert reader.requested == []
    page.fill("#text", edited)
    reader.click("Original")
    assert reader.code == original
    reader.click("Undo")
    assert reader.code == edited


def test_an_endless_loop_can_be_stopped_or_edited_away(reader, publish):
    code = """def draw():
    background("teal")
    while key == "x":
        pass
"""
    Path("loop.py").write_text(code)
    reader = reader()
    reader.open(publish("loop.py"))
    reader.wait_for_frame()
    reader.page.locator("#canvas").press("x")
    reader.sees("#stage-card", "draw() has been running for")
    reader.click("Stop")
    reader.sees("#code-card", "and was stopped here.Check that this loop can end.")
    assert reader.page.inner_text("#lines .wrong").strip() in ('while key == "x":', "pass")
    assert canvas_of(reader).getpixel((9, 9)) == (0, 128, 128)

    reader.edit('key == "x"', "True")
    reader.sees("#stage-card", "draw() has been running for")
    reader.edit("while True", 'print("free")\n    if True')
    reader.sees("#printed", "free")
    assert reader.page.inner_text("#stage-card") == reader.page.inner_text("#code-card") == ""

    reader.edit('print("free")', "draw()")
    reader.sees("#code-card", "draw() keeps calling itself")
    reader.edit(
        "    draw()", "    max(range(10**15))"
    )  # inside which Python cannot say where it is
    reader.click("Stop")
    reader.sees("#stage-card", "The sketch was stopped.")


def test_every_shipped_sketch_runs_and_the_first_five_give_traces_numbers(reader, publish, capsys):
    lessons = Course(Path.cwd()).lessons
    frames = 300
    traces = []
    for lesson in lessons[:5]:
        assert main(["trace", lesson.id, "--frames", str(frames)]) == 0
        *_, last = csv.DictReader(io.StringIO(capsys.readouterr().out))
        assert int(last.pop("frame")) == frames
        traces.append(last)
        with Path(lesson.sketch).open("a") as file:
            file.write(TELL.format(", ".join(last)))
    page = publish(*(lesson.id for lesson in lessons))
    reader = reader()
    for number, lesson in enumerate(lessons, 1):
        reader.open(page, number)
        reader.sees("h1", lesson.title)
        reader.wait_for_frame(3)
        assert reader.page.inner_text("#stage-card") == reader.page.inner_text("#notice") == ""
        if number <= len(traces):
            pause_at_start(reader)
            step_to(reader, frames)
            reader.page.locator("#canvas").press("a")
            step_to(reader, frames + 1)
            told = [float(word) for word in reader.page.inner_text("#printed").split()]
            traced = [frames, *map(float, traces[number - 1].values())]
            assert told == pytest.approx(traced, rel=0, abs=1e-9)
    assert all(url.startswith(reader.address) for url in reader.requested)


def unmatched(one, other):
    """How many pixels of one picture have no like colour within a pixel of there in the other."""
    one = np.asarray(one, int)
    padded = np.pad(np.asarray(other, int), [(1, 1), (1, 1), (0, 0)], mode="edge")
    near = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(0, 1))
    is_outside = (one < near.min(axis=(3, 4)) - 24) | (one > near.max(axis=(3, 4)) + 24)
    return int(is_outside.any(axis=2).sum())


def test_every_drawing_call_looks_as_it_does_in_the_window(reader, publish):
    path = Path(shutil.copy(HERE / "sketches" / "scenes.py", ".")).absolute()
    shutil.copy(bundled_folder() / "NotoSans-Italic.ttf", "own.ttf")
    ramp = Image.linear_gradient("L").resize((40, 40))
    Image.merge("RGBA", [ramp, ramp.rotate(90), ramp.rotate(180), ramp.rotate(270)]).save(
        "tile.png"
    )
    Image.merge("RGB", [ramp.rotate(90), ramp, ramp]).save("photo.jpg")
    reader = reader(viewport={"width": 316, "height": 700})  # which leaves 300 for the canvas
    reader.open(publish(path))
    pause_at_start(reader)
    run = Run(Source(path), drawing=True)
    painter = Painter(3)
    blank = Image.new("RGB", (300, 300), "white")
    unlike = []  # pictures of the two side by side
    for frame, scene in enumerate(run.namespace["SCENES"], 1):
        run.step()
        painter.paint(run.frame)
        step_to(reader, frame)
        window = painter.image()
        shown = canvas_of(reader)
        wrong = unmatched(window, shown) + unmatched(shown, window)
        if wrong > 0.01 * unmatched(window, blank):
            unlike.append(Path(f"{scene.__name__}.png").absolute())
            Image.fromarray(np.hstack([window, shown])).save(unlike[-1])
    assert unlike == []


def test_on_a_phone_from_a_schools_server_text_stays_text(reader, publish):
    markup = "</script><!--<img src=x onerror=alert(1)>"
    lessons = Path("lessons.toml")
    lessons.write_text(lessons.read_text("utf-8").replace("Falling particle", markup), "utf-8")
    absent = needs.ABSENT_MODULES.split()
    code = f"""import importlib.util, sys
if sys.platform == "emscripten":
    names = [name for name in {sorted(sys.stdlib_module_names)} if name[0] != "_"]
    print([name for name in names if name not in {absent} and not importlib.util.find_spec(name)])
print("{markup} $title")
def draw():
    text("{markup}", 9, 9)
def mousePressed():
    print("touched", round(mouseX, -1), round(mouseY, -1))
def keyPressed():
    print(key if key != CODED else keyCode == UP, end=" ")
    if key == "s":
        save("mine.png")
"""
    Path("sketches/01_falling_particle.py").write_text(code)
    address = "https://school.example/pyodide/"
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    reader = reader(address=None, **phone)
    page = reader.page
    reader.open(publish(1, "--pyodide", address))

    reader.sees("#stage-card", "This page cannot reach Python")
    assert page.evaluate("document.getElementById('poster').naturalWidth") > 0
    assert page.is_visible("#poster")
    assert reader.code == code
    assert page.title() == page.inner_text("h1") == markup

    reader.address = address
    reader.missing = "pyodide.asm.wasm"
    reader.click("Try again")
    reader.sees("#stage-card", "This page cannot reach Python")

    reader.missing = ""
    reader.click("Try again")
    reader.sees("#printed", f"[]\n{markup} $title")
    reader.errors[:] = set(reader.errors) - {"Failed to fetch"}  # Pyodide's, about that file
    page.locator("#canvas").tap()
    reader.sees("#printed", "touched 200 200")
    for key in ("Shift+A", "ArrowUp", "s"):
        page.keyboard.press(key)
    reader.sees("#printed", "False A True s")
    with page.expect_download() as download:
        reader.click("Download it")
    assert Image.open(download.value.path()).size == (400, 400)
    assert page.locator("img").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    reader.address = None
    reader.edit("import importlib.util", "import numpy, importlib.util")
    reader.sees("#stage-card", "This page cannot reach numpy")
    assert all(url.startswith(address) for url in reader.requested)


def test_the_code_works_by_keyboard(reader, publish):
    Path("keys.py").write_text("def draw():\n    pass\n")
    reader = reader(address=None)
    keyboard = reader.page.keyboard
    reader.open(publish("keys.py"))
    for _ in range(10):
        if not reader.page.evaluate("document.activeElement.id === 'text'"):
            keyboard.press("Tab")
    keyboard.press("Control+End")
    keyboard.press("Tab")
    keyboard.type("if key:\nloop()\n")
    keyboard.press("Backspace")
    keyboard.type("x = 1")
    assert reader.code == "def draw():\n    pass\n    if key:\n        loop()\n    x = 1"
    assert reader.page.locator("#lines > div").all_text_contents() == reader.code.split("\n")
    keyboard.press("Shift+Tab")
    typed = reader.code
    assert typed.endswith("\nx = 1")
    keyboard.press("Control+z")
    assert reader.code != typed
    keyboard.press("Control+y")
    assert reader.code == typed
    keyboard.press("Escape")
    keyboard.press("Shift+Tab")
    assert reader.page.evaluate("document.activeElement.id") == "download"

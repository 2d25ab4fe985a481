"""Work that nobody would see is left out, and what the window is told stays true."""

from contextlib import closing

import pytest

from engine.live.live_sketch import LiveSketch
from engine.live.running.canvas import Canvas
from engine.live.source.source import Source, Tweak
from engine.motion.readings import Wanted
from engine.paint.painter import Painter
from engine.worker.messages import Edit, Play, Rescale, Show, StepFrame, Watch
from tests.waiting import wait_for
from tests.worker.test_process import Remote

FALLING = """\
y = 0
def draw():
    global y
    y += 1
    background(frameCount % 256)
    circle(200, y, 9)
"""


@pytest.fixture
def remote(tmp_path):
    remote = Remote(tmp_path / "sketch.py")
    with closing(remote.process):
        yield remote


@pytest.fixture
def painted(monkeypatch):
    frames = []
    paint = Painter.paint

    def noting(painter, frame, **options):
        frames.append(frame)
        paint(painter, frame, **options)

    monkeypatch.setattr(Painter, "paint", noting)
    return frames


def played(folder, body, canvas, frames=10):
    path = folder / "sketch.py"
    live = LiveSketch(Source(path, {path: f"def draw():\n    {body}\n"}), canvas)
    live.rerun()
    for _ in range(frames):
        live.step()
    assert live.problem is None
    return bytes(canvas.painter.data())


def test_a_frame_like_the_last_is_not_painted(tmp_path, painted):
    data = played(tmp_path, "background(min(frameCount, 3))", Canvas())
    assert (data[0], len([frame for frame in painted if frame.ops])) == (3, 3)


SHAPES = [
    "circle(x, 50, 20)",
    "rect(x, 50, 20, 20)",
    "coil(x, 50, 90, 190)",
    "triangle(x, 9, 90, 90, 9, 90)",
    "polylines([[(x, 9), (90, 90)]])",
    "circles([(x, 50)], 20)",
]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("setting", "paintings"), [("pass", 4), ("scale(3)", 10), ("noSmooth()", 10)]
)
def test_a_drift_is_painted_as_it_adds_up(tmp_path, painted, shape, setting, paintings):
    body = f"{setting}; background(9); x = 50 + frameCount * 0.0008; {shape}"
    played(tmp_path, body, Canvas())
    assert len([frame for frame in painted if frame.ops]) == paintings


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("change", ["stroke(frameCount)", "frameCount % 2 and noStroke()"])
def test_a_change_of_style_alone_is_painted(tmp_path, painted, shape, change):
    played(tmp_path, f"background(9); x = 50; stroke(0); {change}; {shape}", Canvas())
    assert len([frame for frame in painted if frame.ops]) == 10


def test_a_frame_that_adds_a_coat_is_painted_each_time(tmp_path):
    body = "fill(0, 30); rect(-9, -9, 99, 99)"
    assert played(tmp_path, body, Canvas())[0] < played(tmp_path, body, Canvas(), frames=9)[0]


@pytest.mark.parametrize("is_hidden", [False, True])
def test_every_frame_still_saves_its_file(tmp_path, painted, is_hidden):
    canvas = Canvas()
    canvas.is_hidden = is_hidden
    played(tmp_path, "background(7); save('same.png')", canvas, frames=3)
    assert sum(frame.saves_file for frame in painted) == 3


def test_a_hidden_canvas_paints_only_the_frame_that_is_asked_for(tmp_path, painted):
    canvas = Canvas()
    canvas.is_hidden = True
    data = played(tmp_path, "background(frameCount)", canvas)
    assert (data[0], len([frame for frame in painted if frame.ops])) == (10, 1)


def test_trails_that_were_drawn_while_hidden_are_whole(tmp_path):
    body = "frameCount < 4 and background(frameCount); circle(30 * frameCount, 50, 20)"
    hidden = Canvas()
    hidden.is_hidden = True
    assert played(tmp_path, body, hidden) == played(tmp_path, body, Canvas())


def test_the_same_pixels_are_the_same_picture(remote):
    remote.open(
        "def draw():\n    background(9)\n    circle(200, 200, 30)\n    circle(-99, frameCount, 9)\n"
    )
    first = remote.until(lambda report: report.timeline.frame > 1)
    later = remote.until(lambda report: report.timeline.frame > first.timeline.frame + 9)
    assert later.picture is first.picture
    remote.send(Rescale((200, 200)))
    assert remote.settle().picture.pixels == (200, 200)


def test_a_picture_stays_as_it_is_until_the_next_is_received(remote):
    picture = remote.open(FALLING).until(lambda report: report.timeline.frame > 3).picture
    before = bytes(picture.data)
    marker = remote.path.with_name("marker")
    text = FALLING + f"    if frameCount % 30 == 0: open({str(marker)!r}, 'a').write('.')\n"
    remote.send(Edit(Source(remote.path, {remote.path: text})))
    wait_for(lambda: marker.exists() and len(marker.read_text()) > 1)
    assert bytes(picture.data) == before
    report = remote.settle()
    assert report.picture.data[0] == report.timeline.frame % 256


def test_each_picture_has_its_own_bodies_and_a_pause_brings_its_values(remote):
    remote.send(Watch(Wanted(frozenset({"plot"}), plotted=("y",))))
    remote.open(FALLING).until(lambda report: report.timeline.frame > 3)
    for _ in range(20):
        report = remote.process.receive(1)
        frame = report.timeline.frame
        assert report.picture.data[0] == frame % 256
        assert report.readings.bodies[0].position == (200, frame)
        assert report.readings.curves
    remote.send(Play(False))
    report = remote.settle()
    frame = report.timeline.frame
    assert report.readouts[remote.path, 4].text == str(frame)
    assert report.readings.curves[0].run[-1] == (frame, frame)


def test_a_tweak_shows_in_the_values_of_the_first_frame_that_it_paints(remote):
    remote.open("grey = 0\ndef draw():\n    shade = grey\n    background(shade)\n").settle()
    for grey in range(1, 9):
        remote.tweak(grey=Tweak(grey, 0))
        while (report := remote.process.receive(1)).picture.data[0] != grey:
            pass
        assert report.readouts[remote.path, 3].text == str(grey)


def test_the_last_frame_of_a_run_is_reported_in_full(remote):
    remote.open(FALLING + "    if y == 9: noLoop()\n")
    report = remote.until(lambda report: report.timeline.frame == 9)
    assert (report.readouts[remote.path, 4].text, report.can_step) == ("9", False)


def test_no_pictures_come_while_the_window_is_hidden(remote):
    remote.send(Play(False))
    remote.open(FALLING)
    remote.send(Show(False))
    remote.send(StepFrame())
    before = remote.settle().picture
    for _ in range(4):
        remote.send(StepFrame())
    report = remote.settle()
    assert (report.timeline.frame, report.picture is before) == (5, True)
    remote.send(Show(True))
    assert remote.settle().picture.data[0] == 5


def test_a_call_that_sticks_in_c_straight_after_a_pause_is_noticed(remote):
    remote.send(Play(False))
    remote.open("def draw():\n    sum(range(10**11))\n").settle()
    remote.send(StepFrame())
    assert remote.until(lambda report: report.busy).busy.place.line == 2

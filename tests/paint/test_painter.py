import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from engine.api.api import Api
from engine.paint import painter as painter_module
from engine.paint import paths, renderer
from engine.paint.painter import Painter
from engine.paint.pipeline import pipeline
from tests.api.easel import BLACK, RED, WHITE, Easel, pixels_of, solid

SHAPES = [
    "circle({0}, {1}, 21)",
    "ellipse({0}, {1}, 30, 11)",
    "rect({0}, {1}, 17, 9)",
    "line({0}, {1}, 50, 40)",
    "line({0}, 10, {0}, {1})",
    "point({0}, {1})",
    "triangle({0}, {1}, 40, 50, 60, {0})",
    "rect({0}, {1}, 30, 20, 6)",
    "arc({0}, {1}, 40, 30, 0.5, 5, PIE)",
    "bezier({0}, {1}, {0} + 40, {1}, {0}, {1} + 30, {0} + 30, {1} + 30)",
    "text('Ågy', {0}, {1})",
    "with push(): translate({0}, {1}); rotate({0}); rect(0, 0, 20, 10)",
    "circles([[{0}, {1}], [{1} + 40, {0}]], [9, 14.5])",
]
STYLES = [
    "fill({0}, 90, 200, 128); stroke(200, {1}, 0, 99)",
    "fill({0}, 200, 0); stroke({1})",
    "strokeWeight(abs({0}) / 30)",
    "strokeWeight(5)",
    "noStroke()",
    "noFill()",
]
RARER = [
    "lines(np.arange(1000).reshape(-1, 4) * {0} % 110)",
    "image(get(0, 0, 9, 9), {0}, {1})",
    "circle({0}, 1e6, 2e6)",
    "coil({0}, {1}, 50, 50, 2)",
    "background({0}, 60)",
    "background(250)",
    "noSmooth()",
]
CALLS = SHAPES + STYLES + RARER
places = st.floats(-15, 115).map(lambda value: round(value, 1))


def calls(choices, **sizes):
    return st.lists(st.builds(str.format, st.sampled_from(choices), places, places), **sizes)


@settings(max_examples=60)
@given(calls(CALLS, max_size=8), calls(CALLS, max_size=3), st.data())
def test_a_frame_gives_the_same_pixels_whatever_came_before(first, changes, data):
    easel = Easel(scale=1.3)
    for change in ["", *changes]:
        index = data.draw(st.integers(0, len(first)))
        easel.draw("\n".join(["background(250)", *first[:index], change, *first[index + 1 :]]))
        pixels = easel.pixels
        fresh = Painter(1.3)
        pipeline(0).abandon()  # which leaves ThorVG with no shapes from earlier frames
        fresh.paint(easel.frame)
        assert np.array_equal(pixels, pixels_of(fresh))
        assert set(fresh.data()[3::4]) == {255}


@settings(max_examples=40)
@given(calls(SHAPES + STYLES, max_size=12))
def test_pixels_do_not_depend_on_how_the_work_is_shared_out(shapes):
    whole = Easel("\n".join(shapes)).pixels
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "LAYER_SHAPES", 1)
        patch.setattr(renderer, "OPS_AT_A_TIME", 1)
        assert np.array_equal(Easel("\n".join(shapes)).pixels, whole)


@pytest.mark.parametrize(
    "code", ["background(0)", "size(50, 50)", "", "for _ in range(6000): point(5, 5)"]
)
def test_the_last_picture_can_be_taken_just_before_the_next(code):
    easel = solid("fill('red')\nfor x in range(100): rect(x, 0, 1, 100)")
    seen = []
    easel.painter.paint(easel.record(code), before=lambda: seen.append(easel.painter.image()))
    assert [image.getcolors() for image in seen] == [[(10000, RED)]]


@settings(max_examples=30)
@given(st.lists(calls(CALLS, max_size=5), min_size=2, max_size=5))
def test_frames_that_are_painted_at_once_give_the_same_pictures(frames):
    crowd = "for x in range(60): circle(x, 5, 9)"  # enough to be painted on a thread

    def pictures(busy):
        easel = Easel()
        seen = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Painter, "_is_held_up_by", lambda *_: busy)
            for index, shapes in enumerate(frames):
                clear = "background(250)" if index % 3 != 1 else ""
                frame = easel.record("\n".join([clear, *shapes, crowd]))
                easel.painter.paint(frame, before=lambda: seen.append(bytes(easel.painter.data())))
        return [*seen, bytes(easel.painter.data())]

    assert pictures(busy=True) == pictures(busy=False)


def test_either_thread_paints_a_long_nearly_level_line(monkeypatch):
    monkeypatch.setattr(Painter, "_is_held_up_by", lambda *_: True)
    easel = Easel("size(4000, 40)")
    for _ in range(4):
        easel.draw("background(255)\nfor _ in range(50): line(0, 20, 4000, 20.4)")
        assert easel.ink[1:].max(axis=1).min() > 0.9


def test_a_picture_that_is_drawn_again_takes_its_new_place_and_order():
    easel = solid("tile = createImage(10, 10); tile.set(0, 0, color(255, 0, 0))")
    for x in 10, 20, 30:
        easel.draw(f"background(255); image(tile, {x}, 0)")
        assert easel.bounds == (x, 0, x + 10, 10)
    for _ in range(2):
        assert easel.draw("background(255); image(tile, 5, 0); square(0, 0, 9)").at(5, 0) == BLACK
        assert easel.draw("background(255); square(0, 0, 9); image(tile, 5, 0)").at(5, 0) == RED
        assert easel.draw("background(255)").pixels.min() == 255


def test_an_interruption_leaves_nothing_behind():
    def interrupt():
        raise KeyboardInterrupt

    easel = solid("")
    with pytest.raises(KeyboardInterrupt):
        easel.painter.paint(easel.record("circle(50, 50, 90)"), before=interrupt)
    assert easel.draw("square(0, 0, 5)").bounds == (0, 0, 5, 5)


def test_a_region_of_the_plane_can_fill_the_picture():
    easel = solid("")
    easel.painter.paint(easel.record("square(-100, 300, 40)"), region=(-200, 0, 400, 400))
    assert easel.bounds == (25, 75, 35, 85)


def test_a_frame_is_plain_data():
    easel = Easel("\n".join(call.format(30, 40) for call in CALLS if "250" not in call))
    fresh = Painter()
    fresh.paint(pickle.loads(data := pickle.dumps(easel.frame)))
    assert b"engine.paint" not in data
    assert np.array_equal(easel.pixels, pixels_of(fresh))


def test_a_crowd_keeps_its_order_with_other_shapes_and_frames():
    crowd = "for i in range(200): square(i % 20 * 5, i // 20 * 5, 5)"
    easel = solid(f"fill('red'); triangle(0, 0, 200, 0, 0, 200); fill(0)\n{crowd}")
    assert (easel.at(10, 10), easel.at(10, 60)) == (BLACK, RED)
    easel.draw("fill(255); triangle(0, 0, 30, 0, 0, 30)")
    assert (easel.at(5, 5), easel.at(20, 20), easel.at(10, 60)) == (WHITE, BLACK, RED)
    assert easel.draw("background(255)").pixels.min() == 255


def test_a_new_canvas_is_grey_and_sized_by_its_frames(tmp_path):
    painter = Painter(1.5)
    painter.paint(Api(tmp_path, 0).end_frame())
    assert pixels_of(painter).shape == (600, 600, 3)
    assert set(np.unique(pixels_of(painter))) == {204}
    assert Easel("size(33, 50)", scale=1.3).painter.pixels == (43, 65)


def test_only_an_opaque_background_clears():
    easel = Easel()
    assert easel.record("point(1, 1); background(0)").clears
    assert not easel.record("background(0, 20)").clears
    assert not easel.record("").clears


def test_rescaling_repaints_sharply():
    easel = Easel("circle(50, 50, 40)").draw("line(0, 0, 90, 70)")
    easel.painter.rescale(2.5)
    fresh = Easel("circle(50, 50, 40); line(0, 0, 90, 70)", scale=2.5)
    assert np.array_equal(easel.pixels, fresh.pixels)


def test_long_trails_survive_many_resizes(monkeypatch):
    monkeypatch.setattr(painter_module, "MAX_TRAIL_BYTES", 3000)
    easel = Easel()
    for step in range(30):
        easel.draw(f"circle({step * 3}, 30, 9)")
    before = easel.pixels
    for scale in 0.3, 1.7, 0.55, 2, 1:
        easel.painter.rescale(scale)
        easel.draw("point(90, 90)")
    assert np.array_equal(easel.pixels[:, :80], before[:, :80])
    assert easel.at(90, 90) == BLACK


def test_a_picture_can_be_kept_as_a_frame():
    easel = Easel("circle(50, 50, 41)", scale=1.2)
    before = easel.pixels
    kept = easel.painter.as_frame()
    easel.draw("background(0)").painter.paint(kept)
    assert kept.clears
    assert kept.nbytes == 120 * 120 * 4
    assert np.array_equal(easel.pixels, before)


def test_saveframe_writes_the_canvas_as_it_was_but_not_on_replay(tmp_path):
    easel = Easel(scale=2, folder=tmp_path)
    easel.draw("background('red'); saveFrame('out/f-###.png'); background(0)")
    with Image.open(tmp_path / "out/f-001.png") as saved:
        assert (saved.size, saved.getpixel((5, 5))) == ((100, 100), RED)
    (tmp_path / "out/f-001.png").unlink()
    easel.painter.paint(easel.frame, replay=True)
    easel.painter.rescale(1)
    assert list((tmp_path / "out").iterdir()) == []
    assert easel.at(5, 5) == BLACK


def test_a_frame_says_whether_it_saves_a_file():
    easel = Easel()
    assert easel.record("saveFrame(); background(0)").saves_file
    assert not easel.record("background(0)").saves_file

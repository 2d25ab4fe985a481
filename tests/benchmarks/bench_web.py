"""The published page in Chromium: its first frame, its frame rate, and its cost at rest.

Publishing and the page are also timed at the usual size and at ten times that.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from engine.classroom.handout import hand_out
from tests.benchmarks.bench_typing import sketch_of
from tests.benchmarks.report import Result
from tests.web.browser import Reader, launched, what_is_missing

SECONDS = 3
HAIR = 6  # its number on the page of six sketches
# Counts the display's ticks at which the canvas had a new frame, so frames that nobody sees add 0.
RATE = """seconds => new Promise(resolve => {
    const status = document.getElementById("status");
    let first, last = status.textContent, count = 0;
    const frame = () => Number(status.textContent.split(" ")[1]);
    const tick = now => {
        first ??= { now, frame: frame() };
        count += status.textContent !== last;
        last = status.textContent;
        const taken = (now - first.now) / 1000;
        if (taken < seconds) requestAnimationFrame(tick);
        else resolve([(frame() - first.frame) / taken, count / taken]);
    };
    requestAnimationFrame(tick);
})"""
# Milliseconds until the code is laid out again, for each of some keys typed at its top.
KEY_TIMES = """keys => Array.from(keys, key => {
    const area = document.getElementById("text");
    const began = performance.now();
    area.setRangeText(key, 0, 0);
    area.dispatchEvent(new InputEvent("input"));
    area.getBoundingClientRect();
    return performance.now() - began;
})"""
SHAPES = """\
def draw():
    background(20)
    for index in range({count} // 2):
        fill(index % 255, 120, 200, 150)
        circle(random(400), random(400), 9)
        line(random(400), index % 400, random(400), index % 400 + 9)
"""


def publish(course, name, *arguments):
    """The page, and the seconds that the whole command took."""
    page = course / f"{name}.html"
    command = [sys.executable, "-m", "engine", "--course", course, "publish", "-o", page]
    began = time.perf_counter()
    subprocess.run([*command, *arguments], check=True, capture_output=True)
    return page, time.perf_counter() - began


def seconds_to_first_frame(reader, page, number=1):
    reader.page.goto("about:blank")
    began = time.perf_counter()
    reader.open(page, number)
    reader.wait_for_frame()
    return time.perf_counter() - began


def browsers_processor_time():
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name():
                total += sum(process.cpu_times()[:2])
    return total


def share_of_a_core():
    time.sleep(1)  # for the last frame to be shown
    before = browsers_processor_time()
    time.sleep(SECONDS)
    return (browsers_processor_time() - before) / SECONDS


def set_window_state(reader, state):
    tools = reader.context.new_cdp_session(reader.page)
    window = tools.send("Browser.getWindowForTarget")["windowId"]
    tools.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": state}})


def first_frame(what, reader, page, number):
    taken = seconds_to_first_frame(reader, page, number)
    return Result(what, f"{taken:.1f} s", "3 s", taken <= 3)


def the_six_sketches(reader, course):
    page, _ = publish(course, "six")
    taken = seconds_to_first_frame(reader, page)
    yield Result("First frame of a first visit, with Pyodide on the disk", f"{taken:.1f} s")
    reader.wait_for_frame(120)
    yield first_frame("The hair's first frame, before numpy is compiled", reader, page, HAIR)
    reader.wait_for_frame(120)
    for number in range(1, 7):
        yield first_frame(f"Sketch {number}: first frame, cached", reader, page, number)
        reader.wait_for_frame(120)
        stepped, shown = reader.page.evaluate(RATE, SECONDS)
        measured = f"{stepped:.1f} stepped, {shown:.1f} shown"
        yield Result(f"Sketch {number}: frames a second", measured, "60", min(stepped, shown) >= 58)


def at_rest(reader, course):
    page, _ = publish(course, "hair", "6")
    seconds_to_first_frame(reader, page)
    reader.wait_for_frame(120)
    yield Result("Processor use while the hair plays", f"{share_of_a_core():.0%} of a core")
    set_window_state(reader, "minimized")
    # Playwright never lets a page be truly hidden, so it still gets about two ticks a second.
    yield Result("Processor use when minimised", f"{share_of_a_core():.1%} of a core")
    set_window_state(reader, "normal")
    reader.click("Pause")
    share = share_of_a_core()
    yield Result("Processor use when paused", f"{share:.1%} of a core", "2%", share <= 0.02)


def sizes(course):
    """What each page has, and the arguments that publish it."""
    for count in (300, 3000):
        yield f"{count} strands", ["6", "--set", f"strandCount={count}"]
    for count in (500, 5000):
        path = course / f"shapes_{count}.py"
        path.write_text(SHAPES.format(count=count))
        yield f"{count} shapes", [path]
    for count in (6, 60):
        yield f"{count} sketches", list("123456") * (count // 6)
    for count in (100, 1000):
        path = course / f"lines_{count}.py"
        path.write_text(sketch_of(count).replace("range(1000)", "range(10)"))
        yield f"{count} lines", [path]


def at_one_size(reader, course, what, arguments):
    page, taken = publish(course, what, *arguments)
    yield Result(f"{what}: publishing", f"{taken:.1f} s, {page.stat().st_size / 1000:.0f} kB")
    taken = seconds_to_first_frame(reader, page)
    reader.wait_for_frame(30)
    before = browsers_processor_time()
    stepped, shown = reader.page.evaluate(RATE, SECONDS)
    cost = (browsers_processor_time() - before) / (stepped * SECONDS) * 1000
    key = statistics.median(reader.page.evaluate(KEY_TIMES, "\n# \n# \n# "))
    frames = f"{shown:.0f} frames a second at {cost:.0f} ms of processor time each"
    measured = f"first frame {taken:.1f} s; {frames}; a key {key:.1f} ms"
    yield Result(f"{what}: the page", measured)


def run():
    if reason := what_is_missing():
        yield Result("The web page", f"not run: {reason}", "run", met=False)
        return
    with tempfile.TemporaryDirectory() as name, launched() as browser:
        course = Path(name).resolve() / "course"
        hand_out(course)
        reader = Reader(browser)
        yield from the_six_sketches(reader, course)
        yield from at_rest(reader, course)
        for what, arguments in sizes(course):
            yield from at_one_size(reader, course, what, arguments)

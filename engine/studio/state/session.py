"""The open sketch as the window has it: its text, the last report of its run, and its controls."""

import sys
import time
from dataclasses import fields, replace
from operator import attrgetter
from pathlib import Path

import pygame

from engine.live.source.source import NumberKey, Numeral, Source, Tweaks
from engine.motion.readings import NamedMotion
from engine.numerals import Number
from engine.studio.editor.editor import Editor
from engine.studio.instruments.state import Instruments
from engine.studio.state.sketch_input import SketchInput
from engine.studio.state.stepping import follow_stop
from engine.worker.messages import (
    Play,
    Report,
    Request,
    Rerun,
    Rescale,
    Seek,
    SendInput,
    StepLine,
    Stop,
    Watch,
)
from engine.worker.sketch_process import SketchProcess

SPEEDS = (1.0, 0.25, 0.1)
MOST_NOTICES = 3  # at once
# A notice stays for so many seconds, plus the time to read it.
NOTICE_SECONDS = 2.5
LETTERS_A_SECOND = 18
# The fields of a report that change as the sketch plays. layout.py says which panels show them.
MOVING_FIELDS = {"picture", "timeline", "readings", "readouts", "printed", "notices"}
_steady_fields = attrgetter(*{field.name for field in fields(Report)} - MOVING_FIELDS)


class Session:
    """The window's end of the sketch's process: it sends the requests, and takes the reports."""

    editor: Editor  # of the open sketch, from the first call of open()

    def __init__(self, process: SketchProcess, seed: int, versions: Path | None) -> None:
        """With no folder for earlier versions, it only follows saves and does not rewind."""
        self.process = process
        self.report = Report()
        self.instruments = Instruments()
        self.input = SketchInput(lambda event: process.send(SendInput(event)))
        self.speed = SPEEDS[0]
        self.look_ahead = False
        self.notice = ""  # a message that is shown over the canvas for a while
        self._seed = seed
        self._versions = versions
        self._editors: dict[Path, Editor] = {}  # kept, so that undo outlasts a change of step
        self._notice_until = 0.0
        self._pinned = ""  # a notice that those from the sketch must not push out
        self._pinned_until = 0.0
        self._playing = True  # as last asked for, which a report may not show yet
        self._settings_sent: dict[type, Request] = {}
        self._outdated: Report | None = None  # the report that was latest at the last request

    @property
    def is_caught_up(self) -> bool:
        """Whether the report shows the effect of every request so far."""
        return self.report.caught_up and self.report is not self._outdated

    @property
    def source(self) -> Source | None:
        """What is running, or None until the report has caught up."""
        return self.report.source if self.is_caught_up else None

    @property
    def edited_source(self) -> Source:
        """The texts and tweaks as the editor has them, which may not be running yet."""
        sketch = self.editor.sketch
        return replace(sketch.sent.source, texts=sketch.texts, tweaks=sketch.tweaks)

    @property
    def has_ended(self) -> bool:
        """Whether the run can go no further, because of a problem or of exit()."""
        report = self.report
        return not report.can_step and (report.finished or report.problem is not None)

    @property
    def is_playing(self) -> bool:
        """`report.playing` stays true when the run has ended, so that a mended sketch plays on."""
        return self.report.playing and not self.has_ended

    @property
    def tweaks(self) -> Tweaks:
        return self.editor.sketch.tweaks

    @property
    def summary(self) -> object:
        """A value to compare with its last: when it differs, every panel needs painting."""
        report = self.report
        return self.notice, self.tweaks, report.picture is None, _steady_fields(report)

    def picture(self) -> pygame.Surface | None:
        """The canvas, as last reported."""
        picture = self.report.picture
        if picture is None:
            return None
        surface = pygame.image.frombuffer(picture.data, picture.pixels, "BGRA")
        surface.set_alpha(None)  # it is opaque, and a plain copy is several times as quick
        return surface

    def open(self, path: Path, tweaks: Tweaks, motion: NamedMotion | None = None) -> None:
        """Play this sketch from its start, in place of the one that is open."""
        self.input.release_all()
        self.notice = ""
        was_typing = any(editor.typing for editor in self._editors.values())
        for editor in self._editors.values():
            editor.end_typing()
        self.editor = self.editor_of(path)
        self.editor.typing = was_typing  # the keyboard stays with the code
        self.editor.sketch.open(tweaks, self._seed, motion)
        self.play()

    def editor_of(self, path: Path) -> Editor:
        """The editor for a sketch. All texts are saved first, as sketches may share a helper."""
        for editor in self._editors.values():
            editor.flush()
        if path not in self._editors:
            self._editors[path] = Editor(path, self._versions, self.send, self.say)
        return self._editors[path]

    def unsaved_texts(self) -> dict[Path, str]:
        """Save every text, and return those that their files still do not hold."""
        texts = {}
        for editor in self._editors.values():
            editor.flush()
            for path, file in editor.files.items():
                if file.has_text and (file.unsaved or file.data is None):
                    texts[path] = file.buffer.source
        return texts

    def follow_rename(self, new_path: Path) -> None:
        """Close the open sketch's editor, and pass its earlier versions on to the new name."""
        editor = self._editors.pop(self.editor.path)
        editor.close()
        editor.sketch.main.versions.move_to(new_path)

    def send(self, request: Request) -> None:
        self.process.send(request)
        self._outdated = self.report

    def send_setting(self, setting: Watch | Rescale) -> None:
        """Send a setting, unless it is the one in force."""
        if self._settings_sent.get(type(setting)) != setting:
            self._settings_sent[type(setting)] = setting
            self.process.send(setting)

    def receive(self, timeout: float) -> None:
        """Wait up to so many seconds for a new report, and show its notices."""
        report = self.process.receive(timeout)
        if report is not self.report and report.notices:
            self._show_notices_of(report)
        if report.place:
            follow_stop(self.report, report, self.editor)
        self.report = report

    def _show_notices_of(self, report: Report) -> None:
        """Show its last few, under the pinned notice if that is still showing."""
        notices = list(dict.fromkeys(report.notices))[-MOST_NOTICES:]
        if time.monotonic() < self._pinned_until and self.notice.startswith(self._pinned):
            notices.insert(0, self._pinned)
        self.say("\n".join(notices))

    def update(self, now: float) -> bool:
        """Follow the clock, the instruments and the files. Returns whether the code has changed."""
        if now > self._notice_until:
            self.notice = ""
        self.send_setting(Watch(self.instruments.wanted, self.look_ahead))
        return self.editor.update(self.report, now)

    def say(self, text: str) -> None:
        """Show a notice."""
        self.notice = text
        self._notice_until = time.monotonic() + NOTICE_SECONDS + len(text) / LETTERS_A_SECOND

    def pin_notice(self, text: str) -> None:
        """Show a notice that stays for its full time, above any that the sketch sends meanwhile."""
        self.say(text)
        self._pinned = text
        self._pinned_until = self._notice_until

    def play(self, playing: bool = True) -> None:
        self._playing = playing
        self.send(Play(playing, self.speed))

    def toggle_play(self) -> None:
        """Play or pause. A run that has ended is played again from its start."""
        if self.is_caught_up and self.has_ended:
            self.rerun()
            self.play()
            return
        playing = self.report.playing if self.is_caught_up else self._playing
        self.play(not playing)

    def next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
        self.play(self.report.playing)

    def rerun(self) -> None:
        self.send(Rerun())

    def seek(self, frame: int) -> None:
        self.send(Seek(frame))

    def step_from_start(self) -> None:
        """Pause at the first line of the first frame."""
        self.play(False)
        self.rerun()
        self.send(StepLine())

    def stop(self) -> None:
        """End a call of the sketch that is stuck."""
        self.send(Stop())

    def value_of(self, key: NumberKey) -> Number:
        """A number of the sketch, as it is being dragged, else as tweaked, else as written."""
        if key in self.editor.preview:
            return self.editor.preview[key]
        # The run may have a tweak that has been typed into a line, which has not loaded yet.
        running = self.report.source.tweaks if self.report.source else {}
        if tweak := self.editor.sketch.main.buffer.tweaks.get(key) or running.get(key):
            return tweak.value
        numeral = self._numeral(key)
        return numeral.value if numeral else 0

    def tweak(self, key: NumberKey, value: Number) -> None:
        self.editor.tweak({key: value})

    def tweak_and_play(self, key: NumberKey, value: Number) -> None:
        self.tweak(key, value)
        self.play()

    def drag(self, key: NumberKey, value: Number) -> None:
        """Tweak a number in mid-drag. One that starts the sketch again waits for the release."""
        numeral = self._numeral(key)
        if numeral and numeral.reruns:
            self.editor.preview[key] = value
        else:
            self.tweak(key, value)

    def close(self) -> None:
        self.notice = ""
        for editor in self._editors.values():
            editor.close()
            if self.notice:  # about text that could not be saved, with no window left to say it
                print(self.notice, file=sys.stderr)

    def _numeral(self, key: NumberKey) -> Numeral | None:
        return self.report.outline.numerals.get(key) if self.report.outline else None

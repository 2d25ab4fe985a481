"""Watches one run from inside the sketch's process, and keeps a sample of each frame.

After each frame it reads the sketch's variables, the circles that were drawn and the trace of the
arithmetic, and works out the bodies from them. It also passes the numbers to the blow-up detector.
"""

import math
from typing import Any

from engine.api.recording.frame import IDENTITY, Circle, Frame, Matrix, circles
from engine.motion.blowups import BlowUpDetector
from engine.motion.bodies import MOST_CIRCLES, CircleTracker
from engine.motion.causes import BlowUp
from engine.motion.energy import Ledger
from engine.motion.forces import body_of, greatest_speed, strongest_force, with_lesson_labels
from engine.motion.framing import next_region
from engine.motion.links import Links
from engine.motion.readings import Bodies, NamedMotion, Wanted
from engine.motion.samples import Sample
from engine.motion.scales import next_scale
from engine.motion.stepping import Stepping
from engine.motion.steps import FrameSteps, find_steps, is_usable_time
from engine.motion.trace import Trace
from engine.motion.values import NumbersByPath, Variables, as_float, digest, peek, points

# Numbers traced in a frame. A small sketch is traced even with the views off, so that they have
# something to show when they are turned on in a pause.
BUDGET_ON = 12_000
BUDGET_OFF = 600
MOST_STEPS_OFF = 40  # whose energy is kept while that view is off
TRACED_VIEWS = {"forces", "energy"}
NAMED_RADIUS = 12  # of a body that a lesson names
MOST_KEPT = 80_000  # bodies in all the samples, at about 700 bytes each
DROPPED_AT_ONCE = 64  # old samples


class Observer:
    """Keeps about `keep` samples. With `keep` at 0, it only watches for a blow-up."""

    def __init__(self, names: dict[str, Any], motion: NamedMotion | None = None, keep: int = 0):
        self.samples: list[Sample] = []
        self.ledger = Ledger()
        self.budget_on = BUDGET_ON  # a run that nobody waits to see can afford more
        self._stepping: Stepping | None = None
        self._motion = motion
        self._keep = keep
        self._wanted = Wanted()
        self._trace = Trace(names)
        self._detector = BlowUpDetector()
        self._tracker = CircleTracker()
        self._links = Links()
        self._last_frame = -1
        self._velocities_were_seen = False
        self._budget = 0  # of the frame that is being traced
        self._exceeded_budget = 0  # the last that a frame went over
        self._ops_when_crowded = 0  # in the last frame that had too many circles

    @property
    def wanted(self) -> Wanted:
        return self._wanted

    @wanted.setter
    def wanted(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self.discard_trace()

    @property
    def stepping(self) -> Stepping | None:
        """Once it is known, it gives the time step of bodies whose arithmetic is not followed."""
        return self._stepping

    @stepping.setter
    def stepping(self, stepping: Stepping | None) -> None:
        if stepping is not self._stepping:
            self._stepping = stepping
            self._velocities_were_seen = False  # as the last ones may be in another unit

    @property
    def is_too_long(self) -> bool:
        """Whether a frame has more arithmetic than can be traced."""
        return self._exceeded_budget >= self.budget_on

    def discard_trace(self) -> None:
        """Forget the arithmetic traced since the last sample, and be ready for the next frame."""
        budget = self.budget_on if self._wanted.views & TRACED_VIEWS else BUDGET_OFF
        may_have_bodies = self._tracker.last or len(self.samples) < 2
        is_of_use = may_have_bodies or "energy" in self._wanted.views
        is_worth_it = self._keep and is_of_use and budget > self._exceeded_budget
        self._budget = budget if is_worth_it else 0
        self._trace.restart(self._budget)

    def observe(
        self,
        number: int,
        namespace: Variables,
        local_values: Variables,
        frame: Frame,
        note: str = "",
        touched: bool = False,
    ) -> BlowUp | None:
        """Take in the frame with this number. `note` and `touched` are as in a `Sample`."""
        if number != self._last_frame + 1:
            self._jump_to(number)
        self._last_frame = number
        if note or touched:
            self._detector.note_disturbance()
        is_check_due = number >= self._detector.next_check
        if not (self._keep or is_check_due):
            return None
        numbers = digest(namespace)
        if self._keep:
            values = numbers | digest(local_values)
            self._record(number, {**namespace, **local_values}, values, frame, note, touched)
        return self._detector.check(number, numbers, max(frame.size)) if is_check_due else None

    def _jump_to(self, number: int) -> None:
        """Drop the samples from this frame on, or all of them if it does not follow on from one."""
        samples = self.samples
        if number > self._last_frame:
            samples.clear()
        balance = None  # which is as the frame began, so it holds whatever the frame now does
        while samples and samples[-1].frame >= number:
            balance = samples.pop().balance
        if number != self._last_frame:
            self._detector = BlowUpDetector()
        self._detector.note_disturbance()
        self._links.forget_steps()
        self.ledger.restart(balance)
        self._tracker.go_back(samples[-1].bodies if samples else {})

    def _record(
        self,
        number: int,
        variables: Variables,
        values: NumbersByPath,
        frame: Frame,
        note: str,
        touched: bool,
    ) -> None:
        """Add a sample."""
        wanted = self._wanted
        for path in {*wanted.plotted, *wanted.located} - values.keys():
            value = as_float(peek(variables, path))
            if not math.isnan(value):
                values[path] = value
        last = self.samples[-1] if self.samples else Sample(number - 1, frame.size, {}, {})
        steps = self._traced_steps(values)
        bodies, matrix = self._find_bodies(variables, values, frame, last, steps)
        is_disturbed = note or touched or bodies.keys() != last.bodies.keys()

        alone_since = last.alone_since
        if note or touched or not self.samples:
            alone_since = number if touched or not self.samples else number - 1
            self.ledger.restart()
        if len(steps) > MOST_STEPS_OFF and "energy" not in wanted.views:
            steps = {}
        balance = None if alone_since == number else self.ledger.add(steps)
        region = None
        if "fit" in wanted.views and matrix == IDENTITY:  # or else the sketch zooms for itself
            region = last.region if touched else next_region(last.region, bodies, frame.size)

        calm_frames = 0 if is_disturbed else number - last.disturbed_at
        speed = 0 if touched else greatest_speed(bodies)  # the mouse may move it at any speed
        self.samples.append(
            Sample(
                number,
                frame.size,
                values,
                bodies,
                disturbed_at=number if is_disturbed else last.disturbed_at,
                note=note,
                touched=touched,
                alone_since=alone_since,
                balance=balance,
                force_scale=next_scale(last.force_scale, strongest_force(bodies), calm_frames),
                speed_scale=next_scale(last.speed_scale, speed, calm_frames),
                matrix=matrix,
                region=region,
            )
        )
        keep = min(self._keep, MOST_KEPT // (len(bodies) or 1))
        if len(self.samples) > keep + DROPPED_AT_ONCE:
            del self.samples[: -keep - 1]
        if note:  # the change may have made the sketch small enough to trace
            self._exceeded_budget = 0
            self._ops_when_crowded = 0
        self.discard_trace()

    def _traced_steps(self, values: NumbersByPath) -> FrameSteps:
        if self._trace.is_complete:
            return find_steps(self._trace, values)
        if self._budget:
            self._exceeded_budget = self._budget
        return {}

    def _find_bodies(
        self,
        variables: Variables,
        values: NumbersByPath,
        frame: Frame,
        last: Sample,
        steps: FrameSteps,
    ) -> tuple[Bodies, Matrix]:
        """The bodies, and the matrix that takes them to the canvas."""
        motion = self._motion
        time_step = self._stepping.frame_time(values) if self._stepping else 1.0
        if not is_usable_time(time_step):
            time_step = 1.0
        if motion and (positions := points(variables, motion.position)):
            named = [Circle(x, y, NAMED_RADIUS) for x, y in positions]
            bodies = self._follow(named, last, steps, time_step, all_are_bodies=True)
            return _with_named_motion(bodies, motion, variables, self.ledger), frame.matrix
        return self._follow(self._circles_in(frame), last, steps, time_step), IDENTITY

    def _circles_in(self, frame: Frame) -> list[Circle]:
        """Its circles, or none if it has too many."""
        # Counting them takes a while, so it is not done again while as many shapes are drawn.
        if len(frame.ops) == self._ops_when_crowded > MOST_CIRCLES:
            return []
        drawn = circles(frame, MOST_CIRCLES + 1)
        if len(drawn) <= MOST_CIRCLES:
            return drawn
        self._ops_when_crowded = len(frame.ops)
        return []

    def _follow(
        self,
        drawn: list[Circle],
        last: Sample,
        steps: FrameSteps,
        time_step: float,
        all_are_bodies: bool = False,
    ) -> Bodies:
        """Follow the circles into this frame, link them to its steps, and pick out the bodies."""
        tracker = self._tracker
        links = self._links
        earlier = tracker.last
        now = tracker.follow(drawn)
        if tracker.is_stream:
            links.distrust()
        links.update(now, earlier, steps)

        # Beside circles that steps move, any others are decoration.
        numbers = [number for number in now if all_are_bodies or links.either_step(number)]
        if not numbers and not tracker.is_stream:
            numbers = [number for number in now if number in tracker.moved]
        # A body's first velocity comes from the code alone, and is too unsure to check forces by.
        before = last.bodies if self._velocities_were_seen else {}
        self._velocities_were_seen = bool(earlier)
        return {
            number: body_of(
                links, number, now[number], earlier.get(number), before.get(number), time_step
            )
            for number in numbers
        }


def _with_named_motion(
    bodies: Bodies, motion: NamedMotion, variables: Variables, ledger: Ledger
) -> Bodies:
    """The bodies, with the velocities and forces that the lesson names. The ledger learns those."""
    velocities = points(variables, motion.velocity)
    forces = {label: points(variables, vector) for label, vector in motion.forces.items()}
    for index, (number, body) in enumerate(bodies.items()):
        is_traced = body.mass is not None  # and so has its velocity from the code itself
        if not is_traced and len(velocities) == len(bodies):
            body = body._replace(velocity=velocities[index])
        # A force with a single row acts on every body.
        named = {label: rows[index % len(rows)] for label, rows in forces.items() if rows}
        bodies[number] = body._replace(forces=with_lesson_labels(body, named)) if named else body
        relabelled = {force: label for label, force in bodies[number].forces.items() if any(force)}
        for label, force in body.forces.items():
            if force in relabelled:
                ledger.force_names[label] = relabelled[force]
    return bodies

"""Watches one run from inside the sketch's process, and keeps a sample of each frame.

After each frame it reads the sketch's variables, the circles that were drawn and the trace of the
arithmetic, and works out the bodies from them. It also passes the numbers to the blow-up detector.
"""

import math
from typing import Any

from engine.api.recording.frame import IDENTITY, Frame, Region
from engine.motion.blowups import BlowUpDetector
from engine.motion.body_finder import BodyFinder
from engine.motion.causes import BlowUp
from engine.motion.energy import EnergyBalance, Ledger
from engine.motion.forces import greatest_speed, strongest_force
from engine.motion.framing import next_region
from engine.motion.readings import Bodies, NamedMotion, Wanted
from engine.motion.samples import Sample
from engine.motion.scales import next_scale
from engine.motion.steps import FrameSteps, find_steps
from engine.motion.trace import Trace
from engine.motion.values import NumbersByPath, Variables, as_float, digest, peek

# Numbers traced in a frame. A small sketch is traced even with the views off, so that they have
# something to show when they are turned on in a pause.
BUDGET_ON = 12_000
BUDGET_OFF = 600
MOST_STEPS_OFF = 40  # whose energy is kept while that view is off
TRACED_VIEWS = {"forces", "energy"}
MOST_KEPT = 80_000  # bodies in all the samples, at about 700 bytes each
DROPPED_AT_ONCE = 64  # old samples


class Observer:
    """Watches a run, and keeps about `keep` samples. With none, it only looks for a blow-up."""

    def __init__(self, names: dict[str, Any], motion: NamedMotion | None = None, keep: int = 0):
        self.samples: list[Sample] = []
        self.ledger = Ledger()
        self.budget_on = BUDGET_ON  # a run that nobody waits to see can afford more
        self.finds_forces = True  # and energy; a run that only shows its path needs neither
        self.body_finder = BodyFinder(motion, self.ledger.force_names)
        self._keep = keep
        self._wanted = Wanted()
        self._trace = Trace(names)
        self._detector = BlowUpDetector()
        self._last_frame = -1
        self._budget = 0  # of the frame that is being traced
        self._exceeded_budget = 0  # the last that a frame went over

    @property
    def wanted(self) -> Wanted:
        return self._wanted

    @wanted.setter
    def wanted(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self.discard_trace()

    @property
    def is_too_long(self) -> bool:
        """Whether a frame has more arithmetic than can be traced."""
        return self._exceeded_budget >= self.budget_on

    def discard_trace(self) -> None:
        """Forget the arithmetic traced since the last sample, and be ready for the next frame."""
        budget = self.budget_on if self._wanted.views & TRACED_VIEWS else BUDGET_OFF
        may_have_bodies = self.body_finder.has_circles or len(self.samples) < 2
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
            self.body_finder.note_disturbance()
        is_check_due = number >= self._detector.next_check
        if not (self._keep or is_check_due):
            return None
        numbers = digest(namespace)
        if self._keep:
            variables = {**namespace, **local_values}
            values = numbers | digest(local_values)
            self._add_wanted_values(values, variables)
            self._keep_sample(self._sample(number, variables, values, frame, note, touched))
            if note:  # the change may have made the sketch small enough to follow
                self._exceeded_budget = 0
            self.discard_trace()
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
        self.ledger.restart(balance)
        self.body_finder.go_back(samples[-1].bodies if samples else {})

    def _add_wanted_values(self, values: NumbersByPath, variables: Variables) -> None:
        """Add those that are plotted or located, if the digest has left them out."""
        for path in self._wanted.plotted + self._wanted.located:
            if path not in values:
                value = as_float(peek(variables, path))
                if not math.isnan(value):
                    values[path] = value

    def _sample(
        self,
        number: int,
        variables: Variables,
        values: NumbersByPath,
        frame: Frame,
        note: str,
        touched: bool,
    ) -> Sample:
        last = self.samples[-1] if self.samples else Sample(number - 1, frame.size, {}, {})
        steps = self._traced_steps(values)
        bodies = self.body_finder.find(frame, variables, values, steps, self.finds_forces)
        is_disturbed = note or touched or bodies.keys() != last.bodies.keys()
        disturbed_at = number if is_disturbed else last.disturbed_at
        alone_since = last.alone_since
        if note or touched or not self.samples:
            alone_since = number if touched or not self.samples else number - 1
            self.ledger.restart()
        speed = 0 if touched else greatest_speed(bodies)  # the mouse may move it at any speed
        calm_frames = number - disturbed_at
        return Sample(
            number,
            frame.size,
            values,
            bodies,
            disturbed_at,
            note,
            touched,
            alone_since,
            balance=None if alone_since == number else self._balance(steps),
            force_scale=next_scale(last.force_scale, strongest_force(bodies), calm_frames),
            speed_scale=next_scale(last.speed_scale, speed, calm_frames),
            matrix=self.body_finder.matrix,
            region=self._region(last.region, bodies, frame.size, touched),
        )

    def _balance(self, steps: FrameSteps) -> EnergyBalance | None:
        is_affordable = len(steps) <= MOST_STEPS_OFF or "energy" in self._wanted.views
        return self.ledger.add(steps if self.finds_forces and is_affordable else {})

    def _region(
        self, last: Region | None, bodies: Bodies, size: tuple[int, int], touched: bool
    ) -> Region | None:
        """What is in view, if it is to zoom out. It holds still during a drag."""
        zooms_for_itself = self.body_finder.matrix != IDENTITY
        if "fit" not in self._wanted.views or zooms_for_itself:
            return None
        return last if touched else next_region(last, bodies, size)

    def _keep_sample(self, sample: Sample) -> None:
        self.samples.append(sample)
        keep = min(self._keep, MOST_KEPT // (len(sample.bodies) or 1))
        if len(self.samples) > keep + DROPPED_AT_ONCE:
            del self.samples[: -keep - 1]

    def _traced_steps(self, values: NumbersByPath) -> FrameSteps:
        if self._trace.is_complete:
            return find_steps(self._trace, values)
        if self._budget:
            self._exceeded_budget = self._budget
        return {}

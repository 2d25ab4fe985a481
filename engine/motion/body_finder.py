"""Picks out the bodies of each frame, from its circles or the variables that a lesson names."""

from engine.api.recording.frame import IDENTITY, Circle, Frame, Matrix, circles
from engine.motion.bodies import MOST_CIRCLES, CircleTracker
from engine.motion.forces import body_of, forces_on, with_lesson_labels
from engine.motion.links import Links
from engine.motion.readings import Bodies, Body, NamedMotion
from engine.motion.stepping import Stepping
from engine.motion.steps import FrameSteps, is_usable_time
from engine.motion.values import NumbersByPath, Variables, points

NAMED_RADIUS = 12  # of a body that a lesson names


class BodyFinder:
    """Is shown each frame of a run in turn.

    It fills in `force_names`: the name that a lesson gives a force, by the code's own label.
    """

    def __init__(self, motion: NamedMotion | None, force_names: dict[str, str]) -> None:
        self.matrix: Matrix = IDENTITY  # from the latest bodies to the canvas
        self._motion = motion
        self._force_names = force_names
        self._stepping: Stepping | None = None
        self._tracker = CircleTracker()
        self._links = Links()
        self._last: Bodies = {}
        self._velocities_were_seen = False  # those of the last bodies, on the canvas
        self._ops_when_crowded = 0  # in the last frame that had too many circles

    @property
    def has_circles(self) -> bool:
        """Whether the latest frame had any that could be bodies."""
        return bool(self._tracker.last)

    def take_stepping(self, stepping: Stepping | None) -> None:
        """Once it is known, it gives the time step of bodies whose arithmetic is not followed."""
        if stepping is not self._stepping:
            self._stepping = stepping
            self._velocities_were_seen = False  # as the last ones may be in another unit

    def note_disturbance(self) -> None:
        """An edit or some input may have changed how many circles there are."""
        self._ops_when_crowded = 0

    def go_back(self, bodies: Bodies) -> None:
        """Return to an earlier frame, in which the bodies were these."""
        self._links.forget_steps()
        self._tracker.go_back(bodies)
        self._last = bodies

    def find(
        self,
        frame: Frame,
        variables: Variables,
        values: NumbersByPath,
        steps: FrameSteps,
        finds_forces: bool,
    ) -> Bodies:
        """The bodies of the next frame."""
        motion = self._motion
        named = points(variables, motion.position) if motion else []
        drawn = [Circle(x, y, NAMED_RADIUS) for x, y in named] or self._circles_in(frame)
        self.matrix = frame.matrix if named else IDENTITY
        # A body's first velocity comes from the code alone, and is too unsure to check forces by.
        last = self._last if self._velocities_were_seen else {}
        bodies = self._follow(drawn, steps, self._time_step(values), all_are_bodies=bool(named))
        if finds_forces:
            for number, body in bodies.items():
                body.forces.update(forces_on(body, self._links, number, last.get(number)))
        if motion and named:
            self._apply_names(bodies, motion, variables)
        self._last = bodies
        return bodies

    def _time_step(self, values: NumbersByPath) -> float:
        time_step = self._stepping.frame_time(values) if self._stepping else 1.0
        return time_step if is_usable_time(time_step) else 1.0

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
        self, drawn: list[Circle], steps: FrameSteps, time_step: float, all_are_bodies: bool
    ) -> Bodies:
        """Follow the circles into this frame, link them to its steps, and pick out the bodies."""
        tracker = self._tracker
        links = self._links
        earlier = tracker.last
        now = tracker.follow(drawn)
        if tracker.is_stream:
            links.distrust()
        links.update(now, earlier, steps)
        self._velocities_were_seen = bool(earlier)

        # Beside circles that steps move, any others are decoration.
        numbers = [number for number in now if all_are_bodies or links.either_step(number)]
        if not numbers and not tracker.is_stream:
            numbers = [number for number in now if number in tracker.moved]
        return {
            number: body_of(links, number, now[number], earlier.get(number), time_step)
            for number in numbers
        }

    def _apply_names(self, bodies: Bodies, motion: NamedMotion, variables: Variables) -> None:
        """Give the bodies the velocities and the forces that the lesson names."""
        velocities = points(variables, motion.velocity)
        forces = {label: points(variables, vector) for label, vector in motion.forces.items()}
        for index, (number, body) in enumerate(bodies.items()):
            is_traced = body.mass is not None  # and so has its velocity from the code itself
            if not is_traced and len(velocities) == len(bodies):
                body = body._replace(velocity=velocities[index])
            # A force with a single row acts on every body.
            named = {label: rows[index % len(rows)] for label, rows in forces.items() if rows}
            renamed = body._replace(forces=with_lesson_labels(body, named)) if named else body
            self._learn_names(body, renamed)
            bodies[number] = renamed

    def _learn_names(self, body: Body, renamed: Body) -> None:
        new_labels = {force: label for label, force in renamed.forces.items() if any(force)}
        for label, force in body.forces.items():
            if force in new_labels:
                self._force_names[label] = new_labels[force]

"""How far a learner has got with each step. store.py lists the facts that are kept."""

from typing import Literal, NamedTuple

from engine.course.given_code import KnownText, recognise, recognise_unlabelled, text_before
from engine.course.lessons import Lesson
from engine.course.steps import Step
from engine.course.store import NO_TWEAKS, Facts, Store
from engine.live.source.source import Source, Tweaks

Standing = Literal["passed", "caught up", "tried", "not begun"]
MOST_KNOWN = 12  # versions of My simulation that are remembered, to tell given code by


class Reply(NamedTuple):
    """What a learner typed for a step that asks for a number or for words."""

    text: str
    tries: int


def standing_in(facts: Facts, lesson: Lesson, step: Step) -> Standing:
    """How far the learner whose facts these are has got with a step."""
    if step.id in facts.get(("pass", lesson.id), {}):
        return "passed"
    if step.kind == "build":
        known = _known_texts(facts)
        if known and step.id in known[-1].given_steps:
            return "caught up"
    return "tried" if step.id in facts.get(("tried", lesson.id), {}) else "not begun"


def _known_texts(facts: Facts) -> list[KnownText]:
    """Versions of My simulation, with the present one last. There are none until Catch me up."""
    stored = facts.get(("given", ""), {}).get("texts")
    if not isinstance(stored, list):  # a hand-in's may be damaged
        return []
    known = []
    for version in stored:
        match version:
            case [str(given_up_to), str(text)]:
                known.append(KnownText(given_up_to, text))
    return known


def reply_in(facts: Facts, lesson: Lesson, step: Step) -> Reply | None:
    match facts.get(("reply", lesson.id), {}).get(step.id):
        case [str(text), int(tries)]:
            return Reply(text, tries)
    return None


class LearnerProgress:
    """Reads and records a learner's passes, answers and place, in their course's store."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def standing(self, lesson: Lesson, step: Step) -> Standing:
        return standing_in(self._store.facts, lesson, step)

    def is_done(self, lesson: Lesson, step: Step) -> bool:
        """Whether the step has been answered, passed or seen, as its kind requires."""
        if step.question:
            return self.answer(lesson) is not None
        if step.kind == "words":
            return self.reply(lesson, step) is not None
        kind = "pass" if step.is_marked else "seen"
        return step.id in self._store.get(kind, lesson.id)

    def is_finished(self, lesson: Lesson) -> bool:
        """Whether all that it must ask is done or, if it asks nothing, all its steps."""
        required = [step for step in lesson.steps if not step.optional]
        asked = [step for step in required if step.kind not in ("look", "lab")]
        return all(self.is_done(lesson, step) for step in asked or required or lesson.steps)

    def mark_seen(self, lesson: Lesson, step: Step) -> None:
        self._store.put("seen", lesson.id, {step.id: True}, replace=False)

    # Predictions, numbers and words.

    def answer(self, lesson: Lesson) -> str | None:
        """The learner's answer to the lesson's question, if it is still among the choices."""
        choice = self._store.get("answer", lesson.id).get("choice")
        return choice if lesson.question and choice in lesson.question.choices else None

    def record_answer(self, lesson: Lesson, choice: str) -> None:
        """Keep only the first answer: after it, the learner has seen the experiment."""
        if self.answer(lesson) is None:
            self._store.put("answer", lesson.id, {"choice": choice})

    def reply(self, lesson: Lesson, step: Step) -> Reply | None:
        return reply_in(self._store.facts, lesson, step)

    def record_words(self, lesson: Lesson, step: Step, text: str) -> None:
        """Keep the latest that they have written."""
        text = text.strip()
        stored = list(Reply(text, tries=1)) if text else None
        self._store.put("reply", lesson.id, {step.id: stored})

    def record_number(self, lesson: Lesson, step: Step, typed: str) -> None:
        """Keep their latest try, until one is right. Raises UserError if it is not a number."""
        is_right = step.accepts(typed)
        if self.is_done(lesson, step):
            return
        earlier = self.reply(lesson, step)
        tries = earlier.tries + 1 if earlier else 1
        self._store.put("reply", lesson.id, {step.id: list(Reply(typed.strip(), tries))})
        self.record_try(lesson, step)
        if is_right:
            self._store.put("pass", lesson.id, {step.id: {"reply": typed.strip()}}, replace=False)

    # Challenges and build steps.

    def record_try(self, lesson: Lesson, step: Step) -> None:
        """Record that the learner has changed something for this step."""
        if not self.is_done(lesson, step):
            self._store.put("tried", lesson.id, {step.id: True}, replace=False)
            self._remember_work(lesson, step)

    def record_check(
        self, lesson: Lesson, step: Step, source: Source, *, met: bool, given: Tweaks = NO_TWEAKS
    ) -> str:
        """Record what a check has shown. If it is met, yet earns no pass, returns the reason.

        This is the one rule for a pass: the learner's own work met the check. The numbers `given`
        by --set may be a teacher's, and the steps that Catch me up wrote are not theirs either.
        """
        if step.kind == "build" and source.path in source.texts:
            self._follow_simulation(source.texts[source.path])
        if not met or self.is_done(lesson, step):
            return ""
        if self.standing(lesson, step) == "caught up":
            return "Catch me up wrote this step for you, so it earns no pass."
        for name, tweak in given.items():
            if source.tweaks.get(name) == tweak:
                return f"The value of {name} came from --set, so it earns no pass."
        self._record_pass(lesson, step, source)
        return ""

    def catch_up(self, lesson: Lesson, step: Step, old_text: str) -> str:
        """Record that the learner is skipping to this build step. Returns the text to put in."""
        known = _known_texts(self._store.facts)
        old = recognise(old_text, known)
        if old.has_own_lines:
            self._store.put("replaced", lesson.id, {step.id: old_text})
        text = text_before(step.id)
        self._store_known([*known, old, recognise(text, [])])
        self._remember_work(lesson, step)
        return text

    def _record_pass(self, lesson: Lesson, step: Step, source: Source) -> None:
        """Keep the first pass for good, with the code and tweaks that earned it."""
        helpers = {path.name: text for path, text in source.texts.items() if path != source.path}
        earned = {
            "source": source.texts.get(source.path, ""),
            "tweaks": [[key, tweak.value] for key, tweak in source.tweaks.items()],
            "helpers": helpers,
        }
        self._store.put("pass", lesson.id, {step.id: earned}, replace=False)
        self._remember_work(lesson, step)

    def _follow_simulation(self, text: str) -> None:
        """Work out how much of this version of My simulation was given, and remember it."""
        if self._may_have_unlabelled_code():
            first = recognise_unlabelled(text, self._passed_step_ids())
            self._store_known([first] if first.given_up_to else [])
        known = _known_texts(self._store.facts)
        version = recognise(text, known)
        if not (known or version.given_up_to):  # nothing has ever been given
            return
        if known and known[-1] == version:
            return
        if known and known[-1].given_up_to == version.given_up_to:
            known.pop()  # it has only been typed on
        self._store_known([*known, version])

    def _may_have_unlabelled_code(self) -> bool:
        """Whether they went through steps in a release that kept no record of Catch me up."""
        has_left_a_step = any(kind == "step" for kind, _ in self._store.facts)
        return has_left_a_step and not self._store.get("given", "")

    def _passed_step_ids(self) -> set[str]:
        step_ids: set[str] = set()
        for (kind, _), passes in self._store.facts.items():
            if kind == "pass":
                step_ids.update(passes)
        return step_ids

    def _store_known(self, known: list[KnownText]) -> None:
        self._store.put("given", "", {"texts": [list(version) for version in known[-MOST_KNOWN:]]})

    # Places.

    def _remember_work(self, lesson: Lesson, step: Step) -> None:
        """Store where they last worked on the course's path, for the teacher's report."""
        place = [lesson.id, step.id]
        if not step.is_extra and self._store.get("work", "").get("latest") != place:
            self._store.put("work", "", {"latest": place})

    def last_step(self, lesson: Lesson) -> Step:
        """Where the learner left this lesson."""
        step_id = self._store.get("step", lesson.id).get("id")
        return next((step for step in lesson.steps if step.id == step_id), lesson.steps[0])

    def remember_step(self, lesson: Lesson, step: Step) -> None:
        if step is not self.last_step(lesson):
            if not self._may_have_unlabelled_code():  # then the step must not make it seem so
                self._store.put("given", "", {"texts": []}, replace=False)
            self._store.put("step", lesson.id, {"id": step.id})

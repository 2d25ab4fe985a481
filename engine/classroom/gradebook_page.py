"""The gradebook as one HTML page, which loads nothing and runs no script."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from engine.classroom.gradebook import Gradebook, GradedTask, Position
from engine.classroom.handin import HandedInSketch, HandIn
from engine.classroom.markup import Markup, tag
from engine.course.folder import MY_SIMULATION
from engine.course.lessons import Lesson
from engine.course.progress import Reply, Standing

MAX_STUCK_CARDS = 6
MAX_NAMES = 30  # on one of those cards
NOT_BEGUN = "Not begun"
AT_ITS_END = ": at its end"  # after a lesson's title


class Badge(NamedTuple):
    """How the grid shows a standing."""

    style: str
    sign: str
    meaning: str


BADGES: dict[Standing, Badge] = {
    "passed": Badge("yes", "✓", "passed"),
    "caught up": Badge("given", "→", "caught up: Catch me up wrote it"),
    "tried": Badge("tried", "•", "tried"),
    "not begun": Badge("no", "", "not begun"),
}


def render_page(book: Gradebook, doubts: list[str], repeats: list[str]) -> str:
    """The whole page. `doubts` and `repeats` are notes on the hand-ins, as in a Roster."""
    predictions = [
        _prediction_card(book, lesson) for lesson in book.lessons if book.answers(lesson)
    ]
    stuck = [_stuck_card(book, task, hand_ins) for task, hand_ins in book.stuck().items()]
    body = tag(
        "main",
        tag("header", tag("p.brand", "springlab"), tag("h1", "Class report"), _figures(book)),
        _problems(book),
        _aside("Worth a look", doubts),
        _section("The class at a glance", _legend(book), _grid(book)),
        _section(
            "Where the class is",
            "Each learner counts once, in the lesson that they last worked in.",
            _positions(book),
        ),
        _section(
            "Where most are stuck",
            "The task at which each learner’s work stops. Extras do not count.",
            _cards(stuck[:MAX_STUCK_CARDS], "Nobody is partway through a lesson."),
        ),
        _section(
            "First answers to predictions",
            "What they expected before they saw the experiment.",
            _cards(predictions, "Nobody has answered yet."),
        ),
        _replies(book),
        _section(
            "Each learner’s code",
            "The sketches that they wrote or changed. In a lesson’s, + marks their own lines.",
            [_learner(book, hand_in, number) for number, hand_in in enumerate(book.hand_ins)],
        ),
        tag("section", [tag("p.note", note) for note in repeats]),
    )
    style = Path(__file__).with_name("gradebook.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>Class report</title><style>\n{style}</style></head><body>{body}</body></html>\n"
    )


def _section(title: str, note: object, content: object) -> Markup:
    return tag("section", tag("h2", title), tag("p.note", note), content)


def _cards(cards: object, if_none: str) -> Markup:
    return tag("div.cards", cards) if cards else tag("p", if_none)


def _bar(part: int, whole: int) -> Markup:
    return tag("span.bar", tag("span", style=f"width:{100 * part / max(whole, 1):.0f}%"))


def _figures(book: Gradebook) -> Markup:
    """The headline numbers."""
    figures = {"hand-ins read": f"{len(book.marked)} of {len(book.hand_ins)}"}
    if scores := [book.score(hand_in) for hand_in in book.marked]:
        figures["median required tasks passed"] = f"{median(scores):g} of {len(book.required)}"
        figures["fewest to most"] = f"{min(scores)} to {max(scores)}"
    return tag("ul.figures", [tag("li", tag("b", figures[label]), label) for label in figures])


def _problems(book: Gradebook) -> str:
    """The list of hand-ins that could not be read, if there are any."""
    items = [
        [tag("b", hand_in.learner), ": ", hand_in.problem]
        for hand_in in book.hand_ins
        if hand_in.problem
    ]
    return _aside("Ask for these again", items)


def _aside(title: str, items: Sequence[object]) -> str:
    if not items:
        return ""
    return tag("aside", tag("h2", title), tag("ul", [tag("li", item) for item in items]))


def _legend(book: Gradebook) -> list[object]:
    legend: list[object] = [
        [tag(f"span.key {badge.style}", badge.sign), f" {badge.meaning} "]
        for badge in BADGES.values()
    ]
    if book.optional:
        legend.append(tag("i", "Optional steps and Extras are in italics, and count after the +."))
    return legend


def _grid(book: Gradebook) -> Markup:
    """The table with a row for each learner and a column for each task."""
    rows = []
    for number, hand_in in enumerate(book.hand_ins):
        link = tag("a", hand_in.learner, href=f"#learner-{number}")
        if hand_in.facts is None:
            cells = [_cell(book, task, "unknown", "?") for task in book.tasks]
            rows.append(_row(link, "not read", cells))
        else:
            cells = [_standing_cell(book, task, hand_in) for task in book.tasks]
            passed = book.score(hand_in)
            total = [_bar(passed, len(book.required)), tag("b", passed)]
            if optional := book.optional_score(hand_in):
                total.append(tag("i", f" +{optional}"))
            rows.append(_row(link, total, cells))
    counts = [
        _cell(book, task, "count", sum(map(task.passed_by, book.marked))) for task in book.tasks
    ]
    table = tag(
        "table", _grid_head(book), tag("tbody", rows), tag("tfoot", _row("Passed by", "", counts))
    )
    return tag("div.grid", table, tabindex=0)


def _grid_head(book: Gradebook) -> Markup:
    """A row of lessons' titles, over a row of their tasks' ids."""
    lessons = []
    steps = []
    for tasks in filter(None, book.tasks_by_lesson.values()):
        title = tasks[0].lesson.title
        alone = len(tasks) == 1  # one column is too narrow for the title, so it joins the id
        lessons.append(tag("th.first", tag("span", "" if alone else title), colspan=len(tasks)))
        for task in tasks:
            name = tag("i", task.step.id) if task.is_optional else task.step.id
            label = tag("span", tag("b", f"{title} ") if alone else "", name)
            steps.append(tag("th.first" if task is tasks[0] else "th", label, title=_goal(task)))
    return tag(
        "thead",
        tag("tr.lessons", tag("td", colspan=2), lessons),
        tag("tr.steps", tag("td", "Learner"), tag("td", "Passed"), steps),
    )


def _row(heading: str, total: object, cells: list[Markup]) -> Markup:
    return tag("tr", tag("th", heading, scope="row"), tag("td.total", total), cells)


def _cell(book: Gradebook, task: GradedTask, classes: str, content: object) -> Markup:
    if task is book.tasks_by_lesson[task.lesson.id][0]:
        classes += " first"  # a line is drawn before each lesson's first column
    return tag(f"td.{classes}", content)


def _standing_cell(book: Gradebook, task: GradedTask, hand_in: HandIn) -> Markup:
    badge = BADGES[task.standing_of(hand_in)]
    return _cell(book, task, badge.style, badge.sign)


def _positions(book: Gradebook) -> Markup:
    """A bar for each lesson that somebody is in, or is at the end of."""
    counts = Counter(_lesson_label(book.position_of(hand_in)) for hand_in in book.marked)
    labels = [NOT_BEGUN]
    for lesson in book.lessons:
        labels += [lesson.title, lesson.title + AT_ITS_END]
    shown = [label for label in dict.fromkeys(labels) if counts[label]]
    rows = [_share_row("p.share", label, counts[label], len(book.marked)) for label in shown]
    return tag("article.positions", rows)


def _share_row(selector: str, label: str, count: int, total: int) -> Markup:
    """A label, a bar and a count."""
    return tag(selector, tag("span.choice", label), _bar(count, total), tag("b", count))


def _lesson_label(position: Position) -> str:
    if not position.lesson:
        return NOT_BEGUN
    return position.lesson.title if position.task else position.lesson.title + AT_ITS_END


def _goal(task: GradedTask) -> str:
    """What the task asks for, in words."""
    if task.step.takes_reply:
        return task.step.text
    return task.step.challenge.text if task.step.challenge else task.step.title


def _stuck_card(book: Gradebook, task: GradedTask, hand_ins: list[HandIn]) -> Markup:
    count = len(hand_ins)
    names = ", ".join(hand_in.learner for hand_in in hand_ins[:MAX_NAMES])
    if count > MAX_NAMES:
        names += f" and {count - MAX_NAMES} more"
    return tag(
        "article.stuck",
        tag("p.note", f"{task.lesson.title} · {task.step.id}"),
        tag("h3", _goal(task)),
        tag("p.share", _bar(count, len(book.marked)), f"{count} of {len(book.marked)}"),
        tag("p.note", names),
    )


def _prediction_card(book: Gradebook, lesson: Lesson) -> str:
    question = lesson.question
    if not question:
        return ""
    answers = book.answers(lesson)
    rows = []
    # An answer may be to another version of the question, with other choices.
    for choice in dict.fromkeys([*question.choices, *answers]):
        if choice == question.answer:
            row = _share_row("p.share right", f"{choice} ✓", answers[choice], answers.total())
        else:
            row = _share_row("p.share", choice, answers[choice], answers.total())
        rows.append(row)
    return tag("article", tag("p.note", lesson.title), tag("h3", question.text), rows)


def _replies(book: Gradebook) -> str:
    """The section with the numbers and words that they typed, if there are any."""
    cards = []
    for task in book.questions:
        rows = [
            tag("p.reply", tag("b", hand_in.learner), " ", _reply(task, hand_in, reply))
            for hand_in in book.marked
            if (reply := task.reply_of(hand_in))
        ]
        if rows:
            place = tag("p.note", f"{task.lesson.title} · {task.step.id}")
            cards.append(tag("article", place, tag("h3", _goal(task)), rows))
    if not cards:
        return ""
    return _section("Answers in numbers and words", "Each learner’s latest.", _cards(cards, ""))


def _reply(task: GradedTask, hand_in: HandIn, reply: Reply) -> object:
    if task.step.kind == "words":
        return reply.text
    tries = "1 try" if reply.tries == 1 else f"{reply.tries} tries"
    verdict = tag("span.right", " ✓") if task.passed_by(hand_in) else " ✗"
    return [reply.text, verdict, tag("span.note", f" {tries}")]


def _learner(book: Gradebook, hand_in: HandIn, number: int) -> Markup:
    """One learner's sketches, folded away under their name, with their own simulation first."""
    names = sorted(hand_in.sketches, key=lambda name: name != MY_SIMULATION)
    files = [_code(name, hand_in.sketches[name]) for name in names]
    note = f"{len(files)} {'sketch' if len(files) == 1 else 'sketches'}"
    if hand_in.facts is not None:
        note = f"{book.score(hand_in)} passed · {note}"
    for task in book.tasks:
        text = hand_in.facts_of("replaced", task.lesson.id).get(task.step.id)
        if isinstance(text, str):
            title = f"Their code before Catch me up at {task.step.id}"
            files.append(_code(title, HandedInSketch(text.splitlines(), set())))
    if hand_in.exports:
        files.append(_file_list("Also handed in", hand_in.exports))
    if hand_in.left_out:
        files.append(_file_list("Left out", hand_in.left_out))
    return tag(
        "details",
        tag("summary", tag("b", hand_in.learner), tag("span.note", note)),
        # A link to what is inside a closed <details> opens it.
        tag("div.files", files or tag("p.note", "Nothing to show."), id=f"learner-{number}"),
    )


def _file_list(title: str, names: list[str]) -> Markup:
    return tag("p.note", tag("b", title), ": ", ", ".join(names))


def _code(name: str, sketch: HandedInSketch) -> Markup:
    """A sketch's text. If it has an original, the lines that are not in that are marked."""
    lines = [
        tag("ins" if sketch.original and line not in sketch.original else "span", line, "\n")
        for line in sketch.lines
    ]
    return tag("figure", tag("figcaption", name.removeprefix("sketches/")), tag("pre", lines))

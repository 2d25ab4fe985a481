"""The upper part of the side panel: the step, which says what to do now and how it is going.

Its parts are painted down `room`, and each cuts off what it uses.
"""

from functools import partial

from pygame import FRect

from engine.advice.problem import Problem, ProblemKind
from engine.course.steps import Step
from engine.course.tasks import Question, Verdict
from engine.studio.panels.reply import paint_reply
from engine.studio.panels.sliders import height_for_sliders
from engine.studio.panels.step_buttons import is_building, paint_catch_up_button, paint_step_buttons
from engine.studio.panels.step_text import paint_step_text
from engine.studio.state.guide import Guide
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import Control
from engine.studio.ui.cutting import cut_left, cut_top
from engine.studio.ui.theme import SMALL, TITLE
from engine.studio.ui.widgets import BUTTON_GAP, BUTTON_HEIGHT, Widgets

KIND_LABELS = {
    "look": "Look",
    "predict": "Predict",
    "tweak": "Challenge",
    "code": "Change the code",
    "build": "Build it",
    "lab": "Measure",
    "number": "Work it out",
    "words": "Explain",
}
LAST_HINT_NEWS = {
    "working": "Working it out in your code…",
    "not found": (
        "No lines were found that are sure to work in your code. Follow the words above, or press "
        "Catch me up, at the top."
    ),
}
BAR_GAP = 3
PART_GAP = 7  # besides BAR_GAP
LONGEST_CHOICE = 30  # characters; a longer one may be cut short, so it is also its button's tip


def paint_step(ui: Widgets, workspace: Workspace, guide: Guide, room: FRect) -> None:
    step = guide.step
    _paint_bars(ui, workspace, guide, cut_top(room, 18).move(0, -4))
    caption_row = cut_top(room, 18, gap=2)
    if is_building(workspace, guide):
        paint_catch_up_button(ui, guide, caption_row)
    _paint_caption(ui, guide, caption_row)
    ui.paragraph(room, step.title, ui.theme.text, TITLE, gap=4)
    paint_step_text(ui, step.text, room)
    if not workspace.on_step:
        ui.note(room, "This step is about the other tab.", ui.theme.advice_ground)
    elif problem := _problem_to_restore(workspace, guide):
        _paint_restore(ui, problem, room)
    elif step.question:
        _paint_question(ui, workspace, guide, step.question, room)
    elif step.takes_reply:
        if step.lab:  # the row of buttons below has no room for it beside Hint
            ui.command_button("lab", cut_top(room, BUTTON_HEIGHT, gap=10), "plain", "Open the lab")
        paint_reply(ui, workspace, guide, room)
        _paint_hint(ui, guide, room)
    elif step.judged:
        _paint_feedback(ui, workspace, guide, room)
        _paint_hint(ui, guide, room)

    # The buttons stay just above the sliders, however the step's words change.
    spare_height = room.height - BUTTON_HEIGHT - height_for_sliders(guide)
    cut_top(room, max(0, spare_height))
    paint_step_buttons(ui, workspace, guide, cut_top(room, BUTTON_HEIGHT))


def _paint_bars(ui: Widgets, workspace: Workspace, guide: Guide, row: FRect) -> None:
    """Paint a bar for each step of the lesson, which goes to that step when it is clicked."""
    lesson = guide.lesson
    part_gaps = PART_GAP * sum(1 for step in lesson.steps[1:] if step.part)
    width = (row.width - part_gaps + BAR_GAP) / len(lesson.steps) - BAR_GAP
    for index, step in enumerate(lesson.steps):
        if index and step.part:
            cut_left(row, PART_GAP)
        cell = cut_left(row, max(width, 1), BAR_GAP)
        go_there = partial(workspace.go_to, lesson, step)
        ui.add(Control(("step", step.id), cell, step.title, click=go_there))
        _paint_bar(ui, guide, step, cell)


def _paint_bar(ui: Widgets, guide: Guide, step: Step, cell: FRect) -> None:
    """Its thickness tells how the step stands, too, so that colour is never the only sign."""
    progress = guide.course.progress
    if step is guide.step:
        colour = ui.theme.accent
        thickness = 7
    elif progress.is_done(guide.lesson, step):
        colour = ui.theme.good
        thickness = 5
    elif progress.standing(guide.lesson, step) == "caught up":
        colour = ui.theme.muted
        thickness = 5
    else:
        colour = ui.theme.rule
        thickness = 3
    ui.pen.box(cell.inflate(0, thickness - cell.height), colour, thickness / 2)


def _paint_caption(ui: Widgets, guide: Guide, row: FRect) -> None:
    kind = guide.step.kind
    steps = guide.lesson.steps
    part = _part_of(guide)
    caption = f"Step {guide.number} of {len(steps)}  ·  {part or KIND_LABELS[kind]}"
    has_tick = guide.is_done and kind != "look"
    room = row.width - (20 if has_tick else 0)
    if part and ui.pen.width(caption, SMALL) > room:
        caption = part  # the bars above still show which step it is
    caption = ui.pen.fit(caption, room, SMALL)
    width = ui.pen.text(caption, row.midleft, ui.theme.muted, SMALL)
    if has_tick:
        ui.pen.tick((row.x + width + 14, row.centery), ui.theme.good)


def _part_of(guide: Guide) -> str:
    """The part of a long lesson that the step is in, and how far into it, as "Lists, 2 of 4"."""
    steps = guide.lesson.steps
    starts = [index for index, step in enumerate(steps) if step.part]
    start = max((index for index in starts if index < guide.number), default=None)
    if start is None or guide.step.is_extra:
        return ""
    end = min((index for index in starts if index > start), default=len(steps))
    part = [step for step in steps[start:end] if not step.is_extra]
    return f"{steps[start].part}, {part.index(guide.step) + 1} of {len(part)}"


def _problem_to_restore(workspace: Workspace, guide: Guide) -> Problem | None:
    """What keeps the lesson's own sketch from running, unless the learner is at work on it."""
    editor = workspace.session.editor
    problem = editor.problem
    if not (problem and problem.kind is ProblemKind.MISTAKE and workspace.is_lesson_sketch):
        return None
    is_at_work = guide.attempted or editor.typing
    return None if is_at_work and workspace.session.report.picture else problem


def _paint_restore(ui: Widgets, problem: Problem, room: FRect) -> None:
    place = f"{problem.place}: " if problem.line else ""
    text = f"This lesson's sketch does not run. {place}{problem.cause} Mend it, or restore it."
    ui.note(room, text, ui.theme.bad_ground)
    ui.command_button("restore", cut_top(room, BUTTON_HEIGHT, gap=10), "primary")


def _paint_question(
    ui: Widgets, workspace: Workspace, guide: Guide, question: Question, room: FRect
) -> None:
    """Paint a button for each choice or, once one is chosen, whether it was right."""
    answer = guide.course.progress.answer(guide.lesson)
    if not answer:
        for choice in question.choices:
            button = cut_top(room, BUTTON_HEIGHT, BUTTON_GAP)
            choose = partial(workspace.answer, choice)
            tip = choice if len(choice) > LONGEST_CHOICE else ""
            ui.button(("choice", choice), button, choice, choose, tip=tip)
        cut_top(room, 4)
    elif answer == question.answer:
        ui.note(room, f"Yes: “{answer}”. {question.why}", ui.theme.good_ground)
    else:
        text = f"You said “{answer}”. Watch: it is “{question.answer}”. {question.why}"
        ui.note(room, text, ui.theme.advice_ground)


def shown_verdict(workspace: Workspace, guide: Guide) -> Verdict | None:
    """The check's verdict, unless it is too early for advice, or something else comes first."""
    session = workspace.session
    verdict = guide.verdict
    if not verdict or guide.last_hint.state in ("working", "showing"):
        return None
    wants_advice = guide.attempted or guide.step.kind == "tweak"
    return verdict if verdict.met or (wants_advice and not session.report.problem) else None


def _paint_feedback(ui: Widgets, workspace: Workspace, guide: Guide, room: FRect) -> None:
    """Paint what the step's check says."""
    theme = ui.theme
    verdict = shown_verdict(workspace, guide)
    editor = workspace.session.editor
    problem = editor.problem
    if problem and problem.line and not problem.remedy:
        text = f"Line {problem.line} needs mending first: see the code."
        ui.note(room, text, theme.bad_ground)
    elif verdict and verdict.met and guide.why_no_pass:
        ui.note(room, guide.why_no_pass, theme.raised)
    elif verdict and verdict.met:
        text = f"{verdict.feedback} {guide.step.why}".strip() or "That is it!"
        ui.note(room, text, theme.good_ground)
        if guide.step.share:
            _paint_share_buttons(ui, workspace, cut_top(room, BUTTON_HEIGHT, gap=10))
    elif verdict:
        colour = theme.muted if guide.is_checking else theme.advice
        top = room.top
        ui.note(room, verdict.feedback, theme.advice_ground, colour)
        if verdict.line:
            note = FRect(room.x, top, room.width, room.top - top - BUTTON_GAP)
            show = partial(editor.show_line, guide.path, verdict.line)
            ui.add(Control("feedback", note, f"Show line {verdict.line}", click=show))


def _paint_share_buttons(ui: Widgets, workspace: Workspace, row: FRect) -> None:
    exports = workspace.exports
    if exports.progress is not None:
        ui.button("sharing", row, f"Saving: {exports.progress:.0%}", None)
        return
    left_half = cut_left(row, (row.width - BUTTON_GAP) / 2, BUTTON_GAP)
    ui.button("share gif", left_half, "Save a GIF", exports.save_shake, "primary")
    ui.button("share page", row, "Web page", partial(exports.save_web_page, workspace.course))


def _paint_hint(ui: Widgets, guide: Guide, room: FRect) -> None:
    """Paint the latest hint in words, and how the search for the last hint is going."""
    hints = guide.step.hints[: guide.hints_shown]
    if guide.is_ready_for_next:
        return
    if hints:
        ui.note(room, hints[-1], ui.theme.raised)
    if news := LAST_HINT_NEWS.get(guide.last_hint.state):
        ui.note(room, news, ui.theme.raised, ui.theme.muted)

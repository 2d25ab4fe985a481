"""The upper part of the side panel: the step, which says what to do now and how it is going.

Its parts are painted down `room`, and each cuts off what it uses.
"""

from functools import partial
from itertools import groupby

from pygame import FRect

from engine.advice.problem import Problem, ProblemKind
from engine.course.steps import Step
from engine.course.tasks import Question, Verdict
from engine.studio.editor.glyphs import Grid, paint_wrapped
from engine.studio.panels.reply import paint_reply
from engine.studio.panels.sliders import height_for_sliders
from engine.studio.state.guide import Guide
from engine.studio.state.workspace import Workspace
from engine.studio.ui.controls import Control
from engine.studio.ui.cutting import cut_left, cut_right, cut_top
from engine.studio.ui.theme import CODE, READING, SMALL, SMALL_CODE, TITLE
from engine.studio.ui.widgets import BUTTON_GAP, BUTTON_HEIGHT, ButtonStyle, Widgets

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
CODE_INDENT = "    "  # of a line of code among a step's words
CODE_PADDING = 4
SMALL_CODE_CELL = 7
BAR_GAP = 3
PART_GAP = 7  # besides BAR_GAP
QUIET_BUTTON_WIDTH = 54
LONGEST_CHOICE = 30  # characters; a longer one may be cut short, so it is also its button's tip


def paint_step(ui: Widgets, workspace: Workspace, guide: Guide, room: FRect) -> None:
    step = guide.step
    _paint_bars(ui, workspace, guide, cut_top(room, 18).move(0, -4))
    caption_row = cut_top(room, 18, gap=2)
    if _is_building(workspace, guide):
        _paint_catch_up_button(ui, guide, caption_row)
    _paint_caption(ui, guide, caption_row)
    ui.paragraph(room, step.title, ui.theme.text, TITLE, gap=4)
    _paint_text(ui, step.text, room)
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
    _paint_buttons(ui, workspace, guide, cut_top(room, BUTTON_HEIGHT))


def _paint_bars(ui: Widgets, workspace: Workspace, guide: Guide, row: FRect) -> None:
    """Paint a bar for each step of the lesson, which goes to that step when it is clicked."""
    lesson = guide.lesson
    part_gaps = PART_GAP * sum(bool(step.part) for step in lesson.steps[1:])
    width = (row.width - part_gaps + BAR_GAP) / len(lesson.steps) - BAR_GAP
    for index, step in enumerate(lesson.steps):
        if index and step.part:
            cut_left(row, PART_GAP)
        cell = cut_left(row, max(width, 1), BAR_GAP)
        go_there = partial(workspace.go_to, lesson, step)
        ui.add(Control(("step", step.id), cell, step.title, click=go_there))
        if step is guide.step:
            colour = ui.theme.accent
            thickness = 7
        elif guide.course.progress.is_done(lesson, step):
            colour = ui.theme.good
            thickness = 5
        elif guide.course.progress.standing(lesson, step) == "caught up":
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


def width_for_code(step: Step) -> float:
    """The least that the card needs, so that no line of code in the step's words wraps."""
    return _longest_code(step.text) * SMALL_CODE_CELL + 2 * CODE_PADDING


def has_code(step: Step) -> bool:
    return _longest_code(step.text) > 0


def _longest_code(text: str) -> int:
    """The characters in the longest line of code among a step's words."""
    lengths = (len(line) - len(CODE_INDENT) for line in text.splitlines() if _is_code(line))
    return max(lengths, default=0)


def _is_code(line: str) -> bool:
    return line.startswith(CODE_INDENT)


def _paint_text(ui: Widgets, text: str, room: FRect) -> None:
    """Paint the step's words. Indented lines among them are code to be typed."""
    grid = Grid.of(ui.pen, CODE)
    if _longest_code(text) * grid.width > room.width - 2 * CODE_PADDING:
        grid = Grid.of(ui.pen, SMALL_CODE)
    for is_code, group in groupby(text.splitlines(), _is_code):
        if is_code:
            _paint_code(ui, grid, [line.removeprefix(CODE_INDENT) for line in group], room)
        else:
            for line in group:
                ui.paragraph(room, line, ui.theme.text, READING)
    cut_top(room, 8)


def _paint_code(ui: Widgets, grid: Grid, lines: list[str], room: FRect) -> None:
    grid = grid._replace(height=ui.pen.leading(grid.face))
    cut_top(room, 2)
    for line in lines:
        inside = room.inflate(-2 * CODE_PADDING, 0)
        cut_top(room, paint_wrapped(ui.pen, grid, line, ui.theme.accent, inside))
    cut_top(room, 3)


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


def _paint_hint_button(ui: Widgets, workspace: Workspace, guide: Guide, row: FRect) -> None:
    def show_part() -> None:
        guide.show_hint()
        workspace.shows_code |= bool(guide.part_shown)

    def show_grey_lines() -> None:
        guide.last_hint.ask()
        workspace.focus_code()

    if guide.hints_left and not guide.part_shown:
        label = "More help" if guide.hints_shown else "Hint"
        action = show_part
    elif guide.last_hint.can_be_asked:
        label = "Show me"
        action = show_grey_lines
    else:
        return
    ui.button("hint", cut_left(row, ui.button_width(label) - 6, BUTTON_GAP), label, action)


def _paint_buttons(ui: Widgets, workspace: Workspace, guide: Guide, row: FRect) -> None:
    """Paint Back, then whatever helps with this step, and the way on at the right."""

    def place_for(label: str) -> FRect:
        return cut_left(row, ui.button_width(label), BUTTON_GAP)

    step = guide.step
    if ui.commands["back"].action:
        ui.command_button("back", cut_left(row, QUIET_BUTTON_WIDTH, BUTTON_GAP), "quiet")
    if not workspace.on_step:
        button = cut_right(row, ui.button_width("Go to it"))
        ui.button("return", button, "Go to it", partial(workspace.show, guide.path), "primary")
        return
    ready = guide.is_ready_for_next
    can_help = step.judged or step.takes_reply
    if can_help and not ready:
        _paint_hint_button(ui, workspace, guide, row)
    if step.kind == "lab":
        label = "Open the lab"
        ui.command_button("lab", place_for(label), "plain" if ready else "primary", label)
    if step.kind == "code" and not (ready or guide.hints_shown or workspace.session.editor.typing):
        ui.command_button("type", place_for("Type"), "primary", "Type")
    _paint_next_button(ui, guide, row)
    if _is_building(workspace, guide) and not (guide.is_met or workspace.session.editor.typing):
        _paint_start_typing_button(ui, guide, row)


def _paint_next_button(ui: Widgets, guide: Guide, row: FRect) -> None:
    ready = guide.is_ready_for_next
    if ui.commands["next"].action is None:  # the course ends here
        command = ui.commands["sketches"]
        button = cut_right(row, ui.button_width(command.label))
        style: ButtonStyle = "primary" if ready else "quiet"
        # It needs a key of its own, as the header has this command's button too.
        ui.button("more sketches", button, command.label, command.action, style, command.tip)
    elif not ready:
        label = "Next" if guide.is_done else "Skip"
        ui.command_button("next", cut_right(row, QUIET_BUTTON_WIDTH), "quiet", label)
    elif guide.step is guide.lesson.steps[-1] and guide.step.kind != "lab":  # which needs the room
        ui.command_button("next", cut_right(row, 112), "primary", "Next lesson")
    else:
        ui.command_button("next", cut_right(row, 72), "primary")


def _is_building(workspace: Workspace, guide: Guide) -> bool:
    """Whether this is a build step that the learner has still to do."""
    is_built = guide.is_met and not guide.why_no_pass
    return guide.step.kind == "build" and bool(workspace.on_step) and not is_built


def _should_catch_up(guide: Guide) -> bool:
    return guide.is_behind and not guide.attempted


def _paint_catch_up_button(ui: Widgets, guide: Guide, row: FRect) -> None:
    """Cut Catch me up off the right of the caption's row.

    It replaces the learner's code, so it is above all that moves, where no other button comes.
    """
    command = ui.commands["catch up"]
    label = "Do this step myself" if guide.is_met else command.label
    style: ButtonStyle = "primary" if _should_catch_up(guide) and not guide.is_met else "plain"
    button = cut_right(row, ui.button_width(label, SMALL) - 10, gap=4).inflate(0, 4)
    ui.button("catch up", button, label, command.action, style, command.tip, SMALL)


def _paint_start_typing_button(ui: Widgets, guide: Guide, row: FRect) -> None:
    label = ui.commands["type"].label
    if ui.button_width(label) > row.width:
        label = "Type"
    style: ButtonStyle = "plain" if _should_catch_up(guide) else "primary"
    ui.command_button("type", cut_left(row, ui.button_width(label)), style, label)

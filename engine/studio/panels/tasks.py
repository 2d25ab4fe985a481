"""The lesson's prediction and challenges, as cards that unfold."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect

from engine.course.lessons import Challenge, Question
from engine.studio.controls import Control
from engine.studio.desk import Desk
from engine.studio.pen import Pen
from engine.studio.theme import ADVICE, GREEN, HEADING, MUTED, PANEL, RAISED, SMALL, TEXT
from engine.studio.widgets import Widgets


def paint_tasks(ui: Widgets, desk: Desk, area: FRect) -> float:
    """Returns where it ends."""
    lesson = desk.session.lesson
    if lesson.question or lesson.challenge:
        ui.pen.text("Try it", (area.x + 4, area.y + 14), TEXT, HEADING)
        ui.pen.text("click a card for more", (area.right - 4, area.y + 15), MUTED, SMALL, align=1)
        area.y += 30
    if lesson.question:
        area.y = _paint_question(ui, desk, lesson.question, area)
    for challenge in lesson.challenge:
        area.y = _paint_challenge(ui, desk, challenge, area)
    return area.y


def _paint_question(ui: Widgets, desk: Desk, question: Question, area: FRect) -> float:
    key = "question", desk.session.lesson.id
    chosen = desk.course.store.get("answer", desk.session.lesson.id).get("choice")
    parts = [(f"Predict: {question.text}", TEXT)]
    if chosen and key not in desk.unfolded:
        verdict = (
            "Right." if chosen == question.answer else f"Not quite. The answer: {question.answer}."
        )
        parts.append((f"{verdict} {question.why}", MUTED))
    choices = question.choices if key in desk.unfolded else []
    card = _paint_card(
        ui, desk, key, area, parts, done=chosen == question.answer, spare=30 * len(choices)
    )

    def choose(choice: str) -> None:
        desk.toggle_card(key)
        desk.answer(choice)

    for place, choice in enumerate(choices):
        y = card.bottom - 4 - 30 * (len(choices) - place)
        rect = FRect(card.x + 32, y, card.width - 44, 26)
        ui.button((key, choice), rect, choice, partial(choose, choice), "tab")
    return card.bottom + 6


def _paint_challenge(ui: Widgets, desk: Desk, challenge: Challenge, area: FRect) -> float:
    session = desk.session
    key, passed = (
        (session.lesson.id, challenge.id),
        desk.course.has_passed(session.lesson, challenge),
    )
    verdict = session.verdicts.get(challenge.id)
    status = verdict.feedback if verdict else "Checking…"
    status = "Passed." if passed else "Fix the problem first." if session.live.problem else status
    parts = [(challenge.text, TEXT), (status, GREEN if passed else MUTED)]
    if key in desk.unfolded:
        parts.append((f"Hint: {challenge.hint}", ADVICE))
    put_back = verdict.put_back if verdict and not passed else {}
    card = _paint_card(ui, desk, key, area, parts, done=passed, spare=30 * bool(put_back))
    if put_back:
        rect = FRect(card.x + 32, card.bottom - 34, card.width - 44, 26)
        label = "Put them back" if len(put_back) > 1 else "Put it back"
        ui.button((key, "put back"), rect, label, partial(session.live.tweak_many, put_back), "tab")
    return card.bottom + 6


def _paint_card(
    ui: Widgets,
    desk: Desk,
    key: Hashable,
    area: FRect,
    parts: list[tuple[str, str]],
    *,
    done: bool,
    spare: float = 0,
) -> FRect:
    pen, width = ui.pen, area.width - 40
    height = sum(pen.height(text, width) for text, _ in parts) + 14 + spare
    card = FRect(area.topleft, (area.width, height))
    if desk.just_unfolded == key:
        desk.just_unfolded = None
        ui.scroll_to(card)
    if ui.add(Control(key, card, click=partial(desk.toggle_card, key))):
        pen.box(card, RAISED, 8)
        _paint_tick_box(pen, (card.x + 17, card.y + 17), done)
        y = card.y + 7
        for text, colour in parts:
            y += pen.paragraph(text, (card.x + 32, y), width, colour)
    return card


def _paint_tick_box(pen: Pen, centre: tuple[float, float], done: bool) -> None:
    x, y = centre
    pen.dot(centre, 8, GREEN if done else MUTED)
    if done:
        pen.line((x - 4, y), (x - 1.5, y + 3), PANEL, 2)
        pen.line((x - 1.5, y + 3), (x + 3.5, y - 3.5), PANEL, 2)
    else:
        pen.dot(centre, 6.7, RAISED)

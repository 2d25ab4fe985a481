"""Whose work each hand-in is: one row for each learner, and no two rows with one name.

Each use of Hand in adds a random token to the learner's progress. So a later hand-in from a folder
has every token of an earlier one, and a namesake's has none of them.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from engine.classroom.handin import HandIn
from engine.classroom.listing import is_zip, without_zip
from engine.course.store import Facts

LASTING_KINDS = ("pass", "answer", "reply", "tried", "replaced")  # kept from an older hand-in

Ending = tuple[str, ...]  # the last parts of a path


class Roster(NamedTuple):
    """A class's learners, with notes for the teacher."""

    learners: list[HandIn]  # the newest work of each, in the order of their first hand-ins
    doubts: list[str]  # a note on each set of rows that may be one learner's
    repeats: list[str]  # and on each learner who has several hand-ins


class Clue(NamedTuple):
    """Something that two hand-ins from one learner may share: a name, with a place or a token."""

    name: str
    place: PurePath | None = None
    token: str = ""


def roster_of(hand_ins: list[HandIn]) -> Roster:
    """Merge the hand-ins that are surely one learner's. Where it is in doubt, each keeps a row."""
    named = [replace(found, learner=found.typed_name or found.learner) for found in hand_ins]
    groups = _grouped_by_learner(named)
    learners = [_merged(copies) for copies in groups]
    repeats = [
        f"{newest.learner} is counted once, from {newest.place}, the newest of {len(copies)}."
        for newest, copies in zip(learners, groups, strict=True)
        if len(copies) > 1
    ]
    return Roster(_told_apart(learners), _doubts(learners), repeats)


def _grouped_by_learner(hand_ins: list[HandIn]) -> list[list[HandIn]]:
    """Each learner's hand-ins. Only those that share a clue are compared, as a school has many."""
    groups: list[list[HandIn]] = []
    indexes_by_clue: dict[Clue, set[int]] = defaultdict(set)  # into `groups`
    for hand_in in hand_ins:
        clues = _clues_of(hand_in)
        candidates = sorted({index for clue in clues for index in indexes_by_clue[clue]})
        matches = (index for index in candidates if _is_same_learner(groups[index], hand_in))
        index = next(matches, len(groups))
        if index == len(groups):
            groups.append([])
        groups[index].append(hand_in)
        for clue in clues:
            indexes_by_clue[clue].add(index)
    return groups


def _clues_of(hand_in: HandIn) -> list[Clue]:
    """Two hand-ins that _is_copy takes for one folder have at least one of these in common."""
    name = hand_in.learner.casefold()
    clues = [Clue(name, place=_unzipped(hand_in.place))]
    clues += [Clue(name, token=token) for token in _tokens_of(hand_in)]
    if hand_in.typed_name and not _tokens_of(hand_in):
        clues.append(Clue(name))
    return clues


def _is_same_learner(copies: list[HandIn], hand_in: HandIn) -> bool:
    """Whether a hand-in is surely from the same learner as these, which have the same name."""
    tokens = _tokens_of(hand_in)
    # Copies of one folder share its tokens so far, but each then goes on to tokens of its own.
    if any(not (tokens <= _tokens_of(copy) or tokens >= _tokens_of(copy)) for copy in copies):
        return False
    return any(_is_copy(copy, hand_in) for copy in copies)


def _is_copy(one: HandIn, other: HandIn) -> bool:
    """Whether they are one folder at two times, given that their tokens allow it."""
    if one.place == other.place:
        return True
    if one.facts is None or other.facts is None:
        return False
    if one.typed_name and one == other:  # sent twice
        return True
    have_tokens = bool(_tokens_of(one) and _tokens_of(other))
    if have_tokens and _tokens_of(one) != _tokens_of(other):
        return True
    # Passes are only ever added to, so those of an older copy are among those of a newer.
    fewer, more = sorted((_passes(one), _passes(other)), key=len)
    if not fewer.items() <= more.items():
        return False
    is_unzipped = _unzipped(one.place) == _unzipped(other.place)
    is_alike = bool(one.typed_name or fewer) or one.sketches == other.sketches
    return have_tokens or (is_unzipped and is_alike)


def _unzipped(place: PurePath) -> PurePath:
    """Where it would be if it were unzipped: Ada.zip/Ada and Ada/Ada both give Ada."""
    parts: list[str] = []
    for name in map(without_zip, place.parts):
        if not parts or name != parts[-1]:
            parts.append(name)
    return PurePath(*parts)


def _merged(copies: list[HandIn]) -> HandIn:
    """The newest copy, with any pass, answer or sketch that only an older one has."""
    *older, newest = sorted(copies, key=_newness)
    if newest.facts is None or not older:
        return newest
    facts: Facts = dict(newest.facts)
    sketches = newest.sketches
    for hand_in in reversed(older):
        sketches = hand_in.sketches | sketches
        for (kind, owner), values in (hand_in.facts or {}).items():
            if kind in LASTING_KINDS:
                facts[kind, owner] = values | facts.get((kind, owner), {})
    return replace(newest, facts=facts, sketches=sketches)


def _newness(hand_in: HandIn) -> tuple[int, int, bool]:
    """A key that sorts a learner's hand-ins from the oldest to the newest."""
    tokens = _tokens_of(hand_in)
    is_zipped = any(map(is_zip, hand_in.place.parts))
    # With the same tokens, a folder is the ZIP file unzipped, or else has been worked on since.
    # With none, a folder is more likely last week's, unzipped.
    wins_a_tie = not is_zipped if tokens else is_zipped
    return len(tokens), len(_passes(hand_in)), wins_a_tie


def _doubts(learners: list[HandIn]) -> list[str]:
    """A note on each set of rows that may be one learner's."""
    by_name = defaultdict(list)
    by_token = defaultdict(list)
    for hand_in in learners:
        by_name[hand_in.learner.casefold()].append(hand_in)
        if tokens := hand_in.facts_of("hand-in", ""):
            first = min(tokens, key=lambda token: str(tokens[token]))
            by_token[first].append(hand_in)
    doubts = [
        f"{_places(rows)} have one name, {rows[0].learner}. They may be one learner's, or not, "
        "so each has a row."
        for rows in by_name.values()
        if len(rows) > 1
    ]
    doubts += [
        f"{_places(rows)} come from one course folder, or its copies. Each has a row."
        for rows in by_token.values()
        if len({hand_in.learner.casefold() for hand_in in rows}) > 1
    ]
    return doubts


def _told_apart(learners: list[HandIn]) -> list[HandIn]:
    """The same, with the end of its path after the name of each namesake."""
    rows_by_name = Counter(hand_in.learner.casefold() for hand_in in learners)
    # For each name, how many of its rows' paths have each ending.
    counts_by_name: dict[str, Counter[Ending]] = defaultdict(Counter)
    for hand_in in learners:
        counts_by_name[hand_in.learner.casefold()].update(_endings_of(hand_in.place))
    rows = []
    for hand_in in learners:
        name = hand_in.learner
        if rows_by_name[name.casefold()] > 1:
            name += f" ({_own_ending(hand_in, counts_by_name[name.casefold()])})"
        rows.append(replace(hand_in, learner=name))
    return rows


def _endings_of(place: PurePath) -> list[Ending]:
    """Its last part, its last two parts, and so on to the whole of it."""
    return [place.parts[-length:] for length in range(1, len(place.parts) + 1)]


def _own_ending(hand_in: HandIn, counts: Counter[Ending]) -> PurePath:
    """The shortest end of its path that no namesake has, and is not just its name."""
    for ending in _endings_of(hand_in.place):
        if counts[ending] == 1 and ending != (hand_in.learner,):
            return PurePath(*ending)
    return hand_in.place


def _places(rows: list[HandIn]) -> str:
    return " and ".join(str(hand_in.place) for hand_in in rows)


def _tokens_of(hand_in: HandIn) -> set[str]:
    """A random token for each time that Hand in was used in the learner's folder."""
    return set(hand_in.facts_of("hand-in", ""))


def _passes(hand_in: HandIn) -> dict[tuple[str, str], object]:
    """What earned each pass, by lesson and step."""
    passes: dict[tuple[str, str], object] = {}
    for (kind, lesson_id), earned_by_step in (hand_in.facts or {}).items():
        if kind == "pass":
            passes |= {(lesson_id, step_id): earned for step_id, earned in earned_by_step.items()}
    return passes

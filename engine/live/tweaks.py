"""Edits of a script's numbers that have not been written to its file."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass

from engine.files import Refusal
from engine.live.literals import Key
from engine.live.script import Script
from engine.numerals import Number, written_like


@dataclass(frozen=True)
class Tweak:
    value: Number
    in_file: Number  # when the file's own number changes, the file wins


Tweaks = dict[Key, Tweak]
Changes = Mapping[Key, Number] | Mapping[str, Number]


def values_of(tweaks: Tweaks) -> dict[Key, Number]:
    return {key: tweak.value for key, tweak in tweaks.items()}


def still_valid(tweaks: Tweaks, script: Script) -> Tweaks:
    return {
        key: tweak
        for key, tweak in tweaks.items()
        if key in script.literals and script.literals[key].value == tweak.in_file != tweak.value
    }


def with_changes(tweaks: Tweaks, changes: Changes, script: Script) -> Tweaks:
    """A change back to the file's own number is included; `still_valid` drops it."""
    changed = dict(tweaks)
    for key, value in changes.items():
        if key not in script.literals:
            raise Refusal(_no_such_number(str(key), script))
        in_file = script.literals[key].value
        value = written_like(value, in_file)
        if key in script.usage.whole and isinstance(in_file, int) and not isinstance(value, int):
            raise Refusal(f"{key} counts things, so it must be a whole number, not {value}.")
        changed[key] = Tweak(value, in_file)
    return changed


def _no_such_number(name: str, script: Script) -> str:
    close = difflib.get_close_matches(name, script.numbers, 1)
    known = ", ".join(list(script.numbers)[:12]) or "none"
    advice = f"Did you mean {close[0]}?" if close else f"Its numbers are: {known}."
    return f"{script.path.name} has no top-level “{name} = number”. {advice}"

"""How the learner names things and spaces their code, so that new lines look like their own."""

import ast
import keyword
import re

from engine.api.vocabulary import NAMES
from engine.course.hints.text.axes import y_mark
from engine.course.hints.text.formulas import as_factor
from engine.course.hints.text.program import Program

STRINGS = r"""("[^"]*"|'[^']*')"""


class Style:
    """The habits that a sketch shows. Where it shows none, they are those of the lessons."""

    def __init__(self, program: Program) -> None:
        self._program = program
        lines = [line for line in program.lines if not line.is_docstring]
        code = "\n".join(line.code for line in lines)
        bare = re.sub(STRINGS, "", code)
        # Vectors in a function need +=, so one `a = a + b` is enough to show the habit.
        self._spells_out_sums = any(line.adds and line.is_a(ast.Assign) for line in lines)
        self._single_quotes = code.count("'") > code.count('"')
        self._tight_equals = _is_commoner(r"\w[-+]?=[\w(-]", r"\w [-+]?= ", bare)
        self._tight_operators = _is_commoner(r"[\w)][-+*/][\w(]", r"[\w)] [-+*/] ", bare)
        self._tight_commas = _is_commoner(r",\S", r", ", bare)
        # The starter file has timeStep in it, which says nothing of the learner.
        own_names = {name.rpartition(".")[2] for name in program.names} - {"timeStep", *NAMES}
        self._underscores = _is_commoner(r"[a-z\d]_[a-z]", r"[a-z][A-Z]", " ".join(own_names))

    def update(self, target: str, amount: str, sign: str = "+") -> str:
        """The code that adds an amount to a place, or takes it away."""
        if not self._spells_out_sums:
            return f"{target} {sign}= {amount}"
        if sign == "-":
            amount = as_factor(amount)
        return f"{target} = {target} {sign} {amount}"

    def spaced(self, code: str) -> str:
        """Code in the style of the lessons, with the learner's spacing and quotes."""
        pieces = re.split(STRINGS, code)  # code and strings by turns
        pieces[::2] = map(self._with_spacing, pieces[::2])
        pieces[1::2] = map(self._with_quotes, pieces[1::2])
        return "".join(pieces)

    def _with_spacing(self, code: str) -> str:
        if self._tight_equals:
            code = re.sub(r" ([-+]?=) ", r"\1", code)
        if self._tight_operators:
            code = re.sub(r" ([-+*/]) ", r"\1", code)
        if self._tight_commas:
            code = code.replace(", ", ",")
        return code

    def _with_quotes(self, string: str) -> str:
        quote = "'" if self._single_quotes else '"'
        return string if quote in string else quote + string[1:-1] + quote

    def cased(self, name: str) -> str:
        """One of the lessons' names, with underscores if the learner uses them."""
        if self._underscores and name[0].islower():
            return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
        return name

    def new_name(self, *choices: str) -> str:
        """The first of these names that is free, or else the first with a number."""
        names = [self.cased(choice) for choice in choices]
        names += [f"{names[0]}{number}" for number in range(2, 100)]
        taken = {*self._program.names, *NAMES, *keyword.kwlist}
        return next(name for name in names if name not in taken)

    def x_twin(self, place: str) -> str:
        """The name that goes with this one for the other axis: speedX for speedY or speed."""
        if mark := y_mark(place):
            letter = "X" if mark[0] == "Y" else "x"
            return place[: mark.start()] + letter + place[mark.end() :]
        return f"{place}_x" if self._underscores else f"{place}X"


def _is_commoner(pattern: str, rival: str, text: str) -> bool:
    return len(re.findall(pattern, text)) > len(re.findall(rival, text))

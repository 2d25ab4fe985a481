"""A line that may hold a mistake, with the edit that would mend it; and ways to make such edits."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from engine.advice.learner_file import CodeNode, LearnerFile
from engine.course.stages import STAGES, unspaced_lines

CARD_LINES = set(unspaced_lines("\n".join(STAGES.values())))
SomeNode = TypeVar("SomeNode", bound=CodeNode)
NewLines = dict[int, str]  # an edit: what to put in the place of some lines, by their numbers


class Suspect(NamedTuple):
    """A line that may hold the mistake. It does if the check passes after the edit."""

    line: int
    edit: NewLines
    diagnosis: str = ""  # with none, the learner is told what was seen, and the line
    is_likely: bool = False  # enough to be tried first, however long the check takes

    def mended_text(self, file: LearnerFile) -> str:
        """The file's text after the edit."""
        return "\n".join(self.edit.get(number, line) for number, line in enumerate(file.lines, 1))


Suspects = Iterator[Suspect]


def in_functions(file: LearnerFile, node_type: type[SomeNode]) -> list[SomeNode]:
    """The nodes of a type that are inside a function, and all on one line."""
    return [
        node
        for node in file.scopes.nodes(node_type)
        if file.scopes.scope_of[node].function and file.exact_source(node)
    ]


def replacing(file: LearnerFile, node: CodeNode, new: str) -> NewLines:
    """The edit that puts `new` in the place of a node, which must be all on one line."""
    return replacing_each(file, {node: new})


def replacing_each(file: LearnerFile, new_by_node: dict[CodeNode, str]) -> NewLines:
    """The edit that puts a new text in the place of each of these nodes."""
    edit: NewLines = {}
    # From right to left, so that each change leaves the columns of the rest as they are.
    for node in sorted(new_by_node, key=lambda node: -node.col_offset):
        line = edit.get(node.lineno, file.line(node.lineno)).encode()  # columns count bytes
        before = line[: node.col_offset].decode()
        after = line[node.end_col_offset :].decode()
        edit[node.lineno] = before + new_by_node[node] + after
    return edit


def is_on_a_card(code: str) -> bool:
    """Whether some build step's card gives this very line, apart from its spaces."""
    return bool(code) and CARD_LINES.issuperset(unspaced_lines(code))

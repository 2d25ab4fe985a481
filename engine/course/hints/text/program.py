"""A sketch as a tree of lines that can be edited. Whatever is left alone stays as it was typed."""

import ast
import io
import re
import statistics
import tokenize
from collections.abc import Iterable

from engine.course.hints.text.line import CodeLine, NotApplicable

NOT_CODE = (tokenize.NL, tokenize.NEWLINE, tokenize.COMMENT, tokenize.ENDMARKER)


class Program:
    """A whole sketch. Its text must parse."""

    def __init__(self, text: str) -> None:
        self.top = CodeLine("")  # stands for the file, with the top level as its body
        self.renames: dict[str, str] = {}
        self._ending = _read_into(self.top, text)  # the rows after the last statement
        self._lines: list[CodeLine] | None = None  # kept until a line is put in or taken out
        indents = [line.indent for heading in self.top.body for line in heading.body]
        self._indent_step = statistics.mode(indents or ["    "])

    # Reading

    @property
    def text(self) -> str:
        rows = []
        for line in self.lines:
            rows += line.above
            rows.append(line.indent + line.code + line.comment)
        return "\n".join(rows + self._ending)

    @property
    def lines(self) -> list[CodeLine]:
        """Every line, from top to bottom. The list is shared, and must not be changed."""
        if self._lines is None:
            self._lines = list(self.top.inner_lines())
        return self._lines

    @property
    def start_up_lines(self) -> list[CodeLine]:
        """The lines of the top level and of setup()."""
        return [line for line in self.lines if line.runs_at_start and not line.in_class]

    @property
    def functions(self) -> list[CodeLine]:
        """The heading of every function and method."""
        return [line for line in self.lines if line.is_a(ast.FunctionDef)]

    @property
    def names(self) -> set[str]:
        """Every place, parameter, function and class that it mentions."""
        found = set()
        for line in self.lines:
            found |= {line.name, *line.places, *line.parameters}
        return found - {""}

    @property
    def given_names(self) -> set[str]:
        """The names that some line defines, imports or sets afresh."""
        given = set()
        for line in self.lines:
            given |= {line.name, *line.parameters}
            if not line.adds:
                given.update(line.stores)
            if isinstance(line.node, ast.Import | ast.ImportFrom):
                given |= {alias.asname or alias.name for alias in line.node.names}
        return given

    @property
    def draw(self) -> CodeLine:
        if function := self.function_named("draw"):
            return function
        raise NotApplicable

    def function_named(self, name: str) -> CodeLine | None:
        """The function with this name, or else the method."""
        found = [function for function in self.functions if function.name == name]
        return min(found, key=lambda function: function.in_class, default=None)

    def calling(self, *names: str) -> list[CodeLine]:
        """The lines that call any of these functions or methods."""
        return [line for line in self.lines if line.calls(*names)]

    def is_before(self, one: CodeLine, other: CodeLine) -> bool:
        return self.lines.index(one) < self.lines.index(other)

    def in_order(self, lines: Iterable[CodeLine]) -> list[CodeLine]:
        """These lines from top to bottom, each once."""
        wanted = set(lines)
        return [line for line in self.lines if line in wanted]

    # Editing

    def insert(self, heading: CodeLine, index: int, line: CodeLine) -> CodeLine:
        """Put a new line into a block, or move one there, with the block's indentation."""
        if line.parent is heading and heading.body.index(line) < index:
            index -= 1
        if line.parent:  # it takes its comments along, and leaves its gap behind
            self._take_out(line, rows_left=line.gap)
            line.above = line.comments_above
        self._set_indent(line, self._indent_under(heading))
        heading.body.insert(index, line)
        line.parent = heading
        self._lines = None
        return line

    def append(self, heading: CodeLine, line: CodeLine) -> CodeLine:
        return self.insert(heading, len(heading.body), line)

    def insert_after(self, earlier: CodeLine, line: CodeLine) -> CodeLine:
        return self.insert(earlier.parent or self.top, earlier.block.index(earlier) + 1, line)

    def insert_before(self, later: CodeLine, line: CodeLine) -> CodeLine:
        """Insert a line so that it joins the later one's paragraph, though above its comment."""
        self.insert(later.parent or self.top, later.block.index(later), line)
        while later.above and not later.above[0].strip() and not later.name:
            line.above.insert(0, later.above.pop(0))
        return line

    def move_into(self, function: CodeLine, lines: list[CodeLine]) -> None:
        """Put lines into a new function, with the gaps that there were between them."""
        for line in lines:
            if line is not lines[0] and "" in line.above:
                line.above.remove("")  # or it would be left behind
                self.append(function, line)
                line.above.insert(0, "")
            else:
                self.append(function, line)

    def remove(self, line: CodeLine) -> None:
        """Take out a line and its block. Their comments stay."""
        for inner in list(line.body):
            self.remove(inner)
        if line.comment.strip():
            line.above.append(line.indent + line.comment.strip())
        self._take_out(line, rows_left=line.above)

    def remove_comments_of(self, removed: CodeLine) -> None:
        """Take out the comments that a line left behind when it was removed."""
        for comment in [*removed.above, removed.comment]:
            if comment.strip():
                self._remove_comment(comment.strip())

    def _remove_comment(self, comment: str) -> None:
        """Take out the first row that is only this comment."""
        for rows in [*(line.above for line in self.lines), self._ending]:
            for row in rows:
                if row.strip() == comment:
                    rows.remove(row)
                    return

    def rename(self, old: str, new: str) -> None:
        """Rename a place everywhere. The editor does this for the learner."""
        for line in self.lines:
            line.substitute({old: new})
            if line.is_a(ast.Global):
                line.code = re.sub(rf"\b{re.escape(old)}\b", new, line.code)
        if old.isidentifier() and new.isidentifier():
            self.renames[old] = new

    def _take_out(self, line: CodeLine, rows_left: list[str]) -> None:
        """Take a line and its block out of the tree, and leave these rows where it was."""
        next_index = self.lines.index(line) + len(line.with_inner_lines())
        following = self.lines[next_index].above if next_index < len(self.lines) else self._ending
        gap_follows = bool(following) and not following[0].strip()
        if gap_follows or line is line.block[-1]:
            while rows_left and not rows_left[-1].strip():
                rows_left = rows_left[:-1]  # two gaps make one
        following[:0] = rows_left
        line.block.remove(line)
        line.parent = None
        self._lines = None

    def _indent_under(self, heading: CodeLine) -> str:
        if heading.body:
            return heading.body[0].indent
        return "" if heading is self.top else heading.indent + self._indent_step

    def _set_indent(self, line: CodeLine, indent: str) -> None:
        """Indent a line anew, with its comments and its block."""
        if line.indent != indent:
            line.above = indented(line.above, indent)
        for inner in line.body:
            step = inner.indent.removeprefix(line.indent) or self._indent_step
            self._set_indent(inner, indent + step)
        line.indent = indent


def indented(rows: list[str], indent: str) -> list[str]:
    """Rows of comments with this indentation. Blank rows stay as they are."""
    return [indent + row.strip() if row.strip() else row for row in rows]


def _read_into(top: CodeLine, text: str) -> list[str]:
    """Build the tree of a text's lines, and return the rows that come after the last."""
    rows = text.split("\n")
    headings = [top]
    statement: list[tokenize.TokenInfo] = []
    rows_read = 0
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.INDENT:
            headings.append(headings[-1].body[-1])
        elif token.type == tokenize.DEDENT:
            headings.pop()
        elif token.type not in NOT_CODE:
            statement.append(token)
        elif token.type == tokenize.NEWLINE and statement:
            first_row, start = statement[0].start
            last_row, end = statement[-1].end
            whole = "\n".join([*rows[first_row - 1 : last_row - 1], rows[last_row - 1][:end]])
            line = CodeLine(
                code=whole[start:],
                indent=whole[:start],
                comment=rows[last_row - 1][end:],
                above=rows[rows_read : first_row - 1],
                parent=headings[-1],
            )
            headings[-1].body.append(line)
            rows_read = last_row
            statement = []
    return rows[rows_read:]

"""Recognises lines typed in JavaScript, Java or Python 2, and writes them in Python."""

import re

DECLARATION = r"(?:var|let|const|int|float|double|boolean|color|String|PVector)"
JAVASCRIPT = [
    (r"^(?:var\s+|let\s+|const\s+)?(\w+)\s*=\s*function\s*\((.*)\)\s*\{?$", r"def \1(\2):"),
    (r"^(?:function|void)\s+(\w+)\s*\((.*)\)\s*\{?$", r"def \1(\2):"),
    (
        rf"^for\s*\(\s*(?:{DECLARATION}\s+)?(\w+)\s*=\s*(.+?);\s*\1\s*<\s*([^=].*?);.*\)\s*\{{?$",
        r"for \1 in range(\2, \3):",
    ),
    (r"^\}?\s*else\s+if\s*\((.*)\)\s*\{?$", r"elif \1:"),
    (r"^\}?\s*else\s*\{$", "else:"),
    (r"^(if|while)\s*\((.*)\)\s*\{$", r"\1 \2:"),
    (rf"^{DECLARATION}\s+(?=\w+\s*=)", ""),
    (rf"^{DECLARATION}\s+(\w+)\s*;?$", r"\1 = 0"),
    (r"^//|(?<=;)\s*//", "  #"),
    (r"^/\*+(.*?)(\*/)?$", r"#\1"),
    (r"(\w+)\+\+", r"\1 += 1"),
    (r"(\w+)--", r"\1 -= 1"),
    (r"\bnew\s+(?=[A-Z])", ""),
    (r"\s*&&\s*", " and "),
    (r"\s*\|\|\s*", " or "),
    (r"([=!])==", r"\1="),
    (r"\)\s*\{$", "):"),
]
PYTHON_2 = [
    (r"^print\s+(?!\()(.*)$", r"print(\1)"),
    (r"^exec\s+(?!\()(.*)$", r"exec(\1)"),
    (r"^except\s+([\w.]+)\s*,\s*(\w+)\s*:", r"except \1 as \2:"),
    (r"^raise\s+(\w+)\s*,\s*(.*)$", r"raise \1(\2)"),
    (r"<>", "!="),
    (r"`(.*?)`", r"repr(\1)"),
    (r"\b(\d+)L\b", r"\1"),
]
OTHER_NAMES = {
    "true": "True",
    "false": "False",
    "null": "None",
    "undefined": "None",
    "this": "self",
    "console": "print(...)",
    "Math": "the function on its own, such as sqrt(x)",
    "createCanvas": "size",
    "createVector": "PVector",
    "mouseIsPressed": "mousePressed",
    "keyIsPressed": "keyPressed",
}
PYTHON_2_NAMES = {"xrange": "range", "unicode": "str", "long": "int", "unichr": "chr"}


def translate(line: str) -> tuple[str, str] | None:
    """The cause and the fix, if this line is in a language that we recognise."""
    line = line.strip()[:500]  # keeps the patterns quick
    if (python := _rewritten(line, PYTHON_2)) != line:
        return "This is Python 2 syntax, and springlab runs Python 3.", f"Write: {python}"
    foreign = "This looks like JavaScript or Java, but sketches here are Python."
    if re.fullmatch(r"[{}];?", line):
        return foreign, "Delete the brace. Python groups lines by indenting them."
    if (python := _rewritten(line, JAVASCRIPT)) != line:
        python = re.sub(r";(?=\s*(#|$))", "", python).strip()
        return foreign, f"In Python: {python}"
    return None


def _rewritten(line: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        line = re.sub(pattern, replacement, line)
    return line

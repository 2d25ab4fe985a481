"""A small course of the tests' own, and the files of a folder."""

SKETCH = b"""\
speed = 2
start = 0
x = start


def draw():
    global x
    x += speed
"""


def lesson(name, *, goal=30, extra=""):
    return f"""
[[lesson]]
id = "{name}"
title = "About {name}"
sketch = "sketches/{name}.py"
{extra}
[lesson.question]
text = "does it move?"
choices = ["Yes", "No"]
answer = "Yes"
why = "It has speed."

[[lesson.challenge]]
id = "far"
text = "Reach {goal}."
hint = "Faster."
may_change = ["speed"]
frames = 10
check = [{{ measure = "final", of = "x", near = {goal} }}]

[[lesson.challenge]]
id = "back"
text = "Go backwards."
hint = "Subtract."
frames = 10
check = [{{ measure = "final", of = "x", near = -20 }}]
""".encode()


def course_of(*names):
    sketches = {f"sketches/{name}.py": SKETCH for name in names}
    return sketches | {"lessons.toml": b"springlab = 1\n" + b"".join(map(lesson, names))}


def write(root, files):
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return root


def files_of(root):
    found = (path for path in sorted(root.rglob("*")) if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


def edit(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new, 1))

"""Colours and type, for our own drawing and for pygame_gui's."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

BACKDROP, PANEL, RAISED, HOVER = "#15171f", "#1d2029", "#2b2f3e", "#394055"
TEXT, MUTED, FAINT = "#e9ebf2", "#9aa1b7", "#5d6479"
ORANGE, GREEN, BLUE, PURPLE, RED = "#ff8a4c", "#5fd39b", "#5aa7ff", "#c792ea", "#ff8080"
ERROR_GROUND, ADVICE = "#43222b", "#ffd9a8"
DIMMING = (110, 110, 120)  # multiplies what lies behind a dialog
# Darker, for drawing on a light canvas.
ARROW_INKS = ("#16945a", "#2b7de0", "#9450cc", "#b8860b")
VELOCITY_INK, GUIDE_INK = "#d1405c", "#767c8f"
WIDER_FONTS = {
    "[\u3040-\u30ff]": "NotoSansJP-Regular.otf",
    "[\uac00-\ud7af]": "NotoSansKR-Regular.ttf",
    "[\u4e00-\u9fff]": "NotoSansSC-Regular.otf",
}


class Face(NamedTuple):
    file: str
    size: int

    def covering(self, text: str) -> "Face":
        """This face, or for Chinese, Japanese or Korean text one that has its letters."""
        if not text.isascii():
            for letters, file in WIDER_FONTS.items():
                if re.search(letters, text):
                    return Face(file, self.size)
        return self

    @property
    def path(self) -> Path:
        """pygame_gui's own fonts, found without the cost of importing it."""
        package = find_spec("pygame_gui")
        assert package and package.origin
        return Path(package.origin).parent / "data" / self.file


BODY, SMALL = Face("NotoSans-Regular.ttf", 13), Face("NotoSans-Regular.ttf", 11)
TITLE, HEADING = Face("NotoSans-Bold.ttf", 18), Face("NotoSans-Bold.ttf", 14)
CODE, NAME = Face("FiraCode-Regular.ttf", 12), Face("FiraCode-Regular.ttf", 13)

# Ground, hovered ground and text, for each style of button.
BUTTONS = {
    "plain": (RAISED, HOVER, TEXT),
    "primary": (ORANGE, "#ffa370", BACKDROP),
    "tab": (PANEL, RAISED, TEXT),
    "done": (PANEL, RAISED, GREEN),
    "on": (HOVER, "#465069", TEXT),
    "off": (PANEL, RAISED, MUTED),
}


def widget_theme(zoom: float) -> dict[str, Any]:
    def font(face: Face) -> dict[str, str]:
        size = str(round(face.size * zoom))
        return {"name": face.path.stem, "size": size, "regular_path": str(face.path)}

    flat = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(round(6 * zoom)),
        "border_width": "0",
        "shadow_width": "0",
    }
    theme: dict[str, Any] = {
        "button": {"font": font(BODY), "misc": flat},
        "text_entry_line": {
            "font": font(NAME),
            "misc": flat | {"padding": f"{round(5 * zoom)},0"},
            "colours": {
                "dark_bg": RAISED,
                "normal_text": TEXT,
                "text_cursor": ORANGE,
                "selected_bg": "#46608f",
                "selected_text": TEXT,
            },
        },
    }
    for style, (ground, hovered, text) in BUTTONS.items():
        colours = {f"{state}_text": text for state in ("normal", "hovered", "active", "selected")}
        colours |= {"normal_bg": ground, "selected_bg": ground, "active_bg": ground}
        colours |= {"hovered_bg": hovered, "disabled_bg": "#232733", "disabled_text": FAINT}
        theme[f"@{style}"] = {"colours": colours}
    return theme

"""The learner's choices of theme, text size and outside editor, which the course's store keeps."""

from functools import cached_property

from engine.course.store import Store
from engine.studio.ui.theme import DARK, THEMES, Theme

TEXT_SIZES = (0.9, 1.0, 1.125, 1.25, 1.5, 1.75, 2.0)
USUAL_TEXT_SIZE = 1.0


class Settings:
    """Reads and changes those choices. One that is missing or unknown has its usual value."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def theme(self) -> Theme:
        return THEMES.get(str(self._store.get("setting", "").get("theme")), DARK)

    @property
    def is_dark(self) -> bool:
        return self.theme is DARK

    def switch_theme(self) -> None:
        self._store.put("setting", "", {"theme": "light" if self.is_dark else "dark"})

    @property
    def text_size(self) -> float:
        stored = self._store.get("setting", "").get("text_size")
        return float(stored) if stored in TEXT_SIZES else USUAL_TEXT_SIZE

    def resize_text(self, direction: int) -> None:
        """Go one size up with 1, one down with -1, and to the usual size with 0."""
        size = USUAL_TEXT_SIZE
        if direction:
            index = TEXT_SIZES.index(self.text_size) + direction
            size = TEXT_SIZES[min(max(index, 0), len(TEXT_SIZES) - 1)]
        self._store.put("setting", "", {"text_size": size})

    @property
    def outside_editor(self) -> str:
        """The name of the chosen editor, or empty if none has been chosen."""
        return str(self._store.get("editor", "").get("name", ""))

    @cached_property
    def outside_editors(self) -> list[str]:
        """The names of those that are installed, best first."""
        from engine.studio.state.outside_editor import installed_editors  # it would slow the launch

        return list(installed_editors())

    def choose_editor(self, name: str) -> None:
        self._store.put("editor", "", {"name": name})

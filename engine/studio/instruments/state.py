"""Which instruments are on, and what they have been told to show."""

from collections.abc import Collection, Iterable

from engine.motion.readings import PLOT_VIEWS, Experiment, TargetLine, Wanted
from engine.studio.instruments.lab import Lab
from engine.studio.ui.theme import Theme

STRIP_HEIGHT = 150
MOST_PLOTTED = 4  # as many as a theme has colours for


class Instruments:
    """The views that are on, the plotted variables, the target, the pin and the lab."""

    def __init__(self) -> None:
        self._pin_number = 0  # each new number asks the sketch's process to pin the run afresh
        self.reset(())

    def reset(
        self,
        views: Iterable[str],
        plotted: Iterable[str] = (),
        target: TargetLine | None = None,
        experiment: Experiment | None = None,
        hidden: Collection[str] = (),
    ) -> None:
        """Start again with just these, as when a lesson's step begins."""
        self.views = frozenset(views)
        self.target = target
        self.pinned = False
        self.in_time: bool | None = None  # what the plot is against; None until it is chosen
        # Each plotted variable, the oldest first, and its colour's index in a theme's series.
        self._plotted = dict(zip(plotted, range(MOST_PLOTTED), strict=False))
        self.lab = Lab(experiment, hidden)

    @property
    def wanted(self) -> Wanted:
        """What the sketch's process must work out for the instruments."""
        located = (self.target.variable,) if self.target else ()
        pin = self._pin_number if self.pinned else 0
        return Wanted(self.views, tuple(self._plotted), located, pin, self.in_time)

    @property
    def shows_plot(self) -> bool:
        return bool(self.views & PLOT_VIEWS)

    @property
    def strip_height(self) -> float:
        return STRIP_HEIGHT if self.shows_plot or "energy" in self.views else 0

    def toggle(self, view: str) -> None:
        """Turn a view on or off. The exact curve needs a plot, so it opens one."""
        self.views ^= {view}
        if view == "exact" and view in self.views and not self.shows_plot:
            self.views |= {"plot"}

    def toggle_plotted(self, name: str) -> None:
        """Add or remove a variable. The plot opens with its first, and closes with its last."""
        if not self.shows_plot:
            self._plotted = {}
        if name in self._plotted:
            del self._plotted[name]
            if not self._plotted:
                self.views -= PLOT_VIEWS
            return
        if len(self._plotted) == MOST_PLOTTED:
            oldest = next(iter(self._plotted))
            del self._plotted[oldest]
        free_colours = set(range(MOST_PLOTTED)).difference(self._plotted.values())
        self._plotted[name] = min(free_colours)
        self.views = (self.views - PLOT_VIEWS) | {"plot"}

    def toggle_pin(self) -> None:
        self.pinned = not self.pinned
        self._pin_number += 1

    def colours(self, theme: Theme) -> dict[str, str]:
        """The colour of each variable that is being plotted."""
        if not self.shows_plot:
            return {}
        return {name: theme.series[index] for name, index in self._plotted.items()}

    def curve_colour(self, name: str, theme: Theme) -> str:
        """The colour of a curve, even of one that the sketch's process chose to plot."""
        return self.colours(theme).get(name, theme.series[0])

"""When the next frame is due. A stall is never made up for with a burst."""

import time


class Pace:
    def __init__(self) -> None:
        self._due = 0.0

    def is_due(self, rate: float) -> bool:
        now, period = time.perf_counter(), 1 / rate
        self._due = min(self._due, now + period)  # the rate may have gone up
        if now < self._due:
            return False
        self._due = self._due + period if now - self._due < period else now + period
        return True

    def sleep(self, at_most: float) -> None:
        if (left := min(self._due - time.perf_counter(), at_most)) > 0:
            time.sleep(left)

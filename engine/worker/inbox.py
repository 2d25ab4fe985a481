"""Holds the window's orders from their arrival until the main loop is free to obey them."""

import math
import threading
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from engine.worker.messages import Edit, Open, Order, Rescale, Seek, SeekLine
from engine.worker.process.guard import guard

# Of several of one of these kinds in a row, only the last needs doing.
SUPERSEDED_BY_THE_NEXT = (Open, Edit, Seek, SeekLine, Rescale)


class Delivery(NamedTuple):
    order: Order
    is_superseded: bool


class Inbox:
    """It also tells the guard how long a call of the sketch may keep those orders waiting."""

    def __init__(self) -> None:
        self._orders: deque[Order] = deque()
        self._arrival = threading.Condition()

    def put(self, order: Order) -> None:
        """Called on the thread that listens to the window."""
        with self._arrival:
            self._orders.append(order)
            guard.patience = min(guard.patience, order.patience)
            self._arrival.notify()
        if order.patience < math.inf:
            guard.look_now()

    def take(self, seconds: float) -> Iterator[Delivery]:
        """Wait at most so long for orders.

        It gives only those that are there by then, so that a stream cannot hold up the frames.
        """
        for still_to_come in reversed(range(self._wait(seconds))):
            with self._arrival:
                order = self._orders.popleft()
                guard.patience = min((later.patience for later in self._orders), default=math.inf)
                kind = type(order.request)
                comes_again = still_to_come > 0 and type(self._orders[0].request) is kind
            yield Delivery(order, comes_again and kind in SUPERSEDED_BY_THE_NEXT)

    def _wait(self, seconds: float) -> int:
        """Returns how many orders there are."""
        with self._arrival:
            if not self._orders and seconds < math.inf:
                self._arrival.wait(seconds)
            elif not self._orders:
                with guard.idle():
                    self._arrival.wait()
            return len(self._orders)

"""Sends reports to the window, each together with the picture of its frame."""

from typing import Any

from engine.live.running.canvas import Canvas
from engine.worker.messages import News, Picture
from engine.worker.process.parent import Parent
from engine.worker.shared_pixels import MAX_PIXELS, SharedPixels


class Outbox:
    """News waits here until its picture is painted, and there is room for that."""

    def __init__(self, parent: Parent, pixels: SharedPixels) -> None:
        self.canvas = Canvas(before_change=self.send_waiting, most_pixels=MAX_PIXELS)
        self.waiting: News | None = None
        self._parent = parent
        self._pixels = pixels
        self._waiting_picture = self._sent_picture = 0  # each is a count of the canvas's changes
        self._sent: dict[str, Any] = {}  # the fields as the window has them

    @property
    def has_new_picture(self) -> bool:
        """Whether the canvas can be seen, and has been painted since the last news."""
        return self.canvas.changes != self._waiting_picture and not self.canvas.is_hidden

    def put(self, news: News) -> None:
        """In place of any that is waiting, whose notices it takes over."""
        if self.waiting:
            news = news._replace(notices=self.waiting.notices + news.notices)
        self.waiting = news
        self._waiting_picture = self.canvas.changes

    def send_waiting(self) -> None:
        news = self.waiting
        if news is None:
            return
        if self._waiting_picture != self._sent_picture and not self.canvas.is_hidden:
            if self._pixels.is_full or self._waiting_picture != self.canvas.changes:
                return
            self._sent_picture = self._waiting_picture
            self._add_picture(news)
        if news.overlay is not None and "picture" not in news.fields:
            self.waiting = None  # brief news is only there to go with a picture
        else:
            self.send_now(news)

    def send_now(self, news: News) -> None:
        """In place of any that is waiting. Only fields that are not the same objects go."""
        changed = {
            name: value
            for name, value in news.fields.items()
            if name not in self._sent or self._sent[name] is not value
        }
        self._sent |= changed
        self._parent.send(news._replace(fields=changed))
        self.waiting = None

    def _add_picture(self, news: News) -> None:
        """Unless the window has those very pixels, as when a motion is too small to see."""
        size = self.canvas.size
        if size is None:
            news.fields["picture"] = None
            return
        pixels = self.canvas.painter.pixels
        data = self.canvas.painter.data()
        last: Picture | None = self._sent.get("picture")
        is_same_size = last and last.size == size and last.pixels == pixels
        # The bytearray behind the view compares many times as quickly as the view itself.
        if not (last and is_same_size and data.obj == self._pixels.view(last.slot, len(data))):
            news.fields["picture"] = Picture(size, pixels, self._pixels.put(data))

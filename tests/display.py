"""A private X display, for the tests and benchmarks that need a real window."""

import os
import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_display(size="1920x1200"):
    """Start Xvfb and yield the environment in which a program opens its window there."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = int(server.stdout.readline())
            environment = {**os.environ, "DISPLAY": f":{number}"}
            environment.pop("SDL_VIDEODRIVER", None)
            environment.pop("WAYLAND_DISPLAY", None)
            yield environment
        finally:
            server.terminate()

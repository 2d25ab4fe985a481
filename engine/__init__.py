"""springlab: Processing-style spring lessons in Python."""

__version__ = "0.2.0"


def run() -> None:
    """Put `import engine` and `engine.run()` first in a sketch, and `python sketch.py` opens it."""
    import subprocess
    import sys

    caller = sys._getframe(1).f_globals
    if caller.get("__name__") == "__main__":  # under springlab itself there is nothing to do
        # A process of its own: IDLE and Thonny keep their signal handlers and event loops.
        raise SystemExit(
            subprocess.call([sys.executable, "-Pm", "engine", "run", caller["__file__"]])
        )

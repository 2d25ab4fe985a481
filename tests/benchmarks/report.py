"""What every benchmark yields: a `bench_*.py` module has a `run()` that generates Results."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    what: str
    measured: str
    target: str = ""
    met: bool = True

    def __str__(self):
        verdict = f"{self.target}: {'met' if self.met else '**missed**'}" if self.target else ""
        return f"| {self.what} | {self.measured} | {verdict} |"


def growth(what, usual, tenfold):
    """The seconds for a job, and for one ten times its size, which may take ten times as long."""
    measured = f"{usual:.2f} s and {tenfold:.2f} s"
    return Result(f"{what}, and ten times that", measured, "linear", tenfold < 12 * usual)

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

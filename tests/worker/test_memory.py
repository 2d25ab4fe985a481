"""The memory limit counts what the system has paged out, and old runs are let go."""

import os
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from engine.worker.messages import Rerun
from engine.worker.process.memory import _memory_by_psutil, memory_of
from tests.worker.test_process import Remote

GB = 2**30


def test_windows_private_bytes_count_beyond_the_working_set(monkeypatch):
    usage = SimpleNamespace(rss=GB // 4, private=3 * GB)
    monkeypatch.setattr(psutil.Process, "memory_info", lambda self: usage)
    assert _memory_by_psutil(os.getpid()) == 3 * GB


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_linux_swap_counts(monkeypatch):
    monkeypatch.setattr(Path, "read_bytes", lambda self: b"VmRSS:\t1 kB\nVmSwap:\t 3145728 kB\n")
    assert 3 * GB < memory_of(os.getpid()) < 5 * GB


COUNTS_ITS_RUNS = """
import sys, weakref
class Marker: pass
marker = Marker()
markers = vars(sys).setdefault("markers", weakref.WeakSet())  # it outlasts the run
markers.add(marker)
def draw():
    print(len(markers))
"""


def test_a_run_is_freed_as_soon_as_the_next_has_begun(tmp_path):
    remote = Remote(tmp_path / "sketch.py")
    with closing(remote.process):
        remote.open(COUNTS_ITS_RUNS)
        for _ in range(6):
            remote.send(Rerun())
            remote.settle()
            report = remote.until(lambda report: report.timeline.frame > 3)
    assert report.printed[-1] == "1"

"""Times one command, and watches the memory of its whole process tree."""

import os
import resource
import select
import shlex
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


class BenchError(Exception):
    """An engine failed or gave a different answer, so there is no figure to report."""


class CommandError(BenchError):
    def __init__(self, command: list[str], reason: str) -> None:
        super().__init__(f"{shlex.join(command)} {reason}")
        self.reason = reason


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_bytes: int  # 0 unless sampled
    cpu_seconds: float


def _resident_bytes(session: int) -> int:
    """Leaves out mapped files, which are page cache whether an engine maps or reads its input."""
    total = 0
    for process in Path("/proc").iterdir():
        try:
            if not process.name.isdigit() or os.getsid(int(process.name)) != session:
                continue
            status = (process / "status").read_text()
        except (FileNotFoundError, ProcessLookupError):
            continue  # it has just ended
        for line in status.splitlines():
            match line.split():
                case ["RssAnon:" | "RssShmem:", kibibytes, _]:
                    total += int(kibibytes)
    return 1024 * total


def _await_end(pid: int, sample_seconds: float | None, patience: float | None) -> int:
    """Returns the peak memory the moment that the process ends, whatever the sampling period."""
    peak = 0
    start = time.monotonic()
    wait = sample_seconds or patience
    ended = os.pidfd_open(pid)
    try:
        while not select.select([ended], [], [], wait)[0]:
            elapsed = time.monotonic() - start
            if patience and elapsed >= patience:
                raise TimeoutError
            if sample_seconds:
                peak = max(peak, _resident_bytes(pid))
                wait = max(sample_seconds, elapsed / 100)  # so that sampling costs next to nothing
    finally:
        os.close(ended)
    return peak


def _cpu_so_far() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(
    command: list[str], sample_seconds: float | None = None, patience: float | None = None
) -> Usage:
    """Runs `command` to its end, or for `patience` seconds.

    Without `sample_seconds`, this process sleeps all the while.
    """
    with tempfile.TemporaryFile() as log:
        cpu_before = _cpu_so_far()
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True) as child:
            try:
                peak = _await_end(child.pid, sample_seconds, patience)
            except BaseException as error:
                os.killpg(child.pid, signal.SIGKILL)  # Ctrl-C does not reach another session
                if isinstance(error, TimeoutError):
                    raise CommandError(command, f"took over {patience:g} s") from None
                raise
            seconds = time.perf_counter() - start
        if child.returncode != 0:
            log.seek(0)
            tail = log.read()[-2000:].decode(errors="replace")
            raise CommandError(command, f"ended with {child.returncode}:\n{tail}")
    return Usage(seconds, peak, _cpu_so_far() - cpu_before)

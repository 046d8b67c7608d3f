"""The order of runs, and what happens between them."""

import math
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from bench import digests, process
from bench.engines import ENGINES, Role
from bench.results import Columns, Result

SAMPLE_SECONDS = 0.005
CONTENDING = 1.5  # one run is noisy, so a peer this close to the fastest may yet beat it

Command = Callable[[Path], list[str]]  # given the output that it is to make


@dataclass(frozen=True)
class Plan:
    build: Path
    data: Path
    scale: float
    engines: list[str]
    runs: int
    slow_runs: int
    every_peer: bool
    patience: float  # seconds for which a peer may run under a memory limit
    sizes: list[int]  # of the sweep, in MB


def _role(name: str) -> Role:
    """A column that is no engine is one of the ways in which Tusk runs."""
    return ENGINES[name].role if name in ENGINES else Role.TUSK


def fastest_peer(columns: Columns) -> str | None:
    peers = [name for name in columns if _role(name) is Role.PEER and not columns[name].failure]
    return min(peers, key=lambda name: columns[name].median, default=None)


def rounds(columns: Columns, plan: Plan) -> Iterator[tuple[int, str]]:
    """The engines in turn, round after round, so that a noisy spell hits them all.

    Round 0 is the warm-up. The caller records each run in `columns`, by which peers are ranked.
    """
    yield from ((0, name) for name in columns if _role(name) is not Role.SLOW)
    fastest = fastest_peer(columns)
    bar = CONTENDING * columns[fastest].median if fastest and not plan.every_peer else math.inf
    beaten = {
        n
        for n in columns
        if _role(n) is Role.PEER and not columns[n].failure and columns[n].median > bar
    }
    for number in range(1, max(plan.runs, plan.slow_runs) + 1):
        for name, result in columns.items():
            runs = plan.slow_runs if _role(name) is Role.SLOW else plan.runs
            if number <= runs and name not in beaten and not result.failure:
                yield number, name


def record(title: str, name: str, number: int, usage: process.Usage, result: Result) -> None:
    result.record(usage, is_warm_up=number == 0)
    label = f"run {number}" if number else "warm-up"
    times = f"{usage.seconds:.3f} s, {usage.cpu_seconds:.3f} s of CPU"
    print(f"{title}, {name}, {label}: {times}", file=sys.stderr)


def compare(
    title: str,
    commands: Mapping[str, Command],
    plan: Plan,
    digest: digests.Digest | None = None,
    peers_may_fail: bool = False,
) -> Columns:
    """Times the commands. Each one's first run gives its memory and its output's digest."""
    columns = {name: Result() for name in commands}
    agreement = digests.Agreement(title)
    for number, name in rounds(columns, plan):
        result = columns[name]
        is_first = not result.seconds
        may_fail = peers_may_fail and _role(name) is Role.PEER
        with tempfile.TemporaryDirectory(prefix="run-", dir=plan.data) as scratch:
            output = Path(scratch, "output")
            os.sync()  # or this run would pay for the writes and deletions of the last
            try:
                usage = process.run(
                    commands[name](output),
                    SAMPLE_SECONDS if is_first else None,
                    plan.patience if may_fail else None,
                )
            except process.CommandError as error:
                if not may_fail:
                    raise
                columns[name] = Result(failure=error.reason)
                print(f"{title}, {name}: failed: {error.reason}", file=sys.stderr)
                continue
            record(title, name, number, usage, result)
            if digest and is_first and _role(name) is not Role.LIMIT:
                result.digest = digest(digests.blocks_of(output))
                agreement.check(name, result.digest)
    return columns

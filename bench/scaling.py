"""Tusk alone on the headline rows, with one worker, with two, and with far more than cores."""

import os
from dataclasses import replace

from bench import local, report
from bench.measure import Command, Plan, compare
from bench.process import BenchError
from bench.results import Columns, Results
from bench.rows import HEADLINE, SMALL_MEMORY_MIB, Row
from bench.suite import Suite

ROWS = {f"scaling-{key}": row for key, row in HEADLINE.items()}
CROWD = 64


def _with_workers(row: Row, workers: int, plan: Plan) -> Command:
    """The workers get a core each at most, which they share with the job's other threads."""
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:workers]))
    command = local.commands(replace(row, options=(f"-Dtusk.workers={workers}",)), plan)["tusk"]
    return lambda output: ["taskset", "--cpu-list", cores, *command(output)]


def _measure(key: str, plan: Plan) -> Columns:
    if len(os.sched_getaffinity(0)) < 2:
        raise BenchError(f"{key} needs two cores")
    row = ROWS[key]
    pair = {"one": _with_workers(row, 1, plan), "two": _with_workers(row, 2, plan)}
    crowd = {"crowd": _with_workers(replace(row, memory_mib=SMALL_MEMORY_MIB), CROWD, plan)}
    # The crowd is there for its memory, which the warm-up gives.
    crowded = compare(key, crowd, replace(plan, runs=0), row.digest)
    return compare(key, pair, plan, row.digest) | crowded


def _cells(columns: Columns) -> dict[str, str]:
    one, two, crowd = columns["one"], columns["two"], columns["crowd"]
    return {
        "One worker": report.cell(one),
        "Two workers": report.cell(two),
        "Speed-up": report.ratio(one, two),
        "Serial fraction": f"{2 * two.median / one.median - 1:.0%}",  # by Amdahl's law
        f"{CROWD} workers in {SMALL_MEMORY_MIB} MiB": report.cell(crowd),
        "Their share of that": f"{crowd.peak_bytes / (SMALL_MEMORY_MIB << 20):.0%}",
    }


def _render(results: Results) -> str:
    return report.grid({key: _cells(columns) for key, columns in results.items()})


SUITE = Suite([*ROWS], _measure, _render)

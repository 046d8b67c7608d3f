"""Runs the rows of bench/rows.py on this machine."""

from functools import partial

from bench import inputs, report
from bench.engines import COMMANDS, Task
from bench.measure import Command, Plan, compare
from bench.results import Columns, Results
from bench.rows import ROWS, Row
from bench.suite import Suite


def commands(row: Row, plan: Plan) -> dict[str, Command]:
    """Makes the row's input ready, and returns the command of each of its engines."""
    source = inputs.ensure(row.input, plan.data, row.scale * plan.scale)
    paths = [str(source / name) for name in row.files] or [str(source)]
    task = partial(
        Task,
        row.job,
        row.query or row.job,
        paths,
        build=plan.build,
        options=row.options,
        memory_mib=row.memory_mib,
    )

    def command(engine: str) -> Command:
        return lambda output: COMMANDS[engine](task(output))

    return {engine: command(engine) for engine in row.engines}


def _measure(key: str, plan: Plan) -> Columns:
    row = ROWS[key]
    if not set(row.engines) & set(plan.engines):
        return {}
    chosen = {name: run for name, run in commands(row, plan).items() if name in plan.engines}
    return compare(key, chosen, plan, row.digest, peers_may_fail=row.memory_mib is not None)


def render_baselines(results: Results) -> str:
    tusk = {key: columns["tusk"] for key, columns in results.items() if "tusk" in columns}
    lines = [
        [f"`{key}`", f"`{baseline}`", report.ratio(tusk[key], tusk[baseline])]
        for key, row in ROWS.items()
        if key in tusk and (baseline := row.baseline) in tusk
    ]
    return report.table(["Row", "Baseline", "Tusk's time over that"], lines) if lines else ""


def suite(rows: dict[str, Row]) -> Suite:
    return Suite([*rows], _measure, report.comparison)

"""Tusk alone on an input and on a tenth of it, in memory and spilling."""

from dataclasses import replace

from bench import local, report, rows
from bench.measure import Plan, compare
from bench.results import Columns, Results
from bench.suite import Suite

# A tenth of each of these has more map output than SPILLING_MIB.
ROWS = {
    f"growth-{key}": rows.ROWS[key]
    for key in ("code", "sort", "people", "join", "distinct", "running-total")
}
SPILLING_MIB = 32  # at scale 1
LEAST_MIB = 4
SIZES = {"a tenth": 0.1, "all": 1}


def _measure(key: str, plan: Plan) -> Columns:
    row = ROWS[key]
    budgets = {"In memory": None, "Spilling": max(round(SPILLING_MIB * plan.scale), LEAST_MIB)}
    variants = {
        f"{regime}, {size}": replace(row, scale=row.scale * share, memory_mib=budget)
        for regime, budget in budgets.items()
        for size, share in SIZES.items()
    }
    commands = {name: local.commands(variant, plan)["tusk"] for name, variant in variants.items()}
    return compare(key, commands, plan)


def _cells(columns: Columns) -> dict[str, str]:
    cells: dict[str, str] = {}
    for regime in ("In memory", "Spilling"):
        small, large = names = [f"{regime}, {size}" for size in SIZES]
        cells |= {name: report.cell(columns[name]) for name in names}
        cells[f"{regime}, growth"] = report.ratio(columns[large], columns[small])
    return cells


def _render(results: Results) -> str:
    return report.grid({key: _cells(columns) for key, columns in results.items()})


SUITE = Suite([*ROWS], _measure, _render)

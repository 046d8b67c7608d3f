"""Tusk alone on every example and format, at several sizes."""

import tempfile
from functools import cache, partial
from pathlib import Path

from bench import inputs, process, report
from bench.engines import program
from bench.measure import Plan, compare
from bench.results import Columns, Results
from bench.suite import Suite
from bench.sweep_cases import CASES, Case

ROWS = {f"sweep-{name}": case for name, case in CASES.items()}
PIECE_MB = 100  # a larger input is hard links to one of about this size
PROBE_SCALE = 0.002


def _files(path: Path) -> list[Path]:
    """Of the shop, only the orders: repeating the customers too would multiply the join."""
    files = sorted(path.glob("[!._]*")) if path.is_dir() else [path]
    return [file for file in files if file.name != "customers.csv"]


@cache
def _megabytes_at_scale_1(name: str, folder: Path) -> float:
    files = _files(inputs.ensure(name, folder, PROBE_SCALE))
    return sum(file.stat().st_size for file in files) / 1e6 / PROBE_SCALE


def _words(command: str, build: Path, fields: dict[str, object], output: Path) -> list[str]:
    name, *words = (word.format(**fields, output=output) for word in command.split())
    return [str(build / name) if name == "tusk" else program(build, name), *words]


def _repeated(source: Path, copies: int, folder: Path) -> Path:
    folder.mkdir()
    for copy in range(copies):
        for file in _files(source):
            (folder / f"{copy:05}-{file.name}").hardlink_to(file)
    return folder


def _prepare(case: Case, megabytes: int, plan: Plan, scratch: Path) -> dict[str, object]:
    """Makes the input, and returns what the fields of the case's command stand for."""
    if case.input is None:
        return {"records": megabytes * 10_000}

    def converted(source: Path) -> Path:
        if case.converter is None:
            return source
        process.run(_words(case.converter, plan.build, {"input": source}, scratch / "converted"))
        return scratch / "converted"

    copies = max(round(megabytes / PIECE_MB), 1)
    scale = megabytes / copies / _megabytes_at_scale_1(case.input, plan.data)
    piece = inputs.ensure(case.input, plan.data, float(f"{scale:.2g}"))
    repeated = partial(_repeated, copies=copies, folder=scratch / "input")
    source = repeated(converted(piece)) if case.can_repeat else converted(repeated(piece))
    customers, table = piece / "customers.csv", scratch / "table"
    if "{table}" in case.command:
        table.write_bytes(customers.read_bytes().partition(b"\n")[2].replace(b",", b"\t"))
    return {"input": source, "customers": customers, "table": table}


def _measure(key: str, plan: Plan) -> Columns:
    case = ROWS[key]
    columns: Columns = {}
    for megabytes in plan.sizes:
        with tempfile.TemporaryDirectory(prefix="run-", dir=plan.data) as scratch:
            fields = _prepare(case, megabytes, plan, Path(scratch))
            command = partial(_words, case.command, plan.build, fields)
            columns |= compare(key, {f"{megabytes} MB": command}, plan)
    return columns


def _render(results: Results) -> str:
    sizes = sorted({int(size.split()[0]) for columns in results.values() for size in columns})
    return report.grid(
        {
            key: {f"{size:,} MB": report.cell(columns.get(f"{size} MB")) for size in sizes}
            for key, columns in results.items()
        }
    )


SUITE = Suite([*ROWS], _measure, _render)

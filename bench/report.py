"""Results as Markdown."""

from collections.abc import Iterable

from bench.engines import ENGINES, Role
from bench.measure import fastest_peer
from bench.results import Columns, Result, Results

ABSENT = "-"
WARM_UP = "†"
LEGEND = (
    "Times are median seconds, with peak memory in MiB in brackets. "
    f"{WARM_UP} marks the time of a single warm-up run."
)


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    rule = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows])


def seconds(result: Result) -> str:
    return f"{result.median:.{3 if result.median < 0.1 else 2}f}{WARM_UP * result.is_warm_up}"


def cell(result: Result | None) -> str:
    if not result or result.failure:
        return "fails" if result else ABSENT
    memory = f" ({result.peak_bytes / 2**20:,.0f})" if result.peak_bytes >= 2**20 else ""
    return seconds(result) + memory


def ratio(result: Result | None, base: Result | None) -> str:
    return f"{result.median / base.median:.2f}x" if result and base else ABSENT


def _ratios(columns: Columns) -> dict[str, str]:
    tusk = columns.get("tusk")
    by_role = {ENGINES[name].role: result for name, result in columns.items()}
    return {
        "Against the fastest peer": ratio(columns.get(fastest_peer(columns) or ""), tusk),
        "Time over the limit": ratio(tusk, by_role.get(Role.LIMIT)),
        "Against Spark": ratio(columns.get("spark"), tusk),
        "Against Hadoop": ratio(columns.get("hadoop"), tusk),
    }


def grid(rows: dict[str, dict[str, str]]) -> str:
    """A table of cells by row and heading, without the columns that would be empty."""
    headings = dict.fromkeys(heading for cells in rows.values() for heading in cells)
    used = [h for h in headings if any(cells.get(h, ABSENT) != ABSENT for cells in rows.values())]
    lines = ([f"`{key}`", *(cells.get(h, ABSENT) for h in used)] for key, cells in rows.items())
    return table(["Row", *used], lines)


def _last_words(failure: str) -> str:
    """The last line that names an error, or else the last line."""
    lines = failure.strip().splitlines()
    return ([line for line in lines if "Error" in line] or lines)[-1][:200]


def comparison(results: Results) -> str:
    """A column for each engine, then Tusk's speed against them, then why any failed."""
    cells = {
        key: {engine.title: cell(columns.get(name)) for name, engine in ENGINES.items()}
        | _ratios(columns)
        for key, columns in results.items()
    }
    failures = [
        f"{ENGINES[name].title} fails `{key}`: `{_last_words(result.failure)}`"
        for key, columns in results.items()
        for name, result in columns.items()
        if result.failure
    ]
    return "\n\n".join([grid(cells), *failures])

"""Times Tusk and its peers, and adds the results to a file.

Progress goes to stderr, and Markdown tables to stdout.
"""

import argparse
import math
import os
import sys
from pathlib import Path

from bench import (
    chart,
    compiling,
    entry_points,
    growth,
    local,
    on_cluster,
    report,
    rows,
    scaling,
    streaming,
    sweep,
)
from bench.engines import ENGINES
from bench.measure import Plan
from bench.process import BenchError
from bench.results import Results, load, merge
from cluster.layout import ClusterError

DEFAULT_SUITES = {
    "headline": local.suite(rows.HEADLINE),
    "formats": local.suite(rows.FORMATS),
    "shapes": local.suite(rows.SHAPES),
    "streaming": streaming.SUITE,
    "compile": compiling.SUITE,
}
SUITES = DEFAULT_SUITES | {
    "out-of-core": local.suite(rows.OUT_OF_CORE),
    "scaling": scaling.SUITE,
    "growth": growth.SUITE,
    "sweep": sweep.SUITE,
    "yarn": on_cluster.SUITE,
    "entry-points": entry_points.SUITE,
}


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    names = dict.fromkeys([*SUITES, *(key for suite in SUITES.values() for key in suite.rows)])
    for option, choices, default, in_words in (
        ("--rows", [*names], [*DEFAULT_SUITES], " ".join(DEFAULT_SUITES)),
        ("--skip", [*names], [], "none"),
        ("--engines", [*ENGINES], [*ENGINES], "all"),
    ):
        listed = "--rows" if option == "--skip" else ", ".join(choices)
        described = f"any of {listed} (default: {in_words})"
        parser.add_argument(
            option, nargs="+", choices=choices, default=default, metavar="NAME", help=described
        )
    add = parser.add_argument
    add("--runs", type=int, default=3, help="timed runs after the warm-up, or 0 (default: 3)")
    add("--slow-runs", "--hadoop-runs", type=int, default=1, help="Hadoop's, Spark's (default: 1)")
    add("--every-peer", action="store_true", help="time them all, even those far behind")
    add("--patience", type=float, default=300, help="seconds for a peer out of core (default: 300)")
    add("--scale", type=float, default=1, help="size of the inputs (default: 1)")
    add("--sizes", type=int, nargs="+", default=[1, 100, 3000], help="in the sweep, in MB")
    add("--build", type=Path, default=Path("build"), help="(default: build)")
    add("--data", type=Path, help="inputs and outputs (default: BUILD/bench/data)")
    add("--results", type=Path, help="(default: DATA/results-SCALE.json)")
    add("--report", action="store_true", help="run nothing, and print all the results so far")
    add("--chart", type=Path, metavar="SVG", help="also draw the results that are printed")
    arguments = parser.parse_args()
    amounts = [arguments.slow_runs, arguments.patience, arguments.scale, *arguments.sizes]
    if arguments.runs < 0 or not all(0 < amount < math.inf for amount in amounts):
        parser.error("numbers must be positive, though --runs may be 0")
    return arguments


def _rows_named(names: list[str]) -> set[str]:
    return {key for name in names for key in (SUITES[name].rows if name in SUITES else [name])}


def _measure(chosen: set[str], plan: Plan, store: Path) -> None:
    # Jobs pay for writing their history, as a user's do, but it is not the user's history.
    os.environ["XDG_STATE_HOME"] = str(plan.build / "state")
    plan.data.mkdir(parents=True, exist_ok=True)
    for suite in SUITES.values():
        if keys := [key for key in suite.rows if key in chosen]:
            with suite.setting():
                for key in keys:
                    merge(store, key, suite.measure(key, plan))


def _render(results: Results) -> str:
    parts = [report.LEGEND]
    for name, suite in SUITES.items():
        if own := {key: results[key] for key in suite.rows if key in results}:
            parts += [f"### {name.capitalize()}", suite.render(own)]
    if baselines := local.render_baselines(results):
        parts += ["### Tusk against itself", baselines]
    return "\n\n".join(parts)


def main() -> None:
    arguments = _parse_arguments()
    plan = Plan(
        build=arguments.build.resolve(),
        data=(arguments.data or arguments.build / "bench" / "data").resolve(),
        scale=arguments.scale,
        engines=arguments.engines,
        runs=arguments.runs,
        slow_runs=arguments.slow_runs,
        every_peer=arguments.every_peer,
        patience=arguments.patience,
        sizes=arguments.sizes,
    )
    store = arguments.results or plan.data / f"results-{plan.scale:g}.json"
    chosen = _rows_named([*SUITES] if arguments.report else arguments.rows)
    chosen -= _rows_named(arguments.skip)
    try:
        if not arguments.report:
            _measure(chosen, plan, store)
        stored = load(store)
        in_order = (key for suite in SUITES.values() for key in suite.rows if key in chosen)
        results = {key: stored[key] for key in in_order if stored.get(key)}
        if not results:
            raise BenchError(f"{store} has no results for these rows and engines")
        print(_render(results))
        if arguments.chart:
            arguments.chart.write_text(chart.draw(results))
    except (BenchError, ClusterError, OSError) as error:
        sys.exit(f"bench: {error}")
    except KeyboardInterrupt:
        sys.exit(f"bench: interrupted; the finished rows are in {store}")


if __name__ == "__main__":
    main()

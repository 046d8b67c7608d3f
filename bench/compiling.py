"""Times the build's own command for compiling a job."""

import json
import shlex

from bench import report
from bench.measure import Plan, compare
from bench.process import BenchError
from bench.results import Columns, Results
from bench.suite import Suite

SOURCE = "examples/wordcount.cc"


def _measure(key: str, plan: Plan) -> Columns:
    for entry in json.loads((plan.build / "compile_commands.json").read_text()):
        if entry["file"].endswith(f"/{SOURCE}"):
            words = shlex.split(entry["command"])
            break
    else:
        raise BenchError(f"{plan.build} does not build {SOURCE}")
    at = words.index("-o") + 1
    return compare(key, {"tusk": lambda output: [*words[:at], str(output), *words[at + 1 :]]}, plan)


def _render(results: Results) -> str:
    return f"`{SOURCE}` compiles in {report.seconds(results['compile']['tusk'])} s."


SUITE = Suite(["compile"], _measure, _render)

"""The Streaming rows: the same scripts under Tusk, under Hadoop Streaming, and in a pipeline."""

import sys
import tempfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from shlex import quote

from bench import digests, inputs, process, report
from bench.engines import CORES, SOURCES, gnu_sort, hadoop_options, shell
from bench.measure import Command, Plan, compare
from bench.results import Columns
from bench.suite import Suite

PYTHON = f"{sys.executable} -I {SOURCES}/scripts/word_count.py"
AWK = f"mawk -f {SOURCES}/scripts"


@dataclass(frozen=True)
class Row:
    input: str
    scale: float
    mapper: str
    reducer: str


ROWS = {
    "streaming-cat": Row("sort", 1, "cat", "cat"),
    "streaming-awk": Row("prose", 0.2, f"{AWK}/words.awk", f"{AWK}/sum.awk"),
    "streaming-python": Row("prose", 0.2, f"{PYTHON} map", f"{PYTHON} reduce"),
}


def _job(row: Row, source: Path, output: Path) -> list[str]:
    job = ["-input", str(source), "-output", str(output), "-numReduceTasks", str(CORES)]
    return [*job, "-mapper", row.mapper, "-reducer", row.reducer]


def _hadoop(row: Row, source: Path, build: Path, output: Path) -> list[str]:
    java = ["java", "-XX:+UseParallelGC", "-cp"]
    main = [f"{build}/hadoop/lib/*", "org.apache.hadoop.streaming.HadoopStreaming"]
    reducers = f"-Dmapreduce.local.reduce.tasks.maximum={CORES}"
    return [*java, *main, *hadoop_options(output.parent), reducers, *_job(row, source, output)]


def _pipeline(row: Row, source: Path, output: Path) -> list[str]:
    sort = f"{row.mapper} <{quote(str(source))} | {gnu_sort(output.parent)}"
    return shell(f"{sort} | {row.reducer} >{quote(str(output))}")


def _scripts_alone(row: Row, source: Path, scratch: Path) -> Command:
    """Each script runs once per core, on its share of what it reads in the job, which is ready."""
    enter = f"cd {quote(str(scratch))}"
    process.run(_pipeline(replace(row, reducer="cat"), source, scratch / "sorted"))
    split = f"split -n l/{CORES}"
    process.run(shell(f"{enter}; {split} {quote(str(source))} map-; {split} sorted reduce-"))
    phases = (
        f"ls {phase}-* | xargs -P {CORES} -n 1 sh -c {quote(f'{script} <$0 >/dev/null')}"
        for phase, script in (("map", row.mapper), ("reduce", row.reducer))
    )
    command = shell("; ".join([enter, *phases]))
    return lambda _output: command


def _measure(key: str, plan: Plan) -> Columns:
    row = ROWS[key]
    source = inputs.ensure(row.input, plan.data, row.scale * plan.scale)
    commands: dict[str, Command] = {
        "tusk": lambda output: [str(plan.build / "tusk"), "streaming", *_job(row, source, output)],
        "gnu-sort": partial(_pipeline, row, source),
        "hadoop": partial(_hadoop, row, source, plan.build),
    }
    commands = {name: command for name, command in commands.items() if name in plan.engines}
    with tempfile.TemporaryDirectory(prefix="run-", dir=plan.data) as scratch:
        if "scripts" in plan.engines:
            commands["scripts"] = _scripts_alone(row, source, Path(scratch))
        return compare(key, commands, plan, digests.of_streaming)


SUITE = Suite([*ROWS], _measure, report.comparison)

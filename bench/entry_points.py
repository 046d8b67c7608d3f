"""The ways to reach Tusk, on local files and on HDFS: `tusk fs`, and one job under each runner."""

import os
import shlex
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path

from bench import digests, inputs, process, report
from bench.engines import shell
from bench.measure import Plan, record
from bench.results import Columns, Result, Results
from bench.suite import Suite
from cluster import layout
from cluster.control import cluster_in_use

MEGABYTES = {"entry-1mb": 1, "entry-100mb": 100, "entry-2gb": 2000}
PARTS = 4  # an input is a folder of this many equal files


@dataclass(frozen=True)
class Way:
    """A shell command, in which {fs}, {hadoop} and {sort} stand for programs."""

    command: str
    on_hdfs: bool = False


def _fs(arguments: str, tool: str) -> dict[str, Way]:
    return {
        "Tusk, local": Way(f"{{fs}} {arguments}"),
        "Unix tool": Way(tool),
        "Tusk, HDFS": Way(f"{{fs}} {arguments}", on_hdfs=True),
        "Hadoop, HDFS": Way(f"{{hadoop}} {arguments}", on_hdfs=True),
    }


# {text}, {packed} and {stored} lie on the file system under test. {local} and {output} are local.
FS_COMMANDS = {
    "-ls": _fs("-ls {text}", "ls -l {text}"),
    "-put": _fs("-put {local} {stored}", "cp -r {local} {stored}"),
    "-get": _fs("-get {text} {output}", "cp -r {text} {output}"),
    "-getmerge": _fs("-getmerge {text} {output}", "cat {text}/* >{output}"),
    "-cat": _fs("-cat {text}/'*' >{output}", "cat {text}/* >{output}"),
    "-text": _fs("-text {packed}/'*' >{output}", "igzip -dc {packed}/* >{output}"),
}
JOBS = {
    "sort": {
        "Local files": Way("{sort} {text} {stored}"),
        "Local, on HDFS": Way("{sort} -Dmapreduce.framework.name=local {text} {stored}", True),
        "YARN": Way("{sort} {text} {stored}", on_hdfs=True),
    }
}


def _make_folders(megabytes: int, plan: Plan, scratch: Path) -> None:
    scale = megabytes / PARTS / 1000 * plan.scale
    piece = inputs.ensure("sort", plan.data, scale)
    process.run(["igzip", "-1", "-o", str(scratch / "piece.gz"), str(piece)])
    for folder, source, suffix in (("text", piece, ""), ("packed", scratch / "piece.gz", ".gz")):
        (scratch / folder).mkdir()
        for part in range(PARTS):
            (scratch / folder / f"part-{part}{suffix}").hardlink_to(source)


class _Runner:
    """Runs ways on the folders in `scratch`, or on their copies in the HDFS folder `remote`."""

    def __init__(self, plan: Plan, variables: dict[str, str], scratch: Path, remote: str) -> None:
        self._variables = variables
        self._scratch = scratch
        self._remote = remote
        jars = f"{variables['HADOOP_CONF_DIR']}:{variables['HADOOP_HOME']}/share/hadoop/common/*"
        self._words = {
            "fs": [str(plan.build / "tusk"), "fs"],
            "sort": [str(plan.build / "examples/sort")],
            "hadoop": [str(layout.java()), "-cp", jars, "org.apache.hadoop.fs.FsShell"],
            "local": [str(scratch / "text")],
            "output": [str(scratch / "output")],
            "scratch": [str(scratch)],
        }

    def run(self, way: Way) -> process.Usage:
        root = self._remote if way.on_hdfs else self._scratch
        words = self._words | {name: [f"{root}/{name}"] for name in ("text", "packed", "stored")}
        script = way.command.format(**{name: shlex.join(each) for name, each in words.items()})
        settings = [f"{name}={value}" for name, value in self._variables.items()]
        unset = [f"--unset={name}" for name in self._variables]
        return process.run(["env", *(settings if way.on_hdfs else unset), *shell(script)])

    def take_result(self, way: Way) -> int | None:
        """Removes what `way` has made, and returns its digest."""
        if "{stored}" in way.command:
            fetch = "{fs} -get {stored} {output}; {fs} -rm -r {stored}"
            self.run(Way(fetch if way.on_hdfs else "mv {stored} {output}", way.on_hdfs))
        elif "{output}" not in way.command:
            return None
        digest = digests.of_bytes(digests.blocks_of(self._scratch / "output"))
        self.run(Way("rm -r {output}"))
        return digest


def _compare(title: str, ways: dict[str, Way], runner: _Runner, plan: Plan) -> Columns:
    columns = {name: Result() for name in ways}
    agreement = digests.Agreement(title)
    for name, way in ways.items():
        for number in range(1, 1 + (plan.slow_runs if way.on_hdfs else max(plan.runs, 1))):
            os.sync()
            record(title, name, number, runner.run(way), columns[name])
            if (digest := runner.take_result(way)) is not None:
                agreement.check(name, digest)
    return columns


def _measure(key: str, plan: Plan) -> Columns:
    columns: Columns = {}
    remote = f"bench-{uuid.uuid4().hex}"
    with (
        cluster_in_use() as variables,
        tempfile.TemporaryDirectory(prefix="run-", dir=plan.data) as scratch,
    ):
        _make_folders(MEGABYTES[key], plan, Path(scratch))
        runner = _Runner(plan, variables, Path(scratch), remote)
        runner.run(Way(f"{{fs}} -mkdir {remote}", on_hdfs=True))
        try:
            runner.run(Way(f"{{fs}} -put {{local}} {{scratch}}/packed {remote}", on_hdfs=True))
            for task, ways in (FS_COMMANDS | JOBS).items():
                results = _compare(f"{key} {task}", ways, runner, plan)
                columns |= {f"{task}: {name}": result for name, result in results.items()}
        finally:
            runner.run(Way(f"{{fs}} -rm -r {remote}", on_hdfs=True))
    return columns


def _render(results: Results) -> str:
    return "\n\n".join(
        report.grid(
            {
                f"{task}, {MEGABYTES[key]:,} MB": {
                    name: report.cell(columns.get(f"{task}: {name}")) for name in ways
                }
                for task, ways in tasks.items()
                for key, columns in results.items()
            }
        )
        for tasks in (FS_COMMANDS, JOBS)
    )


SUITE = Suite([*MEGABYTES], _measure, _render, setting=cluster_in_use)

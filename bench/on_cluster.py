"""Rows that run on the cluster of `make cluster-up`: Tusk against its Java twin."""

import os
import tempfile
import time
import uuid
from pathlib import Path

from bench import data, digests, process, report
from bench.engines import TWINS, program
from bench.measure import Plan, record, rounds
from bench.results import Columns, Result
from bench.rows import CLUSTER_ROWS, Row
from bench.suite import Suite
from cluster import layout
from cluster.control import cluster_in_use

SPLIT_BYTES = 512 << 20
# An ApplicationMaster outlives its job by five seconds, and its node then gathers the logs.
SETTLE_SECONDS = 7

# For both engines. Only Java has a use for the sort buffer.
LARGE_JOB = {
    "mapreduce.job.reduces": 2,
    "mapreduce.map.memory.mb": 1536,
    "mapreduce.reduce.memory.mb": 1536,
    "mapreduce.map.output.compress": "false",
    "mapreduce.task.io.sort.mb": 400,
}


def _command(row: Row, engine: str, plan: Plan, variables: dict[str, str]) -> list[str]:
    options = [] if row.input == "three-lines" else [f"-D{k}={v}" for k, v in LARGE_JOB.items()]
    if engine == "tusk":
        return [program(plan.build, row.job), *options]
    jars = f"{plan.build}/hadoop/twins.jar:{variables['HADOOP_HOME']}/share/hadoop/common/*"
    java = [str(layout.java()), "-cp", f"{variables['HADOOP_CONF_DIR']}:{jars}"]
    # The default of 5 s between polls would be added to the job's time.
    polls = [
        f"-Dmapreduce.client.{of}.pollinterval=100" for of in ("completion", "progressmonitor")
    ]
    return [*java, TWINS[row.job], *polls, *options]


def _measure(key: str, plan: Plan, variables: dict[str, str]) -> Columns:
    row = CLUSTER_ROWS[key]
    in_cluster = ["env", *(f"{name}={value}" for name, value in variables.items())]

    def fs(*arguments: str) -> None:
        process.run([*in_cluster, str(plan.build / "tusk"), "fs", *arguments])

    def take_digest(output: str) -> int:
        """The engines may partition differently, so this merges the parts."""
        with tempfile.TemporaryDirectory(prefix="run-", dir=plan.data) as scratch:
            fs("-get", f"{output}/part-*", scratch)
            parts = map(str, Path(scratch).glob("part-*"))
            merged = Path(scratch, "merged")
            sort = ["env", "LC_ALL=C", "sort", "--merge", "--stable", *row.sort_options]
            process.run([*sort, f"--output={merged}", *parts])
            return row.digest(digests.blocks_of(merged))

    results = {engine: Result() for engine in row.engines if engine in plan.engines}
    agreement = digests.Agreement(key)
    folder = f"bench-{uuid.uuid4().hex}"
    source, output = f"{folder}/input", f"{folder}/output"
    fs("-mkdir", folder)
    try:
        local = data.ensure(row.input, plan.data, plan.scale)
        fs(f"-Ddfs.blocksize={SPLIT_BYTES}", "-put", str(local), source)
        for round_number, engine in rounds(results, plan):
            os.sync()
            command = [*in_cluster, *_command(row, engine, plan, variables), source, output]
            usage = process.run(command)
            settled = time.monotonic() + SETTLE_SECONDS
            agreement.check(engine, take_digest(output))
            fs("-rm", "-r", output)
            record(key, engine, round_number, usage, results[engine])
            time.sleep(max(settled - time.monotonic(), 0))
    finally:
        fs("-rm", "-r", folder)
    return results


def _measure_row(key: str, plan: Plan) -> Columns:
    with cluster_in_use() as variables:
        return _measure(key, plan, variables)


SUITE = Suite([*CLUSTER_ROWS], _measure_row, report.comparison, setting=cluster_in_use)

"""The engines, each a way to turn a job, an input and an output path into a command."""

import os
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path

CORES = len(os.sched_getaffinity(0))
SOURCES = Path(__file__).parent.resolve()
TWINS = {
    "wordcount": "twins.WordCount",
    "wordcount_classic": "twins.WordCountClassic",
    "sort": "twins.Sort",
    "people": "twins.People",
    "sequence_sort": "twins.SequenceSort",
    "inverted_index": "twins.InvertedIndex",
    "terasort": "org.apache.hadoop.examples.terasort.TeraSort",
}


@dataclass(frozen=True)
class Task:
    """One run's work. The engine makes `output`, a file or a folder, and may spill beside it."""

    job: str  # Tusk's program
    query: str  # the peers' name for the same work
    inputs: list[str]
    output: Path
    build: Path
    options: tuple[str, ...]  # for Tusk
    memory_mib: int | None


class Role(Enum):
    TUSK = auto()
    PEER = auto()  # competes for "the fastest peer"
    SLOW = auto()  # takes minutes, so has a run count of its own and no warm-up
    LIMIT = auto()  # does only a part of the work that no engine can avoid


@dataclass(frozen=True)
class Engine:
    title: str
    role: Role


def program(build: Path, job: str) -> str:
    """An example, or one of the benchmark's own jobs."""
    folder = "bench/jobs" if (SOURCES / "jobs" / f"{job}.cc").exists() else "examples"
    return str(build / folder / job)


def shell(script: str) -> list[str]:
    return ["bash", "-e", "-o", "pipefail", "-c", script]


def gnu_sort(scratch: Path, memory_mib: int | None = None) -> str:
    buffer = f"{memory_mib}M" if memory_mib else "50%"
    return f"LC_ALL=C sort --parallel={CORES} -S {buffer} -T {shlex.quote(str(scratch))}"


def _tusk(task: Task) -> list[str]:
    memory = [f"-Dtusk.memory={task.memory_mib}m"] if task.memory_mib else []
    return [program(task.build, task.job), *task.options, *memory, *task.inputs, str(task.output)]


def _query_engine(module: str, task: Task) -> list[str]:
    files = [f"{path}/*" if Path(path).is_dir() else path for path in task.inputs]
    arguments = [task.query, str(task.memory_mib or 0), *files, str(task.output)]
    return [sys.executable, "-m", f"bench.peers.{module}", *arguments]


def _gnu_sort(task: Task) -> list[str]:
    then = {"sort": "", "count_lines": """| LC_ALL=C uniq -c | mawk '{ print $2 "\\t" $1 }'"""}
    sort = f"{gnu_sort(task.output.parent, task.memory_mib)} {shlex.join(task.inputs)}"
    return shell(f"{sort} {then[task.query]} >{shlex.quote(str(task.output))}")


def _igzip(task: Task) -> list[str]:
    """Decompresses with the library that Tusk uses, and throws the text away."""
    return ["igzip", "--test", *task.inputs]


def _disk(task: Task) -> list[str]:
    return ["dd", f"if={task.inputs[0]}", f"of={task.output}", "bs=1M", "conv=fsync"]


def hadoop_options(scratch: Path) -> list[str]:
    settings = {
        "mapreduce.local.map.tasks.maximum": CORES,
        # The default of 5 s between polls would be added to the job's time.
        "mapreduce.client.completion.pollinterval": 50,
        "mapreduce.client.progressmonitor.pollinterval": 50,
        # A 32 MiB split then spills once, and the reducer merges all splits in one pass.
        "mapreduce.task.io.sort.mb": 256,
        "mapreduce.task.io.sort.factor": 100,
        "hadoop.tmp.dir": scratch / "tmp",
        "mapreduce.jobtracker.staging.root.dir": scratch / "staging",
    }
    return [f"-D{key}={value}" for key, value in settings.items()]


def _hadoop(task: Task) -> list[str]:
    jars = f"{task.build}/hadoop/twins.jar:{task.build}/hadoop/lib/*"
    java = ["java", "-XX:+UseParallelGC", "-cp", jars, TWINS[task.job]]
    return [*java, *hadoop_options(task.output.parent), *task.inputs, str(task.output)]


def _spark(task: Task) -> list[str]:
    settings = {
        "spark.master": f"local[{CORES}]",
        "spark.driver.memory": "6g",
        "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
        "spark.local.dir": task.output.parent,
        "spark.sql.shuffle.partitions": 4 * CORES,
        "spark.ui.enabled": "false",
    }
    submit = [str(Path(sys.executable).with_name("spark-submit"))]
    submit += [word for key, value in settings.items() for word in ("--conf", f"{key}={value}")]
    job = [str(SOURCES / "peers/spark.py"), task.query, *task.inputs, str(task.output)]
    return ["env", f"PYSPARK_PYTHON={sys.executable}", "SPARK_LOCAL_IP=127.0.0.1", *submit, *job]


ENGINES = {
    "tusk": Engine("Tusk", Role.TUSK),
    "clickhouse": Engine("ClickHouse", Role.PEER),
    "duckdb": Engine("DuckDB", Role.PEER),
    "polars": Engine("Polars", Role.PEER),
    "gnu-sort": Engine("GNU sort", Role.PEER),
    "igzip": Engine("Bare igzip", Role.LIMIT),
    "disk": Engine("Plain copy", Role.LIMIT),
    "scripts": Engine("Scripts alone", Role.LIMIT),
    "spark": Engine("Spark", Role.SLOW),
    "hadoop": Engine("Hadoop", Role.SLOW),
}

# For the local rows. Streaming and the cluster have their own.
COMMANDS: dict[str, Callable[[Task], list[str]]] = {
    "tusk": _tusk,
    "clickhouse": partial(_query_engine, "clickhouse"),
    "duckdb": partial(_query_engine, "duck"),
    "polars": partial(_query_engine, "polar"),
    "gnu-sort": _gnu_sort,
    "igzip": _igzip,
    "disk": _disk,
    "spark": _spark,
    "hadoop": _hadoop,
}

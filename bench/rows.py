"""The benchmark's rows: which engines run which job on which input."""

from dataclasses import dataclass, replace

from bench import digests
from bench.peers import PARTS

WITH_PEERS = ("tusk", "clickhouse", "duckdb", "polars")
WITH_SORTERS = (*WITH_PEERS, "gnu-sort")
WITH_HADOOP = ("tusk", "hadoop")
SLOW = ("spark", "hadoop")
# Polars has no memory limit to set.
WITH_SPILLERS = ("tusk", "clickhouse", "duckdb", "gnu-sort", "disk")
SMALL_MEMORY_MIB = 256


@dataclass(frozen=True)
class Row:
    job: str
    input: str
    engines: tuple[str, ...] = WITH_PEERS
    digest: digests.Digest = digests.of_bytes
    query: str | None = None  # the peers' name for the work, if it is not the job's
    scale: float = 1  # of the input, when the benchmark's is 1
    files: tuple[str, ...] = ()  # which of the input folder's files to name, instead of the folder
    options: tuple[str, ...] = ()  # for Tusk
    memory_mib: int | None = None
    baseline: str | None = None  # another row, with which Tusk's time on this one is compared
    sort_options: tuple[str, ...] = ()  # on a cluster, how GNU sort merges the part files


HEADLINE = {
    "prose": Row("wordcount", "prose", (*WITH_PEERS, *SLOW)),
    "code": Row("wordcount", "code", (*WITH_PEERS, *SLOW)),
    "sort": Row("sort", "sort", (*WITH_SORTERS, *SLOW)),
    "people": Row("people", "people", (*WITH_PEERS, *SLOW), digests.of_people),
}

FORMATS = {
    # Its words differ from wordcount's, so DuckDB is there to vouch for the output.
    "classic-prose": Row("wordcount_classic", "prose", ("tusk", "duckdb"), baseline="prose"),
    "classic-code": Row("wordcount_classic", "code", ("tusk", "duckdb"), baseline="code"),
    "gzip": Row("wordcount", "gzip", (*WITH_PEERS, "igzip"), files=("prose.txt.gz",)),
    "mean": Row("mean", "sales", digest=digests.of_means),
    "join": Row(
        "reduce_side_join", "shop", digest=digests.of_rows, files=("customers.csv", "orders.csv")
    ),
    "sequence-sort": Row("sequence_sort", "sequence-file", WITH_HADOOP, digests.of_sequence_file),
    "index": Row("inverted_index", "documents", WITH_HADOOP),
    "terasort": Row("terasort", "tera", WITH_HADOOP),
    "latency": Row("wordcount", "three-lines", (*WITH_PEERS, "hadoop")),
}

SHAPES = {
    "chinese": Row("wordcount", "chinese"),
    "urls": Row("wordcount", "urls", WITH_SORTERS, query="count_lines"),
    "logs": Row("sort", "logs", WITH_SORTERS),
    "integers": Row("sum_by_integer", "integers"),
    "floats": Row("sum_by_float", "floats"),
    "distinct": Row("wordcount", "distinct"),
    "hot-key": Row("wordcount", "hot-key"),
    "hot-group": Row("running_total", "hot-key"),
    "sorted": Row("sort", "sorted", WITH_SORTERS),
    "reversed": Row("sort", "reversed", WITH_SORTERS),
    # Its keys are distinct and of one length, so a peer need only sort whole lines.
    "large-values": Row("sort_pairs", "large-values", WITH_SORTERS, query="sort"),
    "small-files": Row("wordcount", "small-files"),
    "reducers": Row(
        "wordcount",
        "code",
        digest=digests.of_rows,
        query="wordcount_in_parts",
        options=(f"-Dmapreduce.job.reduces={PARTS}",),
        baseline="code",
    ),
    "comparator": Row(
        "people_by_hand", "people", digest=digests.of_people, query="people", baseline="people"
    ),
    "running-total": Row("running_total", "prose", scale=0.4),
    "top-per-group": Row("top_per_group", "scores"),
}


def _out_of_core(job: str, source: str, query: str) -> Row:
    return Row(job, source, WITH_SPILLERS, query=query, scale=5, memory_mib=SMALL_MEMORY_MIB)


OUT_OF_CORE = {
    "spill-sort": _out_of_core("sort", "sort", "sort"),
    "spill-count": _out_of_core("wordcount", "addresses", "count_lines"),
}

ROWS = HEADLINE | FORMATS | SHAPES | OUT_OF_CORE


def _on_cluster(local: str, *sort_options: str) -> Row:
    return replace(ROWS[local], engines=WITH_HADOOP, sort_options=sort_options)


CLUSTER_ROWS = {
    "yarn-prose": _on_cluster("prose", "-t\t", "-k1,1"),
    "yarn-sort": _on_cluster("sort"),
    "yarn-people": _on_cluster("people", "-k1,1nr", "-k2,2n"),
    "yarn-latency": _on_cluster("latency"),
}

"""The sweep's cases: every example and every format, each as a command and an input."""

from dataclasses import dataclass

CODECS = ("gzip", "deflate", "bzip2", "zstd", "snappy", "lz4")
_COMPRESS = "-Dmapreduce.output.fileoutputformat.compress"
_FORMATS = "org.apache.hadoop.mapreduce.lib"
_READ_SEQUENCE = f"-Dmapreduce.job.inputformat.class={_FORMATS}.input.SequenceFileInputFormat"
_WRITE_SEQUENCE = f"-Dmapreduce.job.outputformat.class={_FORMATS}.output.SequenceFileOutputFormat"
_SEQUENCE_KINDS = {"none": None, "record": "lz4", "block": "zstd"}  # each with its codec


@dataclass(frozen=True)
class Case:
    """A command is a job's name, or `tusk`, and then its words. These stand for something:

    {input}, {output}; {records}, the size in records of 100 bytes; and for the shop, whose input
    is its orders, {customers} as CSV and {table}, the same with tabs and no header.
    """

    command: str
    input: str | None
    converter: str | None = None  # a command that turns the input into what this case reads
    can_repeat: bool = True  # whether copies of the converted input are valid input too


def _job(words: str) -> str:
    return f"{words} {{input}} {{output}}"


def _compressed(codec: str) -> str:
    return f"{_COMPRESS}=true {_COMPRESS}.codec={codec}"


def _sequence_file(kind: str) -> str:
    codec = _SEQUENCE_KINDS[kind]
    compression = f"{_compressed(codec)} {_COMPRESS}.type={kind.upper()}" if codec else ""
    return f"{_WRITE_SEQUENCE} {compression}"


def _formats(name: str, write: str, read: str = "") -> dict[str, Case]:
    """The same sort, to a format and from it. `key-value` is that sort from text to text."""
    converter = _job(f"sort_pairs -Dmapreduce.job.reduces=0 {write}")
    return {
        f"write-{name}": Case(_job(f"sort_pairs {write}"), "events"),
        f"read-{name}": Case(_job(f"sort_pairs {read}"), "events", converter),
    }


EXAMPLES = {
    "common_friends": Case(_job("common_friends"), "friends"),
    "dictionary_partition": Case(_job("dictionary_partition"), "four-words"),
    "grep": Case(_job("grep -Dgrep.pattern=qu[a-z]+"), "prose"),
    "inverted_index": Case(_job("inverted_index"), "prose"),
    "map_side_join": Case(_job("map_side_join -files {table}#customers"), "shop"),
    "mean": Case(_job("mean"), "sales"),
    "pagerank": Case(_job("pagerank -Dpagerank.tolerance=0.12"), "links"),  # two iterations
    "partition": Case(_job("partition"), "six-fields"),
    "people": Case(_job("people"), "people"),
    "reduce_side_join": Case(_job("reduce_side_join {customers}"), "shop"),
    "sequence_sort": Case(_job("sequence_sort"), "sequence-file"),
    "skew": Case(_job("skew -Dskew.maxvalues=1000000"), "prose"),
    "sort": Case(_job("sort"), "sort"),
    "teragen": Case("teragen {records} {output}", None),
    "terasort": Case(_job("terasort"), "tera"),
    "teravalidate": Case(_job("teravalidate"), "tera", _job("terasort"), can_repeat=False),
    "top_per_group": Case(_job("top_per_group"), "scores"),
    "top_words": Case(_job("top_words"), "prose"),
    "traffic": Case(_job("traffic"), "traffic"),
    "wordcount": Case(_job("wordcount"), "prose"),
    "wordcount_classic": Case(_job("wordcount_classic"), "prose"),
}

CASES = EXAMPLES | {
    "streaming": Case(
        "tusk streaming -mapper cat -reducer cat -input {input} -output {output}", "events"
    ),
    "key-value": Case(_job("sort_pairs"), "events"),
}
for _kind in _SEQUENCE_KINDS:
    CASES |= _formats(f"sequence-{_kind}", _sequence_file(_kind), _READ_SEQUENCE)
for _codec in CODECS:
    CASES |= _formats(_codec, _compressed(_codec))

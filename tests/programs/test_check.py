"""--check finds each kind of fault, blames nothing else, and leaves nothing behind."""

import gzip
import random
import re
import signal
from pathlib import Path

import pytest
from harness import REDUCES, names_in, options, parts, suspect, wait_until

pytestmark = pytest.mark.usefixtures("leaves_no_temporaries")

LINES = b"a 1\nb 5\nb 6\nc 7\nb 9\nc 2\n"
THREE = f"-D{REDUCES}=3"


def found(job, cause: str, *phrases: str) -> None:
    job.failed("--check has 1 finding", *phrases)
    (named,) = re.findall(r"Likely cause: (.*)", job.stderr)
    assert cause in named


def passed(job, *phrases: str) -> None:
    job.failed("No findings", *phrases, status=0)


@pytest.mark.parametrize(
    ("stages", "trait", "cause", "key"),
    [
        ("table", "mean", "the combiner changes the result", "b"),
        ("sorted", "mean", "the combiner changes the result", "b"),
        ("plain", "last", "order of a key's values", "b"),
        ("table", "last", "order of a key's values", "b"),
        ("plain", "named last", "order of a key's values", 'b" of the output "last'),
        ("plain", "member", "from one record to the next", "b"),
        ("fold", "global", "a global or static variable", "b"),
        ("fold", "driver", "main or the driver set", "a"),
        ("plain", "chance", "random numbers", "a"),
        ("sorted", "spread", "one group go to several reducers", "b"),
    ],
)
def test_fault(run, stages, trait, cause, key):
    found(run(*suspect(stages, trait), "--check", THREE, text=LINES), cause, f'the key "{key}"\n')


def test_mean_of_means(run):
    Path("in").mkdir()
    Path("in/1").write_text("a 1\na 2\na 3\n")
    Path("in/2").write_text("a 10\n")
    job = run(*suspect("table", "mean"), "--check")
    found(job, "combiner", 'plain run: "a\\t4.0"', 'this run:  "a\\t6.0"')


def test_comparator_that_subtracts(run):
    job = run(*suspect("salaries"), "--check", text=b"2000000000 1\n0 1\n-2000000000 1\n")
    found(job, "comparison of keys is inconsistent", '"2000000000"', '"0"', '"-2000000000"')
    passed(run(*suspect("salaries"), "--check", text=b"20 1\n0 1\n-20 1\n0 1\n"), "comparing keys")


def test_group_that_sorting_tears_apart(run):
    job = run(*suspect("digits"), "--check", text=b"11 1\n12 1\n21 1\n")
    found(job, "comparison of keys", '"11" and "21" are one group, but "12" is sorted between')


def test_job_that_simply_fails(run):
    job = run(*suspect("plain"), "--check", text=b"a 1\nthrow\n")
    job.failed("the mapper objects", "line 2")
    assert "FINDING" not in job.stderr


@pytest.mark.parametrize("stages", ["plain", "table", "sorted"])
def test_rounding_is_no_finding(run, stages):
    rng = random.Random(1)
    rows = [(f"k{rng.randrange(300)}", rng.uniform(-100, 100)) for _ in range(4000)]
    rows += [("cancels", x) for x in (1e5 / 3, 0.1, 0.2, -1e5 / 3, -0.3) if stages != "sorted"]
    rows += [("zero", x) for x in (0.1, 0.2, 0.7, -0.3, -0.7)]
    text = "".join(f"{key} {value!r}\n" for key, value in rows).encode()
    passed(run(*suspect(stages), "--check", THREE, text=text))


@pytest.mark.parametrize("text", [LINES, b""], ids=["lines", "empty"])
@pytest.mark.parametrize(
    "job",
    [
        suspect("fold"),
        [*suspect("plain"), f"-D{REDUCES}=0"],
        [*suspect("plain", "named"), THREE],
        [*suspect("plain", "named"), "-Dmapreduce.output.fileoutputformat.compress=true"],
        [*suspect("table"), THREE, "-Dtusk.partition.total.order=true"],
        suspect("chain"),
    ],
    ids=["fold", "map-only", "named", "compressed", "total order", "chain"],
)
def test_correct_job(run, job, text):
    passed(run(*job, "--check", text=text))


def test_side_file(run, tmp_path):
    (tmp_path / "side").write_text("10\n")
    passed(run(*suspect("table", "side"), "--check", "-files", tmp_path / "side", text=LINES))


def test_driver_sees_its_files_as_in_a_real_run(run):
    checked = run(*suspect("chain"), "--check", text=b"a 1\na 2\n")
    passed(checked, 'the job "plain"', 'the job "second"')
    real = run(*suspect("chain"))
    assert real.status == 0, real.stderr
    assert checked.stdout == real.stdout == "a 3.0\n"
    assert (names_in("out"), parts("out/sums")) == (["sums"], [b"a\t13.0\nmore\t11.0\n"])


@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
def test_existing_output_stays(run, overwrite):
    before = run(*suspect("fold"), text=b"z 1\n").succeeded()
    assert run(*suspect("fold"), "--check", *overwrite, text=LINES).succeeded() == before


def test_large_input_is_sampled(run):
    lines = (f"k{n % 7} {n} {'.' * 20_000}\n" for n in range(2000))
    job = run(*suspect("plain", "last"), "--check", text="".join(lines).encode())
    found(job, "order of a key's values", "on a sample: ", "smaller splits\n")
    passed(run(*suspect("fold"), "--check"), "on a sample: ")


def test_many_small_files_are_sampled(run):
    Path("in").mkdir()
    for n in range(4200):
        Path(f"in/{n}").write_text("a 1\n")
    passed(run(*suspect("fold"), "--check"), "on a sample: 8400 of its 16800 bytes")


def test_large_compressed_input_is_sampled(run):
    Path("in").mkdir()
    lines = (f"k{n % 7} {n} {'.' * 20_000}\n" for n in range(1000))
    Path("in/a.gz").write_bytes(gzip.compress("".join(lines).encode(), compresslevel=0))
    job = run(*suspect("plain", "named last"), "--check")
    found(job, "order of a key's values", 'output "last"', "up to 250000 records", "skipped  ")


@pytest.mark.parametrize("set_by_driver", [1, 0], ids=["in a worker", "in the new copy"])
def test_ctrl_c(start, tmp_path, set_by_driver):
    witness = tmp_path / "witness"
    settings = options({"test.waits": set_by_driver, "test.witness": witness})
    job = start(*suspect("plain"), "--check", *settings, text=b"a 1\nwait\n")
    wait_until(witness.exists, "a task waits")
    job.process.send_signal(signal.SIGINT)
    job.finish().failed(status=-signal.SIGINT)


WORDS = b"Dear Car River\nCar Car\nBear River\n"
ORDERS = b"id,customer,amount\n1,7,2.50\n2,8,1.00\n3,7,4.25\n"
EXAMPLES = {
    "common_friends": b"A:B,C,D\nB:A,C\nE:C,D,B\n",
    "dictionary_partition": WORDS,
    "grep": WORDS,
    "inverted_index": WORDS,
    "map_side_join": ORDERS,
    "mean": b"city,price\nOslo,0.1\nRome,2\nOslo,0.2\nOslo,0.7\n",
    "pagerank": b"a b c\nb c\nc a\nd c\n",
    "partition": b"b\t\t\t\t\t16\na\t\t\t\t\t15\nb\t\t\t\t\t16\n",
    "people": b"Zoe\t30\t0\nCy\t41\t-2000000000\nAl\t30\t0\nDi\t50\t2000000000\n",
    "reduce_side_join": ORDERS,
    "sequence_sort": b"",
    "skew": WORDS,
    "sort": WORDS,
    "teragen": b"",
    "terasort": b"".join(b"%02d" % (n * 7 % 10) * 50 for n in range(40)),
    "teravalidate": b"".join(b"%02d" % n * 50 for n in range(40)),
    "top_per_group": b"t,d,5\nt,c,5\nu,e,1\nt,b,5\nt,a,5\n",
    "top_words": WORDS,
    "traffic": b"1\t2\t3\n4\t5\t6\n1\t7\t8\n",
    "wordcount": WORDS,
    "wordcount_classic": WORDS,
}
SOURCES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("example", sorted(path.stem for path in SOURCES.glob("*.cc")))
def test_example(run, stream, tmp_path, example):
    (tmp_path / "names").write_text("7\tAnn\n")
    (tmp_path / "names.csv").write_text("id,name\n7,Ann\n8,Bo\n")
    arguments = [
        "-Dgrep.pattern=[A-Z]",
        "-Dskew.maxvalues=2",
        "-Dtop.n=2",
        "-Dpagerank.tolerance=.1",
    ]
    arguments += ["-files", f"{tmp_path}/names#customers", "--check"]
    arguments += [] if example in ("dictionary_partition", "teragen", "map_side_join") else [THREE]
    inputs = {"reduce_side_join": [tmp_path / "names.csv", "in"], "teragen": ["1000"]}
    if example == "sequence_sort":
        binary = ["-outputformat", "org.apache.hadoop.mapred.SequenceFileOutputFormat"]
        stream("-io", "rawbytes", "-mapper", "cat", "-reducer", "cat", *binary).finish()
        inputs[example] = [Path("out").rename(tmp_path / "pairs")]
    paths = [*inputs.get(example, ["in"]), "out"]
    passed(run(example, *arguments, text=EXAMPLES[example], paths=paths))


def awk(body: str) -> str:
    return f"awk '{body}'"


SUM = awk('{ s[$1] += $NF } END { for (k in s) print k "\\t" s[k] }')
MEAN = awk('{ s[$1] += $NF; n[$1]++ } END { for (k in s) print k "\\t" s[k] / n[k] }')
LAST = awk('{ s[$1] = $NF } END { for (k in s) print k "\\t" s[k] }')
TWO_FIELDS = [THREE, "-Dstream.num.map.output.key.fields=2"]
TABBED = LINES.replace(b" ", b"\t")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-mapper", "cat", "-combiner", MEAN, "-reducer", MEAN], "the combiner changes"),
        (["-mapper", "cat", "-reducer", LAST], "order of a key's values"),
        (["-mapper", awk("NR != 2"), "-reducer", SUM], "from one record to the next"),
        ([*TWO_FIELDS, "-mapper", "cat", "-reducer", SUM], "several reducers"),
    ],
)
def test_streaming_fault(stream, arguments, cause):
    found(stream(*arguments, "--check", text=TABBED).finish(), cause, 'the key "b"')


def test_correct_streaming_job(stream):
    stages = ["-mapper", "cat", "-combiner", SUM, "-reducer", SUM, "--check"]
    passed(stream(THREE, *stages, text=TABBED + b"d\t0.1\nd\t0.2\nd\t0.7\n").finish())
    by_first = ["-Dmapreduce.partition.keypartitioner.options=-k1,1", "-partitioner"]
    by_first += ["org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner"]
    stages = ["-mapper", "cat", "-reducer", LAST, "--check"]
    passed(stream(*TWO_FIELDS, *by_first, *stages, text=TABBED).finish())

"""Awkward input files, and jobs under tight limits."""

import gzip
import resource
from pathlib import Path

import pytest
from harness import REDUCES, SPLIT_SIZE, options

LOCATE = "-Dtest.mapper=locate"
FEW_FILES = {resource.RLIMIT_NOFILE: 256}


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        (b"\xd6\xd0\xb9\xfa\n", {}, b"\xd6\xd0\xb9\xfa\t1\n"),
        (b"\xd6\xd0\xb9\xfa\n", {"tusk.input.encoding": "GB18030"}, "中国\t1\n".encode()),
        (b"\xff\xfe\x0a\x4e\x0a\x00", {}, "上\t1\n".encode()),
        (b"\xef\xbb\xbfa\na\n", {}, b"a\t2\n"),
        (b'1,"x\ny"\n2,z\n', {}, b'1,"x\t1\n2,z\t1\ny"\t1\n'),
    ],
)
@pytest.mark.parametrize("split", [1, 1000])
def test_bytes_that_the_mapper_sees(run, text, settings, expected, split):
    job = run("wordcount", *options(settings | {SPLIT_SIZE: split}), text=text)
    assert job.succeeded() == [expected]


@pytest.mark.parametrize("split", range(1, 10))
def test_line_ends_and_offsets(run, split):
    job = run("misbehave", LOCATE, f"-D{SPLIT_SIZE}={split}", text=b"a\r\nb\rc\nd")
    expected = "".join(f"{Path.cwd()}/in:{row}\n" for row in ["a\t0", "b\t3", "c\t5", "d\t7"])
    assert job.succeeded() == [expected.encode()]


def test_bad_gzip_file_is_named(run):
    Path("in").mkdir()
    Path("in/good.gz").write_bytes(gzip.compress(b"a\n"))
    Path("in/short.gz").write_bytes(gzip.compress(b"a\n")[:-10])
    run("wordcount").failed("in/short.gz")


@pytest.mark.parametrize("name", ["_x", ".x"])
def test_hidden_input(run, name):
    Path("in").mkdir()
    Path("in", name).write_text("a\n")
    job = run("wordcount", paths=(f"in/{name}", "out"))
    job.failed("hidden")
    assert "does not exist" not in job.stderr


def test_missing_input(run):
    run("wordcount", text=b"a\n", paths=("in", "typo", "out")).failed("typo", "does not exist")


def test_many_paths_cost_little_memory(run):
    limits = {resource.RLIMIT_DATA: 256 << 20}
    job = run("wordcount", text=b"a\n", paths=["in"] * 20_000 + ["out"], limits=limits)
    assert job.succeeded() == [b"a\t20000\n"]


def test_odd_names(run):
    names = ["a b", "a:b", "a[1]", "a,b", "中文"]
    for name in names:
        Path(name).write_text("x\n")
    assert run("wordcount", paths=(*names, "out")).succeeded() == [b"x\t5\n"]


def test_line_of_200_megabytes(run):
    line = b"m" * 200_000_000
    job = run("sort", "-Dtusk.input.record.max=100m", text=b"z\n" + line + b"\na\n")
    job.failed("/in", "offset 2", "tusk.input.record.max")
    right = run("sort").succeeded() == [b"a\n" + line + b"\nz\n"]
    for big in ("in", "out/part-r-00000"):
        Path(big).unlink()
    assert right


def test_ten_thousand_files_each_know_their_name(run):
    Path("in").mkdir()
    names = [f"{number:04}" for number in range(10_000)]
    for name in names:
        Path("in", name).write_text(name)
    job = run("misbehave", LOCATE, "-Dtusk.workers=100", limits=FEW_FILES)
    folder = Path.cwd()
    assert job.succeeded()[0].decode().splitlines() == [f"{folder}/in/{n}:{n}\t0" for n in names]


def test_a_thousand_reducers(run):
    lines = [b"%d\n" % number for number in range(5000)]
    settings = options({REDUCES: 1000, "tusk.workers": 100})
    output = run("sort", *settings, text=b"".join(lines), limits=FEW_FILES).succeeded()
    assert len(output) == 1000
    assert sorted(b"".join(output).splitlines(keepends=True)) == sorted(lines)


@pytest.mark.parametrize("example", ["wordcount", "sort"])
@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA], ids=["-v", "-d"])
def test_default_memory_fits_a_ulimit(run, example, kind):
    job = run(example, text=b"a\n" * 1_000_000, limits={kind: 200 << 20})
    right = job.succeeded() == [b"a\t1000000\n" if example == "wordcount" else b"a\n" * 1_000_000]
    assert right

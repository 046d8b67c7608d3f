"""The benchmark's figures are only as good as its checks, its sampling and its bookkeeping."""

import sys
from pathlib import Path

import pytest

from bench import digests, measure, process, report, results, sweep_cases
from bench.engines import shell
from bench.results import Result

PEOPLE = [b"900 20 Ann\n", b"900 20 Bob\n", b"900 31 Cy\n", b"50 18 Di\n"]


def test_people_digest_ignores_the_order_of_ties_and_the_size_of_blocks():
    ann, bob, cy, di = PEOPLE
    assert digests.of_people([bob + ann + cy, di]) == digests.of_people(PEOPLE)


@pytest.mark.parametrize(
    "rows",
    [
        b"900 20 Ann\n900 31 Cy\n900 20 Bob\n50 18 Di\n",
        b"900 20 Ann\n900 20 Cy\n900 31 Bob\n50 18 Di\n",
        b"900 20 Ann\n900 20 Ann\n900 31 Cy\n50 18 Di\n",
        b"900 20 Ann\n900 31 Cy\n50 18 Di\n",
    ],
    ids=["unsorted", "names swapped", "row repeated", "row lost"],
)
def test_people_digest_notices(rows):
    assert digests.of_people([rows]) != digests.of_people(PEOPLE)


def test_mean_digest_forgives_only_the_last_digits():
    digest = digests.of_means([b"a\t1.0005\nb\t2\n"])
    assert digests.of_means([b"a\t1.0004999999999\n", b"b\t2.0\n"]) == digest
    assert digests.of_means([b"a\t1.0015\nb\t2\n"]) != digest


def test_sequence_file_digest_ignores_only_the_sync_marks():
    def digest(sync: bytes, *stretches: bytes) -> int:
        header = b"SEQ\x06\x01K\x01V" + bytes(6) + sync
        return digests.of_sequence_file([header, (b"\xff" * 4 + sync).join(stretches)])

    assert digest(b"x" * 16, b"ab", b"c") == digest(b"y" * 16, b"a", b"bc")
    assert digest(b"x" * 16, b"ab", b"c") != digest(b"x" * 16, b"ac", b"b")


def test_memory_is_summed_over_the_process_tree():
    four_processes_of_50_mib = """
import os, time
os.fork()
os.fork()
memory = b"x" * (50 << 20)
time.sleep(2)
"""
    usage = process.run([sys.executable, "-c", four_processes_of_50_mib], sample_seconds=0.01)
    assert 200 << 20 < usage.peak_bytes < 300 << 20


def test_failed_command_is_reported_with_its_output():
    with pytest.raises(process.BenchError, match="ended with 3:\nno luck"):
        process.run(["sh", "-c", "echo no luck; exit 3"])


def test_folder_is_read_in_order_without_its_markers(tmp_path):
    for name in ("part=1/data", "part=0/data", "_SUCCESS", ".part.crc"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{name}\n")
    assert b"".join(digests.blocks_of(tmp_path)) == b"part=0/data\npart=1/data\n"


def plan(folder: Path, every_peer: bool = False, patience: float = 60) -> measure.Plan:
    return measure.Plan(folder, folder, 1, [], 2, 1, every_peer, patience, sizes=[])


def running(script: str) -> measure.Command:
    return lambda output: shell(f"({script}) >{output}")


@pytest.fixture
def _no_sync(monkeypatch):
    """Flushing what other tests have written could take seconds."""
    monkeypatch.setattr("os.sync", lambda: None)


@pytest.mark.parametrize(("every_peer", "beaten"), [(False, [9]), (True, [19, 29])])
def test_only_peers_near_the_fastest_are_timed_again(tmp_path, every_peer, beaten):
    speeds = {"tusk": 1, "duckdb": 9, "polars": 5, "hadoop": 7}
    columns = {name: Result() for name in speeds}
    for number, name in measure.rounds(columns, plan(tmp_path, every_peer)):
        usage = process.Usage(10 * number + speeds[name], 0, 0)
        measure.record("row", name, number, usage, columns[name])
    seconds = {name: result.seconds for name, result in columns.items()}
    assert seconds == {"tusk": [11, 21], "duckdb": beaten, "polars": [15, 25], "hadoop": [17]}
    assert report.comparison({"row": columns}).count(report.WARM_UP) == (0 if every_peer else 1)


@pytest.mark.usefixtures("_no_sync")
def test_different_output_ends_the_row(tmp_path):
    commands = {"tusk": running("echo a"), "duckdb": running("echo b")}
    with pytest.raises(process.BenchError, match="duckdb and tusk disagree"):
        measure.compare("row", commands, plan(tmp_path), digests.of_bytes)


@pytest.mark.usefixtures("_no_sync")
def test_peer_that_fails_under_a_memory_limit_is_reported(tmp_path):
    commands = {"duckdb": running("echo Out of memory >&2; exit 1"), "polars": running("true")}
    columns = measure.compare("row", commands, plan(tmp_path), peers_may_fail=True)
    assert measure.fastest_peer(columns) == "polars"
    assert "DuckDB fails `row`: `Out of memory`" in report.comparison({"row": columns})


@pytest.mark.usefixtures("_no_sync")
@pytest.mark.parametrize(("engine", "peers_may_fail"), [("tusk", True), ("duckdb", False)])
def test_any_other_failure_ends_the_row(tmp_path, engine, peers_may_fail):
    with pytest.raises(process.CommandError):
        measure.compare("row", {engine: running("false")}, plan(tmp_path), None, peers_may_fail)


@pytest.mark.parametrize("sample_seconds", [None, 0.01])
def test_patience_runs_out(sample_seconds):
    with pytest.raises(process.CommandError, match=r"took over 0\.1 s"):
        process.run(["sleep", "60"], sample_seconds, patience=0.1)


def test_results_are_merged_by_engine_and_must_agree_with_the_stored_ones(tmp_path):
    store = tmp_path / "results.json"
    old, new, peer = (Result([seconds], digest=1 << 200) for seconds in (1.0, 2.0, 3.0))
    results.merge(store, "row", {"tusk": old, "duckdb": peer})
    results.merge(store, "other", {"tusk": old})
    results.merge(store, "row", {"tusk": new})
    with pytest.raises(process.BenchError, match="disagree"):
        results.merge(store, "row", {"tusk": Result([0.5], digest=2)})
    assert results.load(store) == {"row": {"tusk": new, "duckdb": peer}, "other": {"tusk": old}}


def test_sweep_has_every_example():
    examples = (Path(__file__).parents[1] / "examples").glob("*.cc")
    swept = {case.command.split()[0] for case in sweep_cases.EXAMPLES.values()}
    assert swept == {path.stem for path in examples}

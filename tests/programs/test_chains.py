"""Datasets, named outputs and side files, as a user's shell sees them; see chain.cc."""

import gzip
import os
import resource
import shutil
import signal
from pathlib import Path

import pytest
from harness import REDUCES, names_in


@pytest.mark.parametrize("output", ["out", "a,b/[1]{x}*/out"])
def test_dataset_is_removed_after_success(run, output):
    assert run("chain", text=b"a\nb\n", paths=("in", output)).status == 0
    assert Path(output, "part-r-00000").read_bytes() == b"0\ta\n2\tb\n"
    assert list(Path().rglob(".*")) == []


@pytest.mark.parametrize("job", ["first", "second"])
def test_dataset_is_removed_after_failure(run, job):
    run("chain", text=f"fail {job}\n".encode(), paths=("in", "new/out")).failed("told to fail")


@pytest.mark.parametrize("name", ["first", "second"])
def test_dataset_is_removed_after_ctrl_c(start, name):
    job = start("chain", text=f"hang {name}\n".encode(), paths=("in", "new/out"))
    job.hanging_worker()
    os.killpg(job.process.pid, signal.SIGINT)
    job.finish().failed(status=-signal.SIGINT)


@pytest.mark.usefixtures("leaves_no_temporaries")
@pytest.mark.parametrize("how", [[], ["--check"]], ids=["run", "check"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_dataset_is_removed_after_a_signal_between_jobs(start, number, how):
    job = start("chain", "-Dtest.pause=true", *how, text=b"a\n", paths=("in", "new/er/out"))
    job.hanging_worker()
    os.killpg(job.process.pid, number)
    job.finish().failed(status=-number)


def test_only_a_dead_runs_dataset_is_removed_by_the_next(start, run):
    hanging = start("chain", text=b"hang second\n")
    hanging.hanging_worker()
    hidden = set(Path().glob(".*"))
    assert len(hidden) == 2
    assert run("chain", text=b"a\n", paths=("in", "other")).status == 0
    assert set(Path().glob(".*")) == hidden

    hanging.kill()
    hanging.finish()
    run("chain").succeeded()
    assert names_in() == ["in", "other", "out"]


@pytest.mark.parametrize("name", ["tusk.temp.dir", "tusk.spill.dir"])
def test_empty_directory_setting_is_refused(run, name):
    run("chain", f"-D{name}=", text=b"a\n").failed(f"{name} is empty")


def test_existing_output_is_refused_before_the_first_job(run):
    Path("out").mkdir()
    job = run("chain", text=b"a\n")
    assert job.status == 1
    assert "already exists" in job.stderr
    assert "Running job" not in job.stderr


def test_overwrite_spares_the_first_jobs_input(run):
    run("chain", text=b"a\n").succeeded()
    job = run("chain", "--overwrite", paths=("out/part-r-00000", "out"))
    assert job.status == 1
    assert "it holds the input" in job.stderr
    assert Path("out/part-r-00000").read_bytes() == b"0\ta\n"
    assert run("pagerank", "--overwrite", text=b"a b\n").succeeded()[0].startswith(b"a\t0.15")
    assert names_in() == ["in", "out"]


def test_ten_thousand_named_outputs_with_few_descriptors(run):
    lines = [f"name second {n % 100}/{n}\n" for n in range(10_000)]
    job = run("chain", text="".join(lines * 2).encode(), limits={resource.RLIMIT_NOFILE: 256})
    assert job.status == 0, job.stderr
    found = {str(file): file.read_text() for file in Path("out").glob("*/*")}
    assert found == {f"out/{line.split()[2]}-m-00000": line * 2 for line in lines}


def test_named_outputs_are_committed_with_the_job(run):
    text = b"name second a/b\nname second c\nfail second\n"
    run("chain", f"-D{REDUCES}=3", "-Dtusk.workers=1", text=text).failed("told to fail")


def test_named_output_of_a_dataset_is_refused(run):
    run("chain", text=b"name first lost\n").failed("compute() called write_to")


@pytest.fixture
def side(tmp_path, monkeypatch) -> Path:
    """A folder for side files. Afterwards, nothing may be left in the temporary directory."""
    for name in ("side/folder", "tmp"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    (tmp_path / "side/folder/list").write_text("é\nb")
    yield tmp_path / "side"
    assert names_in(tmp_path / "tmp") == []
    assert (tmp_path / "side/folder/list").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("entry", ["t", "t#alias", "t.gz", "t.gz#alias"])
def test_side_file(run, side, entry, encoding):
    data = "é\r\nb\n".encode(encoding)
    (side / "t").write_bytes(data)
    (side / "t.gz").write_bytes(gzip.compress(data))
    name = entry.split("#")[-1]
    job = run("chain", "-files", f"../side/{entry}", text=f"read second {name}\n".encode())
    job.succeeded()
    assert job.stdout == "é|\nb|\n"


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar"])
def test_archives_and_directories(run, side, kind):
    archive = Path(shutil.make_archive(side / "pack [1]", kind, side, "folder"))
    text = b"read first alias/folder/list\nread second folder/list\n"
    job = run("chain", "-archives", f"{archive}#alias", "-files", side / "folder", text=text)
    job.succeeded()
    assert job.stdout == "é|\nb|\n" * 2


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("", "there is no side file list; pass it with -files"),
        ("-files ../side/none", "none does not exist"),
        ("-files ../side/folder/list#a/b", "needs a plain name"),
        ("-files ../side/folder/list,in#list", "Two side files are named"),
        ("-archives ../side/folder/list", "pass it with -files"),
        ("-archives ../side/bad.zip", "Cannot unpack"),
        ("-files ../side/bad.zip#list", "bad.zip"),
    ],
)
def test_side_file_mistakes(run, side, arguments, phrase):
    (side / "bad.zip").write_text("no archive")
    run("chain", *arguments.split(), text=b"read first list\n").failed(phrase)

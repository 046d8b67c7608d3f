"""The command that a failure prints, given to a real shell and a real gdb."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, REDUCES, Job, names_in, suspect

pytestmark = pytest.mark.usefixtures("leaves_no_temporaries")

SOURCE = Path(__file__).with_name("suspects.cc").read_text().splitlines()


def debug(job) -> str:
    """Runs the printed command, asks for a backtrace, and lets the task run to its end."""
    assert job.status == 1
    (command,) = re.findall(r"To debug .*, in one process:\n  (.*)", job.stderr)
    command = command.replace(" --args", " -ex backtrace -ex delete -ex continue -batch --args", 1)
    return shell(command)


def shell(command: str) -> str:
    before = names_in()
    done = subprocess.run(["bash", "-c", f"{command} 2>&1"], capture_output=True, timeout=PATIENCE)
    assert names_in() == before
    return done.stdout.decode()


def frame_at(phrase: str) -> str:
    (number,) = (n for n, line in enumerate(SOURCE, 1) if phrase in line)
    return f"suspects.cc:{number}\n"


def test_mapper(run):
    folder = Path('it\'s "odd" $HOME\n')
    folder.mkdir()
    (folder / "a").write_text("a 1\n")
    (folder / "b").write_text("throw\n")
    job = run(*suspect("fold"), paths=(folder, "o u t"))
    console = debug(job)
    assert frame_at("the mapper objects") in console
    assert re.search(r"Running only task_\w+_m_000000", console)


def test_reducer(run):
    console = debug(run(*suspect("plain"), f"-D{REDUCES}=3", text=b"a 1\nb -13\nc 1\n"))
    assert frame_at("the reducer objects") in console


def test_combiner_of_a_later_job(run):
    job = run(*suspect("chain"), text=b"a -23\n")  # The second job adds 10.
    assert "TUSK_DEBUG_TASK=2_m_all " in job.stderr
    assert frame_at("the reducer objects") in debug(job)


def test_mapper_that_fails_on_the_sample_for_a_total_order(run):
    order = [f"-D{REDUCES}=2", "-Dtusk.partition.total.order=true"]
    assert frame_at("the mapper objects") in debug(run(*suspect("plain"), *order, text=b"throw\n"))


def test_program_that_is_rebuilt_while_it_runs(build_dir, tmp_path):
    program = shutil.copy(build_dir / "tests/programs/suspects", tmp_path)
    with Path(program).open("rb") as file:
        Path(program).unlink()

        def run(text: str, *options: str) -> Job:
            Path("in").write_text(text)
            command = [f"/proc/self/fd/{file.fileno()}", "-Dtest.job=fold", *options, "in", "out"]
            return Job(command, tmp_path, pass_fds=[file.fileno()]).finish()

        run("throw\n").failed(f"--args {program} -D")
        run("a 1\n", "--check").failed("No findings", status=0)


def test_only_that_task_runs(run):
    Path("in").mkdir()
    Path("in/a").write_text("throw\nthrow\n")
    Path("in/b").write_text("b -13\n")

    def task(name: str):
        return run(*suspect("plain"), f"-D{REDUCES}=2", env={"TUSK_DEBUG_TASK": name})

    task("1_m_1").failed("m_000001 succeeded", status=0)
    task("1_m_0").failed("the mapper objects")
    task("1_m_2").failed("which this job does not have")
    task("map 1").failed("it must be like 1_m_000003")
    Path("in/a").write_text("a 1\n")
    assert sorted(task(f"1_r_{n}").status for n in (0, 1)) == [0, 1]

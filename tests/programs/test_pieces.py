"""Workers share the splits of a mapper that keeps no state, and nothing shows it."""

import random
import re
import shutil

import pytest

ROWS = 150_000  # A few megabytes: one split, and several pieces.


def _people(rng):
    # Ties keep their input order, which shows if a piece is out of place.
    return "".join(f"p{i}\t{rng.randrange(3)}\t{rng.randrange(50)}\r\n" for i in range(ROWS))


def _words(rng):
    return "\ufeffa header\n" + "".join(f"w{rng.randrange(9999)} of row {i}\n" for i in range(ROWS))


def _sales(rng):
    rows = (f'"two\nlines, ""{i}""",c{rng.randrange(99)},{i}.5\n' for i in range(ROWS))
    return "note,city,price\n" + "".join(rows)


@pytest.mark.parametrize(
    ("example", "make", "encoding", "settings"),
    [
        ("people", _people, "utf-8", []),
        ("people", _people, "utf-16", []),
        ("wordcount", _words, "utf-8", ["-Dtusk.input.header.lines=1"]),
        ("mean", _sales, "utf-8", []),
    ],
)
def test_results_and_counters_are_those_of_one_worker(run, example, make, encoding, settings):
    text = make(random.Random(1)).encode(encoding)
    seen = []
    for workers in (1, 5):
        job = run(example, f"-Dtusk.workers={workers}", *settings, text=text)
        counted = re.findall(r"(?:number of splits|Map \w+ records|Bytes Read).*", job.stderr)
        assert {"number of splits:1", f"Map input records={ROWS}"} < set(counted)
        seen.append((job.succeeded(), counted))
        shutil.rmtree("out")
    assert seen[0] == seen[1]


def test_a_bad_record_in_a_late_piece_is_placed(run):
    job = run("people", "-Dtusk.workers=5", text=(_people(random.Random(1)) + "x\n").encode())
    assert job.process.returncode == 1
    assert f"line {ROWS + 1}," in job.stderr
    assert "_m_000000 failed" in job.stderr

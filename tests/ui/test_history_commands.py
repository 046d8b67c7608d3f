"""`tusk job`, `tusk logs` and the server of `tusk ui`, with no Java and no browser."""

import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from ui_harness import ID, NASTY_SHOWN, VERSION_1, VERSION_1_ID, request


def test_version_1_stays_readable(history):
    history.add_version_1()
    job = json.loads(history.tusk("job", "-status", VERSION_1_ID, "--json").stdout)
    assert job == json.loads(VERSION_1.with_suffix(".json").read_text())


def test_later_additions_to_the_format_are_ignored(history):
    history.add(("novelty", "%"), ("log", "text", "more"))
    assert history.tusk("logs", ID).stdout == "text\n"


def test_a_real_failure_is_recorded_without_its_secret(history, start_job):
    options = ["-Dtest.deed=throw", "-Dtest.place=map b", "-Ddb.password=hunter2"]
    assert start_job("tests/programs/misbehave", "a b hunter2\n", *options).wait() == 1
    assert history.tusk("job", "-list").stdout.startswith("Total jobs:0\n")
    job_id, state = history.tusk("job", "-list", "all").stdout.splitlines()[2].split()[:2]
    assert state == "FAILED"
    assert "Job state: FAILED\n" in history.tusk("job", "-status", job_id).stdout
    log = history.tusk("logs", "-applicationId", job_id).stdout
    assert "no such thing" in log
    assert "TUSK_DEBUG_TASK=1_m_000000 gdb " in log
    assert "-Ddb.password=<redacted> in out" in log
    assert b"hunter2" not in (history.folder / f"{job_id}.job").read_bytes()


def test_thousands_of_maps_share_entries(history, start_job):
    tiny_splits = "-Dmapreduce.input.fileinputformat.split.maxsize=2"
    assert start_job("examples/wordcount", "a\n" * 30_000, tiny_splits).wait() == 0
    (record,) = history.folder.glob("*.job")
    job = json.loads(history.tusk("job", "-status", record.stem, "--json").stdout)
    maps = [task for task in job["tasks"] if task["type"] == "map"]
    assert len(maps) < 10_000
    for member, each in {"count": 1, "input_records": 1, "input_bytes": 2}.items():
        assert sum(task[member] for task in maps) == 30_000 * each


@pytest.mark.parametrize(
    "command", ["job -list all", f"job -status {ID}", f"job -status {ID} --json", f"logs {ID}"]
)
def test_users_text_stays_text(history, command):
    history.add_nasty()
    text = history.tusk(*command.split()).stdout
    assert text.replace("\n", "").replace("\t", "").isprintable()
    assert NASTY_SHOWN in text.replace("\\\\", "\\")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (b"tusk-history\t2\nunheard of\n", "a newer Tusk can read it"),
        (b"", "line 1 is damaged"),
        (VERSION_1.read_bytes()[:-9], "its end is missing"),
        (VERSION_1.read_bytes().replace(b"0.5", b"nan"), 'line 2 is damaged: "nan"'),
        (VERSION_1.read_bytes(), "it is the record of"),
    ],
    ids=["newer", "empty", "cut", "number", "renamed"],
)
def test_a_bad_record_is_skipped_with_a_message(history, record, message):
    history.add(("log", "x" * 5000), name="n" * 5000)
    (history.folder / "job_local2_0001.job").write_bytes(record)
    result = history.tusk("job", "-list", "all")
    assert result.stdout.startswith("Total jobs:1\n")
    assert "job_local2_0001.job: " in result.stderr
    assert message in result.stderr
    assert message in history.tusk("job", "-status", "job_local2_0001", status=1).stderr


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("job -status job_local9_0001", 1, "Could not find job"),
        ("job -report ../x", 1, "Could not find job"),
        (f"job -report {ID} no/such/file", 1, 'Cannot write "no/such/file"'),
        ("job -report", 2, "-report takes JOB_ID"),
        (f"job -kill {ID}", 2, "Ctrl-C"),
        ("job -status job_1_0001", 1, "needs Java"),
        ("job -status foo", 2, "is not a job's ID"),
        ("logs foo", 2, "is not a local job's ID"),
        ("logs -applicationId foo", 2, "is not an application's ID"),
        ("ui --port 65536", 2, "from 0 to 65535"),
    ],
)
def test_mistakes_are_explained(history, command, status, message):
    history.add()
    assert message in history.tusk(*command.split(), status=status).stderr


def test_local_jobs_are_listed_before_the_clusters(history):
    history.add()
    history.add_version_1()
    result = history.tusk("job", "-Dmapreduce.framework.name=yarn", "-list", "all", status=1)
    assert result.stdout.startswith("Local jobs:1\n")
    assert "needs Java" in result.stderr


def test_a_report_is_private(history):
    history.add()
    history.tusk("job", "-report", ID)
    assert Path(f"{ID}.html").stat().st_mode & 0o777 == 0o600


def test_the_server_answers_only_its_owner(history, url):
    history.add()
    address = urlsplit(url)
    assert address.hostname == "127.0.0.1"
    assert request(f"{url}jobs/{ID}", Host="localhost:1")[0] == 200
    for host in ["example.com", f"localhost.example.com:{address.port}", "127.0.0.1:1@x", ""]:
        assert request(f"{url}jobs", Host=host)[0] == 403
    for path in ["/", "/jobs", f"/{'0' * 32}/jobs", f"{address.path[:-2]}/jobs"]:
        assert request(f"http://{address.netloc}{path}")[0] == 403
    assert request(f"{url}jobs/../history/{ID}")[0] == 404
    assert request(f"{url}jobs", "POST")[0] == 405


def test_the_server_outlasts_bad_clients_and_keeps_its_port(history, url):
    address = ("127.0.0.1", urlsplit(url).port)
    with socket.create_connection(address), socket.create_connection(address) as garbage:
        garbage.sendall(b"\xff\x00 nonsense\r\n\r\n")
        assert request(f"{url}jobs") == (200, '{"jobs":[],"skipped":[]}')
    assert "Cannot listen" in history.tusk("ui", "--port", str(address[1]), status=1).stderr

"""The tusk command against real daemons."""

import gzip
import socket
import time
from pathlib import Path

import pytest


def test_files_go_to_hdfs_and_back(tusk, hdfs_dir, tmp_path):
    name = "中 $(x) 'y'"
    (tmp_path / name).write_text("text\n")
    assert tusk("fs", "-put", ".", f"{hdfs_dir}/in", LC_ALL="C").returncode == 0
    assert tusk("fs", "-ls", "-C", f"{hdfs_dir}/in").stdout == f"{hdfs_dir}/in/{name}\n"
    assert tusk("fs", "-cat", f"{hdfs_dir}/in/*").stdout == "text\n"
    assert tusk("fs", "-text", f"{hdfs_dir}/in/*").stdout == "text\n"
    assert tusk("fs", "-get", f"{hdfs_dir}/in/{name}", "back").returncode == 0
    assert (tmp_path / "back").read_text() == "text\n"
    assert tusk("fs", "-rm", "-r", hdfs_dir).stdout == f"Deleted {hdfs_dir}\n"
    assert tusk("fs", "-test", "-e", hdfs_dir).returncode == 1


def test_a_compressed_file_is_read_ahead_from_hdfs(tusk, hdfs_dir, tmp_path):
    text = "".join(f"{number}\n" for number in range(500_000))
    (tmp_path / "numbers.gz").write_bytes(gzip.compress(text.encode(), 1))
    assert tusk("fs", "-put", "numbers.gz", hdfs_dir).returncode == 0
    assert tusk("fs", "-text", f"{hdfs_dir}/numbers.gz").stdout == text


def test_permissions_are_enforced(tusk, hdfs_dir):
    home = tusk("fs", "-ls", "-C", "/user").stdout.split()[0]
    result = tusk("fs", "-touchz", f"{home}/{hdfs_dir}/x", HADOOP_USER_NAME="someone-else")
    assert result.returncode == 1
    assert "Permission denied" in result.stderr


def test_job_lists_and_leaves_no_files(tusk, tmp_path):
    result = tusk("job", "-list", "all", TMPDIR=str(tmp_path))
    assert (result.returncode, result.stderr) == (0, "")
    assert "Total jobs:" in result.stdout
    assert not list(tmp_path.iterdir())


def test_logs_of_an_unknown_application(tusk):
    result = tusk("logs", "-applicationId", "application_1_9999")
    assert result.returncode != 0
    assert "Unable to get ApplicationState" in result.stderr


def test_hadoop_is_found_through_its_launcher(tusk, cluster, tmp_path):
    launcher = tmp_path / "hadoop"
    jars = Path(cluster["HADOOP_HOME"], "share/hadoop/common/*")
    launcher.write_text(f"#!/bin/sh\necho chatter\necho '{cluster['HADOOP_CONF_DIR']}:{jars}'\n")
    launcher.chmod(0o755)
    path = f"{tmp_path}:{cluster['PATH']}"
    result = tusk("job", "-list", PATH=path, HADOOP_HOME="", HADOOP_CONF_DIR="")
    assert "Total jobs:" in result.stdout


@pytest.mark.parametrize("listens", [False, True], ids=["refusing", "silent"])
@pytest.mark.parametrize(
    ("command", "daemon"),
    [
        ("fs {limit} -ls hdfs://{address}/", "the file system hdfs://{address}/"),
        ("job {limit} -jt {address} -list", "the ResourceManager {address}"),
    ],
)
def test_an_unreachable_daemon_is_named(tusk, command, daemon, listens):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        address = f"127.0.0.1:{server.getsockname()[1]}"
        # One case waits out the default.
        limit = "" if listens and "-jt" in command else "-D tusk.hadoop.connect.seconds=5"
        start = time.monotonic()
        result = tusk(*command.format(address=address, limit=limit).split())
    assert time.monotonic() - start < 30
    assert result.returncode == 1
    assert f"cannot reach {daemon.format(address=address)}" in result.stderr
    assert len(result.stderr.splitlines()) == 1

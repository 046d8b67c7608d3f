"""`tusk fs` on local paths: without Java, and against Hadoop's own FsShell."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

from cluster import layout
from cluster.download import download


def make_tree(root: Path) -> None:
    files = {"d/a": "one\n", "d/b c": "two", "d/sub/中": "x" * 1536, "d/zero": "", "k": "y" * 2048}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "empty").mkdir()
    for path in root.rglob("*"):
        os.utime(path, (1e9, 1e9))


def snapshot(root: Path) -> dict[str, bytes | None]:
    return {
        str(path.relative_to(root)): path.read_bytes() if path.is_file() else None
        for path in root.rglob("*")
        if path.suffix != ".crc"
    }


@pytest.mark.parametrize(
    "command",
    [
        "-ls",
        "-ls d/ empty missing k",
        "-ls -R -h d",
        "-ls -C -d d/*",
        "-du -h d/sub k d/a",
        "-du -s d",
        "-cat d/a missing d/b*",
        "-cat d",
        "-mkdir new d k",
        "-mkdir -p x/y d",
        "-put d copy",
        "-put d/a k",
        "-put - typed",
        "-get d/sub/中",
        "-cp -f d/a k",
        "-cp d/a k empty",
        "-cp d/a k missing",
        "-getmerge -nl d merged",
        "-mv d/a k empty",
        "-mv d/a k",
        "-rm d k missing",
        "-rm -r -f d/s* missing",
        "-touchz new d/zero k",
        "-test -d d",
        "-test -e missing",
        "-test -z k",
    ],
)
def test_agrees_with_hadoop(tusk_alone, tmp_path, tmp_path_factory, command):
    download(layout.DEFAULT_VERSION)
    theirs, conf = tmp_path_factory.mktemp("theirs"), tmp_path_factory.mktemp("conf")
    (conf / "core-site.xml").write_text("<configuration/>")
    (conf / "log4j.properties").write_text("log4j.rootLogger=OFF")
    make_tree(theirs)
    make_tree(tmp_path)
    classpath = f"{conf}:{layout.jar_directory(layout.DEFAULT_VERSION)}/*"
    java = [layout.java(), "-XX:TieredStopAtLevel=1", "-cp", classpath]
    expected = subprocess.run(
        [*java, "org.apache.hadoop.fs.FsShell", *shlex.split(command)],
        cwd=theirs,
        env={"LC_ALL": "C.UTF-8", "PATH": os.environ["PATH"]},
        input="typed",
        capture_output=True,
        text=True,
        check=False,
    )

    actual = tusk_alone("fs", *shlex.split(command), stdin="typed")

    order = sorted if "-R" in command else list  # There Hadoop keeps the disk's order.
    assert order(actual.stdout.splitlines(True)) == order(expected.stdout.splitlines(True))
    assert sorted(actual.stderr.splitlines()) == sorted(expected.stderr.splitlines())
    assert actual.returncode == expected.returncode
    assert snapshot(tmp_path) == snapshot(theirs)


@pytest.mark.parametrize("command", ["-cp d d/sub", "-mv d d/sub", "-cp -f k k", "-cp -f k ."])
def test_nothing_is_copied_into_itself(tusk_alone, tmp_path, command):
    make_tree(tmp_path)
    before = snapshot(tmp_path)
    result = tusk_alone("fs", *command.split())
    assert result.returncode == 1
    assert "is the same file, or inside it" in result.stderr
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("command", ["-cp d/all._COPYING_ d/all", "-getmerge d/all.* d/all"])
def test_an_unfinished_copy_is_not_read_while_it_is_overwritten(tusk_alone, tmp_path, command):
    make_tree(tmp_path)
    (tmp_path / "d/all._COPYING_").write_text("half")
    before = snapshot(tmp_path)
    assert "Is an unfinished copy" in tusk_alone("fs", *command.split()).stderr
    assert snapshot(tmp_path) == before


def test_removing_a_link_spares_its_target(tusk_alone, tmp_path):
    make_tree(tmp_path)
    before = snapshot(tmp_path)
    (tmp_path / "link").symlink_to("d")
    assert tusk_alone("fs", "-rm", "-r", "link").returncode == 0
    assert snapshot(tmp_path) == before


def test_names_are_only_text(tusk_alone, tmp_path):
    names = ["$(touch x)", "a:b", "[1]", "-f"]
    assert tusk_alone("fs", "-touchz", "--", *names).returncode == 0
    assert sorted(snapshot(tmp_path)) == sorted(names)
    assert tusk_alone("fs", "-rm", "--", *names).returncode == 0
    assert not snapshot(tmp_path)


def test_file_uris_need_no_java_beside_a_remote_default(tusk_alone, tmp_path):
    make_tree(tmp_path)
    result = tusk_alone("fs", "-fs", "hdfs://localhost:1", "-cat", f"file://{tmp_path}/d/a")
    assert (result.returncode, result.stdout) == (0, "one\n")


@pytest.mark.parametrize(
    ("arguments", "variables", "status", "message"),
    [
        ([], {}, 2, "No command given"),
        (["sf"], {}, 2, 'Unknown command "sf"'),
        (["fs"], {}, 2, "tusk fs -ls"),
        (["fs", "-lss"], {}, 2, "did you mean -ls?"),
        (["fs", "-count", "."], {}, 1, "tusk fs -ls"),
        (["fs", "-D", "x", "-ls"], {}, 2, "-D"),
        (["fs", "-ls", "hdfs://localhost:1/"], {}, 1, "install it, or set JAVA_HOME"),
        (
            ["job", "-kill", "job_1_0001"],
            {"JAVA_HOME": "/none"},
            1,
            '"/none", which has no bin/java',
        ),
        (
            ["job", "-kill", "job_1_0001"],
            {"PATH": os.defpath},
            1,
            "Cannot find Hadoop: set HADOOP_HOME",
        ),
        (["logs", "-help"], {"PATH": os.defpath, "HADOOP_HOME": "/none"}, 1, "neither bin/hadoop"),
    ],
)
def test_mistakes_are_explained(tusk_alone, tmp_path, arguments, variables, status, message):
    result = tusk_alone(*arguments, TMPDIR=str(tmp_path), **variables)
    assert result.returncode == status
    assert message in result.stderr
    assert not snapshot(tmp_path)

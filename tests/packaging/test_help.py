"""What the tusk command and a job say to someone who is looking for the right words."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


def test_every_command_has_help(tusk):
    commands = re.findall(r"^  (\w+)  ", tusk("--help"), re.MULTILINE)
    assert "run" in commands
    for command in commands:
        assert f"tusk {command}" in tusk(command, "--help")
        assert tusk("help", command) == tusk(command, "--help")


def test_version(tusk):
    assert f"VERSION {tusk('--version').split()[1]} " in (PROJECT / "CMakeLists.txt").read_text()


@pytest.mark.parametrize(
    ("words", "suggestion"),
    [
        ("rnu", "run"),
        ("sf", "fs"),
        ("stream", "streaming"),
        ("ui --prot 1", "--port"),
        ("--verison", "--version"),
        ("help exmaple", "example"),
        ("run --cxxflag -g job.cc", "--cxxflags"),
        ("job -lsit", "-list"),
        ("logs -applicationid x", "-applicationId"),
        ("fs -D tusk.memroy=1g -ls", "tusk.memory"),
        ("job -Dtusk.hadoop.connect.second=1 -list", "tusk.hadoop.connect.seconds"),
        ("example word_count", "wordcount"),
        ("example wordcount -overwrite in out", "--overwrite"),
        ("example wordcount -D tusk.worker=1 in out", "tusk.workers"),
        ("example wordcount -D tusk.writeable.a.B=Text in out", "tusk.writable.a.B"),
        ("elephant", None),
        ("example wordcount -D tusk.elephant=1 in out", None),
    ],
)
def test_suggestions(tusk, words, suggestion):
    found = re.findall(r"did you mean (\S+)\?", tusk(*words.split(), status=2))
    assert found == ([suggestion] if suggestion else [])


def test_a_mistyped_setting_in_a_file_is_one_warning(tusk, tmp_path):
    setting = '<configuration><property name="tusk.wrokers" value="1"/></configuration>'
    (tmp_path / "site.xml").write_text(setting)
    output = tusk("example", "wordcount", "-conf", "site.xml", "site.xml", "out")
    assert output.count("did you mean tusk.workers?") == 1


def test_a_mistyped_hadoop_setting_is_one_warning(tusk, tmp_path):
    (tmp_path / "in").write_text("a\n")
    settings = ["-Dmapreduce.job.reduce=3", "-Dmapreduce.job.tags=a", "-Dmapreduce.job.name=b"]
    output = tusk("example", "wordcount", *settings, "in", "out")
    assert re.findall(r"did you mean (\S+)\?", output) == ["mapreduce.job.reduces"]


def test_every_setting_is_in_the_table(tusk):
    table = set(re.findall(r"^tusk\.[\w.]+", tusk("settings"), re.MULTILINE))
    used = set()
    for folder in ("bridge/src", "examples", "include", "src"):
        for path in (PROJECT / folder).rglob("*"):
            if path.suffix in (".cc", ".h", ".java") and path.name != "known_settings.cc":
                used.update(re.findall(r'"(tusk\.[a-z][\w.]*)["{]', path.read_text()))
    # Those are the bridge's Java package and system property.
    settings = {name for name in used - {"tusk.h"} if not name.startswith("tusk.bridge.")}
    # Code may also speak of several settings at once, by the start of their names.
    starts = {start for start in settings for name in table - {start} if name.startswith(start)}
    settings -= {start for start in starts if start.endswith(".")}
    # And the table stands for all the names that follow one of its prefixes.
    prefixes = [name for name in table if name.endswith(".")]
    settings = {next(filter(name.startswith, prefixes), name) for name in settings}
    assert settings == table, "src/conf/known_settings.cc must list what the sources use"


def test_every_example_is_described(tusk):
    described = re.findall(r"^(\w+)\n  \S", tusk("example"), re.MULTILINE)
    assert described == sorted(path.stem for path in PROJECT.glob("examples/*.cc"))


def test_new_keeps_what_exists(tusk, tmp_path):
    tusk("new", "job/")
    assert "-Werror=unused-result" in (tmp_path / "job/CMakeLists.txt").read_text()
    (tmp_path / "job/main.cc").write_text("mine")
    assert "already exists" in tusk("new", "job", status=1)
    assert (tmp_path / "job/main.cc").read_text() == "mine"
    assert "letters" in tusk("new", "a b", status=2)

"""The settings that the code knows are those that the manual lists."""

import re
import subprocess
from pathlib import Path

import pytest
from manual import PAGES, ROOT, prose

KNOWN = ROOT / "src/conf/known_settings.cc"
HADOOPS = r"(?:fs|hadoop|io|mapred|mapreduce|num|stream|yarn|\w+inputformat)\.[a-z{][\w.{},-]*"

# Hadoop's names in the sources that are nothing for a user to set.
INTERNAL = {
    "mapreduce.job.cache.archives",  # How side files reach the nodes.
    "mapreduce.job.cache.files",
    "yarn.resourcemanager.hostname",  # A sign that a cluster is configured.
}

# Names in the manual that Tusk leaves to Hadoop.
LEFT_TO_HADOOP = {
    "mapreduce.job.queuename",
    "mapreduce.map.memory.mb",
    "mapreduce.reduce.cpu.vcores",
    "mapreduce.reduce.memory.mb",
    "mapreduce.task.io.sort.factor",
    "mapreduce.task.io.sort.mb",
}


def table(heading: str) -> list[list[str]]:
    """The cells of the first table under a heading of docs/settings.md."""
    section = prose(ROOT / "docs/settings.md").partition(f"## {heading}\n")[2]
    rows = re.search(r"^\|---.*\n((?:\|.*\n)+)", section, re.MULTILINE)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def names_in(text: str) -> set[str]:
    """Hadoop's names in backticks, with `a.{b,c}` and "`a.b`, `.c`" spelt out."""
    pending = []
    for name, others in re.findall(rf"[` ]({HADOOPS})[^`]*`((?:(?:,| and)\s`\.\w+`)*)", text):
        # `.codec` goes after its name; the others take the place of its last part.
        stem = name.rpartition(".")[0]
        pending += [name]
        pending += [(name if e == ".codec" else stem) + e for e in re.findall(r"\.\w+", others)]
    names = set()
    while pending:
        name = pending.pop()
        if choice := re.search(r"\{(.*?)\}", name):
            pending += [name.replace(choice[0], each, 1) for each in choice[1].split(",")]
        else:
            names.add(name)
    return {name for name in names if not name.endswith(".")}


@pytest.fixture(scope="module")
def used() -> set[str]:
    """Hadoop's names in the C++ sources, as regular expressions."""
    patterns = set()
    for path in (*ROOT.glob("include/**/*.h"), *ROOT.glob("src/**/*.h"), *ROOT.glob("src/**/*.cc")):
        if path.stem not in ("known_settings", "deprecated_names"):
            names = re.findall(rf'"({HADOOPS}|tmp\w+)"', path.read_text())
            patterns.update(name for name in names if not name.endswith((".", ".h", "{}")))
    return {re.escape(name).replace(r"\{\}", r"\w+") for name in patterns - INTERNAL}


@pytest.fixture(scope="module")
def honoured() -> set[str]:
    listed = re.search(r"kHadoopSettings = .*?\}\);", KNOWN.read_text(), re.DOTALL)[0]
    return set(re.findall(r'"(.*)"', listed))


@pytest.fixture(scope="module")
def documented(honoured: set[str]) -> set[str]:
    """Leaves out the pages on how Tusk and its benchmark set up Hadoop."""
    pages = [page for page in PAGES if page.stem not in ("bridge", "benchmark")]
    return honoured.union(*(names_in(prose(page)) for page in pages))


def test_manual_has_the_table_of_tusk_settings(build_dir: Path) -> None:
    printed = subprocess.check_output([build_dir / "tusk", "settings"], text=True)
    listed = "".join(
        f"{name}{'' if default == 'none' else f' (default: {default})'}\n    {meaning}\n"
        for name, default, meaning in table("Tusk's own")
    )
    assert listed.replace("`", "") == printed.replace("`", "")


def test_manual_names_no_other_tusk_setting() -> None:
    known = [name.strip("`") for name, _, _ in table("Tusk's own")]
    for page in PAGES:
        for name in re.findall(r"[` ](tusk\.[a-z][\w.]*\w)", prose(page)):
            starts = (each.rstrip("*") for each in known if each.endswith("*"))
            assert name.startswith(tuple(starts)) or any(
                f"{each}.".startswith(f"{name}.") for each in [*known, "tusk.log"]
            ), f"{page.name}: {name}"


def test_manual_has_the_table_of_hadoop_settings(honoured: set[str]) -> None:
    cells = " ".join(row[0] for row in table("Hadoop's"))
    assert names_in(cells) | set(re.findall(r"`(tmp\w+)`", cells)) == honoured


def test_manual_has_every_name_that_the_code_uses(used: set[str], documented: set[str]) -> None:
    assert [p for p in used if not any(re.fullmatch(p, name) for name in documented)] == []


def test_code_uses_every_name_in_the_manual(used: set[str], documented: set[str]) -> None:
    """A codec's setting is that of its switch, with `.codec` after it."""
    deprecated = (ROOT / "src/conf/deprecated_names.cc").read_text()
    unused = {
        name
        for name in documented
        if not any(re.fullmatch(rf"{pattern}(\.codec)?", name) for pattern in used)
        and f'{{"{name}"' not in deprecated
    }
    assert unused == LEFT_TO_HADOOP

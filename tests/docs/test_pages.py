"""Each page works as written, and its links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest
from manual import PAGES, ROOT, blocks, needs_cluster, prose
from reader import Reader, commands
from stand_ins import STAND_INS

# Files that a page leaves to its reader.
READERS_OWN = {"streaming.md": {"job.py": ROOT / "tests/mrjob/words_by_count.py"}}


def each(pages: list[Path]) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each([page for page in PAGES if blocks(page) and not needs_cluster(page)])
def test_page_works_as_written(page: Path, build_dir: Path, tmp_path: Path) -> None:
    reader = Reader(build_dir, tmp_path)
    for name, source in READERS_OWN.get(page.name, {}).items():
        shutil.copy(source, reader.directory / name)
    reader.follow(blocks(page))


@each(PAGES)
def test_no_block_is_overlooked(page: Path) -> None:
    """As one would be that is indented, or fenced in another way."""
    assert not re.findall(r"```|~~~|<pre|\n\n {4}\S.*", prose(page))


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        ("```java\nint x;\n```", "no test covers"),
        ("```\nplain\n```", "no test covers"),
        ("```text\noutput of nothing\n```", "no test covers"),
        ("```cpp\nint main() {}\n```", "no test covers"),
        ("`a.cc`:\n\n```cpp\nint main() {}\n```", "no command uses a.cc"),
        ("```sh\necho a\n```\n```text\nb\n```", "the output is"),
        ("```sh\necho a b\n```\n```text\n<word>\n```", "the output is"),
        ("```sh\ntusk jbo\ntrue\n```", "Unknown command"),
        ("```sh\ntrue  # exits with 1\n```", "page.md:2"),
        ("```sh\nmake tset\n```", "No rule"),
        ("```sh\nmake bench ARGS='--rwos sort'\n```", "--rwos"),
        ("```sh\nscripts/install-packages biuld java\n```", "page.md:2"),
    ],
)
def test_wrong_page_fails(markdown: str, complaint: str, build_dir: Path, tmp_path: Path) -> None:
    page = tmp_path / "page.md"
    page.write_text(markdown)
    with pytest.raises(AssertionError, match=complaint):
        Reader(build_dir, tmp_path).follow(blocks(page))


def test_every_stand_in_is_needed() -> None:
    scripts = [block.text for page in PAGES for block in blocks(page) if block.language == "sh"]
    written = [command for script in scripts for command, _ in commands(script)]
    for stand_in in STAND_INS:
        assert any(re.fullmatch(stand_in.command, command) for command in written), stand_in


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each(PAGES)
def test_relative_links_resolve(page: Path) -> None:
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each(PAGES)
def test_named_sources_exist(page: Path) -> None:
    folders = "bench|bridge|cluster|examples|include|scripts|src|tests"
    for path in re.findall(rf"`((?:{folders})/[\w./*-]*)`", prose(page)):
        assert any(ROOT.glob(path)), path


def test_readme_leads_to_every_page() -> None:
    linked = re.findall(r"\]\((docs/[\w/-]+\.md)\)", prose(ROOT / "README.md"))
    assert {ROOT / path for path in linked} == {page for page in PAGES if page.parent != ROOT}


def test_readme_has_the_benchmarks_figures() -> None:
    figures = re.findall(r"(?<=\| )\d[\d.]*(?= \|)", prose(ROOT / "README.md"))
    assert figures
    assert set(figures) <= set(re.findall(r"\d+(?:\.\d+)?", prose(ROOT / "docs/benchmark.md")))

"""Each public name has a contract in its header, and a place in docs/api.md."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from manual import ROOT, prose

Name = tuple[str, ...]

# These mean what they mean throughout C++, and their class's comment covers them.
CONVENTIONAL = re.compile(r"::(operator\W|~|Iterator::)")


@pytest.fixture(scope="module")
def commented(tmp_path_factory: pytest.TempPathFactory) -> dict[Name, bool]:
    """For each public name, whether it or one of its overloads has a `///` comment."""
    graph = tmp_path_factory.mktemp("api") / "symbols.json"
    headers = sorted(ROOT.glob("include/tusk/*.h"))
    extract = ["clang++-22", "-std=c++20", "-extract-api", f"-I{ROOT}/include", "-xc++-header"]
    subprocess.run([*extract, *headers, "-o", graph], check=True)
    names: dict[Name, bool] = {}
    for symbol in json.loads(graph.read_text())["symbols"]:
        path = symbol["pathComponents"]
        hidden = "detail" in path or symbol["accessLevel"] != "public"
        if hidden or symbol["kind"]["identifier"] == "c++.namespace":
            continue
        if CONVENTIONAL.search("::".join(path)):
            continue
        # Clang overlooks a comment that follows an alias.
        lines = Path(symbol["location"]["uri"].removeprefix("file://")).read_text().splitlines()
        follows = "///<" in lines[symbol["location"]["position"]["line"]]
        name = tuple(part.partition("<")[0] for part in path if part != "tusk")
        names[name] = names.get(name, False) or "docComment" in symbol or follows
    assert {("Mapper", "map"), ("Csv", "quotes"), ("test", "run"), ("words",)} <= names.keys()
    return names


def test_every_name_has_a_contract(commented: dict[Name, bool]) -> None:
    assert ["::".join(name) for name, has_one in commented.items() if not has_one] == []


def test_every_name_is_in_the_manual(commented: dict[Name, bool]) -> None:
    """A member must be in the same section as its class, and both in backticks."""
    sections = [
        set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", section))))
        for section in prose(ROOT / "docs/api.md").split("\n## ")
    ]
    missing = [name for name in commented if not any(set(name) <= words for words in sections)]
    assert ["::".join(name) for name in missing] == []

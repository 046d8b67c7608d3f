"""Each folder of src/ includes only the headers of the libraries that CMake links it with."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
RULES = (ROOT / "src/CMakeLists.txt").read_text()


def folders_below() -> dict[str, set[str]]:
    """For each folder, those that it may use. A library can name only the ones before it."""
    libraries = re.findall(r"^tusk_library\((\w+)(.*)\)", RULES, re.M)
    (command,) = re.findall(r"^target_link_libraries\(tusk_command(.*)\)", RULES, re.M)
    below: dict[str, set[str]] = {}
    for name, links in [*libraries, ("cli", command)]:
        below[name] = {name}.union(*(below[used] for used in re.findall(r"\btusk_(\w+)", links)))
    return below


def stray_includes(folder: Path, allowed: set[str]) -> list[str]:
    return [
        f"{file.relative_to(ROOT)}: {header}"
        for pattern in ("*.h", "*.cc")
        for file in folder.rglob(pattern)
        for header in re.findall(r'^#include "(.*)"', file.read_text(), re.M)
        if header.partition("/")[0] not in allowed
    ]


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("src/*") if path.is_dir()))
def test_no_include_points_upward(name):
    assert stray_includes(ROOT / "src" / name, folders_below()[name] | {"tusk"}) == []


def test_public_headers_need_nothing_from_src():
    assert stray_includes(ROOT / "include", {"tusk"}) == []

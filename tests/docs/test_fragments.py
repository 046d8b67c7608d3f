"""The manual's C++ that is not a whole program, built as one program."""

import re
from pathlib import Path

from manual import PAGES, Block, blocks
from reader import Reader

INCLUDE = re.compile(r"^#include .*", re.MULTILINE)


def in_scope(number: int, fragment: Block) -> str:
    """One that starts with a type is declarations; any other is the body of a test or function."""
    if fragment.text.startswith(("struct ", "/// ")):
        scope = f"namespace fragment{number}"
    elif "EXPECT_" in fragment.text:
        scope = f"TEST(Manual, Fragment{number})"
    else:
        scope = f"auto fragment{number}(SURROUNDING_VARIABLES)"
    includes = "\n".join(INCLUDE.findall(fragment.text))
    body = INCLUDE.sub("", fragment.text)
    return f'{includes}\n{scope} {{\n#line {fragment.line} "{fragment.page}"\n{body}}}\n'


def test_fragments_build_and_their_expectations_hold(build_dir: Path, tmp_path: Path) -> None:
    fragments = [block for page in PAGES for block in blocks(page) if block.is_fragment]
    source = f'#include "{Path(__file__).with_name("surroundings.h")}"\n'
    source += "".join(in_scope(*numbered) for numbered in enumerate(fragments))
    reader = Reader(build_dir, tmp_path)
    (reader.directory / "all.cc").write_text(source)
    printed = reader.run("tusk run --cxxflags -Werror --ldflags '-lgtest_main -lgtest' all.cc", "")
    assert re.search(r"PASSED  \] [1-9]", printed), printed

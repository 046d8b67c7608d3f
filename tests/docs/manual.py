"""The manual's pages, and their fenced blocks."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
FENCED = re.compile(r"(?:`(\S+\.[a-z]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    """A fenced block. `file` is the name that the sentence before it ends with, if any."""

    file: str | None
    language: str
    text: str
    page: Path
    line: int

    @property
    def place(self) -> str:
        return f"{self.page.name}:{self.line}"

    @property
    def is_fragment(self) -> bool:
        return self.language == "cpp" and not self.file and "int main(" not in self.text


def blocks(page: Path) -> list[Block]:
    text = page.read_text()
    return [
        Block(*match.groups(), page, text.count("\n", 0, match.start(3)) + 1)
        for match in FENCED.finditer(text)
    ]


def prose(page: Path) -> str:
    return FENCED.sub("", page.read_text())


def needs_cluster(page: Path) -> bool:
    return any("make cluster-up" in block.text for block in blocks(page))

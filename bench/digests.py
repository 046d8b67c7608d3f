"""Digests that are equal for outputs that agree."""

import hashlib
import math
import string
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from bench.process import BenchError

BLOCK_SIZE = 1 << 18  # small enough for a block's lines to stay in the CPU's cache

Digest = Callable[[Iterable[bytes]], int]


class Agreement:
    """Insists that all runs of a row give one digest."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._first: tuple[str, int] | None = None

    def check(self, engine: str, digest: int) -> None:
        self._first = self._first or (engine, digest)
        if digest != self._first[1]:
            raise BenchError(f"{self._title}: {engine} and {self._first[0]} disagree")


def blocks_of(output: Path) -> Iterator[bytes]:
    """The text of a file, or of a folder's data files in order, in blocks of whole lines."""
    paths = sorted(output.rglob("[!._]*")) if output.is_dir() else [output]
    for path in (path for path in paths if not path.is_dir()):
        with path.open("rb") as file:
            while block := file.read(BLOCK_SIZE) + file.readline():
                yield block


def of_bytes(blocks: Iterable[bytes]) -> int:
    digest = hashlib.sha256()
    for block in blocks:
        digest.update(block)
    return int.from_bytes(digest.digest())


def of_people(blocks: Iterable[bytes]) -> int:
    """Covers the sequence of (salary, age) and the multiset of rows, but not the order of ties."""
    keys = hashlib.sha256()
    rows = 0
    for block in blocks:
        rows += of_rows([block])
        keys.update(block.translate(None, string.ascii_letters.encode()))  # names are all letters
    return int.from_bytes(keys.digest()) + rows


def of_rows(blocks: Iterable[bytes]) -> int:
    """Covers the multiset of lines."""
    return sum(sum(map(zlib.crc32, block.splitlines(keepends=True))) for block in blocks)


def of_streaming(blocks: Iterable[bytes]) -> int:
    """As `of_rows`, but ignores the tab that Streaming puts after a key without a value."""
    return of_rows(block.replace(b"\t\n", b"\n") for block in blocks)


def of_means(blocks: Iterable[bytes]) -> int:
    """Covers names and about three decimals, since the order of adding changes the last digits.

    A mean of prices can lie exactly where rounding turns; its product with pi cannot.
    """
    rows = (line.split(b"\t") for block in blocks for line in block.splitlines())
    return of_bytes(
        b"%s\t%d\n" % (name, round(float(mean) * math.pi * 1000)) for name, mean in rows
    )


def of_sequence_file(blocks: Iterable[bytes]) -> int:
    """Covers one uncompressed file without metadata, but not where its sync marks are."""
    file = b"".join(blocks)
    key_class_end = 5 + file[4]
    sync_start = key_class_end + 1 + file[key_class_end] + 6
    sync = file[sync_start : sync_start + 16]
    return of_bytes([file.replace(b"\xff" * 4 + sync, b"").replace(sync, b"", 1)])

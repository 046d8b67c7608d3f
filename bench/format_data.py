"""The inputs of the rows about file formats. Each is a folder, which one function here fills."""

import gzip
import io
import itertools
import random
import string
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import data

CITIES = 10_000
DOCUMENT_BYTES = 16_000_000
SMALL_FILE_BYTES = 4_000
RECORDS_PER_SYNC = 1_000


def _names(generator: random.Random, count: int) -> list[bytes]:
    letters = string.ascii_lowercase.encode()
    lengths = generator.choices(range(5, 15), k=count)
    return [bytes(generator.choices(letters, k=length)).capitalize() for length in lengths]


def _priced_rows(generator: random.Random, rows: int, choices: list[bytes]) -> Iterator[bytes]:
    """CSV rows of a serial number, one of `choices`, and a price."""
    prices = [b"%d.%02d" % divmod(cents, 100) for cents in range(1, 100_000)]
    serial = itertools.count(1)
    for size in data.chunk_sizes(rows):
        picks = generator.choices(choices, k=size), generator.choices(prices, k=size)
        yield b"".join(b"%d,%s,%s\n" % (next(serial), *row) for row in zip(*picks, strict=True))


def _gzip(folder: Path, scale: float) -> None:
    with gzip.GzipFile(folder / "prose.txt.gz", "wb", compresslevel=6, mtime=0) as file:
        file.writelines(data.prose(scale))


def _sales(folder: Path, scale: float) -> None:
    generator = random.Random(data.SEED)
    rows = _priced_rows(generator, round(30_000_000 * scale), _names(generator, CITIES))
    data.write(folder / "sales.csv", itertools.chain([b"id,city,price\n"], rows))


def _shop(folder: Path, scale: float) -> None:
    generator = random.Random(data.SEED)
    ids = [b"%d" % number for number in range(max(round(2_000_000 * scale), 1))]
    generator.shuffle(ids)
    customers = (b"%s,%s\n" % row for row in zip(ids, _names(generator, len(ids)), strict=True))
    data.write(folder / "customers.csv", itertools.chain([b"id,name\n"], customers))
    orders = _priced_rows(generator, round(20_000_000 * scale), ids)
    data.write(folder / "orders.csv", itertools.chain([b"id,customer,amount\n"], orders))


def _documents(folder: Path, scale: float) -> None:
    with data.ensure("code", folder.parent, scale).open("rb") as code:
        documents = iter(lambda: code.read(DOCUMENT_BYTES) + code.readline(), b"")
        for number, text in enumerate(documents):
            (folder / f"{number:03}.txt").write_bytes(text)


def _small_files(folder: Path, scale: float) -> None:
    text = io.BytesIO(b"".join(data.prose(0.42 * scale)))
    for number in range(max(round(100_000 * scale), 1)):
        (folder / f"{number:06}.txt").write_bytes(text.read(SMALL_FILE_BYTES) + text.readline())


def _random_records(scale: float) -> Iterator[bytes]:
    generator = random.Random(data.SEED)
    return (generator.randbytes(100 * rows) for rows in data.chunk_sizes(round(10**7 * scale)))


def _tera(folder: Path, scale: float) -> None:
    data.write(folder / "records", _random_records(scale))


def _sequence_file(folder: Path, scale: float) -> None:
    """The same records, as BytesWritables of 10 and 90 bytes."""
    name = b"org.apache.hadoop.io.BytesWritable"
    sync = random.Random(0).randbytes(16)
    record = struct.Struct(">iii10si90s")
    with (folder / "records.seq").open("wb") as file:
        file.write(b"SEQ\x06" + 2 * (bytes([len(name)]) + name) + bytes(6) + sync)
        for chunk in _random_records(scale):
            for number, (key, value) in enumerate(struct.iter_unpack("10s90s", chunk)):
                if number % RECORDS_PER_SYNC == 0:
                    file.write(b"\xff" * 4 + sync)
                file.write(record.pack(4 + 10 + 4 + 90, 4 + 10, 10, key, 90, value))


FOLDERS: dict[str, Callable[[Path, float], None]] = {
    "gzip": _gzip,
    "sales": _sales,
    "shop": _shop,
    "documents": _documents,
    "small-files": _small_files,
    "tera": _tera,
    "sequence-file": _sequence_file,
}


def ensure(name: str, folder: Path, scale: float) -> Path:
    """Returns the input's own folder, filling it on first use."""

    def make(path: Path) -> None:
        path.mkdir(exist_ok=True)
        FOLDERS[name](path, scale)

    return data.made_once(folder, name, scale, make)

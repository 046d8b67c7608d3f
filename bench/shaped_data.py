"""Inputs with a chosen shape of keys. Polars computes them from row numbers."""

import base64
import io
import itertools
import random
import string
from collections.abc import Callable, Iterator
from functools import partial

import polars as pl

from bench import data

ROWS_PER_CHUNK = 500_000
RANGE = 1 << 56  # of the random numbers
ROW = pl.col("row")

_TRIGRAMS = pl.Series(map("".join, itertools.product(string.ascii_lowercase, repeat=3)))


def _mixed(number: pl.Expr, stream: int = 0) -> pl.Expr:
    """A random-looking number below RANGE. Within a stream, distinct numbers stay distinct."""
    generator = random.Random(data.SEED + stream)
    first, second, offset = (pl.lit(generator.getrandbits(56) | 1, pl.UInt64) for _ in range(3))
    number = (number * first + offset) % RANGE
    return number.xor(number // (1 << 28)) * second % RANGE


def _below(limit: float, stream: int, number: pl.Expr = ROW) -> pl.Expr:
    return _mixed(number, stream) // (RANGE // max(round(limit), 1) + 1)


def _zipf(limit: float, stream: int) -> pl.Expr:
    """A rank below `limit`, with a chance that is about inverse to the rank."""
    return (pl.lit(float(limit) + 1) ** (_mixed(ROW, stream) / RANGE)).cast(pl.UInt64) - 1


def _word(number: pl.Expr, trigrams: int = 4) -> pl.Expr:
    """Three letters for each 14 bits of `number`."""
    places = (number // (1 << 14 * place) % (1 << 14) for place in range(trigrams))
    return pl.concat_str(pl.lit(_TRIGRAMS).gather(place) for place in places)


def _lines(rows: float, *steps: dict[str, pl.Expr], separator: str = "\t") -> Iterator[bytes]:
    """Each step computes columns from those of the step before, and the first from ROW."""
    count = max(round(rows), 1)
    for start in range(0, count, ROWS_PER_CHUNK):
        end = min(start + ROWS_PER_CHUNK, count)
        frame = pl.select(row=pl.int_range(start, end, dtype=pl.UInt64)).lazy()
        for step in steps:
            frame = frame.select(**step)
        text = io.BytesIO()
        frame.collect().write_csv(
            text, separator=separator, include_header=False, quote_style="never", float_precision=4
        )
        yield text.getvalue()


def _text(
    words: float, number: pl.Expr, spell: Callable[[pl.Expr], pl.Expr] = _word
) -> Iterator[bytes]:
    """Ten words to a line."""
    for chunk in _lines(words, {"n": number}, {"word": spell(pl.col("n"))}):
        column = pl.read_lines(chunk).to_series()
        whole = column.head(len(column) // 10 * 10).reshape((-1, 10))
        yield (whole.arr.join(" ").str.join("\n").item() + "\n").encode()


def _chinese(scale: float) -> Iterator[bytes]:
    generator = random.Random(data.SEED)
    characters = [chr(code) for code in generator.sample(range(0x4E00, 0x9FA6), 5_000)]
    lengths = generator.choices([1, 2, 3, 4], [15, 60, 15, 10], k=500_000)
    words = pl.Series("".join(generator.choices(characters, k=length)) for length in lengths)
    return _text(55e6 * scale, _zipf(len(words), 1), pl.lit(words).gather)


def _urls(scale: float) -> Iterator[bytes]:
    page = pl.col("page")
    url = pl.format(
        "https://www.example.org/catalogue/departments/{}/{}.html",
        _word(page % 50, 1),
        _word(page),
    )
    return _lines(6e6 * scale, {"page": _mixed(_below(2e6 * scale, 1))}, {"url": url})


_LOG_LINE = pl.format(
    "region=eu-west-1 service=checkout level=INFO host=web-{} time={} GET /cart/{} 200 {}",
    10 + _below(40, 1),
    1_700_000_000_000 + ROW * 20 + _below(5_000, 2),
    _word(_mixed(ROW, 3)),
    _below(50_000, 4),
)


def _logs(scale: float) -> Iterator[bytes]:
    return _lines(4e6 * scale, {"line": _LOG_LINE})


def _amounts(spell: Callable[[pl.Expr], pl.Expr], scale: float) -> Iterator[bytes]:
    numbers = {"key": _below(4e9, 2, _below(4e6 * scale, 1)), "amount": _below(1_000, 3)}
    columns = {"key": spell(pl.col("key").cast(pl.Int64)), "amount": pl.col("amount")}
    return _lines(30e6 * scale, numbers, columns)


def _fraction(number: pl.Expr) -> pl.Expr:
    """Never whole, tiny or huge, since the engines print such numbers differently."""
    return (number // 2 * 2 + 10_001) / 10_000 * (number % 2 * 2 - 1)


def _distinct(scale: float) -> Iterator[bytes]:
    return _text(30e6 * scale, _mixed(ROW))


def _hot_key(scale: float) -> Iterator[bytes]:
    rank = pl.when(_below(10, 1) == 0).then(_below(1e6 * scale, 2) + 1).otherwise(0)
    return _text(30e6 * scale, _mixed(rank.cast(pl.UInt64)))


def _in_order(descending: bool, scale: float) -> Iterator[bytes]:
    lines = pl.read_lines(b"".join(data.sort(scale / 2))).to_series().sort(descending=descending)
    yield (lines.str.join("\n").item() + "\n").encode()


def _large_values(scale: float) -> Iterator[bytes]:
    generator = random.Random(data.SEED)
    for _ in range(max(round(50_000 * scale), 1)):
        text = base64.b64encode(generator.randbytes(7_512))
        yield b"%s\t%s\n" % (text[:16], text[16:])


def _scores(scale: float) -> Iterator[bytes]:
    numbers = {"team": _mixed(_below(1e5 * scale, 1)), "player": _mixed(ROW, 2), "row": ROW}
    columns = {
        "team": _word(pl.col("team"), 3),
        "player": _word(pl.col("player"), 2),
        "score": _below(100_000, 3),
    }
    return _lines(20e6 * scale, numbers, columns, separator=",")


def _addresses(scale: float) -> Iterator[bytes]:
    user = pl.col("user")
    address = pl.format("{}.{}@mail.example.org", _word(user), user)
    return _lines(21e6 * scale, {"user": _mixed(_below(1e7 * scale, 1))}, {"address": address})


def _graph(line: str, scale: float) -> Iterator[bytes]:
    """Each node has four links out and four in."""
    nodes = max(round(1e7 * scale), 1)
    steps = [0, *random.Random(data.SEED).sample(range(1, 10**9), 4)]
    numbers = {str(step): _mixed((ROW + step) % nodes) for step in steps}
    names = (_word(pl.col(name)) for name in numbers)
    return _lines(nodes, numbers, {"line": pl.format(line, *names)})


def _four_words(scale: float) -> Iterator[bytes]:
    words = pl.Series(["Dear", "Bear", "River", "Car"])
    return _text(1e8 * scale, _below(4, 1), pl.lit(words).gather)


def _sessions(numbers: int, scale: float) -> Iterator[bytes]:
    phone = 13_000_000_000 + _below(1e9, 2, _below(1e6 * scale, 1))
    columns = {str(column): _below(32, 3 + column) for column in range(numbers)}
    return _lines(2e7 * scale, {"phone": phone, **columns})


def _events(scale: float) -> Iterator[bytes]:
    return _lines(4e6 * scale, {"id": _word(_mixed(ROW)), "line": _LOG_LINE})


FILES: dict[str, data.Generator] = {
    "chinese": _chinese,
    "urls": _urls,
    "logs": _logs,
    "integers": partial(_amounts, lambda number: number),
    "floats": partial(_amounts, _fraction),
    "distinct": _distinct,
    "hot-key": _hot_key,
    "sorted": partial(_in_order, False),
    "reversed": partial(_in_order, True),
    "large-values": _large_values,
    "scores": _scores,
    "addresses": _addresses,
    "friends": partial(_graph, "{}:{},{},{},{}"),
    "links": partial(_graph, "{} {} {} {} {}"),
    "four-words": _four_words,
    "traffic": partial(_sessions, 2),
    "six-fields": partial(_sessions, 5),
    "events": _events,
}

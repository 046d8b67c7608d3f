"""The benchmark's inputs. Each depends only on its scale, a seed and a Debian package."""

import gzip
import random
import string
import tarfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

DICTIONARY = Path("/usr/share/dictd/gcide.dict.dz")
KERNEL_SOURCE = Path("/usr/src/linux-source-6.1.tar.xz")
SEED = 2004
ROWS_PER_CHUNK = 100_000

Generator = Callable[[float], Iterator[bytes]]  # from a scale to chunks of whole lines

_CONTROLS = bytes(byte for byte in range(32) if byte not in b"\t\n")
_CONTROLS_TO_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))


def _readable_by_all(text: bytes) -> bytes:
    """Removes what some peers refuse or split differently: invalid UTF-8 and control bytes."""
    text = text.decode(errors="replace").encode().translate(_CONTROLS_TO_SPACES)
    return text if text.endswith(b"\n") else text + b"\n"


def _whole_lines(chunks: Iterator[bytes], size: int) -> Iterator[bytes]:
    """Passes on `size` bytes, and the rest of the line in which they end."""
    for chunk in chunks:
        if len(chunk) >= size:
            yield chunk[: chunk.index(b"\n", max(size - 1, 0)) + 1]
            return
        size -= len(chunk)
        yield chunk


def _repeated(make: Callable[[], Iterator[bytes]]) -> Iterator[bytes]:
    while True:
        yield from make()


def _kernel_files() -> Iterator[bytes]:
    with tarfile.open(KERNEL_SOURCE, "r|xz") as archive:
        for member in archive:
            is_source = member.isfile() and member.name.endswith((".c", ".h"))
            if is_source and (file := archive.extractfile(member)):
                yield _readable_by_all(file.read())


def chunk_sizes(rows: int) -> Iterator[int]:
    return (min(ROWS_PER_CHUNK, rows - start) for start in range(0, rows, ROWS_PER_CHUNK))


def prose(scale: float) -> Iterator[bytes]:
    text = _readable_by_all(gzip.decompress(DICTIONARY.read_bytes()))
    return _whole_lines(_repeated(lambda: iter([text])), round(25 * len(text) * scale))


def _code(scale: float) -> Iterator[bytes]:
    return _whole_lines(_repeated(_kernel_files), round(10**9 * scale))


def sort(scale: float) -> Iterator[bytes]:
    generator = random.Random(SEED)
    alphabet = (string.ascii_letters + string.digits + "+/").encode()
    for rows in chunk_sizes(round(10_000_000 * scale)):
        lines = bytearray(generator.randbytes(100 * rows).translate(alphabet * 4))
        lines[99::100] = b"\n" * rows
        yield bytes(lines)


def _people(scale: float) -> Iterator[bytes]:
    generator = random.Random(SEED)
    letter_of_byte = (string.ascii_lowercase.encode() * 10)[:256]
    for rows in chunk_sizes(round(30_000_000 * scale)):
        letters = generator.randbytes(12 * rows).translate(letter_of_byte)
        columns = zip(
            range(0, len(letters), 12),
            generator.choices(range(3, 13), k=rows),
            generator.choices(range(18, 81), k=rows),
            generator.choices(range(1_000, 200_001), k=rows),
            strict=True,
        )
        yield b"".join(
            b"%s\t%d\t%d\n" % (letters[start : start + length].capitalize(), age, salary)
            for start, length, age, salary in columns
        )


def _three_lines(_scale: float) -> Iterator[bytes]:
    yield b"Dear Bear River\nCar Car River\nDear Car Bear\n"


def made_once(folder: Path, name: str, scale: float, make: Callable[[Path], None]) -> Path:
    """The input's path, which `make` fills on first use. Scale 1 is the published size."""
    path = folder / name
    if scale != 1:
        path = path.with_name(f"{path.stem}-{scale:g}{path.suffix}")
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        make(partial)
        partial.rename(path)
    return path


def write(path: Path, chunks: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(chunks)


FILES: dict[str, Generator] = {
    "prose": prose,
    "code": _code,
    "sort": sort,
    "people": _people,
    "three-lines": _three_lines,
}


def ensure(name: str, folder: Path, scale: float, files: dict[str, Generator] = FILES) -> Path:
    return made_once(folder, f"{name}.txt", scale, lambda path: write(path, files[name](scale)))

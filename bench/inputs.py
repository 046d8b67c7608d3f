"""Every input by its name, whichever module makes it."""

from pathlib import Path

from bench import data, format_data, process


def ensure(name: str, folder: Path, scale: float) -> Path:
    """Returns the input's file or folder, which is made on first use, and is in the page cache."""
    if name in format_data.FOLDERS:
        path = format_data.ensure(name, folder, scale)
    elif name in data.FILES:
        path = data.ensure(name, folder, scale)
    else:
        from bench import shaped_data  # Tests import the benchmark without its packages.

        path = data.ensure(name, folder, scale, shaped_data.FILES)
    process.run(["sh", "-c", 'find "$0" -type f -exec cat {} + >/dev/null', str(path)])
    return path

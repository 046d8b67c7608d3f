"""Every input by its name, whichever module makes it."""

from pathlib import Path

from bench import data, format_data, process, shaped_data


def ensure(name: str, folder: Path, scale: float) -> Path:
    """Returns the input's file or folder, which is made on first use, and is in the page cache."""
    if name in format_data.FOLDERS:
        path = format_data.ensure(name, folder, scale)
    else:
        path = data.ensure(name, folder, scale, data.FILES | shaped_data.FILES)
    process.run(["sh", "-c", 'find "$0" -type f -exec cat {} + >/dev/null', str(path)])
    return path

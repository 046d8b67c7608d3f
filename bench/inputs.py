"""Every input by its name, whichever module makes it."""

from pathlib import Path

from bench import data, format_data, shaped_data


def ensure(name: str, folder: Path, scale: float) -> Path:
    """Returns the input's file or folder, making it on first use."""
    if name in format_data.FOLDERS:
        return format_data.ensure(name, folder, scale)
    return data.ensure(name, folder, scale, data.FILES | shaped_data.FILES)

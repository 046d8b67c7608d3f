"""Parses its arguments as the benchmark's options, and measures nothing."""

import sys
import tomllib
from unittest import mock

from manual import ROOT

if __name__ == "__main__":
    # The modules that mypy does without are those that only `make bench` installs.
    for peers in tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["mypy"]["overrides"]:
        sys.modules |= {name.removesuffix(".*"): mock.MagicMock() for name in peers["module"]}
    from bench.__main__ import _parse_arguments

    _parse_arguments()

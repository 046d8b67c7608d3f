"""Parses its arguments as the benchmark's options, and measures nothing."""

import sys
from unittest import mock

if __name__ == "__main__":
    # Only `make bench` installs the library that draws the chart.
    sys.modules["vl_convert"] = mock.Mock()
    from bench.__main__ import _parse_arguments

    _parse_arguments()

"""The manual's commands that a test cannot run as they stand, and what it runs in their place."""

import re
from typing import NamedTuple


class StandIn(NamedTuple):
    """`script` may use the groups of `command`, $ROOT for the checkout, and $PYTHON."""

    command: str
    reason: str
    script: str


STAND_INS = [
    StandIn(
        r"make bench(?: ARGS='(.*)')?",
        "takes many minutes",
        r'make -nC "$ROOT" bench >/dev/null; '
        r'PYTHONPATH=$ROOT "$PYTHON" "$ROOT/tests/docs/bench_options.py" \1',
    ),
    StandIn(
        r"make demo",
        "installs packages, and would reconfigure the build under test",
        r'make -nC "$ROOT" demo >/dev/null; "$ROOT/scripts/demo" build',
    ),
    StandIn(
        r"make((?: [\w-]+)?)",
        "installs packages, builds, runs these tests, or starts or stops their cluster",
        r'make -nC "$ROOT"\1 >/dev/null',
    ),
    StandIn(
        r"scripts/install-packages (.*)",
        "installs packages",
        r'for group in \1; do grep -qF "[$group]=" "$ROOT/scripts/install-packages"; done',
    ),
    StandIn(
        r"sudo apt-get install \./build/(\S+)",
        "installs a package, which tests/packaging unpacks and uses",
        r"(cd build && cpack -B ~/package >/dev/null); dpkg-deb --info ~/package/\1",
    ),
    StandIn(
        r"export HADOOP_HOME=\.\.\. HADOOP_CONF_DIR=\.\.\.",
        "has values that the cluster's fixture has already set",
        r'test -d "$HADOOP_HOME"; test -d "$HADOOP_CONF_DIR"',
    ),
    StandIn(
        r"(tusk ui)",
        "serves until it is stopped",
        r'exec 3< <(exec \1); server=$!; head -n 1 <&3; kill "$server"',
    ),
    StandIn(
        r"\w+=\d+ python3 -m pytest (.*)",
        "fuzzes for minutes",
        r'(cd "$ROOT" && "$PYTHON" -m pytest --collect-only -q \1)',
    ),
]


def runnable(command: str) -> str:
    for stand_in in STAND_INS:
        if match := re.fullmatch(stand_in.command, command):
            return match.expand(stand_in.script)
    return command

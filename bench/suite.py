"""What the command line needs from each part of the benchmark."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from bench.measure import Plan
from bench.results import Columns, Results


@dataclass(frozen=True)
class Suite:
    rows: list[str]
    measure: Callable[[str, Plan], Columns]
    render: Callable[[Results], str]  # as Markdown, given those of its rows that have results
    setting: Callable[[], AbstractContextManager[object]] = nullcontext  # lasts for all its rows

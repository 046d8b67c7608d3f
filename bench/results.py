"""What was measured, and the JSON file that gathers it across invocations."""

import json
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path

from bench.digests import Agreement
from bench.process import BenchError, Usage


@dataclass
class Result:
    """One engine's runs of one row."""

    seconds: list[float] = field(default_factory=list)
    cpu_seconds: list[float] = field(default_factory=list)
    peak_bytes: int = 0
    is_warm_up: bool = False  # there was no later run, so the warm-up's time stands
    digest: int | None = None
    failure: str = ""

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    @property
    def cpu(self) -> float:
        return statistics.median(self.cpu_seconds)

    def record(self, usage: Usage, is_warm_up: bool = False) -> None:
        if self.is_warm_up:
            self.seconds, self.cpu_seconds = [], []
        self.is_warm_up = is_warm_up
        self.seconds.append(usage.seconds)
        self.cpu_seconds.append(usage.cpu_seconds)
        self.peak_bytes = max(self.peak_bytes, usage.peak_bytes)


Columns = dict[str, Result]  # by engine, or by the way in which Tusk ran
Results = dict[str, Columns]  # by row


def load(path: Path) -> Results:
    try:
        stored = json.loads(path.read_text()) if path.exists() else {}
        return {key: {n: Result(**f) for n, f in row.items()} for key, row in stored.items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise BenchError(f"{path} does not hold results ({error}); delete it") from error


def merge(path: Path, key: str, columns: Columns) -> None:
    """Replaces these columns of a row. Their outputs must agree with those of the others."""
    results = load(path)
    results[key] = results.get(key, {}) | columns
    agreement = Agreement(f"{key} in {path}")
    for name, result in results[key].items():
        if result.digest is not None:
            agreement.check(name, result.digest)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(results, default=asdict, indent=1))
    partial.rename(path)

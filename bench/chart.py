"""Tusk against the fastest peer, row by row, as SVG."""

import vl_convert

from bench.engines import ENGINES
from bench.measure import fastest_peer
from bench.process import BenchError
from bench.results import Results


def draw(results: Results) -> str:
    """The chart has a background of its own, so it reads the same on light and dark pages."""
    bars = []
    for key, columns in results.items():
        if (peer := fastest_peer(columns)) and "tusk" in columns:
            times = columns[peer].median / columns["tusk"].median
            label = f"{times:.1f}x {ENGINES[peer].title}"
            bars.append({"row": key, "times": times, "end": max(times, 1), "label": label})
    if not bars:
        raise BenchError("there is nothing to draw: no row has results for Tusk and a peer")
    across = {
        "type": "quantitative",
        "title": "The peer's time over Tusk's",
        "scale": {"type": "log", "base": 2},
    }
    colour = {"condition": {"test": "datum.times < 1", "value": "#d9822b"}, "value": "#3b7dbf"}
    specification = {
        "title": "Tusk against the fastest peer",
        "background": "white",
        "padding": 16,
        "width": 520,
        "height": {"step": 18},
        "config": {"axis": {"labelFontSize": 12}, "view": {"stroke": None}},
        "data": {"values": bars},
        "encoding": {"y": {"field": "row", "type": "nominal", "sort": None, "title": None}},
        "layer": [
            {
                "mark": "bar",
                "encoding": {"x": across | {"field": "times"}, "x2": {"datum": 1}, "color": colour},
            },
            {
                "mark": {"type": "text", "align": "left", "dx": 4},
                "encoding": {"x": across | {"field": "end"}, "text": {"field": "label"}},
            },
        ],
    }
    return str(vl_convert.vegalite_to_svg(specification))

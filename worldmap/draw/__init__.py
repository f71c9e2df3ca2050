"""The course's pictures: a result goes in, and a `Picture` comes out."""

from .caves import cave, critical_passages, digging, forest, sealed_rooms
from .charts import bars, failures, histogram, spread, trend
from .depth import depth_first
from .islands import crossings, cut, exchange, network
from .maps import components, landmarks, numbers, route, search, terrain
from .palette import ANSWER, FAULT, WORK
from .picture import Picture
from .sight import fog, line, one_way, shadows, traffic
from .text import source

__all__ = [
    "ANSWER",
    "FAULT",
    "WORK",
    "Picture",
    "bars",
    "cave",
    "components",
    "critical_passages",
    "crossings",
    "cut",
    "depth_first",
    "digging",
    "exchange",
    "failures",
    "fog",
    "forest",
    "histogram",
    "landmarks",
    "line",
    "network",
    "numbers",
    "one_way",
    "route",
    "sealed_rooms",
    "search",
    "shadows",
    "source",
    "spread",
    "terrain",
    "traffic",
    "trend",
]

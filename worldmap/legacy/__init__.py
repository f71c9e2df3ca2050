"""What only programs written for earlier releases need. Nothing here runs until it is asked for.

The modules in paths/ import as `worldmap.course` and so on.
"""

from pkgutil import resolve_name
from typing import Any

OLD_NAMES = {  # by module: each name that it once had, and where in the package that is now
    "worldmap.bridges": {"search_on_stack": "legacy.stack:search_on_stack"},
    "worldmap.draw": {
        "digging": "legacy.pictures:digging",
        "forest": "legacy.pictures:forest",
        "source": "legacy.pictures:source",
    },
    "worldmap.locale": {"later": "locale:tr_noop"},
    "worldmap.observe": {"Moment": "bridges:Critical", "Searched": "pathfinding:Search"},
    "worldmap.pitfalls": {
        "MAX_RECURSIVE_VERTICES": "legacy.wrong:MAX_RECURSIVE_VERTICES",
        "wrong_link_to_nearest": "legacy.wrong:wrong_link_to_nearest",
        "wrong_bridges_skipping_vertex": "legacy.wrong:wrong_bridges_skipping_vertex",
        "wrong_path_by_typical_cell": "legacy.wrong:wrong_path_by_typical_cell",
        "wrong_search_on_every_click": "legacy.wrong:wrong_search_on_every_click",
        "wrong_sees_one_way": "legacy.wrong:wrong_sees_one_way",
    },
}


def add_old_names(module: dict[str, Any]) -> None:
    """Let the module with these globals give its old names too, each loaded on first use."""
    old = OLD_NAMES[module["__name__"]]

    def load(name: str) -> Any:
        if name not in old:
            raise AttributeError(f"module {module['__name__']!r} has no attribute {name!r}")
        return resolve_name(f"worldmap.{old[name]}")

    public = module.get("__all__") or [name for name in module if not name.startswith("_")]
    module.update(__getattr__=load, __all__=[*public, *old])

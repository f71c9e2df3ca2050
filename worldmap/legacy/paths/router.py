from worldmap.fast.router import *  # noqa: F403
from worldmap.pathfinding import Search as Route  # noqa: F401

"""The code that the course teaches, and nothing else. Start here.

| file | lesson |
|---|---|
| generation.py | 1. union-find and Kruskal's algorithm |
| bridges.py | 2. critical bridges and hubs |
| pathfinding.py | 3. breadth-first search, Dijkstra, A* and labels |
| fog.py | 4. Bresenham's line and shadowcasting |
| pitfalls.py | 5. six plausible, wrong programs |

Each file holds its notebook's `algorithm` cells, in their order. No function here checks its
arguments, counts its work or is tuned for speed.
"""

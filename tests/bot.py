"""A player of the game. It gets each screen and nothing else, and knows what the notebook tells."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from worldmap.lessons.fog import bresenham_line

STEPS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1), " ": (0, 0)}
COSTS = {"=": 0.5, ".": 1, "f": 3, "s": 5}
SIGHT, REST = 4, 6
HEART = 30  # the detour that a heart is worth
DEPTH, WIDTH = 12, 25  # how many turns it thinks ahead, and how many plans it keeps


class Foe(NamedTuple):
    """An archer as the bot imagines him."""

    cell: tuple
    rest: int
    aims: bool
    goal: tuple
    time: float = 0


class Bot:
    def __init__(self):
        self.terrain, self.foes, self.visits = None, (), {}

    def move(self, screen):
        self.read(screen)
        if self.should_burn():
            return "b"
        far = self.distances(self.goal())
        key = self.think(far) if self.foes else self.best_step(far)
        self.foes, _ = self.after(self.foes, dict(self.steps(self.me))[key])
        return key

    def read(self, screen):
        if screen["terrain"] != self.terrain:
            self.terrain, self.tables, self.sights = screen["terrain"], {}, {}
            self.cost = {
                (r, c): COSTS.get(symbol, 15 if r % 6 == 0 or c % 8 == 0 else 2)
                for r, row in enumerate(self.terrain)
                for c, symbol in enumerate(row)
                if symbol in COSTS or symbol == " "
            }
        signs = screen["signs"]
        at = {kind: [cell for cell, sign in signs if sign in kind] for kind in [*"@B*i!", "+!"]}
        [self.me], [self.boat], self.gems = at["@"], at["B"], at["*"]
        self.torch, self.critical, self.bridges = at["i"], at["!"], at["+!"]
        self.visits[self.me] = self.visits.get(self.me, 0) + 1
        seen = [(cell, int(sign[1:] or 0)) for cell, sign in signs if sign[0] == "A"]
        hidden = [
            foe
            for foe in self.foes
            if foe.cell not in screen["lit"] and foe.cell != foe.goal and foe.cell in self.cost
            if all(apart(foe.cell, cell) > 2 for cell, _ in seen)
        ]
        self.foes = (*hidden, *(Foe(cell, rest, not rest, self.me) for cell, rest in seen))

    def goal(self):
        """The gems; then each bridge of the boat's island, to burn it; then the boat."""
        near = self.distances(self.me)
        last = [b for b in self.bridges if b[0] <= 6 and b[1] <= 8 and b != self.me]
        if self.me in self.bridges and not self.gems:
            last = []
        if not self.gems and self.visits[self.boat] < 2:
            last = [] if not is_home(self.me) else last
        return min(self.gems or last or [self.boat], key=lambda cell: near.get(cell, inf))

    def should_burn(self):
        if self.torch in ([], [self.me]):
            return False
        [bridge] = self.torch
        known = {(r, c) for r, c in self.cost if self.terrain[r][c] != " "} - {bridge}
        mine = self.flood(self.me, known)
        if self.boat not in mine:
            return False
        if bridge in self.critical:
            behind = self.flood(bridge, known - mine)
            islands = {island(cell) for cell in mine if cell not in self.bridges}
            is_safe = all(island(gem) in islands for gem in self.gems)
        else:
            behind, is_safe = {bridge}, True
        if not is_safe:
            return False
        is_chased = any(foe.cell in behind or apart(foe.cell, bridge) < 3 for foe in self.foes)
        return bridge in self.critical or is_chased or (not self.gems and is_home(self.me))

    def flood(self, start, land):
        found, todo = {start}, [start]
        while todo:
            for _, to in self.steps(todo.pop()):
                if to in land and to not in found:
                    found.add(to)
                    todo.append(to)
        return found

    def steps(self, cell):
        around = ((key, (cell[0] + r, cell[1] + c)) for key, (r, c) in STEPS.items())
        return [(key, to) for key, to in around if to in self.cost]

    def distances(self, goal):
        if goal not in self.tables:
            far, frontier = {}, [(0, goal)]
            while frontier:
                distance, cell = heappop(frontier)
                if cell not in far:
                    far[cell] = distance
                    r, c = cell
                    for to in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                        if to in self.cost and to not in far:
                            heappush(frontier, (distance + self.cost[cell], to))
            self.tables[goal] = far
        return self.tables[goal]

    def best_step(self, far):
        steps = self.steps(self.me)[:-1]
        return min(steps, key=lambda step: far.get(step[1], inf) + self.cost[step[1]])[0]

    def sees(self, a, b):
        if (a, b) not in self.sights:
            self.sights[a, b] = apart(a, b) <= SIGHT and not any(
                self.terrain[r][c] in "^#" for r, c in bresenham_line(*sorted([a, b]))[1:-1]
            )
        return self.sights[a, b]

    def after(self, foes, me):
        """The archers after a step to this cell, and the number of their hits."""
        moved, hits = [], 0
        for cell, rest, aims, goal, time in foes:
            if rest:
                rest -= 1
            elif aims and self.sees(cell, me):
                rest, hits = REST, hits + 1
            else:
                time, far = min(time, 0) + self.cost[me], self.distances(goal)
                while time > 0 and cell != goal and cell in far and not self.sees(cell, me):
                    ways = [to for _, to in self.steps(cell)[:-1]]
                    cell = min(ways, key=lambda to: far[to] + self.cost[to])
                    time -= self.cost[cell]
            sees = self.sees(cell, me)
            moved.append(Foe(cell, rest, sees and not rest, me if sees else goal, time))
        return tuple(moved), hits

    def think(self, far):
        """The first key of the best plan. Going round in circles makes a heart seem cheaper."""
        heart = HEART / max(1, self.visits[self.me] - 3)
        plans = [(0, 0, "", self.me, self.foes)]
        for _ in range(DEPTH):
            longer = {}
            for _, paid, keys, me, foes in plans:
                for key, to in self.steps(me):
                    moved, hits = self.after(foes, to)
                    price = paid + hits * heart + (0.1 if far.get(me) else 0)
                    if to in far and far[to] == 0 and not hits and keys == "":
                        return key
                    plan = price + far.get(to, 999), price, keys + key, to, moved
                    longer[to, moved] = min(plan, longer.get((to, moved), plan))
            plans = sorted(longer.values())[:WIDTH]
        return plans[0][2][0]


def apart(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def island(cell):
    return cell[0] // 6, cell[1] // 8


def is_home(cell):
    return island(cell) == (0, 0)

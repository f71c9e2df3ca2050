"""A player of the game. It gets each screen and nothing else, and knows what the notebook tells."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from worldmap.lessons.fog import bresenham_line

STEPS = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1), " ": (0, 0)}
COSTS = {"=": 0.5, ".": 1, "f": 3, "s": 5}
SIGHT, AIM, RELOAD = 4, 3, 12
HEART = 15  # the minutes that a heart is worth
AHEAD, PLANS = 5, 300  # how many minutes of the way it plans, and how many plans it tries


class Foe(NamedTuple):
    """An archer as the bot imagines him."""

    cell: tuple
    bow: int
    goal: tuple
    minutes: float = 0


def play(game, most=2000):
    """Play to the end, and give the moves."""
    bot, moves = Bot(), []
    while not (screen := game.screen())["ending"] and len(moves) < most:
        moves.append(bot.move(screen))
        game.play(moves[-1])
    return moves


class Bot:
    def __init__(self):
        self.terrain, self.foes, self.visits = None, (), {}

    def move(self, screen):
        self.read(screen)
        if self.should_burn():
            return "b"
        far = self.distances(self.goal())
        key = self.think(far) if self.foes else self.best_step(far)
        to = dict(self.steps(self.me))[key]
        self.foes, _ = self.after(self.foes, to, 1 if key == " " else self.cost[to])
        return key

    def read(self, screen):
        if screen["terrain"] != self.terrain:
            self.terrain, self.tables, self.sights = screen["terrain"], {}, {}
            self.cost = {
                (r, c): COSTS.get(symbol) or hoped_cost((r, c))
                for r, row in enumerate(self.terrain)
                for c, symbol in enumerate(row)
                if symbol in COSTS or (symbol == " " and hoped_cost((r, c)))
            }
        signs = [(cell, sign) for cell, sign in screen["signs"] if cell[0] > 0]
        at = {kind: [cell for cell, sign in signs if sign in kind] for kind in [*"@B*i!", "+!"]}
        [self.me], [self.boat], self.gems = at["@"], at["B"], at["*"]
        self.torch, self.critical, self.bridges = at["i"], at["!"], at["+!"]
        self.torches = sum(cell[0] == 0 and sign == "i" for cell, sign in screen["signs"])
        self.visits[self.me] = self.visits.get(self.me, 0) + 1
        hidden = [
            foe
            for foe in self.foes
            if foe.cell not in screen["lit"] and foe.cell != foe.goal and foe.cell in self.cost
        ]
        seen = [self.recognised(cell, sign[1:]) for cell, sign in signs if sign[0] == "A"]
        self.foes = (*(a for a in hidden if all(apart(a.cell, b.cell) > 1 for b in seen)), *seen)

    def recognised(self, cell, badge):
        if badge == "z":
            bow = min((foe.bow for foe in self.foes if foe.cell == cell), default=0)
            return Foe(cell, min(bow, -1), self.me)
        return Foe(cell, AIM + 1 - int(badge) if badge else 0, self.me)

    def goal(self):
        """The gems; then the boat; and if it is not safe there, each bridge of its island."""
        near, exits = self.distances(self.me), list(filter(is_by_boat, self.bridges))
        if self.gems:
            goals = self.gems
        elif exits and any(is_by_boat(foe.cell) and foe.cell not in exits for foe in self.foes):
            outside = [cell for cell in near if not is_by_boat(cell) and apart(cell, exits[0]) > 2]
            goals = [
                cell for cell in outside if not any(self.sees(f.cell, cell) for f in self.foes)
            ]
        elif not is_by_boat(self.me) or self.me in exits or set(self.torch) & set(exits):
            goals = [self.boat]
        else:
            rim = [(r, c) for r, c in near if is_by_boat((r, c)) and (r == 12 or c == 24)]
            unseen = [(r, c) for r, c in rim if self.terrain[r][c] == " "]
            goals = exits or (unseen if self.boat in self.visits else [])
        return min(goals or [self.boat], key=lambda cell: near.get(cell, inf))

    def should_burn(self):
        """With every gem, and the boat on our side, burn a bridge that has no archer before it."""
        if self.gems or self.torch in ([], [self.me]):
            return False
        [bridge] = self.torch
        if not (is_by_boat(bridge) and is_by_boat(self.me)) or self.me in self.bridges:
            return False
        known = {(r, c) for r, c in self.cost if self.terrain[r][c] != " "} - {bridge}
        mine = self.flood(self.me, {cell for cell in known if is_by_boat(cell)})
        return self.boat in mine and not any(foe.cell in mine for foe in self.foes)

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
            far, frontier = {}, [(0, goal)] if goal in self.cost else []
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

    def after(self, foes, me, minutes):
        """The archers after a step to this cell, and the number of their hits."""
        moved, hits = [], 0
        for cell, bow, goal, left in foes:
            if bow >= 0 and not self.sees(cell, me):
                bow, left, far = 0, min(left, 0) + minutes / 2, self.distances(goal)
                while left > 0 and cell != goal and cell in far and not self.sees(cell, me):
                    ways = [to for _, to in self.steps(cell)[:-1]]
                    cell = min(ways, key=lambda to: far[to] + self.cost[to])
                    left -= self.cost[cell]
            if bow < 0:
                bow += 1
            elif self.sees(cell, me):
                bow, goal = bow + 1, me
            if bow > AIM:
                bow, hits = -RELOAD, hits + 1
            moved.append(Foe(cell, bow, goal, left))
        return tuple(moved), hits

    def think(self, far):
        """The first key of the cheapest plan that gets well ahead, with no bow drawn at its end."""
        enough = max(far.get(self.me, 0) - AHEAD, 0)
        plans, done = [(0, 0, "", self.me, self.foes)], set()
        while plans and len(done) < PLANS:
            _, paid, keys, me, foes = heappop(plans)
            if keys and far[me] <= enough and (far[me] == 0 or all(foe.bow <= 0 for foe in foes)):
                return keys[0]
            state = me, *((foe.cell, foe.bow) for foe in foes)
            if state not in done:
                done.add(state)
                for key, to in self.steps(me):
                    minutes = 1 if key == " " else self.cost[to]
                    moved, hits = self.after(foes, to, minutes)
                    price = paid + minutes + hits * HEART
                    if to in far:
                        heappush(plans, (price + 2 * far[to], price, keys + key, to, moved))
        return self.best_step(far)


def hoped_cost(cell):
    """What a cell in the fog may cost. Roads, and so bridges, run along odd rows and columns."""
    r, c = cell
    if r in (0, 18) or c in (0, 32) or (r % 6 == 0 and c % 2 == 0) or (c % 8 == 0 and r % 2 == 0):
        return None
    return 8 if r % 6 == 0 or c % 8 == 0 else 1.5


def apart(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def is_by_boat(cell):
    """Is it on the boat's island, or on one of its bridges?"""
    return cell[0] >= 12 and cell[1] >= 24

"""A function that asks for neighbours, on a map or a graph: a search, or a flood fill."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from math import inf, isclose
from typing import Any, NamedTuple

from ...draw.islands import in_words
from ...grid import Grid
from ...lessons.pathfinding import manhattan
from ...locale import tr, tr_n, tr_noop
from ...observe import Recording
from ...observe.answers import Place, World, is_number, is_place
from ...observe.counts import searched
from ...observe.inputs import NEIGHBOURS
from ...observe.variables import Timeline, keyed, shown
from .places import PlaceScene
from .scene import joined

TAKES = tr_noop("{name} takes {place} next.")
TAKES_LEAST = tr_noop("{name} takes {place} next: its {rank} is the least.")
WINS_TIE = tr_noop("{name} takes {place} next: its {rank} is the least, and it wins the tie.")
STOPS = tr_noop("{name} asks for no more neighbours. The goal counts as expanded too.")
SKIPS = tr_noop("{name} takes the stale entry {entry} and skips it: {place} is expanded already.")
IMPROVES = tr_noop(
    "{name} improves the known distance to {place} from {old:g} to {new:g}, by way of {by}."
)


class Entry(NamedTuple):
    """An item of the queue. Its `numbers` are empty unless a priority comes before the place."""

    numbers: list[float]
    place: Place
    item: Any


class Expansion(NamedTuple):
    """The true g of a place, and each neighbour that it brings nearer: the old g, and the new."""

    g: float
    improved: dict[Place, tuple[float, float]]


class SearchScene(PlaceScene):
    """A move is one expansion. A place begins at index `at` of an item of the `queue`."""

    queue: Timeline | None

    def __init__(
        self, run: Recording, world: World, marked: dict[str, Any], layout: Any, judged: bool
    ) -> None:
        super().__init__(run, world, marked, layout, judged)
        self.asked = run.reads[NEIGHBOURS]
        self.order = searched(world, self.path, [read.what for read in self.asked]).order
        ends, limits = [], [*(read.step for read in self.asked[1:]), run.last]
        for read, limit in zip(self.asked, limits, strict=True):
            turn = bisect_right(run.after_reads, read.step)
            ends.append(min([*run.after_reads[turn : turn + 1], limit]))
        first = min(run.steps.index(run.steps[ends[0]]), self.asked[0].step)
        self.moves = [*[first, *ends][: len(self.order)], run.last]
        self.seconds = 2.5 if self.graph else 0.15 if len(self.moves) > 100 else 0.8
        tried = product(run.timelines, [0, 1, 2, 3, 4, -1 if self.graph else -2])
        self.queue, self.at = next((pair for pair in tried if self._is_queue(*pair)), (None, 0))
        self.unseen = "" if self.queue else tr("None of its variables was seen to be a queue.")

    @property
    def highlight(self) -> int:
        """On a graph, the first distance that improves."""
        improving = (n for n in range(self.last) if self.graph and any(self._improvements(n)))
        return next(improving, super().highlight)

    def describe(self, move: int) -> str:
        if not self.has_room:  # for the numbers that these sentences speak of
            return self._takes(move)
        skips = [self._say(SKIPS, one.place, entry=self._text(one)) for one in self._skipped(move)]
        return joined(*self._improvements(move), *skips, self._takes(move))

    def result(self) -> str:
        done = tr_n(
            "{name} is done after {n} expansion.",
            "{name} is done after {n} expansions.",
            len(self.order),
            name=self.name,
        )
        said = [done, self.returns()]
        if self.returned and not self.judged and set(self.returned) & set(self.goals):
            said.append(self.broken)
        if self.returned == []:
            reached = dict.fromkeys(to for at in self.order for to, _ in self.world.neighbours(at))
            left = [self.key(place) for place in reached if place not in set(self.order)]
            waiting = tr("Reached, but not expanded: {places}.", places=in_words(left))
            said.append(waiting if left else tr("There is nowhere left to look."))
        return joined(*said)

    def board(self, move: int, rows: int) -> list[str]:
        """The first entries of the queue, as they are."""
        step = self.moves[move]
        lines, waiting = [], self._waiting(move, step)
        for entry in self._entries(move, step):
            is_stale = entry.numbers and waiting.get(entry.place) != entry
            text = self._text(entry)
            lines.append(tr("{entry} stale", entry=text) if is_stale else text)
        if len(lines) > rows - 2:
            lines[rows - 3 :] = [tr("and {n} more", n=len(lines) - rows + 3)]
        title = f"{self.name}: {self.queue.name}" if self.queue else self.name
        return [title, *lines, *[""] * rows][:rows]

    def draw_work(self, sketch: Any, move: int, step: int) -> str:
        sketch.worked(self.order[:move], tr("expanded"))
        return tr("{name}: {n} expanded", name=self.name, n=move)

    def draw_queue(self, sketch: Any, move: int, step: int) -> dict[Place, float] | None:
        if not self.queue:
            return None
        sketch.frontier(self._waiting(move, step), self.queue.name)
        sketch.coming(self._next(move))
        return self._priorities(move, step) if self.at > 0 else None

    def _say(self, template: str, place: Place, **facts: object) -> str:
        return tr(template, name=self.name, place=self.key(place), **facts)

    def _takes(self, move: int) -> str:
        """The next expansion. A priority is called the least, or g, or g + h, only if it is so."""
        if not self._next(move):
            return tr(STOPS, name=self.name)
        place, others = self.order[move], self._priorities(move, self.moves[move])
        key = others.pop(place, None)
        if key is None or key > min(others.values(), default=inf):
            return self._say(TAKES, place)
        g = self._expansions[move].g
        if isinstance(self.world, Grid):
            guesses = [min((manhattan(self.world, place, to) for to in self.goals), default=0)]
        else:  # a graph has no usual guess, so it must be in the entry
            guesses = self._waiting(move, self.moves[move])[place].numbers[1:-1]
        if h := next((h for h in guesses if isclose(key, g + h)), 0):
            rank = tr("f = {g:g} + {h:g} = {f:g}", g=g, h=h, f=key)
        else:
            rank = tr("g = {g:g}", g=g) if isclose(key, g) else tr("priority {key:g}", key=key)
        return self._say(WINS_TIE if key in others.values() else TAKES_LEAST, place, rank=rank)

    def _improvements(self, move: int) -> Iterator[str]:
        """Each known distance that this move lowered, if a table of the function's shows it too."""
        for place, (old, new) in self._expansions[move - 1].improved.items() if move else ():
            steps = self.moves[move - 1 : move + 1]
            held = ([keyed(one.at(n)).get(place) for n in steps] for one in self.run.timelines)
            if any(values == [old, new] for values in held):
                by = self.key(self.order[move - 1])
                yield self._say(IMPROVES, place, old=old, new=new, by=by)

    def _skipped(self, move: int) -> list[Entry]:
        """The entries of expanded places that leave the queue before the next expansion."""
        if move + 1 == self.last and move < len(self.asked):
            return []  # the function ends in this move, and may empty its queue afterwards
        done = set(self.order[:move]) - {self.order[move]}
        stale = [one for one in self._entries(move, self.moves[move]) if one.place in done]
        later = self._entries(move, self.moves[move + 1]) if stale else []
        return [entry for entry in stale if entry not in later]

    def _next(self, move: int) -> list[Place]:
        """The place that is expanded next. The goal is one only if it then leaves the queue."""
        coming: list[Place] = self.order[move : move + 1]
        if coming and move == len(self.asked):
            before, after = (self._held(self.queue, self.at, step) for step in self.moves[-2:])
            if all(entry in after for entry in before if entry.place in coming):
                return []
        return coming

    def _is_queue(self, variable: Timeline, at: int) -> bool:
        """Does it hold each place before its expansion, and lose the first one in it?"""

        def holds(place: Place, move: int) -> bool:
            return any(one.place == place for one in self._held(variable, at, self.moves[move]))

        sampled = [*range(min(len(self.asked), 8)), len(self.asked) // 2]
        return all(holds(self.order[n], n) for n in sampled) and not holds(self.order[0], 1)

    def _held(self, queue: Timeline | None, at: int, step: int) -> list[Entry]:
        items, entries = queue.at(step) if queue else None, []
        for item in items if isinstance(items, list | set | dict) else ():
            parts = _flat(item)
            place = next(iter(parts[at:]), None) if self.graph else parts[at:][:2]
            if is_place(place, self.world):
                is_ranked = at > 0 and is_number(parts[0])
                entries.append(Entry([*filter(is_number, parts)] if is_ranked else [], place, item))
        return entries

    def _entries(self, move: int, step: int) -> list[Entry]:
        """The queue by priority; without priorities, the place that is taken next is first."""
        coming, entries = self._next(move), self._held(self.queue, self.at, step)
        return sorted(entries, key=lambda entry: (entry.numbers, entry.place not in coming))

    def _waiting(self, move: int, step: int) -> dict[Place, Entry]:
        """The best entry of each place that is not expanded, or has come nearer since it was."""
        closed: set[Place] = set()
        for place, expansion in zip(self.order[:move], self._expansions, strict=False):
            closed.add(place)
            closed.difference_update(expansion.improved)
        closed.difference_update(self._next(move))
        entries = reversed(self._entries(move, step))
        return {entry.place: entry for entry in entries if entry.place not in closed}

    def _priorities(self, move: int, step: int) -> dict[Place, float]:
        waiting = self._waiting(move, step).values()
        return {entry.place: entry.numbers[0] for entry in waiting if entry.numbers}

    def _text(self, entry: Entry) -> str:
        if not (self.graph and self.graph.names):
            return shown(entry.item, 24)
        parts = list(map(shown, _flat(entry.item)))
        parts[self.at] = self.key(entry.place)
        return f"({', '.join(parts)})" if parts[1:] else parts[0]

    @cached_property
    def _expansions(self) -> list[Expansion]:
        known, found = dict.fromkeys(self.starts, 0.0), []
        for place in self.order:
            g, steps = known.get(place, inf), self.world.neighbours(place)
            old = {to: known[to] for to, _ in steps if to in known}
            for to, cost in steps:
                known[to] = min(known.get(to, inf), g + cost)
            nearer = [to for to in old if not isclose(old[to], known[to])]
            found.append(Expansion(g, {to: (old[to], known[to]) for to in nearer}))
        return found


def _flat(item: Any) -> tuple[Any, ...]:
    """An item's parts in a row: (7, (2, 3)) becomes (7, 2, 3)."""
    if not isinstance(item, tuple | list):
        return (item,)
    return tuple(part for one in item for part in _flat(one))

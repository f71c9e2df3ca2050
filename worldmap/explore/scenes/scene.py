"""What every scene has: moves, and a picture and a sentence for each."""

import linecache
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ...draw.picture import Picture
from ...draw.sketch import board
from ...locale import tr
from ...observe import Recording
from ...observe.answers import pairs_in
from ...observe.counts import unreadable
from ...observe.variables import Timeline, shown

MOST_CHANGES = 4  # in one sentence


class Scene:
    """`moves` holds the step at which each move is over; the first is the state before any.

    On its own, it shows a function whose input has no picture, a turn of its loop at a time;
    without a loop, a line at a time. Only a scene that is `judged` knows the function's job.
    """

    seconds = 1.2  # for each move, when it plays
    unseen = ""  # a note on what could not be seen
    builder: Timeline | None = None  # the variable in which the answer was collected

    def __init__(self, run: Recording, judged: bool = False) -> None:
        self.run, self.judged, self.name = run, judged, run.name
        depth = min((loop[0] for loop in run.loops), default=0)
        loops = [loop[1:] for loop in run.loops if loop[0] == depth]
        outermost = {
            (code, top)
            for code, top, _ in loops
            if not any(code is other and first < top <= last for other, first, last in loops)
        }
        steps = enumerate(run.steps[:-1])
        turns = [n for n, (at, line) in steps if at.depth == depth and (at.code, line) in outermost]
        self.moves = [*(turns[:-1] if turns else range(run.last)), run.last]

    @property
    def last(self) -> int:
        return len(self.moves) - 1

    @property
    def highlight(self) -> int:
        """A move worth seeing, for a still."""
        return len(self.moves) // 2

    def picture(self, move: int, step: int) -> Picture:
        """The inputs as far as they are read in this move, and the variables at this step."""
        calls = [call.code.co_name for call in self.run.steps[step].call.chain()]
        return board([tr("calls under way:"), *calls[-8:]], 1.2)

    def sentence(self, move: int) -> str:
        """The whole sentence of a move. The last one has the result, and any faults."""
        if move < self.last:
            return joined(self.describe(move), self.unseen if move == 0 else "")
        return joined("" if self.run.error else self.result(), *self.faults)

    def describe(self, move: int) -> str:
        return self.changes(move, self.run.timelines) or self.next_line(self.moves[move])

    def board(self, move: int, rows: int) -> list[str]:
        """At most so many lines of text, to stand beside the picture."""
        return []

    def result(self) -> str:
        call, line = self.run.steps[-1]
        source = linecache.getline(call.code.co_filename, line)
        if self.run.result is None and source and "return" not in source:
            return tr("{name} ends with no `return`, so it gives None.", name=self.name)
        facts = {"line": line, "name": self.name, "result": shown(self.run.answer, 400)}
        return tr("On line {line}, {name} returns {result}.", **facts)

    def judge(self) -> list[str] | None:
        """What is wrong with the result; None if it is not the kind of thing that the job gives."""
        return []

    @cached_property
    def faults(self) -> list[str]:
        if self.run.error:
            return [self.run.error.sentence]
        found = self.judge() if self.judged else []
        if found is None:
            return [unreadable(self.name, self.run.result)]
        return [tr("{name} is wrong here. {why}", name=self.name, why=why) for why in found if why]

    def next_line(self, step: int) -> str:
        call, line = self.run.steps[step]
        return tr("Line {line}, in {name}, runs next.", line=line, name=call.code.co_name)

    def changes(self, move: int, variables: Iterable[Timeline]) -> str:
        """What this move did to these variables, under their own names."""
        said = []
        for one in variables if move else ():
            old, new = (one.at(step) for step in self.moves[move - 1 : move + 1])
            if isinstance(new, list) and isinstance(old, list) and len(old) == len(new):
                old, new = dict(enumerate(old)), dict(enumerate(new))
            pairs = [(one.name, old, new)]
            if isinstance(new, dict):
                before = old if isinstance(old, dict) else {}
                pairs = [(f"{one.name}[{self.key(k)}]", before.get(k), new[k]) for k in new]
            for name, was, value in pairs:
                is_data = value is not None and not callable(value) and name != "_"
                if is_data and was is not value and shown(was, 400) != shown(value, 400):
                    said.append(tr("`{name}` becomes {value}", name=name, value=shown(value)))
        more = [tr("…{n} more", n=len(said) - MOST_CHANGES)] if said[MOST_CHANGES:] else []
        return "; ".join(said[:MOST_CHANGES] + more) + "." if said else ""

    def collected(self, pairs: list[Any] | None, step: int) -> list[Any]:
        """Of the cells or edges that are returned, those that the function had by this step."""
        if step < self.run.last:
            pairs = pairs_in(self.builder.at(step)) if self.builder else None
        return pairs or []

    def key(self, key: Any) -> str:
        return shown(key)


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

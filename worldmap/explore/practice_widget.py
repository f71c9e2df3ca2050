"""The student plays the algorithm, and each move is checked at once."""

from base64 import b64encode
from importlib.resources import files
from typing import Any, NamedTuple

import anywidget
import traitlets

from .. import validate
from ..draw.palette import ANSWER, FAULT
from ..draw.picture import Blitter, Picture, encode
from ..exercises import deal
from ..exercises.problem import Move, Option, Problem
from ..locale import tr, tr_n
from .explorer import JPEG, Live, button, row


class Board(anywidget.AnyWidget):
    """A picture and a question. Each answer is a button, on the picture or beside it."""

    _esm = files(__package__).joinpath("practice.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("practice.css").read_text(encoding="utf-8")
    scene = traitlets.Dict().tag(sync=True)


class Turn(NamedTuple):
    """A problem after `done` of its moves, and what is asked then."""

    problem: Problem
    done: int
    move: Move

    @property
    def solved(self) -> bool:
        return self.done == len(self.problem.moves)

    def scene(self, seed: int, blitter: Blitter) -> dict[str, Any]:
        """The board's texts and buttons. The blitter has just drawn this turn's picture."""
        heading = tr(
            "{title} · seed {seed} · {done} of {moves} moves made",
            title=self.problem.title,
            seed=seed,
            done=self.done,
            moves=len(self.problem.moves),
        )
        options = [
            {"label": label, "spot": None if spot is None else blitter.locate(spot), "mark": ""}
            for label, _, _, spot in self.move.options
        ]
        texts = {"heading": heading, "rules": self.problem.rules, "question": self.move.question}
        return {"texts": texts, "options": options}


def turns_of(topic: str, seed: int) -> list[Turn]:
    """Every turn of a topic's problems. The last one asks nothing."""
    turns = []
    for problem in deal(topic, seed):
        pause = Move(tr("This part is done."), [Option(tr("next part"), True, "")])
        turns += [Turn(problem, done, move) for done, move in enumerate([*problem.moves, pause])]
    return [*turns[:-1], turns[-1]._replace(move=Move("", []))]


def verdict(option: Option) -> str:
    if option.right:
        return tr("Right. {why}", why=option.reply)
    return tr("No. {why}", why=option.reply)


def given_away(option: Option) -> str:
    return tr("Answer: {answer}. {why}", answer=option.label, why=option.reply)


def still_missing(count: int) -> str:
    return tr_n("{n} more to find.", "{n} more to find.", count)


class Practice(Live):
    """One lesson's problems, move by move. `mistakes` and `shown` count what went less well."""

    def __init__(self, topic: str, seed: int) -> None:
        turns = turns_of(topic, seed)  # a bad argument is refused before any widget is made
        super().__init__()
        self.topic, self.seed, self._turns = topic, seed, turns
        self._blitter, self._asked = Blitter(), 0
        self.board = Board()
        self.board.on_msg(lambda _, click, __: self.attempt(lambda: self._clicked(click)))
        tools = [
            button(tr("show me this move"), self.show_move, self),
            button(tr("start again"), self.restart, self),
            button(tr("another problem"), self.deal_again, self),
        ]
        self.children = [self.board, self.status, row(tools)]
        self.restart()

    @property
    def problems(self) -> list[Problem]:
        return [turn.problem for turn in self._turns if turn.solved]

    @property
    def finished(self) -> bool:
        return self._at == len(self._turns) - 1

    @property
    def move(self) -> Move:
        """The question that is being asked."""
        if not self.finished:
            return self._turns[self._at].move
        summary = tr(
            "Done. Mistakes: {mistakes}. Moves shown to you: {shown}.",
            mistakes=self.mistakes,
            shown=self.shown,
        )
        return Move(summary, [])

    def restart(self) -> None:
        """Go back to the first move."""
        self.mistakes = self.shown = 0
        self._ask(0)
        self.say(tr("Click your answer, or reach it with Tab and the arrow keys and press Enter."))

    def deal_again(self) -> None:
        """Go on to the problems of the next seed."""
        self.seed = (self.seed + 1) % (validate.MAX_SEED + 1)
        self._turns = turns_of(self.topic, self.seed)
        self.restart()

    def pick(self, index: int) -> None:
        """Answer with one of `move.options`."""
        options = self.move.options
        if not options:
            raise ValueError("the problem is finished; call restart() or deal_again()")
        option = options[validate.integer("index", index, 0, len(options) - 1)]
        if not option.right and index not in self._picked:
            self.mistakes += 1
        self._answer(index, verdict(option))

    def show_move(self) -> None:
        """Make the right move for the student."""
        for index in self._missing()[:1]:
            if not self._turns[self._at].solved:
                self.shown += 1
            self._answer(index, given_away(self.move.options[index]))

    def still(self) -> Picture:
        problem, done, _ = self._turns[self._at]
        return problem.picture(done).saying(f"{problem.rules} {self.move.question}")

    def close(self) -> None:
        super().close()
        self._blitter = Blitter()

    def _missing(self) -> list[int]:
        options = enumerate(self.move.options)
        return [n for n, option in options if option.right and n not in self._picked]

    def _clicked(self, click: dict[str, int]) -> None:
        if click["turn"] == self._asked:  # otherwise it answers a question that has gone
            self.pick(click["option"])

    def _answer(self, index: int, reply: str) -> None:
        self._picked.add(index)
        if not self.move.options[index].right:
            self._show()
            self.say(reply, FAULT)
        elif self._missing():
            self._show()
            self.say(f"{reply} {still_missing(len(self._missing()))}", ANSWER)
        elif self._turns[self._at].solved:
            self._ask(self._at + 1)
            self.say("")
        else:
            self._ask(self._at + 1)
            self.say(reply, ANSWER)

    def _ask(self, at: int) -> None:
        self._picked: set[int] = set()
        self._at, self._asked = at, self._asked + 1
        picture = self.still().saying("")
        jpeg = b64encode(encode(self._blitter.render(picture), "jpeg", **JPEG)).decode()
        self._image = {"src": f"data:image/jpeg;base64,{jpeg}", "alt": picture.alt}
        self._show()

    def _show(self) -> None:
        scene = self._turns[self._at]._replace(move=self.move).scene(self.seed, self._blitter)
        for n in self._picked:
            scene["options"][n]["mark"] = "right" if self.move.options[n].right else "wrong"
        self.board.scene = scene | {"turn": self._asked, "image": self._image}


def practice(topic: str, *, seed: int = 0) -> Practice:
    """A problem by hand: "generation", "bridges", "pathfinding", "dijkstra" or "fog"."""
    return Practice(topic, seed)

"""The student plays the algorithm, and each move is checked at once."""

from base64 import b64encode
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from .. import validate
from ..draw.palette import ANSWER, FAULT
from ..draw.picture import Blitter, Picture, encode
from ..exercises import deal
from ..exercises.problem import Move, Option
from ..locale import tr, tr_n
from .explorer import JPEG, Live, button, row


class Board(anywidget.AnyWidget):
    """A picture and a question. Each answer is a button, on the picture or beside it."""

    _esm = files(__package__).joinpath("practice.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("practice.css").read_text(encoding="utf-8")
    scene = traitlets.Dict().tag(sync=True)


class Practice(Live):
    """One lesson's problems, move by move. `mistakes` and `shown` count what went less well."""

    def __init__(self, topic: str, seed: int) -> None:
        problems = deal(topic, seed)  # a bad argument is refused before any widget is made
        super().__init__()
        self.topic, self.seed, self.problems = topic, seed, problems
        self._blitter, self._turn = Blitter(), 0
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
    def finished(self) -> bool:
        return self._part == len(self.problems) - 1 and self._solved()

    @property
    def move(self) -> Move:
        """The question that is being asked."""
        if not self._solved():
            return self.problems[self._part].moves[self._done]
        if not self.finished:
            return Move(tr("This part is done."), [Option(tr("next part"), True, "")])
        summary = tr(
            "Done. Mistakes: {mistakes}. Moves shown to you: {shown}.",
            mistakes=self.mistakes,
            shown=self.shown,
        )
        return Move(summary, [])

    def restart(self) -> None:
        """Go back to the first move."""
        self._part = self._done = self.mistakes = self.shown = 0
        self._ask()
        self.say(tr("Click your answer, or reach it with Tab and the arrow keys and press Enter."))

    def deal_again(self) -> None:
        """Go on to the problems of the next seed."""
        self.seed = (self.seed + 1) % (validate.MAX_SEED + 1)
        self.problems = deal(self.topic, self.seed)
        self.restart()

    def pick(self, index: int) -> None:
        """Answer with one of `move.options`."""
        options = self.move.options
        if not options:
            raise ValueError("the problem is finished; call restart() or deal_again()")
        option = options[validate.integer("index", index, 0, len(options) - 1)]
        if option.right:
            self._accept(index, tr("Right. {why}", why=option.reply))
        else:
            if index not in self._picked:
                self.mistakes += 1
            self._picked.add(index)
            self._show()
            self.say(tr("No. {why}", why=option.reply), FAULT)

    def show_move(self) -> None:
        """Make the right move for the student."""
        for index in self._missing()[:1]:
            option = self.move.options[index]
            if not self._solved():
                self.shown += 1
            self._accept(
                index, tr("Answer: {answer}. {why}", answer=option.label, why=option.reply)
            )

    def still(self) -> Picture:
        problem = self.problems[self._part]
        return problem.picture(self._done).saying(f"{problem.rules} {self.move.question}")

    def close(self) -> None:
        super().close()
        self._blitter = Blitter()

    def _solved(self) -> bool:
        return self._done == len(self.problems[self._part].moves)

    def _missing(self) -> list[int]:
        options = enumerate(self.move.options)
        return [n for n, option in options if option.right and n not in self._picked]

    def _clicked(self, click: dict[str, int]) -> None:
        if click["turn"] == self._turn:  # otherwise it answers a question that has gone
            self.pick(click["option"])

    def _accept(self, index: int, reply: str) -> None:
        self._picked.add(index)
        if self._missing():
            more = tr_n("{n} more to find.", "{n} more to find.", len(self._missing()))
            reply = f"{reply} {more}"
            self._show()
        elif self._solved():
            self._part, self._done, reply = self._part + 1, 0, ""
            self._ask()
        else:
            self._done += 1
            self._ask()
        self.say(reply, ANSWER if reply else None)

    def _ask(self) -> None:
        self._picked: set[int] = set()
        self._turn += 1
        picture = self.problems[self._part].picture(self._done)
        jpeg = b64encode(encode(self._blitter.render(picture), "jpeg", **JPEG)).decode()
        self._image = {"src": f"data:image/jpeg;base64,{jpeg}", "alt": picture.alt}
        self._show()

    def _show(self) -> None:
        problem, options = self.problems[self._part], []
        for n, option in enumerate(self.move.options):
            shown: dict[str, Any] = {"label": option.label, "mark": ""}
            if n in self._picked:
                shown["mark"] = "right" if option.right else "wrong"
            if option.spot is not None:
                shown["spot"] = self._blitter.locate(option.spot)
            options.append(shown)
        heading = tr(
            "{title} · seed {seed} · {done} of {moves} moves made",
            title=problem.title,
            seed=self.seed,
            done=self._done,
            moves=len(problem.moves),
        )
        self.board.scene = {
            "turn": self._turn,
            "image": self._image,
            "texts": {"heading": heading, "rules": problem.rules, "question": self.move.question},
            "options": options,
        }


def practice(topic: str, *, seed: int = 0) -> Practice:
    """A problem to work by hand: "generation", "bridges", "pathfinding" or "fog"."""
    return Practice(topic, seed)

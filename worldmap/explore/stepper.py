"""A player for the history of an algorithm."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import ipywidgets as widgets

from .. import validate
from ..draw.gif import save_gif
from ..draw.picture import Picture
from ..files import StrPath
from ..locale import tr
from .explorer import Explorer, button, row, slider


class Listing(NamedTuple):
    """A function's source at one step. `current` is the index of the line that runs next."""

    lines: list[str]
    current: int | None
    variables: list[tuple[str, str]]
    first: int = 1  # the number of the first line


class Stepper(Explorer):
    """Play, pause, step either way or scrub through `view(0)` to `view(last)`.

    `poster` is the step for a still picture. `faults` are the sentences that say the code is wrong.
    """

    faults: Sequence[str] = ()

    def __init__(
        self, view: Callable[[int], Picture], last: int, *, poster: int, seconds: float = 1.2
    ) -> None:
        self.step = step = slider(tr("step"), 0, 0, last)
        step.layout.width = "380px"
        self._shown, self._frame = -1, lru_cache(maxsize=8)(self._drawn)
        super().__init__(view, step=step)
        self.poster, self.seconds = poster, seconds
        self.player = widgets.Play(max=last, interval=1000 * seconds, show_repeat=False)
        self._link = widgets.jslink((self.player, "value"), (step, "value"))
        # The link sends the player's value just ahead of the slider's: answer whichever is first.
        self.player.observe(lambda moved: self.attempt(lambda: self._go(moved.new)), "value")
        self.back = button(tr("◂ back"), lambda: self._move(-1), self)
        self.forward = button(tr("forward ▸"), lambda: self._move(1), self)
        self.children = [row([self.player, self.back, self.forward, step]), self.image, self.status]

    @property
    def sentences(self) -> list[str]:
        """The sentence of each move."""
        return [self.view(step).caption for step in range(self.step.max + 1)]

    def listing(self, step: int) -> Listing | None:
        """The code to show beside a step, if any."""
        return None

    def refresh(self) -> None:
        self._go(self.step.value)

    def _go(self, step: int) -> None:
        """Show a step. After a single move, draw the next one that way while this one is read."""
        if step != self._shown and step <= self.step.max:
            self._show_step(step)
            ahead, self._shown = 2 * step - self._shown, step
            if abs(ahead - step) == 1 and 0 <= ahead <= self.step.max:
                self._frame(step=ahead)

    def _show_step(self, step: int) -> None:
        self._show(*self._frame(step=step))

    def _move(self, by: int) -> None:
        self.player.playing = False
        self.step.value += by  # the slider stops at its ends

    def still(self) -> Picture:
        """A step worth seeing, rather than the empty board that the player starts on."""
        picture = self.view(self.poster)
        where = tr("(Step {step} of {last}.)", step=self.poster, last=self.step.max)
        return picture.saying(f"{picture.caption} {where}")

    def save_gif(
        self,
        path: StrPath,
        *,
        every: int = 1,
        seconds: float | None = None,
        overwrite: bool = False,
    ) -> None:
        """Save every step, or every n-th and the last, each shown for `seconds`."""
        last = self.step.max
        steps = [*range(0, last, validate.integer("every", every, 1)), last]
        pause = self.seconds if seconds is None else seconds
        save_gif(map(self.view, steps), len(steps), path, pause, overwrite)

"""Try a function on an exercise's inputs, shrink the first failure, and report it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial, reduce
from itertools import chain, islice
from math import inf

from .. import validate
from ..draw.picture import Picture
from ..locale import tr, tr_n
from ..observe.answers import settled
from ..observe.tracer import Endless, Function, Limit, Refused
from .attempt import FULL, UNFIT, WRONG, WRONG_KIND, Attempt, attempt, right_answer
from .exercise import Arguments, Exercise, Verdict
from .memory import Memory
from .values import same, shortened, written

SHORT = Limit(lines=200_000, seconds=0.4)  # for a function that has failed already
BRIEF = Limit(lines=10_000, seconds=0.05)  # for a function that is known to spin
MOST_SHRINKS, MOST_ENDLESS_SHRINKS = 500, 12
ENOUGH_FAILURES = 12  # to tell one slip from another
LONGEST_INPUT = 1500  # characters; a longer one is fetched from the verdict


class Trial:
    """One function on one exercise, under one seed."""

    def __init__(self, exercise: Exercise, function: Function, seed: int) -> None:
        self.exercise, self.function, self.seed = exercise, function, seed
        self.attempt, self.memory = partial(attempt, exercise, function), Memory(function)

    def verdict(self) -> Verdict:
        """Run every input, and report the smallest failure that the first one shrinks to."""
        exercise, name, tried = self.exercise, self.exercise.name, 0
        streams = map(validate.random_stream, sorted({0, self.seed}))
        large = (case for stream in streams if exercise.large for case in exercise.large(stream))
        for arguments, steps in chain(((case, inf) for case in inputs(exercise, self.seed)), large):
            tried += 1
            result = self.attempt(arguments, steps=steps)
            if result.kind is NotImplementedError:
                return Verdict("not attempted", tr("{name}: not attempted", name=name))
            if result.kind:
                return self._failed(result, is_large=steps < inf)
        text = tr_n(
            "{name}: correct on {n} input", "{name}: correct on all {n} inputs", tried, name=name
        )
        return Verdict("passed", text)

    def _failed(self, failure: Attempt, is_large: bool) -> Verdict:
        """A large input is neither shrunk, nor drawn, nor worth watching."""
        exercise, heading = self.exercise, tr("{name}: not yet.", name=self.exercise.name)
        if failure.kind is Refused:
            return Verdict("failed", f"{heading} {failure.fault}", deepcopy(failure.arguments))
        if not is_large:
            failure = self._shrunk(failure)
            kept = self.memory.to_blame(lambda: not self.attempt(failure.arguments, SHORT).kind)
            if kept:
                advice = tr(
                    "It remembers earlier calls in `{name}`, and is right only without that. "
                    "Make `{name}` anew inside the function, on each call.",
                    name="`, `".join(kept),
                )
                return Verdict("failed", f"{heading} {advice}", deepcopy(failure.arguments))
        name = getattr(self.function, "__name__", "")
        name = name if name.isidentifier() else exercise.name
        code = ", ".join(map(written, failure.arguments))
        if is_large or len(code) > LONGEST_INPUT:
            code = f"*check({name}, {exercise.name!r}, seed={self.seed}).arguments"
        found = (
            tr("It fails only on a large input:")
            if is_large
            else tr("The smallest failing input found:")
        )
        lines = [f"{heading} {found}", f"  {name}({code})"]
        if failure.answered:
            lines.append("  " + tr("yours: {answer}", answer=shortened(failure.answer)))
        if exercise.right and not is_large:
            right = shortened(right_answer(exercise, failure.arguments))
            lines.append("  " + tr("right: {answer}", answer=right))
        lines += [failure.fault, slip := "" if is_large else self._slip(failure)]
        if failure.answered and failure.answer is None and not exercise.may_be_none and not slip:
            lines.append(tr("It returned None: is a `return` missing?"))
        if exercise.wrong_move:
            lines.append(exercise.wrong_move(failure, *failure.arguments))
        if failure.printed:
            lines += [tr("On this input it printed:"), failure.printed.rstrip()]
        if not is_large:
            lines.append(tr("To watch it line by line, run this in a new cell:"))
            lines += [f"  {line}" for line in _watching(name, code)]
        picture = None if is_large else _picture(exercise, failure)
        # A copy, since the student may change the arguments, and an example must stay.
        return Verdict(
            "failed", "\n".join(filter(None, lines)), deepcopy(failure.arguments), picture
        )

    def _shrunk(self, failure: Attempt) -> Attempt:
        """Take any smaller input that fails the same way, until none does."""
        smaller, spins = self.exercise.smaller or (lambda *_: ()), failure.kind is Endless
        least, untried, shrinks, endless = failure, iter(smaller(*failure.arguments)), 0, 0
        while shrinks < MOST_SHRINKS and endless < MOST_ENDLESS_SHRINKS:
            if (arguments := next(untried, None)) is None:
                break
            result = self.attempt(arguments, BRIEF if spins or endless else FULL)
            endless += result.kind is Endless
            if result.kind == failure.kind:
                least, untried, shrinks = result, iter(smaller(*arguments)), shrinks + 1
        if spins and least is not failure:  # it may only have been slow
            least = self.attempt(least.arguments, SHORT)
        return least if least.kind == failure.kind else failure

    def _slip(self, failure: Attempt) -> str:
        """The one slip that foretells every answer, the right ones and many wrong ones alike."""
        slips, failures = dict(self.exercise.slips), 0
        more = (self.attempt(case, SHORT) for case in inputs(self.exercise, self.seed))
        for result in chain([failure], more):
            slips = {said: gives for said, gives in slips.items() if _foretells(gives, result)}
            failures += result.kind in (WRONG, WRONG_KIND)
            if not slips or failures > ENOUGH_FAILURES:
                break
        if len(slips) == 1 and failures > 2:
            return tr("Likely slip: {slip}", slip=tr(*slips))
        return ""


def _foretells(gives: Function, result: Attempt) -> bool:
    with suppress(*UNFIT):
        return result.answered and bool(gives(result.answer, *result.arguments))
    return False


def inputs(exercise: Exercise, seed: int) -> Iterator[Arguments]:
    """The examples and the inputs of seed 0; for another seed, as many new ones after them."""
    seen: dict[str, list[Arguments]] = {}

    def drawn(seed: int) -> Iterator[Arguments]:
        random = validate.random_stream(seed)
        for _ in range(20 * exercise.tries):  # there may be few to choose from
            case = exercise.case(random)
            if not isinstance(case, tuple):
                given = validate.brief(case)
                raise TypeError(f"case must return a tuple of arguments, such as (n,), not {given}")
            yield case

    def unseen(cases: Iterator[Arguments]) -> Iterator[Arguments]:
        for case in cases:
            alike = seen.setdefault(written(case), [])  # some objects' text does not tell all
            if not any(_are_equal(case, earlier) for earlier in alike):
                alike.append(case)
                yield case

    streams = (islice(unseen(drawn(n)), exercise.tries) for n in sorted({0, seed}))
    return chain(unseen(iter(exercise.examples)), *streams)


def _are_equal(case: Arguments, other: Arguments) -> bool:
    try:
        return same(settled(case), settled(other))
    except ValueError:  # a table is compared cell by cell, and gives no one answer
        return False


def _watching(name: str, code: str) -> list[str]:
    """The call to `explore.watch`, after the imports that it needs."""
    lines = []
    if re.search(r"\binf\b", code):
        lines.append("from math import inf")
    if "np.array(" in code:
        lines.append("import numpy as np")
    if "laws." in code:
        lines.append("from worldmap.exercises import laws")
    names = {"explore", *re.findall(r"\b(Graph|Grid|pitfalls)[.(]", code)}
    lines.append(f"from worldmap import {', '.join(sorted(names))}")
    return [*lines, f"explore.watch({name}, {code})"]


def _picture(exercise: Exercise, failure: Attempt) -> Picture | None:
    """The student's answer beside the right one."""
    if not exercise.show:
        return None
    pictures = []
    if failure.answered and failure.kind != WRONG_KIND and not exercise.count:
        with suppress(Exception):  # not every wrong answer can be drawn
            yours = exercise.show(failure.answer, *failure.arguments)
            title = yours.panels[0].title
            pictures.append(
                yours.titled(tr("yours: {answer}", answer=title) if title else tr("yours"))
            )
    if exercise.right:
        right = exercise.show(right_answer(exercise, failure.arguments), *failure.arguments)
        title = right.panels[0].title
        if exercise.count and failure.answered:
            answer = shortened(failure.answer, 12)
            title = tr("yours: {yours}; right: {right}", yours=answer, right=title)
        else:
            title = tr("right: {answer}", answer=title) if title else tr("right")
        pictures.append(right.titled(title))
    return reduce(Picture.__or__, pictures) if pictures else None

"""What an exercise is made of, and what comes of checking one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from IPython.display import display
from numpy.random import RandomState

from .. import validate
from ..draw.picture import Picture

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    """A task that `check` can mark: inputs, and a right answer or a way to find fault with one.

    >>> from worldmap.exercises import check
    >>> double = Exercise("double", lambda random: (random.randint(1000),), lambda n: 2 * n)
    >>> check(lambda n: n + n, double).passed
    True
    """

    name: str
    case: Callable[[RandomState], Arguments]
    right: Callable[..., Any] | None = None  # (*arguments); shown beside a wrong answer
    _: KW_ONLY
    fault: Callable[..., str | None] | None = None  # (answer, *arguments); by default, compare
    examples: Sequence[Arguments] = ()  # tried first, under every seed
    tries: int = 100
    smaller: Callable[..., Iterable[Arguments]] | None = None  # (*arguments)
    show: Callable[..., Picture] | None = None  # (answer, *arguments)
    forbidden: Collection[str] = ()
    # The rest is for the course's own exercises. Sentences are translated when they are shown.
    returns: str = ""  # what to return, for an answer of the wrong kind
    count: str = ""  # for a formula: what to count in the one picture that is drawn
    may_be_none: bool = False
    # Each usual slip, with a test (answer, *arguments): is this just what that slip would answer?
    slips: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    ask: Callable[..., Any] | None = None  # (function, *arguments), if one call is not enough
    waste: Callable[..., str] | None = None  # (attempt, *arguments), for a right answer
    wrong_move: Callable[..., str] | None = None  # (attempt, *arguments)
    large: Callable[[RandomState], list[tuple[Arguments, int]]] | None = None  # with steps allowed
    too_slow: str = ""  # the advice for a function that takes more steps than that

    def __post_init__(self) -> None:
        validate.instance("an exercise's name", self.name, str)
        validate.integer("tries", self.tries, 1)
        validate.several("forbidden", self.forbidden, "names")
        for name in self.forbidden:
            validate.instance("a forbidden name", name, str)
        for example in validate.several("examples", self.examples, "tuples of arguments"):
            validate.instance("an example, which holds the arguments,", example, tuple)
        if self.right is None and self.fault is None:
            raise TypeError("an exercise needs `right` or `fault`, to tell a right answer")
        for part in ("case", "right", "fault", "smaller", "show"):
            given = getattr(self, part)
            if not callable(given) and (given is not None or part == "case"):
                raise TypeError(f"{part} must be a function, not {validate.brief(given)}")


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "passed", "failed" or "not attempted"; a failure has its input and a picture."""

    status: str
    text: str
    arguments: Arguments = ()
    picture: Picture | None = None

    @property
    def passed(self) -> bool:
        """Was the function right on every input?"""
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed  # or `assert check(f)` would give full marks to anything

    def __repr__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        print(self.text)
        if self.picture:
            display(self.picture)

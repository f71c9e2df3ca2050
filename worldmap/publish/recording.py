"""Runs inside a lesson's kernel: each picture and widget is output as data for a web page.

An explorer is recorded at the moment that it is shown, so with the lesson's code as it is then.
After each cell, one more output names the files that the cell read.
"""

import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib.util import source_from_cache
from itertools import chain, product
from math import prod
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from ..draw.picture import Picture
from ..explore.explorer import Explorer, Live, options_of
from ..explore.practice_widget import Practice, given_away, still_missing, turns_of, verdict
from ..explore.stepper import Stepper
from ..locale import language, number
from ..validate import MAX_SEED
from .memory import FILES, PACKAGE, RECORDING, data_of, digest, fingerprint
from .sprites import Data, SpriteSheets, layout_of, words_of

MAX_FRAMES = 10_000
VARIANTS = 4  # of each problem by hand
_earlier: dict[str, Data] = {}  # the recordings of the last export, by their fingerprints


def start(memory: str | None) -> None:
    """From now on, this kernel shows recordings in place of pictures and widgets."""
    for cells in json.loads(Path(memory).read_bytes()).values() if memory else []:
        _earlier.update({each["fingerprint"]: each for each in data_of(RECORDING, cells)})
    shell: Any = get_ipython()
    for kind in (Picture, Live):
        shell.display_formatter.mimebundle_formatter.for_type(
            kind, lambda shown: {RECORDING: record(shown), "text/plain": ""}
        )
    folder, read, written = Path.cwd(), dict[Path, str](), set[Path]()
    libraries = [p for p in (Path(sys.prefix), PACKAGE) if p.is_relative_to(folder)]

    def on_event(event: str, about: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(about[0], int):
            name = os.fsdecode(about[0])
            if name.endswith(".pyc") and "__pycache__" in name:
                name = source_from_cache(name)
            path = Path(os.path.abspath(name))
            if about[2] & (os.O_WRONLY | os.O_TRUNC):
                written.add(path)
            elif path not in written and not any(map(path.is_relative_to, libraries)):
                read[path] = name

    def after_cell(result: Any) -> None:
        """A file from elsewhere counts if the cell names it. The rest are the libraries' own."""
        files = {}
        for path, name in sorted(read.items()):
            if path.is_relative_to(folder):
                files[path.relative_to(folder).as_posix()] = digest(path)
            elif not os.path.isabs(name) or path.name in result.info.raw_cell:
                files[name] = digest(folder / name)
        shell.display_pub.publish({FILES: files})
        read.clear()

    sys.addaudithook(on_event)
    shell.events.register("post_run_cell", after_cell)


def record(shown: Picture | Live) -> Data:
    if isinstance(shown, Explorer):
        return _explorer(shown)
    still = shown if isinstance(shown, Picture) else shown.still()
    if isinstance(shown, Practice):
        return _drawn(still, [shown.topic, shown.seed], lambda: _practice(shown))
    return _drawn(still, [], lambda: {}) | {"needs_python": isinstance(shown, Live)}


def _drawn(still: Picture, made_of: Iterable[object], draw: Callable[[], Data]) -> Data:
    """The still, and what `draw` gives. Nothing is drawn if the last export had just the same."""
    key = fingerprint(chain([language(), still], made_of))
    if key and key in _earlier:
        return _earlier[key]
    return draw() | {"still": _still(still), "fingerprint": key}


def _explorer(shown: Explorer) -> Data:
    present = {name: control.value for name, control in shown.controls.items()}
    values = {name: _with(present[name], some) for name, some in shown.recorded.items()}
    values = {name: some for name, some in values.items() if len(some) > 1}
    if (count := prod(map(len, values.values()))) > MAX_FRAMES:
        raise ValueError(
            f"a page holds at most {MAX_FRAMES:,} pictures of one explorer, and this one has "
            f"{count:,}; use a smaller input, or fewer values in its `recorded`"
        )
    settings = [present | dict(zip(values, s, strict=True)) for s in product(*values.values())]
    about: Data = {"controls": [_control(n, shown.controls[n], some) for n, some in values.items()]}
    if isinstance(shown, Stepper):
        present["step"] = shown.poster
        about |= {"seconds": shown.seconds, "poster": shown.poster}
    settings.append(present)  # the still, behind the frames

    @lru_cache(maxsize=500)  # each is wanted twice, but thousands could fill the memory
    def frame(n: int) -> tuple[Picture, Data | None]:
        try:
            picture = shown.view(**settings[n])
        except Exception as error:
            raise ValueError(f"at {settings[n]}, {type(error).__name__}: {error}") from error
        listing = shown.listing(settings[n]["step"]) if isinstance(shown, Stepper) else None
        return picture, None if listing is None else listing._asdict()

    still, about["listing"] = frame(count)
    made_of = chain([about], map(frame, range(count)))
    return _drawn(still, made_of, lambda: about | _film(map(frame, range(count))))


def _film(pictures: Iterable[tuple[Picture, Data | None]]) -> Data:
    sprites = SpriteSheets()
    frames = [sprites.add(picture) | {"listing": listing} for picture, listing in pictures]
    listings = [frame["listing"] for frame in frames if frame["listing"]]
    return sprites.packed(frames=frames) | {
        "most_lines": max((len(listing["lines"]) for listing in listings), default=0),
        "longest": max((str(frame["sentence"]) for frame in frames), key=len),
    }


def _practice(shown: Practice) -> Data:
    """Each turn of a few variants, with the reply to every answer."""
    sprites, variants = SpriteSheets(), []
    for seed in ((shown.seed + n) % (MAX_SEED + 1) for n in range(VARIANTS)):
        turns = []
        for turn in turns_of(shown.topic, seed):
            frame = sprites.add(turn.problem.picture(turn.done)) | turn.scene(seed, sprites.blitter)
            for about, option in zip(frame["options"], turn.move.options, strict=True):
                about |= {"right": option.right, "reply": verdict(option)}
                about["given"] = given_away(option) if option.right else ""
            missing = [still_missing(n) for n in range(sum(o.right for o in turn.move.options))]
            turns.append(frame | {"solved": turn.solved, "missing": missing})
        variants.append(turns)
    return sprites.packed(variants=variants) | {"practice": True}


def _with(present: Any, values: list[Any]) -> list[Any]:
    """A page opens on the picture that the notebook opens on, so its value is always recorded."""
    if present not in values:
        values = [*values, present]
    if all(isinstance(value, int | float) for value in values):
        return sorted(values)
    return values


def _still(picture: Picture) -> Data:
    """The picture with its sentence as text, not as pixels."""
    data, metadata = picture.saying("").noting("")._repr_mimebundle_()
    about = {"png": data["image/png"], "layout": layout_of(picture)}
    return words_of(picture) | metadata["image/png"] | about  # type: ignore[no-any-return]


def _control(key: str, control: Any, values: list[Any]) -> Data:
    """`key` and `values` are what a `clicks:` tag names; the rest is what the page shows."""
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        kind, labels = "switch", []
    elif hasattr(control, "options"):
        kind = "choice"
        labels = [next(name for name, v in options_of(control) if v == one) for one in values]
    else:
        kind, labels = "slider", [number(v) if isinstance(v, float) else str(v) for v in values]
    named = {"key": key, "values": [f"{v:g}" if isinstance(v, float) else str(v) for v in values]}
    about = {"name": control.description, "start": values.index(control.value)}
    return {"kind": kind, "labels": labels, **named, **about}

"""`watch`: any plain function, stepped beside its source and its variables."""

import inspect
from bisect import bisect_right
from contextlib import suppress
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets

from .. import validate
from ..draw.picture import Picture
from ..generation import Cave
from ..graph import Graph
from ..grid import Grid
from ..locale import tr
from ..observe import Recording, record
from ..observe.answers import Place, World, is_pair, is_place, pairs_in
from ..observe.inputs import NEIGHBOURS, edge_list
from ..observe.source import lines_of
from ..observe.tracer import Function
from ..observe.variables import shown
from .explorer import switch
from .scenes.beams import BeamScene
from .scenes.edges import EdgeScene
from .scenes.graphs import GraphScene
from .scenes.lines import LineScene
from .scenes.scene import Scene
from .scenes.searches import SearchScene
from .stepper import Listing
from .steps import SceneStepper

ROOM = 5.6  # inches for the picture
WINDOW = 19  # lines of source in view
STYLE = """<style>
.widget-html-content:has(> .worldmap-code) { min-width: 0; }
.worldmap-code { font: 12px/1.2 var(--jp-code-font-family, monospace); white-space: pre;
  color: var(--jp-content-font-color1); overflow-x: auto; }
.worldmap-code div { line-height: 1.2; }
.worldmap-code i { font-style: normal; opacity: .6; }
.worldmap-code mark { background: #FAD98F; color: #1F2430; display: block; }
.worldmap-variables { border-top: 1px solid #8A8F98; margin-top: 4px; padding-top: 4px;
  white-space: pre-wrap; height: 8.6em; overflow-y: auto; }
</style>"""


def watch(function: Function, *arguments: Any, on: Any = None) -> "Watch":
    """Step through `function(*arguments)`, by move or by line. Its result is `.result`.

    A map, a graph, `(count, edges)`, a list of islands or two cells get a picture. `on` is a
    layout for a graph or an edge list, or the `Cave` whose walls the edges are.
    """
    named = dict(zip(map(str, range(len(arguments))), arguments, strict=True))
    with suppress(TypeError, ValueError):  # `record` says what is wrong with the call
        named = inspect.signature(function).bind(*arguments).arguments
    return Watch(_scene(record(function, *arguments), named, on))


def _scene(run: Recording, arguments: dict[str, Any], on: Any) -> Scene:
    """The scene that suits the arguments and the result."""
    values, (count, edges) = list(arguments.values()), edge_list(list(arguments.values()))
    for world in (value for value in values if isinstance(value, Grid | Graph)):
        if NEIGHBOURS in run.reads:
            return SearchScene(run, world, _places(arguments, world), on, judged=False)
        if isinstance(world, Grid):
            return BeamScene(run, world, _places(arguments, world))
        return GraphScene(run, world, on)
    if edges is not None:
        if isinstance(on, Cave) and on.rows * on.columns != count:
            raise ValueError(f"the cave has {on.rows * on.columns} rooms, not {count}")
        return EdgeScene(run, Graph(count, edges), on)
    with suppress(TypeError, ValueError):  # no islands, or a line that is too long to draw
        if len(values) == 1:
            return EdgeScene(run, Graph(len(validate.islands(values[0])), []), values[0])
        if len(values) == 2 and all(map(is_pair, values)) and pairs_in(run.answer):
            return LineScene(run, tuple(values[0]), tuple(values[1]))
    return Scene(run)


def _places(arguments: dict[str, Any], world: World) -> dict[str, list[Place]]:
    """The arguments that are cells or lists of cells; on a graph, the first two vertices."""
    if isinstance(world, Graph):
        return dict([(name, [v]) for name, v in arguments.items() if is_place(v, world)][:2])
    cells = {name: pairs_in([value]) or pairs_in(value) for name, value in arguments.items()}
    return {name: some for name, some in cells.items() if some and all(c in world for c in some)}


class Watch(SceneStepper):
    """A stepper with source. If the function failed, `.failure` is what it raised."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.result, self.failure = scene, scene.run.result, scene.run.error
        self.by_line, self.code = switch(tr("line by line")), widgets.HTML()
        super().__init__(scene)
        self.code.layout = {"flex": "0 0 auto", "width": "590px", "max_width": "60%"}
        self.image.layout.min_width = "0"
        self.children[0].children += (self.by_line,)
        self.children = [self.children[0], widgets.HBox([self.code, self.image]), self.status]
        self.by_line.observe(lambda _: self.attempt(self._change_unit), "value")

    def listing(self, step: int) -> Listing:
        """The outermost function that holds the step's line, and the running call's variables."""
        run, at = self.scene.run, self._recorded_step(step)
        (running, line), variables = run.steps[at], []
        for name, value in run.variables(at).items():
            if name != "_" and not callable(value) and not isinstance(value, (Grid, Graph)):
                variables.append((name, shown(value, 64)))
        for code in (call.code for call in running.chain()):
            first, lines = code.co_firstlineno, lines_of(code.co_filename, code)
            if code.co_filename == running.code.co_filename and first <= line < first + len(lines):
                return Listing(lines, line - first, variables, first)
        missing = tr("# The source of {name} is not available.", name=running.code.co_name)
        return Listing([missing], 0, variables, line)

    def _view(self, step: int) -> Picture:
        scene, at = self.scene, self._recorded_step(step)
        move = max(bisect_right(scene.moves, at) - 1, 0) if self.by_line.value else step
        is_between = self.by_line.value and at < scene.run.last
        panels = tuple(replace(panel, room=ROOM) for panel in scene.picture(move, at).panels)
        return Picture(panels, scene.next_line(at) if is_between else scene.sentence(move))

    def _recorded_step(self, step: int) -> int:
        return step if self.by_line.value else self.scene.moves[step]

    def _change_unit(self) -> None:
        """Stay at the same point of the run."""
        moves, step = self.scene.moves, self.step.value
        if self.by_line.value:
            step, self.poster, last = moves[step], moves[self.poster], self.scene.run.last
        else:
            step, self.poster = (max(bisect_right(moves, at) - 1, 0) for at in (step, self.poster))
            last = len(moves) - 1
        self.player.playing = False
        self._frame.cache_clear()
        for control in (self.step, self.player):
            with control.hold_trait_notifications():
                control.max, control.value = last, step
        self._shown = -1
        self.refresh()

    def _show_step(self, step: int) -> None:
        super()._show_step(step)
        self.code.value = STYLE + _html(self.listing(step))


def _html(listing: Listing) -> str:
    lines, current = listing.lines, listing.current
    top = min(max((current or 0) - WINDOW + 5, 0), max(len(lines) - WINDOW, 0))
    rows = []
    for n in range(top, top + WINDOW):
        text = f"<i>{listing.first + n:3}</i> {escape(lines[n])}" if n < len(lines) else " "
        rows.append(f"<mark>{text}</mark>" if n == current else f"<div>{text}</div>")
    short, long = list[str](), list[str]()  # the short ones share a line
    for name, text in listing.variables:
        (short if len(text) < 12 else long).append(f"<b>{escape(name)}</b> = {escape(text)}")
    variables = "\n".join(["   ".join(item.replace(" ", "\xa0") for item in short), *long])
    return (
        f'<div class="worldmap-code mathjax_ignore tex2jax_ignore">{"".join(rows)}'
        f'<div class="worldmap-variables">{variables}</div></div>'
    )

"""A map to paint, with the four lessons' algorithms following the mouse."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from math import inf
from operator import or_
from typing import Any

import ipywidgets as widgets
from traitlets import TraitError

from .. import draw, observe, validate
from ..draw.cells import TERRAIN_NAMES, mask_of
from ..draw.maps import chokepoints
from ..draw.palette import FAULT, GROUPS
from ..draw.picture import Picture
from ..fog import field_of_view, line
from ..grid import Cell, Grid
from ..lessons import fog
from ..locale import tr, tr_noop
from ..observe.tracer import Function
from ..pathfinding import find_path, label_components
from ..worlds import far_corners
from . import _painting_file
from ._chokepoints import find_chokepoints
from ._history import History, continued
from ._painting_file import MAX_SIDE as MAX_SIDE
from .canvas import Canvas, key_to, packed, terrain_text
from .explorer import Live, button, choice, row, slider, switch
from .on_maps import METHOD_NAMES, seen_by

LAYER_NAMES = {
    "path": tr_noop("path"),
    "expanded": tr_noop("expanded"),
    "components": tr_noop("components"),
    "chokepoints": tr_noop("chokepoints"),
    "fog": tr_noop("fog"),
}
LAYERS = tuple(LAYER_NAMES)


class Sandbox(Live):
    """Paint terrain and drag the markers. `.grid` is the map as it stands.

    `layers` are the ones on offer, `shown` those switched on at first (by default, all).
    `search`, `view` and `rules` are run in place of the package's code, as in the explorers.
    When a notebook's cell is run again, `undo` goes back into the painting that it showed before.
    """

    def __init__(
        self,
        grid: Grid,
        *,
        start: Cell | None = None,
        goal: Cell | None = None,
        observer: Cell | None = None,
        layers: Sequence[str] = LAYERS,
        shown: Sequence[str] | None = None,
        files: bool = True,
        search: Function | None = None,
        view: Function = fog.view,
        rules: Mapping[str, Function] | None = None,
    ) -> None:
        super().__init__()
        self.search, self.view = search, view
        self.rules = {
            validate.choice("a rule", k, METHOD_NAMES): v for k, v in (rules or {}).items()
        }
        self.layers = [validate.choice("a layer", name, LAYERS) for name in layers]
        on = [validate.choice("a shown layer", name, self.layers) for name in shown or layers]
        sides = validate.instance("grid", grid, Grid).shape
        validate.integer("the longer side of a map to paint", max(sides), 1, MAX_SIDE)
        markers = self._markers_on(grid, {"start": start, "goal": goal, "observer": observer})
        self._history = continued(History(grid, markers))
        self._brushed: Cell | None = None
        self._is_loading = False

        self.canvas = Canvas()
        self.canvas.on_msg(
            lambda _, message, __: self.attempt(lambda: self._answer(message["events"]))
        )
        self.controls = {"brush": choice(tr("brush"), _options(TERRAIN_NAMES), "^")}
        if "start" in markers:
            self.controls["weight"] = slider(tr("weight"), 1, 0, 5, 0.25)
        if "observer" in markers:
            self.controls["radius"] = slider(tr("radius"), 6, 0, 30)
            self.controls["method"] = choice(tr("method"), _options(METHOD_NAMES), "symmetric")
        brush, *settings = self.controls.values()
        switches = {name: switch(tr(LAYER_NAMES[name]), name in on) for name in self.layers}
        self.controls |= switches
        panel = [
            row([brush, button(tr("undo"), self.undo, self)]),
            row(list(switches.values())),
            row(settings),
            row([key_to([*markers, *self.layers])]),
        ]
        if files:
            self.file = widgets.Text("my-map.txt", description=tr("file"))
            self.file.style.description_width = "initial"
            self.replace = switch(tr("replace the file"))
            save = button(tr("save"), lambda: self._use_file(self._save), self)
            load = button(tr("load"), lambda: self._use_file(self._load), self)
            panel.append(row([self.file, save, load, self.replace]))
        self.add_class("worldmap-sandbox")
        self.children = [self.canvas, *panel, self.status]
        self.refresh()
        if self._history.can_undo():
            self.say(
                tr(
                    "The cell ran again; undo brings your painting back. {counters}",
                    counters=self.counters,
                )
            )
        for control in self.controls.values():
            control.observe(self._control_moved, "value")

    @property
    def grid(self) -> Grid:
        """The map as it stands."""
        return self._history.grid

    @grid.setter
    def grid(self, grid: Grid) -> None:
        self._history.grid = grid

    @property
    def markers(self) -> dict[str, Cell]:
        """Where the start, the goal and the observer are."""
        return self._history.markers

    @markers.setter
    def markers(self, markers: dict[str, Cell]) -> None:
        self._history.markers = markers

    def undo(self) -> None:
        """Take back the last stroke, drag, load or rerun of the cell."""
        if self._history.can_undo():
            self.grid, markers = self._history.past.pop()
            self.markers = self._markers_on(self.grid, markers)
        self.refresh()

    def refresh(self) -> None:
        """Run the algorithms for the layers that are on, and send the scene to the canvas."""
        grid, value = self.grid, {name: control.value for name, control in self.controls.items()}
        scene: dict[str, Any] = dict.fromkeys(LAYERS, "") | {"path": [], "chokepoints": []}
        parts = {"path": self._search, "expanded": self._search, "components": self._components}
        parts |= {"chokepoints": self._chokepoints, "fog": self._fog}
        said, self._pictures, self.error = [], list[Callable[[], Picture]](), None
        for part in dict.fromkeys(parts[layer] for layer in parts if value.get(layer)):
            try:
                said.append(part(scene, value))
            except Exception as error:
                if not hasattr(error, "sentence"):  # then it is not the student's
                    raise
                self.error = error
                said.append(error.sentence)
        self.counters = " ".join(said)
        self._publish(
            **scene,
            rows=grid.shape[0],
            columns=grid.shape[1],
            terrain=terrain_text(grid),
            markers=dict(self.markers),
            brush=value["brush"],
            alt=tr("A map to paint. {counters}", counters=self.counters),
        )
        self.say(self.counters, FAULT if self.error else None)

    def still(self) -> Picture:
        pictures = [picture() for picture in self._pictures[:2]] or [draw.terrain(self.grid)]
        return reduce(or_, pictures).saying(self.counters)

    def _search(self, scene: dict[str, Any], value: dict[str, Any]) -> str:
        grid, start, goal = self.grid, self.markers["start"], self.markers["goal"]
        if not grid.passable[start]:
            return tr("The start {start} is impassable: move it onto land.", start=start)
        if self.search:
            found = observe.search(self.search, grid, start, goal, value["weight"])
        else:
            found = find_path(grid, start, goal, weight=value["weight"])
        if value.get("path"):
            scene["path"] = found.path
        if value.get("expanded"):
            scene["expanded"] = packed(mask_of(grid.shape, found.order))
        self._pictures.append(lambda: draw.search(grid, found, start, goal))
        fields = {"start": start, "goal": goal, "n": found.expanded}
        if found.cost == inf:
            return tr("From {start} to {goal}: {n} expanded, no path.", **fields)
        return tr(
            "From {start} to {goal}: {n} expanded, cost {cost:.6g}.", cost=found.cost, **fields
        )

    def _components(self, scene: dict[str, Any], _: object) -> str:
        labels = label_components(self.grid)
        scene["components"] = packed(labels >= 0, labels % len(GROUPS))
        return tr("Components: {n}.", n=int(labels.max()) + 1)

    def _chokepoints(self, scene: dict[str, Any], _: object) -> str:
        scene["chokepoints"] = hubs = find_chokepoints(self.grid)
        self._pictures.append(lambda: chokepoints(self.grid, hubs))
        return tr("Chokepoints: {n}.", n=len(hubs))

    def _fog(self, scene: dict[str, Any], value: dict[str, Any]) -> str:
        grid, eye, radius, method = (
            self.grid,
            self.markers["observer"],
            value["radius"],
            value["method"],
        )
        view = field_of_view(grid, eye, radius, method=method)
        if method in self.rules:
            seen = seen_by(self.view, method, self.rules[method], grid, eye, radius)
            view = replace(view, visible=mask_of(grid.shape, seen))
        scene["fog"] = packed(~view.visible)
        self._pictures.append(lambda: draw.fog(grid, view, eye, radius))
        counts = {"seen": int(view.visible.sum()), "n": view.cells}
        return tr("From {eye}: {seen} of {n} cells visible.", eye=eye, **counts)

    def _control_moved(self, _: object) -> None:
        if not self._is_loading:
            self.attempt(self.refresh)

    def _publish(self, **changes: Any) -> None:
        scene = self.canvas.scene
        self.canvas.scene = {**scene, **changes, "version": scene.get("version", 0) + 1}

    def _answer(self, events: list[dict[str, Any]]) -> None:
        version = self.canvas.scene["version"]
        try:
            self._apply(events)
        finally:  # the canvas holds back its next events until it is answered
            if self.canvas.scene["version"] == version:
                self._publish()

    def _apply(self, events: list[dict[str, Any]]) -> None:
        for event in events:
            tool, cell = event["tool"], self.grid.check_cell(event["cell"])
            if event["first"]:
                self._history.remember()
            if tool == "brush":  # a fast hand skips cells, so join them up
                stroke = line(cell if event["first"] else self._brushed or cell, cell)
                self.grid, self._brushed = self._painted(stroke), cell
            else:
                self.markers[validate.choice("a marker", tool, self.markers)] = cell
        self.refresh()

    def _painted(self, stroke: list[Cell]) -> Grid:
        """A diagonal gets its corners filled in, so that a road can be walked."""
        corners = [(a[0], b[1]) for a, b in zip(stroke, stroke[1:], strict=False)]
        return self.grid.painted([*stroke, *corners], self.controls["brush"].value)

    def _markers_on(self, grid: Grid, given: Mapping[str, Cell | None]) -> dict[str, Cell]:
        """The markers that these layers need: where they are given, or in their usual places."""
        markers: dict[str, Cell] = {}
        if "path" in self.layers or "expanded" in self.layers:
            start, goal = far_corners(grid) if grid.passable.any() else ((0, 0), (0, 0))
            markers |= {"start": start, "goal": goal}
        if "fog" in self.layers:
            markers["observer"] = grid.shape[0] // 2, grid.shape[1] // 2
        for name in markers:
            if given.get(name) is not None:
                markers[name] = grid.check_cell(given[name], name)
        return markers

    def _use_file(self, action: Callable[[str], None]) -> None:
        try:
            action(self.file.value)
        except _painting_file.Refusal as refusal:
            self.error = refusal
            self.say(str(refusal), FAULT)

    def _save(self, name: str) -> None:
        settings = {key: control.value for key, control in self.controls.items() if key != "brush"}
        _painting_file.save(name, self.grid, self.markers, settings, self.replace.value)
        self.replace.value = False  # one tick allows one replacement
        self.say(tr("Saved {name}. {counters}", name=name, counters=self.counters))

    def _load(self, name: str) -> None:
        grid, markers, notes = _painting_file.load(name)
        if grid.shape == self.grid.shape:
            markers = self.markers | markers
        self._history.remember()
        self.grid, self.markers = grid, self._markers_on(grid, markers)
        self._is_loading = True
        for key in notes.keys() & self.controls.keys():
            control, text = self.controls[key], notes[key]
            with suppress(ValueError, TraitError):  # a mistyped setting stays as it is now
                if key in self.layers:
                    control.value = text == "true"
                elif text != "nan":
                    control.value = type(control.value)(text)
        self._is_loading = False
        self.refresh()
        self.say(
            tr(
                "Loaded {name}; undo brings your map back. {counters}",
                name=name,
                counters=self.counters,
            )
        )


def _options(names: Mapping[str, str]) -> dict[str, str]:
    return {tr(name): value for value, name in names.items()}

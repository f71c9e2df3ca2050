"""Controls above a picture that follows them in place."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from importlib.resources import files
from threading import current_thread, main_thread
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.core.getipython import get_ipython

from ..draw.palette import FAULT
from ..draw.picture import Blitter, Picture, encode
from ..draw.sketch import board
from ..locale import tr
from . import lifetime

Value = Any
JPEG = {"quality": 92, "subsampling": 0}  # as sharp to the eye as PNG, in a fraction of the time


def advice() -> str:
    """What a still says to its reader. Running its cell alone would miss the cells above."""
    return tr("This is a still picture. To use its controls, choose Run ▸ Run All Cells.")


class Shell(anywidget.AnyWidget):
    """Never shown. It brings to the page the style and the key handling of every `Live`."""

    _esm = files(__package__).joinpath("shell.js").read_text(encoding="utf-8")
    _css = files(__package__).joinpath("shell.css").read_text(encoding="utf-8")


class Live(widgets.VBox):
    """A widget that shows its errors, and leaves a still picture for a reader with no kernel.

    Plain keys pressed on any control inside it go to that control, and not to JupyterLab.
    """

    def __init__(self) -> None:
        super().__init__(_dom_classes=["worldmap-live"])
        self._shell = Shell()
        self.status = widgets.HTML()
        self.error: BaseException | None = None

    def still(self) -> Picture:
        """The picture to keep in the notebook. `advice()` is added under it when it is shown."""
        raise NotImplementedError

    def say(self, text: str, colour: str | None = None) -> None:
        """Show a sentence. A colour goes into a bar beside it; the text keeps the theme's own."""
        style = f"border-left:6px solid {colour};padding-left:8px" if colour else ""
        self.status.value = (  # the class keeps MathJax from reading a $ in a file's name
            f'<div class="worldmap-status mathjax_ignore tex2jax_ignore" role="status" '
            f'style="{style}">{escape(text)}</div>'
        )

    def attempt(self, action: Callable[[], object]) -> None:
        """Run a callback. Jupyter would hide its error in a log, so show it here instead."""
        kernel = getattr(get_ipython(), "kernel", None)
        if kernel and current_thread() is not main_thread():  # only the main one can be interrupted
            return kernel.io_loop.add_callback(self._attempt, action)  # type: ignore[no-any-return]
        self._attempt(action)
        if isinstance(self.error, KeyboardInterrupt):
            raise self.error

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            self.error = None
            action()
        except (Exception, KeyboardInterrupt) as error:
            self.error = error
            self.say(vars(error).get("sentence") or f"{type(error).__name__}: {error}", FAULT)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        lifetime.showing(self)
        data, metadata = self.still().noting(advice())._repr_mimebundle_()
        return {**super()._repr_mimebundle_(**options), **data}, metadata

    def close(self) -> None:
        super().close()
        self.__dict__.pop("_repr_mimebundle_", None)  # ipywidgets sets it to None; ours reopens


class Frame(widgets.Image):
    """An image whose tooltip is its alt text. The browser's code reads `description` to set it."""

    description = traitlets.Unicode("").tag(sync=True)


class Explorer(Live):
    """Calls `view` with the controls' values whenever one of them moves.

    `recorded` maps a control's name to the values that a web page should hold pictures for.
    """

    def __init__(self, view: Callable[..., Picture], **controls: widgets.ValueWidget) -> None:
        super().__init__()
        self.view, self.controls, self._blitter = view, controls, Blitter()
        self.recorded = {name: values_of(controls[name]) for name in list(controls)[:1]}
        self.image = Frame(format="jpeg", _dom_classes=["worldmap-picture"])
        self.add_class("worldmap-fit")
        self.children = [row(list(controls.values())), self.image, self.status]
        self.refresh()
        for control in controls.values():
            control.observe(lambda _: self.attempt(self.refresh), "value")

    def refresh(self) -> None:
        """Draw what the controls say now; values that a fast drag skipped do not matter."""
        try:
            self._show(*self._drawn(**{name: c.value for name, c in self.controls.items()}))
        except Exception as error:
            if not hasattr(error, "sentence"):  # then it is not the student's
                raise
            self.error, blank = error, board([], 6).saying(error.sentence)
            self._show(blank, encode(self._blitter.render(blank), "jpeg"))

    def _drawn(self, **values: Value) -> tuple[Picture, bytes]:
        picture = self.view(**values)
        return picture, encode(self._blitter.render(picture), "jpeg", **JPEG)

    def _show(self, picture: Picture, jpeg: bytes) -> None:
        self.picture = picture
        with self.image.hold_sync():
            self.image.value, self.image.tooltip = jpeg, picture.alt
        self.say(picture.caption, FAULT if self.error else None)

    def recording(self, **values: Sequence[Value] | None) -> "Explorer":
        """Record these controls too, at these values or, for None, at all of them."""
        for name, some in values.items():
            self.recorded[name] = list(some or values_of(self.controls[name]))
        return self

    def still(self) -> Picture:
        return self.picture

    def close(self) -> None:
        super().close()
        self._blitter = Blitter()  # `Out` keeps this object for ever, but need not keep its figure


def values_of(control: widgets.ValueWidget) -> list[Value]:
    """Every value that a control can take; of a control such as a text box, the present one."""
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return [False, True]
    if isinstance(control, widgets.IntSlider):
        return list(range(control.min, control.max + 1, control.step))
    if isinstance(control, widgets.FloatSlider) and control.step:
        steps = int((control.max - control.min) / control.step + 1e-9)
        return [round(control.min + n * control.step, 10) for n in range(steps + 1)]
    return [value for _, value in options_of(control)] or [control.value]


def options_of(control: widgets.ValueWidget) -> list[tuple[str, Value]]:
    """The label and the value of each of a control's options, however they were given."""
    options = getattr(control, "options", ())
    options = list(options.items() if isinstance(options, Mapping) else options)
    are_labelled = all(isinstance(one, (list, tuple)) and len(one) == 2 for one in options)
    return [(str(one[0]), one[1]) if are_labelled else (str(one), one) for one in options]


def row(items: Sequence[widgets.Widget]) -> widgets.Box:
    return widgets.Box(items, layout={"flex_flow": "row wrap", "align_items": "center"})


def slider(name: str, value: float, low: float, high: float, step: float = 1) -> widgets.Widget:
    """A slider of whole numbers, or of fractions if `step` is one."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(value, min=low, max=high, step=step, description=name, **_look("290px"))


def choice(name: str, options: Mapping[str, Value], value: Value) -> widgets.Widget:
    return widgets.Dropdown(options=list(options.items()), value=value, description=name, **_look())


def switch(name: str, value: bool = False) -> widgets.Widget:
    return widgets.Checkbox(value, description=name, indent=False, **_look())


def button(name: str, action: Callable[[], object], owner: Live) -> widgets.Button:
    made = widgets.Button(description=name, layout={"width": "auto"})
    made.on_click(lambda _: owner.attempt(action))
    return made


def _look(width: str = "auto") -> dict[str, Any]:
    layout = {"width": width, "margin": "2px 14px 2px 2px"}
    return {"style": {"description_width": "initial"}, "layout": layout}

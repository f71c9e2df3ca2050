"""From cells to slides, by their slide types and tags."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..locale import tr
from .rendering import Block


@dataclass
class Slide:
    """`steps` holds the cells that appear together; `topic` is the section that it belongs to."""

    topic: str
    steps: list[list[Block]] = field(default_factory=lambda: [[]])
    notes: list[Block] = field(default_factory=list)
    minutes: float = 0


def slides_of(blocks: Iterable[Block], remarks: list[str]) -> list[Slide]:
    slides, topic, answering = [Slide("")], "", False
    for block in _uncut(blocks):
        if block.level in (1, 2):
            topic = block.heading
        if block.role in ("slide", "subslide"):
            slides.append(Slide(topic))
            answering = False
        slide = slides[-1]
        if not re.fullmatch(r"\d*(\.\d+)?", minutes := block.setting("minutes")):
            raise ValueError(f"the tag minutes:{minutes} needs a number, as in minutes:1.5")
        slide.minutes += float(minutes or 0)
        shows = block.outputs or (block.source and "hide-input" not in block.tags)
        if block.role == "fragment":
            slide.steps.append([])
        if shows and block.role == "notes":
            shown = [each for each in slides if any(each.steps)]
            (shown[-1] if shown else slide).notes.append(block)
        elif shows and block.role != "skip":
            if not any(slide.steps) and block.find("h1, h2, h3"):
                slide.topic = ""
            if "answer" in block.tags and not answering:
                slide.steps.append([])
            answering = "answer" in block.tags
            outputs = [_with_clicks(output, block, remarks) for output in block.outputs]
            slide.steps[-1].append(block._replace(outputs=outputs))
    return [slide for slide in slides if any(slide.steps)]


def _uncut(blocks: Iterable[Block]) -> Iterator[Block]:
    """The cells, with each section that is tagged `cut` emptied."""
    cut_level = 0
    for block in blocks:
        if 0 < block.level <= cut_level:
            cut_level = 0
        if "cut" in block.tags and not cut_level:
            cut_level = block.level
        is_cut = cut_level or "cut" in block.tags
        yield block.emptied()._replace(tags=set()) if is_cut else block


def _with_clicks(output: Any, block: Block, remarks: list[str]) -> Any:
    """An explorer's recording, with the position of each control at each of the clicker's stops."""
    if isinstance(output, str) or not output.get("controls"):
        return output
    if tag := block.setting("clicks"):
        try:
            return {**output, "clicks": list(_positions(tag, output["controls"]))}
        except (KeyError, ValueError):
            remarks.append(tr("the tag clicks:{tag} names a value that is not recorded", tag=tag))
    if "poster" not in output:
        return output
    last = len(output["controls"][0]["values"]) - 1
    steps = sorted({0, output["poster"] if output["poster"] < last else last // 3, last})
    return {**output, "clicks": [[step] for step in steps]}


def _positions(tag: str, controls: list[Any]) -> Iterator[list[int]]:
    values = {control["key"]: control["values"] for control in controls}
    positions = {control["key"]: control["start"] for control in controls}
    for moment in tag.split("/"):
        for key, _, value in (setting.rpartition("=") for setting in moment.split("+")):
            key = key or controls[0]["key"]
            positions[key] = len(values[key]) - 1 if value == "end" else values[key].index(value)
        yield list(positions.values())

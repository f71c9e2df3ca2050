"""Every line of a map, of islands or of edges is read, or is named in a message."""

import random
import re
import warnings

import numpy as np
import pytest
from PIL import Image

from worldmap import FormatError, read_edges, read_islands, read_map

NAMES = ["Skye", "Mull", "Jura", "Islay", "Arran"]
KINDS = ["terrain", "costs", "words", "islands", "named islands", "edges", "named edges"]
SLIPS = [
    "",
    "O",
    "l",
    "x",
    "?",
    "-",
    "nan",
    "N/A",
    "1x",
    "l0",
    "1..2",
    "grass",
    "hill",
    "Sky",
    "TW",
]
TITLES = ["Archipelago", "The far northern coastline", "Северный архипелаг и его берега"]
COMMENTS = ["# made by hand", "# seed=1", "# note: 3 rows, 2 kinds; see the top", '# the 5" map']


def outcome(path, text, reader, **options):
    """What was read, as rows, or None; and the messages."""
    path.write_text(text, encoding="utf-8")
    with warnings.catch_warnings(record=True, action="always") as warned:
        try:
            found = reader(path, **options)
        except FormatError as error:
            return None, [*(str(each.message) for each in warned), str(error)]
    found = found.costs if reader is read_map else getattr(found, "edges", found)
    return np.array(found).tolist(), [str(each.message) for each in warned]


def clean_file(rng):
    """Rows of cells, what stands between the cells, and the call that reads them."""
    kind, height, width = rng.choice(KINDS), rng.randint(2, 5), rng.randint(2, 8)
    cell, reader = {
        "terrain": (lambda: rng.choice("...fs=~^#"), read_map),
        "costs": (lambda: rng.choice(["1", "3", "0.5", "12", "inf"]), read_map),
        "words": (lambda: rng.choice(["plain", "forest", "wall", "#", "2"]), read_map),
        "islands": (lambda: str(rng.randint(-20, 99) / 2), read_islands),
        "named islands": (lambda: str(rng.randint(2, 99)), read_islands),
        "edges": (lambda: str(rng.randint(6, 30)), read_edges),
        "named edges": (lambda: rng.choice(NAMES), read_edges),
    }[kind]
    rows = [[cell() for _ in range(width if reader is read_map else 2)] for _ in range(height)]
    if kind == "named islands":
        rows = [[rng.choice(NAMES), *row] for row in rows]
    if kind == "words":
        rows[-1][-1] = "#"  # or else "# 2 2" could be a comment
    between = rng.choice([",", ";", "\t", " ", ", ", "|"] + [""] * 12 * (kind == "terrain"))
    return rows, between, reader, {"names": NAMES} if kind == "named edges" else {}


def damaged(rng, cells, between):
    """The line of these cells, after one or two slips."""
    cells, around = list(cells), "{}"
    for slip in rng.sample(range(7), rng.randint(1, 2)):
        at = rng.randrange(len(cells))
        if slip == 0:
            cells[at] = rng.choice(SLIPS)
        elif slip == 1:
            cells[at:] = [rng.choice(SLIPS) for _ in cells[at:]]
        elif slip == 2:
            cells[at:] = [""] * len(cells[at:])
        elif slip == 3 and len(cells) > 1:
            del cells[at]
        elif slip == 4:
            cells.insert(at, rng.choice([*cells, *SLIPS]))
        elif slip == 5:
            between = rng.choice([",", ";", "\t", " ", ":"])
        else:
            around = rng.choice(["({})", "[{}]", "'{}'", "{} the first", "row {}"])
    return around.format(between.join(cells))


def may_pass_in_silence(line, width, between, reader, names=None):
    """The rule, written apart from the readers: a blank line, a comment or a plain title."""
    if not line.strip(" \t,;|") or re.match(r"\s*# ", line):
        return True
    cells = line.split(None if between == " " else between) if between else "".join(line.split())
    known = {*NAMES} if names else {"plain", "forest", "wall", "inf", *".fs=~^#"}
    has_known = (names or reader is read_map) and known & set(re.findall(r"\w+|\S", line))
    return not (len(cells) == width or re.search(r"[\d,;|\t]", line) or has_known)


def damaged_files(count):
    """Each file's text, its number of rows, its call, and whether the rule lets a row go."""
    for seed in range(count):
        rng = random.Random(seed)
        rows, between, reader, options = clean_file(rng)
        lines, at = [between.join(row) for row in rows], rng.choice([0, 0, 0, 1])
        lines[at] = damaged(rng, rows[at], between)
        above = rng.sample([*TITLES[:2], COMMENTS[0], ""], rng.randint(0, 1))
        is_free = may_pass_in_silence(lines[at], len(rows[0]), between, reader, **options)
        yield "\n".join(above + lines), len(rows), reader, options, is_free


@pytest.mark.parametrize("count", [1500, pytest.param(20_000, marks=pytest.mark.slow)])
def test_no_damaged_row_is_lost_in_silence(tmp_path, count):
    lost, tried = [], 0
    for text, height, reader, options, is_free in damaged_files(count):
        found, messages = outcome(tmp_path / "a", text, reader, encoding="utf-8", **options)
        tried += not is_free
        if not is_free and not messages and len(found) != height:
            lost.append(text)
    assert lost == [] and tried > 0.8 * count


def test_titles_comments_and_blank_lines_change_nothing_and_say_nothing(tmp_path):
    for seed in range(600):
        rng = random.Random(seed)
        rows, between, reader, options = clean_file(rng)
        lines = [between.join(row) for row in rows]
        clean = outcome(tmp_path / "a", "\n".join(lines), reader, **options)
        assert len(clean[0]) == len(rows) and clean[1] == [], lines
        lines[rng.randrange(len(lines))] += " " + rng.choice(COMMENTS)
        for extra in ["", rng.choice(COMMENTS)]:
            if between != " " or len(extra.split()) != len(rows[0]):  # or it could be a row
                lines.insert(rng.randint(0, len(lines)), extra)
        text = "\n".join([rng.choice(TITLES[:1] if between == " " else TITLES), *lines])
        assert outcome(tmp_path / "a", text, reader, **options) == clean, text


@pytest.mark.parametrize(
    ("reader", "text", "found", "words"),
    [
        (read_islands, "Skye;1;2\nMan,3,4", [[3, 4]], ["line 1: skipped"]),
        (read_islands, "Skye,,\nMan,3,4", [[3, 4]], ["line 1: skipped"]),
        (read_islands, "(1,2)\n3 4\n5 6", [[3, 4], [5, 6]], ["line 1: skipped"]),
        (read_islands, "Skye;1;2\nx,y\n3,4", [[3, 4]], ["line 1: skipped"]),
        (read_islands, "Islands;;\nname;x;y\nMan;3;4", [[3, 4]], []),
        (read_map, "grass,hill\ngrass,tree\n1,3", [[1, 3]], ["line 1: skipped", "line 2: skipped"]),
        (read_edges, "O,l\n1,2", [[1, 2]], ["line 1: skipped.*header=True"]),
        (read_islands, "0,1\n1.5,2.0", [[0, 1], [1.5, 2]], ["line 1: .*pandas.*header=True"]),
        (read_edges, "0,1\n1.0,2.0", [[0, 1], [1, 2]], ["line 1: .*pandas.*header=True"]),
        (read_islands, "name,x,y\nSkye,1,2\n#Old,0,0", [[1, 2]], ["line 3: skipped as a comment"]),
        (read_islands, 'name,x,y\n"#1",1,2\nIsland #1,3,4', [[1, 2], [3, 4]], []),
        (read_islands, "id,size,name,x,y\n7,1,Pier # 1,3,4 # new", [[3, 4]], []),
        (read_islands, "#,x,y\n1,3,4", [[3, 4]], []),
        (read_islands, 'name x y\n"Isle of Man" 3 4', [[3, 4]], []),
        (read_islands, "2\n1 2\n3 4", None, ["line 1: this looks like a count.*header=True"]),
        (read_edges, "0 1\n# note\n1 2", [[0, 1], [1, 2]], []),
        (read_edges, "0 1 # ferry", [[0, 1]], []),
        (read_edges, "# from A to B\n" * 50 + "0,1", [[0, 1]], []),
        (read_map, "# seed=1\n1 3", [[1, 3]], []),
        (read_map, "# n=5\n1,3", [[1, 3]], []),
        (read_map, "# forrest 1\n1 3 1", [[1, 3, 1]], ["line 1: skipped as a comment"]),
        (read_map, "# forrest\n1 #", [[1, np.inf]], ["line 1: skipped as a comment"]),
        (read_map, "# . #\n. # .", [[np.inf, 1, np.inf], [1, np.inf, 1]], []),
    ],
)
def test_each_kind_of_line(tmp_path, reader, text, found, words):
    result, messages = outcome(tmp_path / "a", text, reader)
    assert result == found and len(messages) == len(words)
    assert all(map(re.search, words, messages)), messages


def test_a_warning_comes_again_when_the_file_is_read_again(tmp_path):
    (tmp_path / "a").write_text("O,l\n1,2")
    with warnings.catch_warnings(record=True, action="default") as warned:
        assert read_edges(tmp_path / "a") == read_edges(tmp_path / "a")
    assert len(warned) == 2


def test_a_row_that_begins_with_a_hash_can_be_asked_for(tmp_path):
    assert outcome(tmp_path / "a", "#1,3,4", read_islands, header=False) == ([[3, 4]], [])
    assert outcome(tmp_path / "a", "#1,#2", read_edges, names=["#2", "#1"]) == ([[1, 0]], [])


@pytest.mark.parametrize("ending", ["png", "jpg", "gif", "bmp", "tiff", "webp"])
@pytest.mark.parametrize("reader", [read_map, read_islands, read_edges])
def test_a_picture_is_called_a_picture(tmp_path, ending, reader):
    Image.new("RGB", (3, 2)).save(tmp_path / f"a.{ending}")
    with pytest.raises(FormatError, match="a picture; docs/formats.md shows"):
        reader(tmp_path / f"a.{ending}")


@pytest.mark.parametrize(
    "text",
    [
        '<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.10">\n<data>\n1,2,\n2,1\n</data>',
        '{ "height":2,\n "layers":[{"data":[1, 2, 2, 1]}],\n "tiledversion":"1.10.2" }',
    ],
)
def test_so_is_a_map_from_tiled(tmp_path, text):
    assert "a map from Tiled" in outcome(tmp_path / "a", text, read_map)[1][0]

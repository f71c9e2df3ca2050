"""Problems by hand on paper: a worksheet of many variants, and the key to it."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from tqdm.auto import tqdm

from .. import validate
from ..draw.picture import Blitter, Picture, encode, few_colours
from ..exercises import TOPICS, deal
from ..exercises.problem import Problem
from ..files import StrPath, check_writable, write_whole
from ..locale import tr
from .course import make_folder
from .export import render
from .rendering import data_url

USUAL_TOPICS = "generation", "bridges", "pathfinding", "fog"
MAX_VARIANTS = 300
SHEET_DPI = 110  # a picture is printed at about half its size, so this is about 200 on paper
KEY_DPI = 70


def write_worksheets(
    folder: StrPath,
    *,
    variants: int,
    seed: int,
    overwrite: bool = False,
    topics: Sequence[str] = USUAL_TOPICS,
) -> list[Path]:
    """Write `worksheet.html` and `key.html`, and give their paths.

    The same seed gives the same files, and more variants begin with the same ones.
    """
    count = validate.integer("variants", variants, 1, MAX_VARIANTS)
    seed = validate.integer("seed", seed, 0, validate.MAX_SEED)
    overwrite = validate.flag("overwrite", overwrite)
    if isinstance(topics, str) or not topics:
        raise ValueError(f"topics must be a list of some of {', '.join(TOPICS)}")
    topics = [validate.choice("a topic", topic, TOPICS) for topic in dict.fromkeys(topics)]
    target = make_folder(folder)
    sheet, key = target / "worksheet.html", target / "key.html"
    for path in (sheet, key):
        check_writable(path, overwrite)

    blitters: dict[tuple[int, int], Blitter] = {}  # one for each place, which keeps its backdrop

    def image(picture: Picture, place: int, dpi: int) -> dict[str, str]:
        blitter = blitters.setdefault((place, dpi), Blitter(dpi))
        png = encode(few_colours(blitter.render(picture)), "png")
        return {"src": data_url("image/png", png), "alt": picture.alt}

    sheets, keys = [], []
    dealt = enumerate(islice(distinct_variants(seed, topics), count), 1)
    progress = tqdm(dealt, tr("Drawing variants"), count, leave=False, delay=1)
    for number, (own_seed, problems) in progress:
        blank = [(p, image(p.picture(None), n, SHEET_DPI)) for n, p in enumerate(problems)]
        solved = [(p, image(p.picture(len(p.moves)), n, KEY_DPI)) for n, p in enumerate(problems)]
        heading = tr("Variant {number}", number=number)
        sheets.append((heading, tr("Name:"), blank))
        keys.append((heading, tr("Key. In explore.practice: seed={seed}", seed=own_seed), solved))

    pages = {
        sheet: render("worksheet.html", title=tr("Worksheet"), variants=sheets, key=False),
        key: render("worksheet.html", title=tr("Key to the worksheet"), variants=keys, key=True),
    }
    for path, page in pages.items():
        write_whole(path, page.encode(), overwrite)
    return list(pages)


def distinct_variants(
    seed: int, topics: Sequence[str] = USUAL_TOPICS
) -> Iterator[tuple[int, list[Problem]]]:
    """Each variant's own seed and its problems. No problem is in two variants."""
    random = validate.random_stream(seed)
    used: set[Hashable] = set()
    while True:
        own_seed = int(random.randint(10**6, 10**9))  # far from those that students practise on
        problems = [problem for topic in topics for problem in deal(topic, own_seed)]
        given = {problem.given for problem in problems}
        if used.isdisjoint(given):
            used |= given
            yield own_seed, problems

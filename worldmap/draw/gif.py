"""Pictures as an animated GIF, with one frame in memory at a time."""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops
from tqdm.auto import tqdm

from .. import validate
from ..files import StrPath, as_path, check_writable, write_whole
from ..locale import tr
from .palette import PAPER
from .picture import UNUSED_COLOUR, Blitter, Picture, captioned, few_colours

GIF_DPI = 80
CAPTION_LINES = 3
LAST_PAUSE = 3  # seconds, at least, before the animation starts again


def save_gif(
    pictures: Iterable[Picture], count: int, path: StrPath, seconds: float, overwrite: bool = False
) -> None:
    """Save so many pictures, each shown for `seconds`."""
    target = as_path(path)
    check_writable(target, overwrite)
    seconds = validate.number("seconds", seconds, 0.02, 60)
    blitter, screen = Blitter(GIF_DPI), Image.new("RGB", (0, 0))
    frames: list[bytes] = []
    for n, picture in enumerate(tqdm(pictures, tr("Drawing frames"), count, delay=1, leave=False)):
        image = captioned(blitter.render(picture), picture.caption, GIF_DPI, CAPTION_LINES)
        before, screen = screen, _covering(screen, image)
        pause = max(seconds, LAST_PAUSE) if n == count - 1 else seconds
        frames.append(_frame(before, screen, pause))
    blank = few_colours(Image.new("RGB", screen.size, PAPER))
    header, _ = GifImagePlugin.getheader(blank, info={"loop": 0, "background": 255})
    write_whole(target, b"".join([*header, *frames, b";"]), overwrite)


def _covering(screen: Image.Image, image: Image.Image) -> Image.Image:
    """The image, on enough paper to hide what is on the screen."""
    size = max(screen.width, image.width), max(screen.height, image.height)
    page = Image.new("RGB", size, PAPER)
    page.paste(image)
    return page


def _frame(before: Image.Image, after: Image.Image, seconds: float) -> bytes:
    """The part of the file that turns one screen into the next. It stores only what changed."""
    if before.size != after.size:
        box, patch = (0, 0, *after.size), few_colours(after)
    else:
        change = ImageChops.difference(before, after)
        box = change.getbbox() or (0, 0, 1, 1)
        patch = few_colours(after.crop(box))
        red, green, blue = change.crop(box).split()
        largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        patch.paste(UNUSED_COLOUR, mask=largest.point(lambda level: 0 if level else 255))
    blocks = GifImagePlugin.getdata(
        patch,
        offset=box[:2],
        duration=1000 * seconds,
        disposal=1,  # the next frame is drawn over this one
        transparency=UNUSED_COLOUR,
        include_color_table=True,
    )
    data = b"".join(blocks)
    blocks.clear()  # some releases of Pillow keep this list alive
    return data

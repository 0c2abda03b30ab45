"""The bytes of a photo, a scan or a PDF as gray pictures. Sizes are checked before any pixel is allocated."""

import datetime
import io
import struct
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from math import ceil, sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from hamlog.model.problems import NoRecord, Unreadable

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument, PdfPage

Gray = NDArray[np.uint8]

_MIB = 1024 * 1024
# Of a picture that cannot be opened, nobody can say that it shows a tick sheet. So its faults are `NoRecord`.
MAX_BYTES = 64 * _MIB
MAX_PIXELS = 110_000_000
MAX_PAGES = 200
# More would cost time and memory, and show no mark any better.
_ENOUGH_PIXELS = 16_000_000
_LONG_EDGE_OF_A_PAGE = 3000
_FORMATS = ("JPEG", "PNG", "WEBP")
_WHITE = 255
# How little a bare page varies, of 255. A scanner gives one for the back of a sheet printed on one side.
_BARE_PAPER = 4
_BAD_METADATA = (ValueError, OSError, SyntaxError, TypeError, struct.error)
# Neither PDFium nor the filters of warnings can be used by two threads at once.
_ONE_AT_A_TIME = threading.Lock()


class Picture(NamedTuple):
    pixels: Gray
    taken: datetime.datetime | None = None
    in_pdf: bool = False
    # Counts from 1, in a PDF that has several.
    page: int | None = None


def pictures(chunks: Iterable[bytes]) -> Iterator[Picture]:
    """Raises Unreadable."""
    buffer = io.BytesIO()
    for chunk in chunks:
        buffer.write(chunk)
        if buffer.tell() > MAX_BYTES:
            raise Unreadable(NoRecord("photo.too-many-bytes", {"limit": MAX_BYTES // _MIB}))
    data = buffer.getvalue()
    if data.startswith(b"%PDF"):
        yield from _pages(data)
    else:
        yield _picture(data)


def _picture(data: bytes) -> Picture:
    try:
        # Pillow's own limit is lower than this one, and it also warns of odd metadata.
        with _ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"):
            with Image.open(io.BytesIO(data), formats=_formats(data)) as image:
                _check_size(*image.size)
                # It finds damage without decoding, but leaves the image unfit for use.
                image.verify()
            with Image.open(io.BytesIO(data), formats=_formats(data)) as image:
                # A JPEG can be decoded straight to gray, and at a half or a quarter of its size.
                shrink = _excess(image)
                image.draft("L", (ceil(image.width / shrink), ceil(image.height / shrink)))
                image.load()
                taken = _taken(image)
                with suppress(*_BAD_METADATA):
                    ImageOps.exif_transpose(image, in_place=True)
                return Picture(_gray(image), taken)
    except Unreadable:
        raise
    except UnidentifiedImageError:
        raise Unreadable(NoRecord("photo.no-picture")) from None
    except Image.DecompressionBombError:
        raise Unreadable(NoRecord("photo.too-many-pixels", {"limit": MAX_PIXELS // 10**6})) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Unreadable(NoRecord("photo.damaged")) from None


def _formats(data: bytes) -> tuple[str, ...]:
    if data[4:8] != b"ftyp":
        return _FORMATS
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return ("HEIF",)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Unreadable(NoRecord("photo.too-many-pixels", {"limit": MAX_PIXELS // 10**6}))


def _excess(image: Image.Image) -> int:
    """How many times longer its edges are than they need be."""
    return max(1, round(sqrt(image.width * image.height / _ENOUGH_PIXELS)))


def _gray(image: Image.Image) -> Gray:
    if image.mode.startswith("I;16"):
        # A scanner's 16 bits, which Pillow would cut off at 255.
        gray = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    else:
        gray = image if image.mode == "L" else image.convert("L")
    if "A" in image.getbands():
        gray = Image.composite(gray, Image.new("L", image.size, _WHITE), image.getchannel("A"))
    return np.asarray(gray.reduce(_excess(gray)) if _excess(gray) > 1 else gray)


def _taken(image: Image.Image) -> datetime.datetime | None:
    with suppress(*_BAD_METADATA):
        stamp = image.getexif().get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.DateTimeOriginal)
        return datetime.datetime.strptime(str(stamp)[:19], "%Y:%m:%d %H:%M:%S")
    return None


def _pages(data: bytes) -> Iterator[Picture]:
    with _opened(data) as document:
        count = len(document)
    if count > MAX_PAGES:
        raise Unreadable(NoRecord("photo.too-many-pages", {"limit": MAX_PAGES}))
    for number in range(1, count + 1):
        # Opened anew for each page, so that no other thread waits for whoever reads this one's games.
        with _opened(data) as document, closing(document[number - 1]) as page:
            pixels = _rendered(page)
        if pixels[::4, ::4].std() > _BARE_PAPER:
            yield Picture(pixels, in_pdf=True, page=number if count > 1 else None)


@contextmanager
def _opened(data: bytes) -> Iterator["PdfDocument"]:
    import pypdfium2

    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as document:
            yield document
    except pypdfium2.PdfiumError:
        raise Unreadable(NoRecord("photo.damaged-pdf")) from None


def _rendered(page: "PdfPage") -> Gray:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    if min(page.get_size()) * _LONG_EDGE_OF_A_PAGE <= max(page.get_size()):
        raise Unreadable(NoRecord("photo.damaged-pdf"))
    for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
        _check_size(*image.get_px_size())
    with closing(page.render(_LONG_EDGE_OF_A_PAGE / max(page.get_size()), grayscale=True)) as bitmap:
        return np.array(bitmap.to_pil().convert("L"))

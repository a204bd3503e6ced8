"""Saves each picture as Word shows it: cropped, flipped and turned."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageOps

from rulewright.diagnostics import fault
from rulewright.importers.word.package import WordPackage
from rulewright.pictures.checks import MAX_PIXELS

MAX_TOTAL_PIXELS = 1_000_000_000
JPEG_QUALITY = 92

_KEPT_FORMATS = {"PNG": ".png", "JPEG": ".jpg", "GIF": ".gif", "WEBP": ".webp"}


class PictureEdits(NamedTuple):
    crop: tuple[float, ...] = (0, 0, 0, 0)
    """The share that is cut from the left, top, right and bottom."""
    is_oval: bool = False
    is_mirrored: bool = False
    is_flipped: bool = False
    degrees: float = 0
    """Clockwise."""


@dataclass
class WordPictures:
    package: WordPackage
    free_stems: Iterator[str]
    """Paths that no file has, without a suffix."""
    files: dict[str, bytes] = field(default_factory=dict)
    _paths: dict[tuple[str, PictureEdits], str | None] = field(default_factory=dict)
    _pixels: int = 0

    def save(self, part: str, edits: PictureEdits) -> str | None:
        """The picture's new path, or None if it cannot be read."""
        if (part, edits) not in self._paths:
            self._paths[part, edits] = None
            if converted := self._converted(self.package.read(part) or b"", edits):
                path = self._paths[part, edits] = next(self.free_stems) + converted[0]
                self.files[path] = converted[1]
        return self._paths[part, edits]

    def _converted(self, data: bytes, edits: PictureEdits) -> tuple[str, bytes] | None:
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(io.BytesIO(data), formats=(*_KEPT_FORMATS, "BMP", "TIFF")) as image,
            ):
                self._count(image.width * image.height)
                # Word ignores the camera's orientation, which a book would follow.
                is_upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
                if edits == PictureEdits() and is_upright and image.format in _KEPT_FORMATS:
                    image.draft(None, (1, 1))
                    image.load()
                    return _KEPT_FORMATS[image.format], data
                return _encoded(_edited(image, edits), image.format in ("JPEG", "MPO"))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            return None

    def _count(self, pixels: int) -> None:
        self._pixels += pixels
        if pixels > MAX_PIXELS or self._pixels > MAX_TOTAL_PIXELS:
            limit = f"{MAX_PIXELS // 10**6} million each, or {MAX_TOTAL_PIXELS // 10**6:,} million"
            hint = "make them smaller, as Word's Compress Pictures does"
            raise fault(
                f"the pictures have more pixels than {limit} in all", self.package.span, hint
            )


def _edited(image: Image.Image, edits: PictureEdits) -> Image.Image:
    cuts = (math.ceil(share * size) for share, size in zip(edits.crop, image.size * 2, strict=True))
    left, top, right, bottom = cuts
    image = image.crop((left, top, image.width - right, image.height - bottom))
    needs_alpha = edits.is_oval or edits.degrees % 90 or image.has_transparency_data
    image = image.convert("RGBA" if needs_alpha else "RGB")
    if edits.is_oval:
        mask = Image.new("L", image.size)
        ImageDraw.Draw(mask).ellipse((0, 0, *image.size), fill=255)
        image = ImageChops.multiply(image, Image.merge("RGBA", [mask] * 4))
    image = ImageOps.mirror(image) if edits.is_mirrored else image
    image = ImageOps.flip(image) if edits.is_flipped else image
    if edits.degrees % 90:
        # A long, thin picture needs far more pixels once it lies at an angle.
        image.thumbnail((4000, 4000))
    return image.rotate(-edits.degrees, Image.Resampling.BICUBIC, expand=True)


def _encoded(image: Image.Image, is_photograph: bool) -> tuple[str, bytes]:
    # The camera's data may hold a thumbnail of the whole picture.
    image.info = {}
    data = io.BytesIO()
    if is_photograph and image.mode == "RGB":
        image.save(data, "JPEG", quality=JPEG_QUALITY)
        return ".jpg", data.getvalue()
    image.save(data, "PNG", compress_level=3)
    return ".png", data.getvalue()

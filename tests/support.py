"""A scratch project to write, build and inspect."""

import io
import os
import re
import shutil
import subprocess
import textwrap
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from rulewright.cli.main import main

REPOSITORY = Path(__file__).resolve().parent.parent
QUICK_JAVA = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
"""These halve the time of a Java program that runs for only a moment."""


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, path, content):
        """Text is dedented; bytes are written as they are."""
        place = self.root / path
        place.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        place.write_bytes(content)
        return place

    def run(self, *words):
        out, err = io.StringIO(), io.StringIO()
        with chdir(self.root), redirect_stdout(out), redirect_stderr(err):
            status = main([str(word) for word in words])
        return Outcome(status, out.getvalue(), err.getvalue())

    def build(self, *words):
        """Build, and insist on no error and no warning."""
        outcome = self.run("build", "--strict", "--jobs", "1", *words)
        assert outcome.status == 0, outcome.err
        return outcome


def page_texts(pdf):
    """Each page's text, with white space folded and words hyphenated at a line's end rejoined."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    marks = ("\ufffe", "\x02", "\u2010\r\n")
    for mark in marks:
        texts = [text.replace(mark, "") for text in texts]
    return [" ".join(text.split()) for text in texts]


def page_image(pdf, index=0, scale=1):
    """A page as a viewer shows it, at `scale` pixels to the point."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return document[index].render(scale=scale).to_pil().convert("RGB")


def words_without_ink(pdf):
    """(page from 0, word) for each word whose place looks the same with the page's text removed."""
    import pypdfium2
    from PIL import ImageChops
    from pypdfium2 import raw

    scale, least_change, unseen = 1.5, 24, []
    with pypdfium2.PdfDocument(_without_actual_text(pdf)) as document:
        for index, page in enumerate(document):
            words = list(_word_boxes(page))
            shown = page.render(scale=scale, grayscale=True).to_pil()
            for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
                raw.FPDFPageObj_SetIsActive(text, False)
            ink = ImageChops.difference(shown, page.render(scale=scale, grayscale=True).to_pil())
            x, _, _, y = page.get_cropbox()
            for word, (left, bottom, right, top) in words:
                edges = left - x - 0.5, y - top - 0.5, right - x + 0.5, y - bottom + 0.5
                if ink.crop([scale * edge for edge in edges]).getextrema()[1] < least_change:
                    unseen.append((index, word))
    return unseen


def _without_actual_text(pdf):
    """PDFium misplaces such text on an imposed sheet, so it is given the glyphs' own."""
    import pikepdf

    with pikepdf.open(pdf) as document:
        for form in document.objects:
            if isinstance(form, pikepdf.Stream) and form.get("/Subtype") == "/Form":
                form.write(form.read_bytes().replace(b"/ActualText", b"/Ignored"))
        document.save(saved := io.BytesIO(), compress_streams=False)
    return saved.getvalue()


def _word_boxes(page):
    """Each run of letters and digits, with its edges in the page's coordinates."""
    from pypdfium2 import raw

    text = page.get_textpage()
    letters = "".join(chr(raw.FPDFText_GetUnicode(text, n)) for n in range(text.count_chars()))
    for word in re.finditer(r"[^\W_]+", letters):
        ends = text.get_charbox(word.start()), text.get_charbox(word.end() - 1)
        lefts, bottoms, rights, tops = zip(*ends, strict=True)
        yield word[0], (min(lefts), min(bottoms), max(rights), max(tops))


def readable(path):
    """All that a file holds, with a PDF's streams unpacked and its text extracted."""
    import pikepdf

    if path.suffix != ".pdf":
        return path.read_bytes().decode(errors="ignore")
    unpacked = io.BytesIO()
    with pikepdf.open(path) as pdf:
        pdf.save(unpacked, qdf=True, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    return unpacked.getvalue().replace(b"\0", b"").decode("latin-1") + "".join(page_texts(path))


def require_program(name):
    """A program's path. Without it the test skips, except in CI, where it fails."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"`{name}` is not on the PATH")
    return path


def assert_pdf_ua(*pdfs):
    """Each passes veraPDF's checks for PDF/UA-1. Java is slow to start, so name all at once."""
    command = [require_program("verapdf"), "--flavour", "ua1", "--format", "text", "-v", *pdfs]
    environment = os.environ | {"JAVA_OPTS": " ".join(QUICK_JAVA)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    verdicts = [line.split()[0] for line in done.stdout.splitlines() if line.strip()]
    assert verdicts == ["PASS"] * len(pdfs), done.stdout + done.stderr


@dataclass(frozen=True)
class Found:
    """Where some words are: the page from 0, and points from its top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


def find_all(pdf, words):
    import pypdfium2

    found = []
    with pypdfium2.PdfDocument(pdf) as document:
        for index, page in enumerate(document):
            text, height = page.get_textpage(), page.get_height()
            search = text.search(words, match_case=True, match_whole_word=True)
            while match := search.get_next():
                first, last = text.get_charbox(match[0]), text.get_charbox(sum(match) - 1)
                found.append(Found(index, first[0], height - first[3], last[2], height - last[1]))
    return found


def find(pdf, words):
    [only] = find_all(pdf, words)
    return only


def filler(sentences):
    return " ".join(["The road winds on through wood and fen to the tower."] * sentences)


def markdown_table(rows, columns=2, name="R"):
    """Cell `R7c1` is in row 7 and column 1; the headings are `Rhead0` and so on."""
    lines = [[f"{name}head{c}" for c in range(columns)], ["---"] * columns]
    lines += [[f"{name}{r}c{c}" for c in range(columns)] for r in range(1, rows + 1)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


@cache
def picture(width, height, colour="teal", kind="PNG"):
    from PIL import Image

    data = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(data, kind)
    return data.getvalue()


def write_handbook(project, *chapters, settings="", manifest=""):
    """A book `game` with no front matter, so that page 1 is the first chapter's."""
    handbook = f"{{cover: false, contents: 0, {settings}}}"
    text = f"title: Game\n{manifest}\noutputs: {{handbook: {handbook}}}\n"
    project.write("content/game/book.yaml", text.encode())
    for number, chapter in enumerate(chapters, 1):
        project.write(f"content/game/{number}.md", chapter.encode())


def build_handbook(project, *chapters, **named):
    write_handbook(project, *chapters, **named)
    project.build("--only", "pdf")
    return project.root / "build/game/handbook.pdf"


def require_path(variable):
    """What an environment variable names. Without it the test skips, except in CI."""
    path = os.environ.get(variable)
    if not path or not Path(path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"`{variable}` names no file")
    return Path(path)


def colour_area(page, colour):
    """The edges of all that has this colour in a page's image, or None."""
    from PIL import Image, ImageChops

    bands = ImageChops.difference(page, Image.new("RGB", page.size, colour)).split()
    furthest = ImageChops.lighter(ImageChops.lighter(*bands[:2]), bands[2])
    return furthest.point(lambda level: 255 * (level < 8)).getbbox()


def type_sizes(pdf, index):
    """The size in points of every letter on a page."""
    import pypdfium2
    from pypdfium2 import raw

    with pypdfium2.PdfDocument(pdf) as document:
        text, matrix = document[index].get_textpage(), raw.FS_MATRIX()
        sizes = set()
        for n in range(text.count_chars()):
            if chr(raw.FPDFText_GetUnicode(text, n)).isalnum():
                raw.FPDFText_GetMatrix(text, n, matrix)
                scale = abs(complex(matrix.c, matrix.d))
                sizes.add(round(raw.FPDFText_GetFontSize(text, n) * scale, 2))
        return sizes

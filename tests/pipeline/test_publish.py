import io
import posixpath
import re
import shutil
import zipfile

import pytest
from PIL import Image

from tests.support import page_texts

BOOK = """
    title: The Barrow
    variants: {keeper: {gm: true}}
    outputs: {handbook: {paper: a6}, zine: {paper: a6}}
"""
RULES = """
    # Rules

    A torch burns for six turns.

    {% if gm %}The butler is a ghoul.{% endif %}
"""


@pytest.fixture
def barrow(project):
    project.write("content/barrow/book.yaml", BOOK)
    project.write("content/barrow/rules.md", RULES)
    return project


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def publish(project, *words):
    outcome = project.run("publish", "--jobs", "1", *words)
    assert outcome.status == 0, outcome.err
    return (project.root / outcome.out.strip()).read_bytes()


def all_text(files):
    return " ".join(
        all_text(unzipped(data))
        if name.endswith(".zip")
        else " ".join(page_texts(data))
        if name.endswith(".pdf")
        else data.decode(errors="replace")
        for name, data in files.items()
    )


def test_the_zip_holds_every_edition_and_repeats_whatever_lies_in_build(barrow):
    first = publish(barrow)
    files = unzipped(first)
    stems = ("handbook", "zine", "zine-booklet")
    assert {name for name in files if "sample-page" not in name} == {
        *(f"digital/barrow-{stem}.pdf" for stem in stems),
        *(f"print-at-home/barrow-{stem}-home.pdf" for stem in stems),
        *(f"print-shop/barrow-{stem}-press.pdf" for stem in (*stems, "cover")),
        "barrow-web.zip",
        "store-page/cover.png",
        "store-page/cover-630x500.png",
    }
    samples = [Image.open(io.BytesIO(files[name])) for name in files if "sample-page" in name]
    assert samples and all(sample.height == 1600 for sample in samples)
    assert "six turns" in all_text(files) and "ghoul" not in all_text(files)

    site = unzipped(files["barrow-web.zip"])
    links = re.findall(r'(?:href|src)="([^"#:]+)["#]', site["index.html"].decode())
    assert "handbook.pdf" in links
    assert {posixpath.normpath(link) for link in links} <= set(site)

    shutil.rmtree(barrow.root / "build")
    barrow.write("build/barrow/handbook.pdf", b"stale")
    barrow.write("build/barrow/web/private.html", b"foreign")
    assert publish(barrow, "barrow") == first


def test_a_gm_variant_only_when_asked(barrow):
    files = unzipped(publish(barrow, "--variant", "keeper", "--editions", "digital"))
    assert "ghoul" in all_text({"a.pdf": files["digital/barrow-keeper-handbook.pdf"]})
    assert not any(name.startswith("print") for name in files)
    assert not (barrow.root / "build/barrow.zip").exists()


def test_an_error_leaves_the_last_zip_as_it_was(barrow):
    before = publish(barrow, "--editions", "home")
    barrow.write("content/barrow/rules.md", "# Rules\n\n![Map](absent.png)")
    outcome = barrow.run("publish", "--jobs", "1")
    assert (outcome.status, outcome.out, outcome.err.count("error:")) == (1, "", 1)
    assert (barrow.root / "build/barrow.zip").read_bytes() == before


@pytest.mark.parametrize(
    "words", [("--editions", "deluxe"), ("--editions", ""), ("--variant", "x")]
)
def test_wrong_calls(barrow, words):
    assert barrow.run("publish", "--jobs", "1", *words).status == 2

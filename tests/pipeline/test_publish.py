import io
import posixpath
import re
import shutil
import zipfile

import pytest
from PIL import Image

from tests.support import filler, page_texts, picture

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
    players = unzipped(publish(barrow, "--editions", "digital"))
    shown = [name for name in files if name.startswith("store-page/")]
    assert len(shown) == 3 and all(files[name] == players[name] for name in shown)


def samples_in(data):
    names = (re.fullmatch(r"store-page/sample-(.*)\.png", name) for name in unzipped(data))
    return sorted(name[1] for name in names if name)


def test_a_playbook_is_the_sample_of_a_book_with_no_main_sheet(project):
    project.write("content/barrow/book.yaml", "title: Barrow\noutputs: {sheet: {}}")
    project.write("content/barrow/sheet.yaml", "each: [Thief]\nsections: [{fields: {name: line}}]")
    assert samples_in(publish(project, "--editions", "digital")) == ["sheet"]


def test_samples_are_the_best_spreads_or_the_authors_choice(project):
    manifest = (
        "title: Barrow\noutputs: {handbook: {paper: a6, chapters_start: new-page}, screen: {}}\n"
    )
    project.write("content/barrow/book.yaml", manifest)
    project.write("content/barrow/screen.yaml", "panels: [{blocks: [{text: Ghouls flee.}]}]")
    project.write("content/barrow/a.png", picture(400, 200))
    texts = ["Short.", filler(14), f"![Sea](a.png)\n\n{filler(8)}", "Short.", "Short."]
    for name, text in zip("ABCDE", texts, strict=True):
        project.write(f"content/barrow/{name}.md", f"# Part {name}\n\n{text}")
    digital = "--editions", "digital"
    assert samples_in(publish(project, *digital)) == ["page-4-5"]
    project.write("content/barrow/book.yaml", manifest + "samples: [3, part e, screen]")
    assert samples_in(publish(project, *digital)) == ["page-3", "page-6-7", "screen"]
    assert samples_in(publish(project, *digital, "--samples", "2-3")) == ["page-2-3"]
    for name, words in ("3-4", "as in `2-3`"), ("9", "has 7 pages"), ("Prat E", "mean `Part E`"):
        outcome = project.run("publish", "--jobs", "1", *digital, "--samples", name)
        assert outcome.status == 2 and words in outcome.err


def test_a_translation_shows_its_own_pages_to_the_store(barrow):
    variants = "variants: {de: {language: de}, de-gm: {language: de, gm: true}}"
    manifest = f"title: Barrow\n{variants}\nsamples: [Rules]\noutputs: {{zine: {{paper: a6}}}}"
    barrow.write("content/barrow/book.yaml", manifest)
    barrow.write("translations/barrow/de/rules.md", RULES.replace("Rules", "Regeln"))
    barrow.write("translations/barrow/de/book.yaml", "samples: [Regeln, 1]")
    outcome = barrow.run("publish", "--jobs", "1", "--editions", "digital", "--variant", "de-gm")
    assert outcome.status == 0, outcome.err
    data = (barrow.root / "build/barrow-de-gm/barrow-de-gm.zip").read_bytes()
    assert samples_in(data) == ["page-1", "page-2-3"]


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

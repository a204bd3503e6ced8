"""A long chapter is set in batches, which must give the pages that it would have had whole."""

import re
import shutil

import pikepdf
import pytest

from rulewright.document.writers import cuts
from rulewright.sources import cache
from rulewright.typeset import gatherings
from rulewright.typeset.batches import Batch
from rulewright.typeset.gatherings import MakeUp
from tests.support import (
    build_handbook,
    filler,
    find,
    markdown_table,
    page_image,
    page_texts,
    picture,
    write_handbook,
)


def long_chapter(edited=None):
    sections = [
        f"## Part{n}\n\n### Under{n}\n\n{'Edited. ' * (n == edited)}{filler(4 + n % 5)}[^{n}] "
        f'See {{{{ ref("Part{n * 7 % 12}") }}}}.\n\n![Art](art.png){{width=20%}}\n\n'
        f"{markdown_table(3 + n, 3, f'T{n}r')}\n\n[^{n}]: Note{n}"
        for n in range(12)
    ]
    return "\n\n".join(["# Long", *sections])


@pytest.fixture
def batches_set(project, monkeypatch):
    project.write("content/game/art.png", picture(60, 30))
    monkeypatch.setattr(cuts, "BATCH_SIZE", 2500)
    set_ones, run = [], Batch.run
    monkeypatch.setattr(Batch, "run", lambda batch: set_ones.append(batch) or run(batch))
    return set_ones


def test_batches_give_the_same_pages_as_the_whole(project, batches_set, monkeypatch):
    project.write("content/game/own.css", "figure + h2 { margin-top: 3em }")
    settings = {"settings": "paper: a5, columns: 2", "manifest": "css: own.css"}
    pdf = build_handbook(project, long_chapter(), **settings)
    assert len(batches_set) > 3
    places = [find(pdf, f"Under{n}") for n in range(12)]
    texts = page_texts(pdf)
    assert re.findall(r"(\d+) Note\d", " ".join(texts)) == [str(n) for n in range(1, 13)]
    with pikepdf.open(pdf) as document:
        assert sum(getattr(o, "Subtype", "") == "/Image" for o in document.objects) == 1

    monkeypatch.setattr(cuts, "BATCH_SIZE", 10**9)
    pdf = build_handbook(project, long_chapter() + "\n", **settings)
    assert page_texts(pdf) == texts
    assert [find(pdf, f"Under{n}").top for n in range(12)] == pytest.approx(
        [place.top for place in places], abs=0.01
    )


def test_an_edit_sets_one_batch_and_equals_a_clean_build(project, batches_set, cache_folder):
    build_handbook(project, long_chapter())
    batches_set.clear()
    rebuilt = build_handbook(project, "\n\n" + long_chapter(edited=5)).read_bytes()
    assert ["Edited" in batch.part.html for batch in batches_set] == [True]
    shutil.rmtree(cache_folder)
    assert build_handbook(project, "\n\n" + long_chapter(edited=5)).read_bytes() == rebuilt


@pytest.fixture
def gatherings_made(batches_set, monkeypatch):
    monkeypatch.setattr(gatherings, "GATHERING_SIZE", 6000)
    made, run = [], MakeUp.run
    monkeypatch.setattr(MakeUp, "run", lambda task: made.append(task) or run(task))
    return made


def test_an_edit_makes_up_only_the_pages_near_it(project, gatherings_made, cache_folder):
    pdf = build_handbook(project, long_chapter(), settings="paper: a6")
    at_first, texts = len(gatherings_made), page_texts(pdf)
    assert sum(bool(task.start.page) for task in gatherings_made) > 1
    for word in "Note", "Under":
        assert re.findall(rf"{word}(\d+)", " ".join(texts)) == [str(n) for n in range(12)]
    with pikepdf.open(pdf) as document, document.open_outline() as outline:
        pages = [pikepdf.Page(item.destination[0]).index for item in outline.root[0].children]
    assert pages == [find(pdf, f"Under{n}").page for n in range(12)]

    gatherings_made.clear()
    edited = long_chapter().replace("Note6", "Nota6")
    rebuilt = build_handbook(project, edited, settings="paper: a6").read_bytes()
    assert 0 < len(gatherings_made) < at_first
    shutil.rmtree(cache_folder)
    assert build_handbook(project, edited, settings="paper: a6").read_bytes() == rebuilt


def test_gatherings_end_at_the_same_places_whatever_is_installed(
    project, gatherings_made, batches_set, monkeypatch
):
    build_handbook(project, long_chapter())
    ends = set()
    for fingerprint in "abcdefgh":
        monkeypatch.setattr(cache, "program_fingerprint", lambda own=fingerprint: own)
        ends.add(tuple(gatherings.gathering_ends(batches_set * 10)))
    assert len(ends) == 1 and len(ends.pop()) > 10


def test_an_error_in_a_later_batch_names_its_line(project, gatherings_made):
    project.write("content/game/own.css", "em { color: white } strong { display: none }")
    chapter = long_chapter().replace("Under9", "Under9\n\n*Pale*\n\n**Gone**")
    write_handbook(project, chapter, manifest="css: own.css")
    errors = project.run("build", "--only", "pdf", "--jobs", "1").err
    for word, message in ("*Pale*", "“Pale” cannot be seen"), ("**Gone**", "“Gone” is not on"):
        assert f"1.md:{chapter.splitlines().index(word) + 1}:1: error: {message}" in errors


def test_a_style_that_counts_blocks_keeps_the_chapter_whole(project, batches_set):
    css = "main { counter-reset: n } h2 { counter-increment: n }"
    css += 'h2::after { content: " No" counter(n) }'
    project.write("content/game/own.css", css)
    pdf = build_handbook(project, long_chapter(), manifest="css: own.css")
    assert re.findall(r"No(\d+)", " ".join(page_texts(pdf))) == [str(n) for n in range(1, 13)]


def test_a_gradient_moves_with_its_block(project):
    stops = '<stop offset="0" stop-color="#f00"/><stop offset="1" stop-color="#00f"/>'
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">'
        f'<linearGradient id="g" x2="0" y2="1">{stops}</linearGradient>'
        '<rect width="200" height="100" fill="url(#g)"/></svg>'
    )
    project.write("content/game/sky.svg", svg)
    pdf = build_handbook(project, f"# T\n\n{filler(20)}\n\nAbove\n\n![Sky](sky.svg)\n\nBelow")
    image = page_image(pdf)
    scale = image.height / 595.3
    top, bottom = find(pdf, "Above").bottom, find(pdf, "Below").top
    column = [
        image.getpixel((image.width // 2, round(y * scale))) for y in range(int(top), int(bottom))
    ]
    coloured = [(red, blue) for red, green, blue in column if green < 40 and red + blue > 200]
    assert coloured[0][0] > 230 and coloured[-1][1] > 230


def test_a_break_that_a_style_forces_inside_a_box_is_obeyed(project):
    project.write("content/game/own.css", ".box h2 { break-before: page }")
    chapter = "# T\n\n> [!note]\n> Before\n> ## Later\n> After"
    pdf = build_handbook(project, chapter, manifest="css: own.css")
    assert [find(pdf, word).page for word in ("Before", "Later", "After")] == [0, 1, 1]


def test_a_row_taller_than_a_page_runs_on_under_its_header(project):
    table = f"| Key | Text |\n|-|-|\n| {filler(12)} | {filler(30)} |"
    texts = page_texts(build_handbook(project, f"# T\n\n{table}", settings="paper: a6"))
    assert sum(text.count("tower") for text in texts) == 42
    assert all("Key Text" in text for text in texts if "tower" in text)

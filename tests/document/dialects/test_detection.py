"""A book that was written for us is not taken for another tool's."""

import pytest


@pytest.mark.parametrize(
    "typed",
    [
        "Cheap ($), fair ($$) or dear ($$$).",
        "Pay $1/day (<_>) or 5$.",
        "Roll d6 ^max",
        "Add {++2} or {--1}",
        "import duty from “Hull”",
        "-----8<-----\ncut\n-----8<-----",
        "[?] Ask",
    ],
)
def test_text_that_only_looks_like_syntax(desk, typed):
    escaped = typed.replace("<", "&lt;").replace(">", "&gt;")
    assert desk.html(typed) == f"<p>{escaped}</p>"


@pytest.mark.parametrize(
    "typo", ["{{ site.name }}", "{{table:weapons}}", "{{tabel,weapons}}", "{% include name %}"]
)
def test_our_tags_keep_their_errors(desk, typo):
    assert desk.chapter(typo).only("error").span.line == 2


def test_a_name_is_ours_in_every_file_of_its_chapter(desk):
    desk.write("names.md", "{% set wide = 2 %}")
    desk.write("row.md", "{{note if note}} {{page.cost}} at site.url")
    html = desk.html(
        '{% include "names.md" %}{% set note = "n" %}{% for page in rows("weapons")[:1] %}'
        '{% include "row.md" %}{% endfor %} {{wide * 2}} x^2+y^2'
    )
    assert html == "<p>n 5 at site.url 4 x^2+y^2</p>"


def test_the_books_own_classes_keep_their_meaning(desk):
    desk.manifest("css: own.css")
    desk.write("own.css", ".descriptive, .note { color: red }")
    desk.write(
        "a.md", b"---\nnav_order: 1\n---\n<div class='descriptive'>x</div>\n\ny\n{: .note}\n"
    )
    assert "<aside" not in desk.render().clean().html


def test_a_fence_named_by_a_plain_word_keeps_its_text(desk):
    rendered = desk.chapter("```timeline\nYear 3: the flood\n```")
    assert "the flood" in rendered.html and "as code" in rendered.only("warning").message


def test_another_programs_settings_make_no_site(loose):
    files = {"config.yaml": "- a", "intro.md": "# Intro", "content/eels.md": "# Eels"}
    assert loose(files).clean().titles == ["Intro", "Eels"]


def test_a_book_is_told_what_its_site_leaves_out(loose):
    files = {"book.yaml": "title: T", "_config.yml": "", "a.md": "# A", "_b/c.md": "# C"}
    assert "`_b/c.md`" in loose(files).only("warning").message

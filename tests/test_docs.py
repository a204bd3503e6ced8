"""Runs the docs' examples.

A fenced block that starts with a comment naming a path is written there, in one project for each
page. In a `console` block, each `$ rulewright …` is run, and the lines below it must be printed.
"""

import re
import shlex

import pytest
from PIL import Image

from docs.pictures import sample_art
from docs.pictures.examples import FENCE, example_file
from docs.pictures.remake import PICTURES
from rulewright.art.svg_writer import write_svg
from rulewright.cli.main import COMMANDS
from tests.support import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def folded(text):
    return " ".join(text.split())


def run_console(project, block):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *words = shlex.split(command, comments=True)
        if program == "cd":
            project.root = project.root / words[0]
            continue
        assert program == "rulewright", f"cannot run `{command}`"
        outcome = project.run(*words)
        assert (outcome.status != 0) == ("error:" in expected), f"{command}\n{outcome.err}"
        assert ("warning:" in outcome.err) == ("warning:" in expected) or words[0] == "import", (
            f"{command}\n{outcome.err}"
        )
        printed = folded(f"{outcome.out}\n{outcome.err}")
        for piece in expected.replace("…", "\n").splitlines():
            assert folded(piece) in printed, f"{command}\n{outcome.out}{outcome.err}"


def has_examples(page):
    return re.search(r"^```(console|python)$", page.read_text(), re.MULTILINE)


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_examples_do_what_the_page_says(project, page, monkeypatch):
    for _, language, block in FENCE.findall(page.read_text()):
        if language == "console":
            run_console(project, block)
        elif language == "python":
            monkeypatch.chdir(project.root)
            exec(block, {})
        elif file := example_file(block):
            written = project.write(file[0], file[1].encode())
            if written.name == "book.yaml" and "art/" in page.read_text():
                add_plain_art(written.parent)


def add_plain_art(book):
    """Stands in for the sample art, which is slow to draw."""
    for shade, name in enumerate(sample_art.NAMES):
        (book / name).parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGBA", (300, 200), (shade, 60, 90, 255)).save(book / name)


def test_the_sample_art_can_be_drawn():
    scene = sample_art.draw(*sample_art.DRAWINGS["art/hoard.png"])
    assert write_svg(scene.canvas, scene.width, scene.height, "none").count(b"<path") > 50


def test_the_pictures_shown_are_those_that_one_command_makes():
    """Diagrams in SVG are sources, and are not made."""
    texts = [FENCE.sub("", page.read_text()) for page in PAGES]
    shown = {name for text in texts for name in re.findall(r"pictures/([\w-]+\.\w+)[)\"]", text)}
    kept = {file.name for file in (REPOSITORY / "docs/pictures").glob("*.*")}
    made = {f"{name}.webp" for name in PICTURES}
    assert {name for name in shown if not name.endswith(".svg")} == made
    assert {name for name in kept if not name.endswith((".py", ".txt"))} == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text()))
    dead = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)", prose):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(f"{path}#{anchor}")
    assert dead == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_commands_page_lists_every_option(project, command):
    options = set(re.findall(r"--[a-z]+", project.run(command, "--help").out.split("\n\n")[0]))
    page = (REPOSITORY / "docs/commands.md").read_text()
    listed = re.search(rf"^\| \[`{command}\b.*", page, re.MULTILINE)[0]
    if command in ("build", "serve"):
        listed += page.partition("## build")[2].partition("###")[0]
    assert options
    assert options <= set(re.findall(r"--[a-z]+", listed))


def test_the_architecture_names_only_files_that_exist():
    text = FENCE.sub("", (REPOSITORY / "docs/architecture.md").read_text())
    named = re.findall(r"`([\w/]+(?:/|\.py|\.js|\.lark))`", text)
    tops = [REPOSITORY / top for top in ("src", "templates", "tests")]
    paths = [p for top in tops for p in (top, *top.rglob("*"))] + [REPOSITORY / "run.py"]
    there = [path.as_posix() + "/" * path.is_dir() for path in paths]
    assert len(named) > 50
    assert [name for name in named if not any(p.endswith(f"/{name}") for p in there)] == []

"""Times reading the same book from each tool's files, and writing it in each form.

    python -m tests.benchmarks.formats [--rows WORD ...]

It prints a Markdown table of wall seconds, with no cache, for a short book and a long one.
"""

import argparse
import compileall
import json
import re
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.benchmarks.commands import command
from tests.benchmarks.prose_book import Writer, write_prose
from tests.benchmarks.timing import median, show, use_empty_cache
from tests.diff.history import commit, git
from tests.importers.word import docx
from tests.support import REPOSITORY

CHAPTERS = {"Short": 4, "Long": 40}
SECTIONS = 10
LIST = re.compile(r"(?m)^(- .*\n){4}")
BOOK = """\
title: Prose
outputs: {handbook: {paper: 6x9in}, epub: {}}
"""


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def as_brew(text):
    boxed = LIST.sub(r"{{note\n\g<0>}}\n", text)
    return boxed.replace("\n## ", "\n{{pageNumber,auto}}\n\\page\n## ")


def as_note(text):
    return LIST.sub(r"\g<0>\n```ad-tip\nRoll `dice: 2d6`. See [[1]].\n```\n", text)


def as_site_page(text):
    return LIST.sub(r"\g<0>\n!!! tip\n    Roll *again*.\n", text)


def as_word(block):
    lines = block.strip().splitlines()
    if block.startswith("#"):
        marks, title = lines[0].split(" ", 1)
        return docx.heading(title, len(marks))
    if block.startswith("- "):
        return "".join(docx.para(line[2:], item=(docx.BULLETS, 0)) for line in lines)
    if block.startswith("| "):
        return docx.table(*(line[2:-2].split(" | ") for line in lines if line != "|-|-|-|"))
    return docx.para(*(docx.run(part, b=n % 2) for n, part in enumerate(block.split("**"))))


def write_sources(chapters):
    for folder in "plain", "project/content/prose":
        write_prose(Path(folder), chapters, SECTIONS)
    texts = {path.name: path.read_text() for path in sorted(Path("plain").iterdir())}
    write("brew.md", "\n".join(map(as_brew, texts.values())))
    write("vault/.obsidian/app.json", "{}")
    write("site/mkdocs.yml", "site_name: Prose\n")
    for name, text in texts.items():
        write(f"vault/{name}", as_note(text))
        write(f"site/docs/{name}", as_site_page(text))
    blocks = "\n".join(texts.values()).split("\n\n")
    Path("prose.docx").write_bytes(docx.docx(*map(as_word, blocks)))

    writer = Writer()
    rolls = ("\n".join(f"{n} {writer.words(3, 9)}" for n in range(1, 101)) for _ in texts)
    write("pasted.txt", "\n\n".join(f"d100 Table {n}\n{rows}" for n, rows in enumerate(rolls)))
    spells = [
        {"name": f"{writer.words(2, 2)} {n}", "level": n % 9, "desc": writer.paragraph()}
        for n in range(50 * chapters)
    ]
    write("spells.json", json.dumps(spells))
    write("project/content/prose/book.yaml", BOOK)


def revise(project):
    """Commit the book, and then reword the start of each section."""
    git(project, "init")
    commit(project)
    for path in Path(project, "content/prose").glob("*.md"):
        path.write_text(re.sub(r"(?m)^## .*\n\n", r"\g<0>Now. ", path.read_text()))


def rows():
    def cold(*words):
        return lambda: median(command(*words), lambda: use_empty_cache("."))

    def in_project(*words):
        def seconds():
            with chdir("project"):
                use_empty_cache(Path.cwd().parent)
                return command(*words)()

        return seconds

    def translate():
        write("project/content/prose/book.yaml", BOOK + "variants: {de: {language: de}}\n")
        return in_project("translate", "prose")()

    pdf = ("build", "prose", "--only", "pdf")
    return {
        "`check`: plain Markdown": cold("check", "plain"),
        "`check`: a brew": cold("check", "brew.md"),
        "`check`: a vault": cold("check", "vault"),
        "`check`: an MkDocs site": cold("check", "site"),
        "`import`: a Word file": command("import", "prose.docx", "--out", "from-word"),
        "`import`: pasted tables": cold("import", "pasted.txt"),
        "`import`: JSON": cold("import", "spells.json"),
        "`build`: the PDF": in_project(*pdf),
        "`build`: for KDP": in_project(*pdf, "--edition", "press", "--preset", "kdp"),
        "`build`: the EPUB": in_project("build", "prose", "--only", "epub"),
        "`diff --errata`": in_project("diff", "prose", "--errata"),
        "`translate`": translate,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", default=[""])
    words = parser.parse_args().rows
    compileall.compile_dir(REPOSITORY / "src", quiet=1)  # As installing it would.
    figures = {}
    for chapters in CHAPTERS.values():
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            write_sources(chapters)
            revise("project")
            for name, measure in rows().items():
                if any(word in name for word in words):
                    figures.setdefault(name, []).append(measure())
    show(CHAPTERS, figures)


if __name__ == "__main__":
    main()

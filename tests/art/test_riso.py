"""The riso theme, from plain Markdown."""

from PIL import ImageStat

from tests.support import page_image

BOOK = "title: Game\ntheme: riso\ncover: {back: A game.}\noutputs: {handbook: {contents: 0}}\n"
CHAPTER = (
    "# One\n\nRoll 2d8.\n\n> [!example]\n> A roll.\n\n| d4 | Find |\n|---|---|\n| 1 | Rope |\n"
)


def write_book(project):
    project.write("content/game/book.yaml", BOOK)
    project.write("content/game/1.md", CHAPTER)


def inked(pdf):
    """How dark the front cover, the first page and the back cover are, from 0 to 1."""
    greys = (page_image(pdf, index).convert("L") for index in range(3))
    return [1 - ImageStat.Stat(grey).mean[0] / 255 for grey in greys]


def test_the_home_edition_floods_nothing(project):
    write_book(project)
    project.build("--only", "pdf")
    project.build("--only", "pdf", "--edition", "home")
    assert min(inked(project.root / "build/game/handbook.pdf")) > 0.25
    assert max(inked(project.root / "build/game/handbook-home.pdf")) < 0.13


def test_a_printer_that_takes_no_transparency_accepts_it(project):
    write_book(project)
    with (project.root / "content/game/book.yaml").open("a") as manifest:
        manifest.write("\npress: {min_pages: 1}")
    outcome = project.run("build", "--edition", "press", "--preset", "drivethrurpg", "--jobs", "1")
    assert outcome.status == 0, outcome.err

"""Writes chapters of made-up prose, with the lists and small tables that a rulebook has."""

import random
from itertools import accumulate

from tests.benchmarks.bestiary import SYLLABLES

SHORT_WORDS = "the a of to and in it is or you with on for if at as can by may".split()  # noqa: SIM905


class Writer:
    """Its words are as varied as a real book's, so that nothing gains by repeating itself."""

    def __init__(self):
        self.chance = chance = random.Random(1)
        long_words = (
            "".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) for _ in range(9000)
        )
        self.vocabulary = [*SHORT_WORDS, *dict.fromkeys(long_words)]
        self.weights = list(accumulate(1 / n for n in range(2, len(self.vocabulary) + 2)))

    def words(self, least, most):
        count = self.chance.randint(least, most)
        return " ".join(self.chance.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def paragraph(self):
        sentences = [f"{self.words(6, 20).capitalize()}." for _ in range(self.chance.randint(2, 5))]
        if self.chance.random() < 0.4:
            sentences.insert(1, f"**{self.words(1, 2).title()}** {self.words(5, 12)}.")
        return " ".join(sentences)

    def section(self):
        blocks = [f"## {self.words(2, 3).title()}"]
        blocks += [self.paragraph() for _ in range(self.chance.randint(2, 4))]
        if (lot := self.chance.random()) < 0.3:
            blocks.append("\n".join(f"- {self.words(5, 18)}" for _ in range(4)))
        elif lot < 0.5:
            rows = (f"| {n} | {self.words(1, 2)} | {self.words(3, 9)} |" for n in range(1, 7))
            blocks.append("\n".join(["| d6 | Name | Effect |", "|-|-|-|", *rows]))
        return "\n\n".join(blocks)


def write_long_chapter(folder):
    """It has a short preface, since the sections of a lone file would become chapters."""
    write_prose(folder, chapters=1, sections=260)
    (folder / "0.md").write_text(f"# Preface\n\n{Writer().section()}\n")


def write_prose(folder, chapters, sections):
    """A section has about 200 words."""
    folder.mkdir(parents=True, exist_ok=True)
    writer = Writer()
    for number in range(1, chapters + 1):
        text = [f"# {writer.words(2, 3).title()}", *(writer.section() for _ in range(sections))]
        (folder / f"{number}.md").write_text("\n\n".join(text) + "\n")

"""Every visible word of a random document is printed as it was typed, and no hidden one."""

import random
import re
import string

import pytest

from tests.importers.word.docx import (
    BULLETS,
    STEPS,
    cell,
    import_docx,
    note,
    note_call,
    para,
    row,
    run,
    table,
    text_box,
    web_pages,
)

SYNTAX = r"""
* ** *x* __x__ `x` ``` ~~x~~ ~~~ ==x== ++x++ {{ }} {{x}} {%x%} {#x#} {# {:.x} {#x} {.x} {{note
| || ||x|| |---| [x] [x](y) ![x](y) [[x]] [^1] [^1]: ^[x] ^id ^abcdef [x]: [!note] [!gm] <b> </b>
<br> <x> <!-- --> <table> &amp; &#42; %% # ## #tag - -- --- + 1. 2) 10. > >> : :: ::: !!! ??? ///
$x$ $$ :smile: :+1: \ \page \* Table: 2d6*10 a_b_c ___ === gm:true x!< www.x.org/a_b x@y.org
import --8<-- dice: dice:2d6 {--x--} {++x++} [TOC] \(x^2\) $x^2$ \[\frac\] @x é 5% (x) [ ] [-]
"""
# A book curls quotation marks.
PUNCTUATION = [mark for mark in string.punctuation if mark not in "'\""]
FORMATS = [{}, {}, {}, {"b": 1}, {"i": 1}, {"b": 1, "i": 1}, {"u": "single"}, {"strike": 1}]


class RandomDocument:
    def __init__(self, seed):
        self.random, self.texts, self.notes = random.Random(seed), [], []

    def word(self):
        noise = "".join(self.random.choices([*PUNCTUATION, *"abc"], k=self.random.randint(1, 4)))
        return self.random.choice([noise, *self.random.choices(SYNTAX.split(), k=2)])

    def paragraph(self, may_call=True, **settings):
        words = [self.word() for _ in range(self.random.randint(1, 5))]
        words.insert(self.random.randint(1, len(words)), f"w{len(self.texts)}")
        self.texts.append(text := " ".join(words))
        cuts = sorted(self.random.choices(range(len(text)), k=self.random.randint(0, 4)))
        parts = [
            run(text[start:end], **self.random.choice(FORMATS)) + run("SECRET", vanish=1)
            for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)
        ]
        if may_call and self.random.random() < 0.1:
            inside = self.paragraph(False), self.paragraph(False)
            self.notes.append(note(len(self.notes), *inside))
            parts.append(note_call(len(self.notes) - 1))
        return para(*parts, **settings)

    def block(self):
        new, pick = self.paragraph, self.random.choice
        makers = [
            new,
            new,
            lambda: new(style=pick(["Heading1", "Heading2", "Heading3", "Quote", "Caption"])),
            lambda: "".join(new(item=(pick([STEPS, BULLETS]), pick([0, 1, 2]))) for _ in range(3)),
            lambda: table([new(), new()], [new() + new(), new()]),
            lambda: table([new(), new(), new()], row(cell(new(), gridSpan=2), new())),
            lambda: para(text_box(new(style="Heading3"), new(), table([new(), new()]))),
        ]
        return pick(makers)()


@pytest.mark.parametrize("seed", range(3))
def test_every_visible_word_is_printed_as_typed(project, seed):
    document = RandomDocument(seed)
    blocks = [document.block() for _ in range(70)]
    import_docx(project, para("Fen", style="Title"), *blocks, footnotes="".join(document.notes))
    printed = " ".join(" ".join(page.text().split()) for page in web_pages(project))
    assert [text for text in document.texts if text not in printed] == []
    assert not re.search("SECRET", printed)

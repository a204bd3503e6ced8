"""Generated documents come out as markdown-it-py, with GitHub's additions, renders them."""

import random
import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from rulewright.document.writers.html import HtmlWriter
from tests.document.desk import parsed

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])

WORDS = ["rope", "lamp", "3 gp", "1-2", "+1", "a_b", "R&D", "&amp;", "x > y", "5.", "\\*", "(d6)"]
SPANS = ["*{}*", "**{}**", "_{}_", "`{}`", "~~{}~~", "[{}](https://example.com/a_b)", "{}", "{}"]
STARTS = [
    *["", "", "", "- ", "- ", "* ", "+ ", "1. ", "2. ", "4) ", "10. ", "> ", "> ", ">", "-   "],
    *["  ", "  ", "   ", "    ", "\t", "-\t", " "],
]


def phrase(chance):
    spans = (chance.choice(SPANS).format(chance.choice(WORDS)) for _ in range(chance.randint(1, 3)))
    return " ".join(["word", *spans])


def block(chance):
    cells = range(chance.randint(2, 3))

    def row():
        return "| " + " | ".join(phrase(chance) for _ in cells) + " |"

    dashes = "|" + "|".join(chance.choice(["---", ":--", "--:", ":-:"]) for _ in cells) + "|"
    return chance.choice(
        [
            *[[phrase(chance)]] * 8,
            [""],
            [phrase(chance), phrase(chance)],
            ["#" * chance.randint(1, 6) + " " + phrase(chance)],
            ["#" + phrase(chance)],
            [phrase(chance), chance.choice(["===", "---"])],
            [chance.choice(["---", "***", "- - -"])],
            ["```", phrase(chance), "", "- x", "```"],
            # Text right under a table is a row on GitHub, and on purpose a paragraph here.
            [row(), dashes, row(), row(), chance.choice(["", "## word", "- word"])],
        ]
    )


def document(seed):
    chance = random.Random(seed)
    lines = []
    for _ in range(chance.randint(3, 12)):
        start = "".join(chance.choice(STARTS) for _ in range(chance.randint(1, 2)))
        start = start.expandtabs(4) if ">" in start else start
        first, *rest = block(chance)
        if start.expandtabs(4).startswith("    "):
            # markdown-it-py departs from GitHub on a deeply indented line under a quotation.
            lines += chance.choice([["", "word", ""], ["", "word", "", "- word"]])
        if rest and rest[0].startswith("|"):
            # A table is typed at the margin or in one container, never half in a paragraph.
            start = chance.choice(["", "", "- ", "> "])
            lines += [phrase(chance), "", "word"] if not start else [""]
        lines += [start + first, *(re.sub(r"[^>\t]", " ", start) + line for line in rest)]
        lines += [""] * (chance.random() < 0.35)
    return "\n".join(lines) + "\n"


def ours(text):
    tree, diagnostics = parsed(text)
    return str(HtmlWriter().write(tree)), [found.message for found in diagnostics]


def comparable(html):
    html = re.sub(r' (data-at|scope)="[^"]*"| class="whole"|</?figure[^>]*>| /(?=>)', "", html)
    html = html.replace("1–2", "1-2")  # We set a range with an en dash.
    html = re.sub(r"(</?)s>", r"\1del>", html).replace("text-align: ", "text-align:")
    html = re.sub(r"\s*(</?(?:p|li|[uo]l|t\w+|h[\dr]|br|blockquote|pre)\b[^>]*>)\s*", r"\1", html)
    return " ".join(unescape(re.sub(r"\s*</code></pre>", "</code></pre>", html)).split())


@pytest.mark.parametrize("first_seed", range(0, 1000, 100))
def test_generated_documents_come_out_as_on_github(first_seed):
    for seed in range(first_seed, first_seed + 100):
        text = document(seed)
        html, remarks = ours(text)
        assert comparable(html) == comparable(GITHUB.render(text)), text
        assert not [remark for remark in remarks if "would not be printed" in remark], text

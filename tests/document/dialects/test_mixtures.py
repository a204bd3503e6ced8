"""Whatever syntax surrounds it, a word is printed or reported, and a secret is never printed."""

import random
import re

import pytest

AROUND = [
    "{{note\n@\n}}",
    "{{monster,frame\n## Name\n@\n}}",
    "{{wide\n@",
    "<div class='descriptive'>\n@\n</div>",
    "<div markdown>\n@\n</div>",
    "````ad-note\ntitle: T\n@\n````",
    '!!! note "T"\n    @',
    '=== "T"\n    @',
    "/// note\n@\n///",
    "{{< hint info >}}\n@\n{{< /hint >}}",
    "> @",
    "- @",
    "Term\n: @",
    "@\n^name",
    "@\n\\page",
    "@\n{color:red}",
    "@\n:",
    "___\n> ## Name\n> @",
]
WORDS = ["@", "**Name** :: @", "{{pen @}}", "## @", "| a | b |\n|-|-|\n| @ ||", "`dice: 2d6` @"]
SECRETS = [
    "> [!gm]\n> @",
    "::: gm\n@\n:::",
    "!!! gm\n    @",
    "```ad-gm\n@\n```",
    "{% if gm %}@{% endif %}",
    "<!-- @ -->",
    "{::comment}@{:/comment}",
]


def mixture(chance, number, depth=0):
    if depth == 3 or chance.random() < 0.3:
        is_secret = chance.random() < 0.4
        word = f"{'Hush' if is_secret else 'Word'}{next(number)}x"
        return chance.choice(SECRETS if is_secret else WORDS).replace("@", word)
    inside = "\n\n".join(mixture(chance, number, depth + 1) for _ in range(chance.randint(1, 2)))
    before, after = chance.choice(AROUND).split("@")
    margin = re.sub(r"[-:]", " ", before.rpartition("\n")[2])
    return before + inside.replace("\n", f"\n{margin}") + after


@pytest.mark.parametrize("seed", range(3))
def test_mixtures(desk, seed):
    chance, clean = random.Random(seed), 0
    for _ in range(25):
        typed = mixture(chance, iter(range(99)))
        rendered = desk.chapter(typed)
        printed = rendered.html + " ".join(rendered.titles)
        assert "Hush" not in printed, typed
        if not rendered.faults:
            clean += 1
            assert {*re.findall(r"Word\d+x", typed)} <= {*re.findall(r"Word\d+x", printed)}, typed
    assert clean > 10

import pytest
from PIL import Image, ImageDraw

from tests.outputs.epub.ebook import Ebook
from tests.support import Project, markdown_table, picture

MANIFEST = """
title: Salt & <Iron>
subtitle: A *dry* game
authors: [Odile, Marguerite]
credits: Thanks to the [guild](https://example.org/the guild).
version: "1.10"
isbn: 978-0-306-40615-7
drop_caps: true
css: own.css
cover: {back: Forty days of salt.}
variants: {gm: {title: For the GM, gm: true}}
outputs: {handbook: {}, epub: {}}
"""
ROAD = """
# The Road

Nobody crosses alone.[^alone] {{ define("Cask", "A day of water.") }} See {{ ref("Größe") }}.
You hit {{ chance("2d6 >= 8") }} of the time, on {{ dice(4, "d20") }}. {{ index("Thirst: noon") }}

[^alone]: Except the *mad*.

> [!example] The axle
> It breaks.

> [!gm]
> The guide is a traitor. ![The lair](lair.png)

::: steps {.across}
1. **Break camp.** Count casks.
2. **Walk.** Until noon.
:::

{{ table("odds", shade=true) }}

A ==marked== word.

{{ chart("2d6") }}

{{ entries("beasts", style="stat-block") }}

![A dune](dune.webp "At dawn") ![A well](well.svg){.right width=30%}

![Ink](ink.png)
"""
PANS = f"""
# The Pans

![The pans](pans.png){{.map}}

## Gate {{at="25% 50%"}}

### Größe

Back to [the road](1.md).

{markdown_table(3, 12)}
"""
SLIPS = """
# Slips

<dl><dd>lone meaning</dd><dt>lone term</dt></dl>

<ul>stray <li value="3">first</li> between <ul><li>nested</li></ul></ul>

<ol start="x" type="q" reversed><li>counted</li></ol>

<table><tfoot><tr><td>foot</td></tr></tfoot><col span="0"><tr><th scope="up"><h3>deep</h3></th></tr>
<caption>late</caption></table>

<p lang="not a language" dir="up" style="color: #12; width: 600px">odd <rt>ruby</rt>
<time>noon</time> <dfn>outer <dfn>inner</dfn></dfn> \x0c</p>

[away](https://bücher.example/a|b#c#d%), [nowhere](http://a..b/)

A <span class="omen">dark omen</span> and <span class="sum">a sum</span>.
"""
CSS = """
body { font-size: 9pt; color: #222; background: #f4ecd8; }
:root { --loop: var(--loop); --gap: 0.5em; }
.omen:is(span):not(:has(> b)) { color: var(--loop, #553388); font-size: 15pt; direction: rtl; }
.sum { padding-left: calc(2 * var(--gap) + 1em); width: calc(100% - 1em); position: fixed; }
.omen::after { content: "\\a\\""; }
.unused { background: url(lair.png); }
@media print { .omen { display: none; } }
"""
RULES = """
derived:
  odds:
    title: Odds
    rows: {dice: 1..3}
    columns: {target: 2..17}
    cell: chance(dice of d6 >= target)
tables:
  beasts:
    columns: [Name, AC, HD]
    rows: [[Brine hound, 7, 2]]
"""
WELL = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" odd="1">
<rect width="40" height="20" fill="#0000ff"/><text display="none">poisoned</text></svg>"""


@pytest.fixture(scope="session")
def salt(tmp_path_factory):
    """A project with one book that uses a little of everything, built once."""
    project = Project(tmp_path_factory.mktemp("salt"))
    for name, content in {
        "book.yaml": MANIFEST,
        "1.md": ROAD,
        "2.md": PANS,
        "3.md": SLIPS,
        "own.css": CSS,
        "well.svg": WELL,
        "lair.png": picture(31, 17, "red"),
        "pans.png": picture(200, 100, "tan"),
        "dune.webp": picture(2600, 130, "orange", "WEBP"),
    }.items():
        project.write(f"content/salt/{name}", content)
    ImageDraw.Draw(ink := Image.new("RGBA", (40, 41))).line([(0, 0), (40, 40)], "black", 3)
    ink.save(project.root / "content/salt/ink.png")
    project.write("tables/salt/rules.yaml", RULES)
    outcome = project.run("build", "--jobs", "1", "--only", "epub,web")
    assert outcome.status == 0, outcome.err
    return project


@pytest.fixture(scope="session")
def ebook(salt):
    return Ebook(salt.root / "build/salt/handbook.epub")

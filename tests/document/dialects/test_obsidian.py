import re

import pytest

from rulewright.sources.cache import Cache
from tests.document.desk import png

GOBLIN = """\
"name": "Bog Imp"
size: Small
type: fey
subtype: imp
alignment: sly
"ac": !!int "15"
ac_class: hide
hp: 7
hit_dice: 2d6
stats: [8, 14, 10, 11, 3, 21]
saves:
  - dexterity: 4
lore: [[Gear]]
actions:
- !!some.converter.Trait
  name: Bite
  desc: "dice: d20+4 (+4) to hit, dice:1d6 + 2|text(5) (1d6 + 2) damage."
- [Spit, It stings.]
"""


def words(html):
    return " ".join(re.sub(r"</(?:p|t[dh]|li)>", " ", html).replace("\xa0", " ").split())


def text(html):
    return re.sub("<[^>]*>", "", words(html)).strip()


@pytest.mark.parametrize(
    ("source", "embedded"),
    [
        ("A lamp burns. ^lamp", "<p>A lamp burns.</p>"),
        ("A lamp burns.\n^lamp", "<p>A lamp burns.</p>"),
        ("| a |\n|---|\n| oil |\n\n^lamp", "<td>oil</td>"),
        ("| a |\n|---|\n| oil |\n^lamp", "<td>oil</td>"),
        ("- wick\n- oil\n\n^lamp", "<ul><li>wick</li><li>oil</li></ul>"),
        ("1. wick\n2. oil ^lamp", '<ol start="2"><li>oil</li></ol>'),
        ("> [!tip] Oil\n> Buy some.\n^lamp", "<p>Buy some.</p></aside>"),
    ],
)
def test_a_block_is_embedded_by_its_id(desk, source, embedded):
    desk.write("gear.md", f"# Gear\nBefore.\n\n{source}\n\nAfter.\n".encode())
    html = desk.html("![[Gear#^lamp]]\n\n[[Gear#^lamp]]")
    copy = html.partition("<p><a")[0]
    assert embedded in copy and "Before" not in copy and "After" not in copy
    assert "^" not in html and 'href="#lamp"' in html


def test_a_hidden_block_cannot_be_embedded(desk):
    desk.write("gear.md", "# Gear\n> [!gm]\n> Hush ^lamp\n\n> [!gm]\n> Hush\n\n^box\n")
    assert "Hush" not in desk.chapter("![[Gear#^lamp]]\n\n![[Gear#^box]]").html


def test_a_statblock(desk):
    desk.write("gear.md", "# Gear")
    html = desk.html(f"```statblock\n{GOBLIN}```\n^imp")
    assert html.startswith('<aside class="stat-block" id="imp">')
    assert text(html) == (
        "Bog Imp Small fey (imp), sly AC 15 (hide) HP 7 (2d6) STR DEX CON INT WIS CHA "
        "8 (−1) 14 (+2) 10 (+0) 11 (+0) 3 (−4) 21 (+5) Saving Throws Dexterity +4 Lore Gear "
        "Actions Bite. +4 to hit, 5 (1d6 + 2) damage. Spit. It stings."
    )


def test_scores_get_no_names_in_a_layout_that_we_do_not_know(desk):
    html = desk.html("```statblock\nlayout: Mine\nname: Imp\nstats: [1, 2, 3, 4, 5, 6]\n```")
    assert text(html) == "Imp Stats 1, 2, 3, 4, 5, 6"


def test_a_creature_is_recalled_and_changed(desk, tmp_path):
    desk.write("gear.md", "# Gear")
    recall = "```statblock\nmonster: Bog Imp\nname: Old Imp\nactions-:\n- name: Spit\n```"
    cache = Cache(tmp_path / "cache")
    for hp in "7", "9":
        fields = GOBLIN.replace("hp: 7", f"hp: {hp}")
        desk.write(
            "imp.md", f"---\nstatblock: true\n{fields}---\n```statblock\nmonster: Bog Imp\n```"
        )
        old, usual = text(desk.html(recall, cache=cache)).split("Bog Imp")
        assert f"HP {hp} " in old and "Old Imp" in old and "Bite" in old
        assert "Spit" not in old and "Spit" in usual


def test_a_recall_inside_a_list_follows_an_edit(desk, tmp_path):
    cache = Cache(tmp_path / "cache")
    for hp in "79":
        desk.write("imp.md", f"```statblock\nname: Imp\nhp: {hp}\n```")
        html = desk.html("- ```statblock\n  {monster: Imp}\n  ```", cache=cache)
        assert text(html).count(f"HP {hp}") == 2


def test_a_hidden_creature_or_field_is_not_printed(desk):
    desk.write("imp.md", "---\ngm: true\nstatblock: true\nname: Imp\nhp: Hush\n---\n")
    typed = "```statblock\nmonster: Imp\ngm_notes: Hush\n```"
    rendered = desk.chapter(typed)
    assert "Hush" not in rendered.html and "`Imp`" in rendered.only("warning").message
    assert desk.chapter(typed, variant="gm").html.count("Hush") == 2


@pytest.mark.parametrize("fields", ["name: Imp\nhp: a: b", "- Imp", "a: " + "[" * 9000])
def test_a_statblock_that_cannot_be_read_is_an_error(desk, fields):
    assert "this stat block" in desk.chapter(f"```statblock\n{fields}\n```").only().message


def test_admonitions(desk):
    html = desk.html(
        "````ad-tip\ntitle: Deep *water*\ncollapse: open\n\nSwim {{ value('target') }}. %%no%%\n"
        "```ad-gm\nHush\n```\n````\n\n```\n{{ kept }}\n```"
    )
    assert html == (
        '<aside class="box tip"><p class="box-title">Deep <em>water</em></p><p>Swim 8.</p></aside>'
        "<pre><code>{{ kept }}</code></pre>"
    )


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("`dice: 2d6`", "2d6"),
        ("`dice-mod: 1d4+1|nodice|form`", "1d4+1"),
        ("`dice: 2d6|text(7)` (2d6)", "7 (2d6)"),
        ("`dice: d20+4` (+4 to hit)", "+4 to hit"),
        ("Roll these dice: 2d6 (or more).", "Roll these dice: 2d6 (or more)."),
        ("| dice: 1d4 | Find |\n|-|-|\n| 1-4 | Oil |", "1d4 Find 1-4 Oil"),
        ("`dice: 2d[[a^old-finds]]`\n\n- Oil\n\n^old-finds", "2 × Old finds Oil"),
        ("- [-] Lost\n- [/] Half", "☒ Lost ◪ Half"),
        ("- [+] Good\n- [-] Bad", "[+] Good [-] Bad"),
    ],
)
def test_rollers_and_checkboxes(desk, typed, printed):
    assert text(desk.html(typed)) == printed


def test_a_pictures_size_and_side(desk):
    desk.write("tower.png", png())
    assert 'alt="tower" style="width: 250px"' in desk.html("![250](tower.png)")
    for typed in "![[tower.png|right|90]]", "![](tower.png#right)", "![right|90](tower.png)":
        assert 'data-place="right"' in desk.html(typed)


def test_a_vaults_fields(desk):
    desk.write(".obsidian/app.json", "{}")
    desk.write("a.md", "---\nhp: 7\n---\n# A\n**Speed**:: 30 [size:: big] (kind:: eel) `= this.hp`")
    assert text(desk.render().clean().html) == "Speed: 30 size: big eel 7"


@pytest.mark.parametrize(
    ("typed", "named", "printed"),
    [
        ("```dataview\nLIST FROM #npc\n```", "`dataview` query", ""),
        ("> ```mermaid\n> graph TD\n> ```", "`mermaid` diagram", ""),
        ("`= this.file.mtime`", "query", ""),
        ("![[rules.pdf#page=2]]", "rules.pdf", ""),
        ("`dice: #npc`", "roller", ""),
        ("$$\n\\frac{{a}}{b_1}\n$$", "mathematics", "\\frac{{a}}{b_1}"),
        ("From $5 to $9, $2 \\times n$.", "mathematics", "From $5 to $9, 2 \\times n."),
    ],
)
def test_what_cannot_print_is_named(desk, typed, named, printed):
    rendered = desk.chapter(typed)
    assert named in rendered.only("warning").message and text(rendered.html) == printed


@pytest.mark.parametrize(
    ("fields", "printed"),
    [
        ("hp: 5\nhealth: 15\ndice: 2d6\ncr: -", "HP 5 CR - Health 15 Dice 2d6"),
        ("hide: thick\nBAB: 0\nspell_dc: 12", "Hide thick BAB 0 Spell DC 12"),
        ("traits:\n- {name: Claw, desc: 4, traits: [{name: Crit, desc: 8}]}", "Claw. 4 Crit. 8"),
        ("attacks:\n- {name: 'Axe `pf2:2`', desc: +9}", "Axe ◆◆ +9"),
        ("speed: {walk: 30, gmNotes: Hush}\nlore: Old %%Hush%%", "Speed Walk 30 Lore Old"),
        ("traits:\n- [Plot (GM only), Hush]\n- [Bite, Ow]", "Bite. Ow"),
        ("lair_description: Two.\nlair_actions:\n- [Dive, ⬺]", "Lair Actions Two. Dive. ◆◆"),
        ("name: Hush\ngm: true", ""),
    ],
)
def test_a_creatures_fields(desk, fields, printed):
    typed = f"```statblock\n{fields}\n```"
    assert text(desk.html(typed)) == printed
    if "Hush" in fields:
        assert "Hush" in desk.html(typed, variant="gm")


def test_a_converters_statblock_is_one_of_ours(desk):
    html = desk.html("```ad-statblock\ntitle: Imp\n*Small*\n\n- **AC** 12\n\n## Actions\nx\n```")
    assert '"entry-subtitle">Small' in html and '"entry-heading">Actions' in html


def test_a_vault_as_people_keep_it(loose):
    rendered = loose(
        {
            ".obsidian/app.json": "{}",
            "z_Templates/npc.md": "# <% tp.file.title %>",
            "z_Templates/place.md": "# {{place}}",
            "Monster templates/Ghostly.md": "---\nnot: valid\nfront matter\n---\nPale.",
            "Ada.md": """
                ---
                speaks: [Eel, Gull]
                ---
                > [!infobox]
                > # `=this.file.name`
                > ![[gone.png]]
                > ###### Facts
                >  |
                > ---|---|
                > Speaks | `=this.speaks` |

                ![[Nobody]]
                """,
        }
    )
    assert rendered.titles == ["Ada", "Ghostly"] and "<td>Eel, Gull</td>" in rendered.html
    assert text(rendered.html) == "Ada Facts Speaks Eel, Gull Pale."
    warnings = " ".join(d.message for d in rendered.report.warnings)
    assert all(word in warnings for word in ("z_Templates", "gone.png", "Nobody", "front matter"))
    assert len(rendered.report.warnings) == 4 and not rendered.report.errors


def test_like_warnings_are_counted(project):
    project.write("notes.md", "\n\n".join(f"[[Place {n}]]" for n in range(25)).encode())
    shown = project.run("check", "notes.md").err
    assert shown.count("`Place") == 10 and "15 more of this kind" in shown
    assert project.run("check", "notes.md", "--strict").err.count("`Place") == 25

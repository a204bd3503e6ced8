import re

import pytest

from tests.diff.history import RULES, commit, edit, git
from tests.support import Project, page_texts, readable

BOOK = """
title: Game
version: "1.0"
variants: {gm: {gm: true}}
outputs: {handbook: {cover: false, contents: 0, chapters_start: new-page}}
"""
TABLES = """
options:
  target: 5
  curse: none
tables:
  gear:
    columns: {item: text, cost: number, weight: number}
    rows: [[Rope, 1, 10], [Lamp, 4, 2], [Moonblade, 900, 3], [Pole, 2, 7]]
  villains:
    columns: {name: text, hp: number}
    rows: [[Xarthax, 40]]
"""
TOWN = """
# Town

The market opens at dawn and closes at dusk. Prices are fixed.

Ghouls haunt belfries.

Sister Maud forges relics.

The innkeeper Orlo poisons travellers in their sleep.

Duke Harl, who is a vampire, rules the valley with a steady hand.

## The hidden cult

Worshippers gather beneath the granary.

## Haggling

Roll a die and keep the change from the merchant.

## Shops

{{ table("gear") }}

> [!gm]
> Smugglers run the docks.
>
> {{ table("villains") }}
"""
NEW_TOWN = """
# Town

The market opens at dawn
and closes at dusk.

Prices are fixed.

> [!gm]
> Secretly, Orlo the innkeeper poisons any travellers in their sleep.
> The Moonblade is cursed.

Duke Harl{% if gm %}, who is a vampire,{% endif %} rules the valley with a steady hand.

<!-- Ask Wendeline about this. Ghouls haunt belfries. -->

::: gm
## The hidden cult

Worshippers gather beneath the granary.
:::

## Shops

{{ table("gear") }}

> [!gm]
> Pirates run the docks.
>
> {{ table("villains") }}
"""
FIGHTING = """
# Fighting

Armour is heavy. You hit on a roll of {{ value("target") }} or more. Then roll damage.

## Morale

Monsters flee when half of them have fallen.

## Duels

Seconds must agree on the weapons.
"""
NEW_FIGHTING = """
# Fighting

Armour is heavy. You hit on a roll of {{ value("target") }} or more. Then roll damage.

## Nerve

Monsters flee when most of them have fallen.

## Haggling

Roll a die and keep the change from the merchant.

## Shields

A shield stops one blow.
"""


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("errata"))
    for name, text in ("book.yaml", BOOK), ("1.md", TOWN), ("2.md", FIGHTING):
        project.write(f"content/game/{name}", text)
    project.write(RULES, TABLES)
    git(project.root, "init")
    git(project.root, "add", "-A")
    git(project.root, "commit", "-m", "Before the betrayal")
    git(project.root, "tag", "traitor-draft")
    project.write("content/game/1.md", NEW_TOWN.lstrip().encode("utf-16"))
    project.write(
        "content/game/notes.yml", "text: '{% if gm %}Sister Maud forges relics.{% endif %}'"
    )
    project.write("content/game/2.md", NEW_FIGHTING)
    edit(project, "content/game/book.yaml", "1.0", "1.1")
    edit(project, RULES, "target: 5", "target: 4")
    edit(project, RULES, "[Lamp, 4, 2], [Moonblade, 900, 3]", "[Lamp, 6, 2]")
    edit(project, RULES, "Xarthax, 40", "Xarthax, 55")
    words = "--from", "traitor-draft", "--set", "curse=lycanthropy", "--errata", "--jobs", "1"
    outcome = project.run("diff", *words)
    assert outcome.status == 0, outcome.err
    return project.root / "build/game-errata.pdf"


@pytest.fixture(scope="module")
def text(sheet):
    return " ".join(page_texts(sheet))


@pytest.mark.parametrize(
    "words",
    [
        "From version 1.0 to version 1.1",
        "Fighting p. 3 … You hit on a roll of 5 4 or more. …",
        "Heading: Morale Nerve",
        "Monsters flee when half most of them have fallen.",
        "Lamp 4 › 6",
        "Haggling p. 2 Moved here from: Town (now p. 3)",
        "Shields p. 3 New section. A shield stops one blow.",
        "Duels p. 3 Delete this section.",
    ],
)
def test_it_lists_each_kind_of_change_with_its_old_page(text, words):
    assert words in text


@pytest.mark.parametrize("words", ["market", "Prices", "Rope", "Armour", "merchant"])
def test_what_has_only_been_rewrapped_or_is_unchanged_is_left_out(text, words):
    assert words not in text


def test_it_tells_no_secret(sheet, text):
    secrets = """Orlo poisons vampire cult Worshippers Moonblade Smugglers Pirates Xarthax
        Wendeline betrayal traitor lycanthropy Ghouls Maud""".split()  # noqa: SIM905
    everything = readable(sheet)
    assert [word for word in secrets if re.search(rf"\b{word}\b", everything, re.IGNORECASE)] == []
    assert "Delete: […]" in text
    assert "900" not in text


def test_the_gms_copy_gets_none(game):
    edit(game, "content/game/book.yaml", "title:", "variants: {gm: {gm: true}}\ntitle:")
    outcome = game.run("diff", "--errata", "--variant", "gm", "--jobs", "1")
    assert outcome.status == 2
    assert "errata are for players" in outcome.err


def test_an_old_chapter_that_fails_to_hide_its_text_stops_the_sheet(game):
    edit(game, "content/game/book.yaml", "title:", "variants: {gm: {gm: true}}\ntitle:")
    edit(game, "content/game/1.md", "Welcome.", "> [!spoiler]\n> The butler did it.")
    commit(game.root)
    edit(game, "content/game/1.md", "spoiler", "gm")
    outcome = game.run("diff", "--errata", "--jobs", "1")
    assert outcome.status == 1
    assert not (game.root / "build/game-errata.pdf").exists()

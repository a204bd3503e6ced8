"""A small game with a sheet, and ways to look at the PDFs that it gives."""

import textwrap

import pikepdf

TABLES = """
tables:
  ability_dice:
    columns: {score: range, dice: number}
    rows: [[3-7, 2], [8-13, 3], [14-18, 4]]
  attack_dice:
    title: Attack dice
    columns: {level: range, fighter: bonus, mage: bonus}
    rows: [[1-3, +1, 0], [4-6, +2, +1]]
"""
SHEET = """
footer: Roll your pool, and count each **4** or more.
sections:
  - fields:
      name: {label: Character name, width: 1/2}
      class: {choices: attack_dice.columns}
      level: {kind: line, range: 1-6}
  - title: Abilities
    fields:
      abilities:
        kind: cards
        each: [Strength, Wisdom]
        fields:
          score: {range: 3-18, size: large}
          dice: {kind: pips, count: 4, value: "ability_dice[score].dice"}
  - width: 1/2
    sections:
      - title: Combat
        fields:
          raging: tick
          pool:
            help: Dice to roll
            value: strength_dice + attack_dice[level][class] + raging
            format: dice
          attack: {value: "attack_dice[level][class]"}
          lack: {value: level - 6}
          motto: {kind: line, align: right}
          torches: {kind: track, count: 3}
          wounds: {marks: 11..-1}
      - title: Weapons
        fields:
          weapons:
            kind: rows
            count: 2
            fields:
              weapon: line
              magic: {range: -1..3, default: 0}
              dice: {value: pool + magic}
      - table: attack_dice
  - title: Talents
    width: 1/2
    fields:
      talents: {kind: lines, count: 10}
      story: {kind: notes}
  - title: Gear
    width: 2/3
    fields:
      gear: {kind: lines, numbered: true}
  - title: Portrait
    width: 1/3
    fields:
      portrait: space
"""


def write_game(project, sheet=SHEET, characters=None):
    project.write("content/game/book.yaml", "title: Lanterns\noutputs: {sheet: {paper: letter}}\n")
    project.write("tables/game/rules.yaml", TABLES)
    project.write("content/game/sheet.yaml", sheet)
    if characters:
        project.write("content/game/characters.yaml", textwrap.dedent(characters))
    return project.root / "build/game"


def widgets(pdf):
    """The widgets that show, by name, in the order of their pages' annotations."""
    annotations = [one for page in pdf.pages for one in page.get("/Annots", [])]
    shown = [a for a in annotations if a.Subtype == "/Widget" and not int(a.F) & 2]
    return {str(field.T): field for field in (a.get("/Parent", a) for a in shown)}


def values(path):
    with pikepdf.open(path) as pdf:
        return {name: str(widget.get("/V", "")) for name, widget in widgets(pdf).items()}

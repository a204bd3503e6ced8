"""A small game with a playbook for each row of a table, and a crew sheet."""

from tests.support import picture

TABLES = """
tables:
  kinds:
    columns: {kind: text, bonus: bonus, load: number, motto: text}
    rows: [[Fighter, +2, 4, First through the door], [Cat burglar, +1, 6, Never seen]]
  moves:
    columns: {move: text, who: text, effect: prose}
    rows:
      - [Cleave, Fighter, "Strike **{{ 1 + 1 }}** foes at once."]
      - [Vanish, Cat burglar, Nobody saw you leave.]
      - [Second wind, Fighter, Clear one segment.]
"""
PLAYBOOK = """
each: kinds
note: "{{ sheet.motto }}"
sections:
  - include: shared.yaml
  - title: Moves
    width: 1/2
    fields:
      move:
        kind: moves
        each: moves
        where: moves[row].who == sheet
        text: "{{ row.effect }}"
      veteran: {kind: move, note: From level 3, value: level >= 3, text: You have seen it all.}
  - width: 1/2
    sections:
      - fields:
          face: {kind: portrait, label: Portrait}
          doom: {kind: clock, count: 6}
          debt: {kind: clock, count: 8, note: Pay up}
          burden: {kind: clock, value: gear}
      - title: Gear
        fields:
          gear: {kind: slots, count: "{{ kinds[sheet].load }}"}
      - fields:
          attack: {value: "kinds[sheet].bonus + rank", format: bonus, roll: 2d6 + attack}
          pool: {value: grit + doom, format: dice d6}
          blast: {value: level, roll: explode(d6) + blast}
          reach: {value: if grit > 0 then level + age else level}
"""
SHARED = """
let: {rank: level // 2}
sections:
  - fields:
      name: {width: 1/2}
      level: {kind: line, range: 1-6}
      age: {kind: line, range: 1-99}
      grit: {kind: dots, count: 4}
"""


def write_playbooks(project, characters=None, theme="manual"):
    manifest = f"title: Lanterns\ntheme: {theme}\n"
    manifest += "outputs: {sheet: {file: [playbook.yaml, crew.yaml]}}\n"
    project.write("content/game/book.yaml", manifest)
    project.write("tables/game/rules.yaml", TABLES)
    project.write("content/game/playbook.yaml", PLAYBOOK)
    project.write("content/game/shared.yaml", SHARED)
    project.write("content/game/crew.yaml", "sections: [{include: shared.yaml}]")
    project.write("content/game/ann.png", picture(900, 1200, "teal"))
    if characters:
        project.write("content/game/characters.yaml", characters)
    return project.root / "build/game"

# Every playbook's first column.
sections:
  - fields:
      portrait: {kind: portrait, count: 8}
      name: {label: Character name, width: 1}
      ancestry: line
      level: {kind: line, range: attack_bonuses}
      experience: {width: 1}
  - title: Abilities
    note: d20 + modifier
    fields:
      abilities:
        kind: rows
        each: [STR, INT, WIS, DEX, CON, CHA]
        fields:
          score: {range: scores}
          modifier: {value: modifier_of(score), format: bonus, roll: d20 + modifier}
  - fields:
      ac: {kind: box, label: AC}
      attack: {value: "attack_bonus(sheet, level)", format: bonus, roll: d20 + attack}
      max_lift: {label: Max Lift, value: lift(str_score)}
  - title: Saves
    note: Copy from OSE
    style: list
    fields: {death: box, wands: box, paralysis: box, breath: box, spells: box}

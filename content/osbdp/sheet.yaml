# The character sheet. Type a class, a level and six scores, and every pool and target appears.
title: Old School *But* Dice Pool
note: |
  {% include "parts/dice.md" %}
  {{ face_key() }}
pages: 1

sections:
  - fields:
      name: {label: Character name, width: 40%}
      class: {choices: classes}
      level: {kind: line, range: 1-14, width: 10%}
      experience: line

  - title: Abilities
    fields:
      abilities:
        kind: cards
        each: [Strength, Intelligence, Wisdom, Dexterity, Constitution, Charisma]
        fields:
          score: {range: 3-18, size: large}
          dice: {kind: pips, value: "ability_dice[score].dice"}

  - width: 1/2
    sections:
      - title: Combat
        note: Successes + AC must make {{ hit_target }}
        fields:
          ac: {kind: box, label: AC, note: descending}
          hp: {kind: box, label: Hit points}
          max_hp: {kind: box, label: Max HP}
          attack: {label: Attack dice, value: "class_dice(class, level)", format: bonus}
      - fields:
          weapons:
            kind: rows
            label: Weapons
            each:
              melee: {ability: strength_dice}
              missile: {ability: dexterity_dice}
            fields:
              weapon: {kind: line, width: 30%}
              ability_dice: {label: Ability, value: ability}
              class_bonus: {label: Class, sign: +, value: attack}
              magic: {sign: +, range: -3..5, default: 0}
              pool: {sign: "=", value: "max(0, ability + attack + magic_dice(magic))", format: dice}
              damage: line

  - width: 1/2
    title: Saving throws
    note: Save dice + ability dice
    fields:
      saving_throws:
        kind: rows
        each: save_abilities
        fields:
          ability:
            kind: line
            value: save_abilities[row].ability
          pool:
            format: dice
            value: >
              save_pool(level,
                if ability == "Strength" then strength_dice
                else if ability == "Intelligence" then intelligence_dice
                else if ability == "Wisdom" then wisdom_dice
                else if ability == "Dexterity" then dexterity_dice
                else if ability == "Constitution" then constitution_dice
                else charisma_dice)
          target: {label: Need, value: "save_target(class, row)"}

  - title: Thief
    width: 1/2
    note: Sneak, climb, listen, pick locks, pick pockets, sneak attack
    fields:
      thief_bonus:
        label: Thief dice
        value: if class == "Thief" then thief_dice[level].dice else ""
      thievery:
        label: With Dexterity
        value: if class == "Thief" then dexterity_dice + thief_dice[level].dice else ""
        format: dice
      sneak_pool:
        label: Sneak attack
        note: damage ×{{ sneak_multiplier }}
        value: if class == "Thief" then melee_pool + thief_dice[level].dice else ""
        format: dice

  - title: Spell slots
    width: 1/2
    note: By spell level
    fields:
      slots:
        kind: cards
        each: [1st, 2nd, 3rd, 4th, 5th, 6th]
        fields:
          slots: {kind: box, label: ""}

  - title: Turn undead
    note: Successes needed, by Hit Dice. T turns; D damages.
    fields:
      turning_pool:
        label: Turn pool
        value: if class == "Cleric" then turn_pool(level, wisdom_dice) else ""
        format: dice
        width: 14%
      undead:
        kind: cards
        each: turning.columns
        fields:
          need:
            label: ""
            value: if class == "Cleric" then turning[level, row] else ""

  - title: Gear
    width: 1/2
    fields:
      gear: lines
  - title: Spells and notes
    width: 1/2
    fields:
      notes: notes

  - table: {name: successes_to_hit, transpose: true, title: false}

# The character sheet. Type a class, a level and six scores, and every pool and target appears.
title: Old School *But* Dice Pool
note: |
  {% include "parts/dice.md" %}
  Successes: {{ face_line() }}
pages: 1

let:
  # Off the end of a table, the handbook rules, use its nearest row.
  table_level: max(1, min(level, top_level))

sections:
  - fields:
      name: {label: Character name, width: 40%}
      class: {choices: classes}
      level: {kind: line, range: 0-99, width: 10%}
      experience: line

  - title: Abilities
    note: >-
      {% for row in rows("ability_dice") %}{{ row.score }} → **{{ row.dice }}**{{ "" if loop.last else " · " }}{% endfor %}
    fields:
      abilities:
        kind: cards
        each: [Strength, Intelligence, Wisdom, Dexterity, Constitution, Charisma]
        fields:
          score: {label: "", help: Score, range: 0-99, size: large}
          dice: {label: "", help: Ability dice, kind: pips, value: score_dice(score)}

  - width: 1/2
    sections:
      - title: Combat
        note: AC is descending
        fields:
          ac: {kind: box, label: AC}
          hp: {kind: box, label: Hit points}
          max_hp: {kind: box, label: Max HP}
          attack: {label: Attack dice, value: "class_dice(class, table_level)", format: bonus}
      - title: Thief
        note: Sneak, climb, listen, locks, pockets, sneak attack
        fields:
          thief:
            label: Thief dice
            value: if class == "Thief" then thief_dice[table_level].dice else ""
          thievery:
            label: With Dexterity
            value: if class == "Thief" then dexterity_dice + thief_dice[table_level].dice else ""
            format: dice
            roll: successes(thievery)
          sneak:
            label: Sneak attack
            help: A hit multiplies the damage dice by {{ sneak_multiplier }}
            value: >
              if class == "Thief"
              then max(0, strength_dice + attack + magic_dice(melee_magic) + thief_dice[table_level].dice)
              else ""
            format: dice
            roll: successes(sneak)

  - title: Saving throws
    width: 1/2
    note: Save dice{{ " + ability dice (our pairings)" if value("saves_add_ability") else "" }}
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
            roll: successes(pool)
            value: >
              save_pool(table_level,
                if ability == "Strength" then strength_dice
                else if ability == "Intelligence" then intelligence_dice
                else if ability == "Wisdom" then wisdom_dice
                else if ability == "Dexterity" then dexterity_dice
                else if ability == "Constitution" then constitution_dice
                else charisma_dice)
          target: {label: Need, value: "save_target(class, row)"}

  - title: Attacks
    note: Hit if successes + the target’s AC make {{ hit_target }}
    fields:
      weapons:
        kind: rows
        each:
          melee: {ability: strength_dice}
          missile: {ability: dexterity_dice}
        fields:
          weapon: {kind: line, width: 42%}
          ability: box
          class_bonus: {label: Class, sign: +, value: attack}
          magic: {sign: +, range: -3..5, default: 0}
          pool:
            sign: "="
            value: max(0, ability + attack + magic_dice(magic))
            format: dice
            roll: successes(pool)
          damage: line

  - title: Turn undead
    note: Wisdom + turn dice, and the successes needed by Hit Dice. T turns; D damages
    columns: 10
    fields:
      turn:
        kind: card
        label: Pool
        fields:
          pool:
            label: ""
            value: if class == "Cleric" then turn_pool(table_level, wisdom_dice) else ""
            format: dice
      undead:
        kind: cards
        each: turning.columns
        fields:
          need:
            label: ""
            value: if class == "Cleric" then turning[table_level, row] else ""

  - title: Gear
    width: 1/2
    fields:
      gear: lines
  - width: 1/2
    sections:
      - title: Spell slots
        fields:
          spells:
            kind: cards
            each: [1st, 2nd, 3rd, 4th, 5th, 6th]
            columns: 6
            fields:
              slots: {kind: box, label: ""}
      - title: Spells and notes
        fields:
          notes: notes

  - table: successes_to_hit
    transpose: true
    title: false

# The character sheet. Type six modifiers and a proficiency bonus, and every pool appears.
title: The *D4* Pool System
note: "{{ dice(1, 2, 3, 4, sides=4) }} Add them up, and meet the DC"
pages: 1

sections:
  - fields:
      name: {label: Character name, width: 36%}
      class: line
      ancestry: line
      level: {kind: line, range: 1-20, width: 9%}

  - title: Abilities and saves
    note: Tick a save to add proficiency
    fields:
      abilities:
        kind: cards
        each: [Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma]
        fields:
          modifier: {range: -5..10, size: large}
          save:
            label: Save pool
            shows: "{{ pool_size(modifier, if trained then proficiency else 0) }}d4"
          trained: {kind: tick, label: "", help: Proficient in this save, shape: circle}

  - title: Skills
    note: Tick both for expertise
    width: 38%
    fields:
      skills:
        kind: rows
        each:
          acrobatics: {ability: dexterity_modifier, label: Acrobatics (Dex)}
          animal_handling: {ability: wisdom_modifier, label: Animal Handling (Wis)}
          arcana: {ability: intelligence_modifier, label: Arcana (Int)}
          athletics: {ability: strength_modifier, label: Athletics (Str)}
          deception: {ability: charisma_modifier, label: Deception (Cha)}
          history: {ability: intelligence_modifier, label: History (Int)}
          insight: {ability: wisdom_modifier, label: Insight (Wis)}
          intimidation: {ability: charisma_modifier, label: Intimidation (Cha)}
          investigation: {ability: intelligence_modifier, label: Investigation (Int)}
          medicine: {ability: wisdom_modifier, label: Medicine (Wis)}
          nature: {ability: intelligence_modifier, label: Nature (Int)}
          perception: {ability: wisdom_modifier, label: Perception (Wis)}
          performance: {ability: charisma_modifier, label: Performance (Cha)}
          persuasion: {ability: charisma_modifier, label: Persuasion (Cha)}
          religion: {ability: intelligence_modifier, label: Religion (Int)}
          sleight_of_hand: {ability: dexterity_modifier, label: Sleight of Hand (Dex)}
          stealth: {ability: dexterity_modifier, label: Stealth (Dex)}
          survival: {ability: wisdom_modifier, label: Survival (Wis)}
        fields:
          trained:
            kind: track
            count: 2
            shape: circle
            label: Prof.
            help: Tick one for proficiency, and both for expertise
          pool: {shows: "{{ pool_size(ability, if trained then trained * proficiency else 0) }}d4"}

  - width: 62%
    sections:
      - fields:
          proficiency: {range: 0-9}
          ac: {kind: box, label: AC}
          hp: {kind: box, label: Hit points}
          max_hp: {kind: box, label: Max HP}
          speed: box
      - title: Spent dice
        note: Off every action’s pool. Clear as your turn starts
        fields:
          spent: {label: "", help: Spent dice, marks: 1..12, size: large}
          advantage: {kind: track, count: 3, note: drop lowest, width: 1/2}
          disadvantage: {kind: track, count: 3, note: drop highest, width: 1/2}
      - title: Attacks
        note: Damage = total − AC
        fields:
          attacks:
            kind: rows
            count: 4
            fields:
              weapon: {kind: line, width: 32%}
              ability: {choices: [Str, Dex, Con, Int, Wis, Cha]}
              trained: {kind: tick, label: Prof., shape: circle}
              pool:
                shows: >-
                  {{ pool_size(
                    if ability == "Str" then strength_modifier
                    else if ability == "Dex" then dexterity_modifier
                    else if ability == "Con" then constitution_modifier
                    else if ability == "Int" then intelligence_modifier
                    else if ability == "Wis" then wisdom_modifier
                    else charisma_modifier,
                    if trained then proficiency else 0) }}d4
              die: {kind: line, label: Damage die, sign: +}
      - title: Spells
        note: Roll, then pay. A cantrip is level 0
        fields:
          casting: {label: Casting ability, choices: [Int, Wis, Cha]}
          casting_pool:
            kind: line
            shows: >-
              {{ pool_size(
                if casting == "Int" then intelligence_modifier
                else if casting == "Wis" then wisdom_modifier
                else charisma_modifier,
                proficiency) }}d4
          slots: {kind: line, width: 40%}
          spells:
            kind: rows
            label: ""
            count: 6
            fields:
              spell: {kind: line, width: 38%}
              rank: {label: Level, range: 0-9}
              cost: {value: spell_cost(rank)}
              dice: {kind: line, label: Damage dice}
              risk: {kind: tick, help: This spell may take a Risk Die}

  - title: Gear
    width: 38%
    fields:
      gear: notes
  - title: Features and notes
    width: 62%
    fields:
      notes: notes

# The character sheet. Type a class, a level, three modifiers and a load; the rest is calculated.
title: Hit Dice *Pools*
note: |
  Modifier on each die. Every full **{{ value("kill_total") }}** is a Kill.
  {% if value("explosions") != "never" %}{{ die(10, sides=10) }} explodes.{% endif %}
pages: 1

let:
  # An item counts up to the class's limit, and its magic on top.
  weapon: min(weapon_rating, weapon_limit) + weapon_magic
  bow: min(missile_rating, missile_limit) + missile_magic
  armour: max(armour_rating, armour_limit) - armour_magic
  shield: if load == "Shield" then min(shield_rating, shield_limit) + shield_magic else 0
  might: strength_with(load, strength)

sections:
  - fields:
      name: {label: Character name, width: 40%}
      class: {choices: classes}
      level: {kind: line, range: 1-14, width: 10%}
      experience: line

  - title: Modifiers
    width: 2/5
    fields:
      strength: {range: -3..3, size: large}
      dexterity: {range: -3..3, size: large}
      constitution: {range: -3..5, size: large, help: A fighter uses the larger adjustment}
  - title: Battle points
    width: 3/5
    note: Roll afresh after a night’s rest
    fields:
      points_today: {kind: box, label: Today’s total, size: large}
      points_left: {kind: box, label: Left now, size: large}
      morning_roll:
        kind: line
        width: 1/2
        shows: >-
          {{ point_rolls["Level 1"].roll }} + {{ gains(class, level) }} × {{ classes[class].gain }}
      recovery_roll:
        kind: line
        label: After a fight
        shows: '{{ point_rolls["After a fight"].roll }} {{ constitution | bonus }}'

  - title: Hit dice and Kills
    note: Circle your hit dice, and cross off Kills from there. You die at {{ value("dies_at") }}
    fields:
      pool: {label: Hit dice, value: "hit_dice(class, level)", size: large, width: 12%}
      kills_left: {marks: 14..-1, label: Kills left}
      death_spiral: {kind: tick, width: 14%, help: Each Kill taken removes a hit die}

  - title: Equipment
    note: The limit is your class’s; magic goes beyond it
    fields:
      kit:
        kind: rows
        label: ""
        each:
          weapon: {limit: "equipment[class].weapon"}
          missile: {limit: "equipment[class].weapon"}
          armour: {limit: "equipment[class].armour"}
          shield: {limit: "equipment[class].shield"}
        fields:
          item: {kind: line, width: 50%}
          rating: {range: -4..4, default: 0}
          limit: box
          magic: {range: -3..5, default: 0}

  - title: In a fight
    note: Add the foe’s Defence to an attack, and take their weapon from a parry
    fields:
      load: {label: Weapon load, choices: loads, width: 28%}
      melee: {value: weapon + might, format: bonus, size: large}
      ranged: {label: Missile, value: bow + dexterity, format: bonus, size: large}
      parry: {value: weapon + might + shield, format: bonus, size: large}
      defence: {value: armour - dexterity, format: bonus, size: large}

  - title: Attack dice
    width: 1/2
    note: Set them down here
    fields:
      attack_dice: {kind: space, count: 4}
  - title: Parry dice
    width: 1/2
    note: Held back until your next turn
    fields:
      parry_dice: {kind: space, count: 4}

  - title: Gear
    width: 1/2
    fields:
      gear: lines
  - title: Spells and notes
    width: 1/2
    fields:
      notes: notes

# The character sheet. Type a class, a level, three modifiers and a load; the rest is calculated.
title: Hit Dice *Pools*
note: |
  Modifier on each die. Every full **{{ value("kill_total") }}** is a Kill.
  {% if value("explosions") != "never" %}{{ die(10, sides=10) }} explodes.{% endif %}
pages: 1

let:
  # With no rating, an item has the class's full figure. Its magic counts on top of that limit.
  weapon: weapon_worth + weapon_magic
  bow: missile_worth + missile_magic
  armour: armour_worth - armour_magic
  shield: if load == "Shield" then shield_worth + shield_magic else 0
  weapon_worth: if filled(weapon_rating) then min(weapon_rating, weapon_limit) else weapon_limit
  missile_worth: if filled(missile_rating) then min(missile_rating, missile_limit) else missile_limit
  shield_worth: if filled(shield_rating) then min(shield_rating, shield_limit) else shield_limit
  armour_worth: >                                   # 4 and −4 both protect
    if filled(armour_rating) then max(-abs(armour_rating), armour_limit) else armour_limit
  might: strength_with(load, strength)

sections:
  - fields:
      name: {label: Character name, width: 40%}
      class: {choices: classes}
      level: {kind: line, range: "1-{{ max(top_level, 36) }}", width: 10%}   # the rules set no limit
      experience: line

  - title: Modifiers
    width: 1/2
    fields:
      strength: {range: "{{ -largest_modifier }}..{{ largest_modifier }}", size: large}
      dexterity: {range: "{{ -largest_modifier }}..{{ largest_modifier }}", size: large}
      constitution: {range: -3..5, size: large, help: A fighter uses the larger adjustment}
  - title: Hit dice and hands
    width: 1/2
    fields:
      pool: {label: Hit dice, value: "hit_dice(class, level)", size: large}
      dice_left: {kind: box, size: large, help: "In the death spiral, each Kill removes one"}
      load: {label: Weapon load, choices: loads, default: Free hand, width: 40%}

  - title: Kills
    note: Count down from your hit dice. You die at {{ value("dies_at") }}
    columns: 2
    fields:
      kills_left:
        marks: '{{ hit_dice("Fighter", top_level) }}..{{ dies_at }}'
        size: large
        width: 80%
      death_spiral: {kind: tick, width: 20%, help: Each Kill taken removes a hit die}

  - title: Battle points
    note: >-
      Roll afresh after a night’s rest. Each die, with Con, gives at least
      {{ value('point_rolls["Level 1"].least') }}; after a fight, at least
      {{ value('point_rolls["After a fight"].least') }}
    fields:
      points_today: {kind: box, label: Today’s total, size: large, width: 1/6}
      points_left: {kind: box, label: Left now, size: large, width: 1/6}
      morning_roll:
        kind: line
        width: 5/12
        shows: >-
          {{ point_rolls["Level 1"].roll }} and {{ gains(class, level) }} × {{ classes[class].gain }},
          each with Con {{ constitution | bonus }}
      recovery_roll:
        kind: line
        label: After a fight
        width: 1/4
        shows: '{{ point_rolls["After a fight"].roll }} with Con {{ constitution | bonus }}'

  - title: Equipment
    note: With no rating, an item counts as your class’s limit. Magic goes beyond it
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
          item: {kind: line, width: 66%}
          rating: {range: -9..9}
          limit: box
          magic: {range: -3..5, default: 0}

  - title: In a fight
    note: Add the foe’s Defence to an attack, and take their weapon{{ if parry_dexterity then " and Dexterity" else "" }} from a parry
    fields:
      melee: {value: weapon + might, note: weapon + Str, format: bonus, size: large}
      paired:                                     # a free hand may act as the second weapon
        label: Two weapons
        note: at {{ loads["Two weapons"].attack | bonus }}
        value: >
          if load == "Two weapons" or load == "Free hand"
          then melee + loads["Two weapons"].attack else ""
        format: bonus
        size: large
      ranged: {label: Missile, value: bow + dexterity, note: weapon + Dex, format: bonus, size: large}
      parry: {value: melee + shield, note: melee + shield, format: bonus, size: large}
      defence: {value: armour - dexterity, note: armour − Dex, format: bonus, size: large}

  - title: Attack dice
    width: 1/2
    note: Two weapons add {{ value('loads["Two weapons"].attack_dice') }} when you split
    fields:
      attack_dice: {kind: space, count: 3}
  - title: Parry dice
    width: 1/2
    note: A shield adds {{ value('loads["Shield"].parry_dice') }}
    fields:
      parry_dice: {kind: space, count: 3}

  - title: Gear
    width: 1/2
    fields:
      gear: {kind: lines, count: 5}
  - title: Spells and notes
    width: 1/2
    fields:
      notes: notes

# The four classes, and what their tables add up to at each level.

tables:
  # Not printed: tables of odds and the sheet take their classes from here.
  classes:
    columns: {class: text}
    rows: [[Fighter], [Cleric], [Thief], [Magic-user]]

  thief_dice:
    title: Thief dice
    columns:
      level: {type: range, label: Levels}
      dice: {type: bonus, label: Thief dice}
    rows:
      - [1–2, +1]
      - [3–4, +2]
      - [5–6, +3]
      - [7–8, +4]
      - [9–10, +5]
      - [11–12, +6]
      - [13–14, +7]

mechanics:
  top_level: max(level for level in attack_dice)

derived:
  level_dice:
    title: Bonus dice by level
    rows:
      level: 1..top_level
    columns:
      fighter: {formula: "attack_dice[level].dice", group: Attack dice}
      thief_cleric:
        formula: thief_cleric_attack_dice[level].dice
        label: Thief, cleric
        group: Attack dice
      magic_user:
        formula: magic_user_attack_dice[level].dice
        label: Magic-user
        group: Attack dice
      thief: {formula: "thief_dice[level].dice", label: Thief dice}
      turn: {formula: "turn_dice[level].dice", label: Turn dice}
      save: {formula: "save_dice[level].dice", label: Save dice}
    format: bonus
    merge: true

  fighter_pools:
    title: A typical fighter’s pools
    rows:
      level: {values: 1..top_level, label: Levels}
    columns:
      attack: typical_dice + class_dice("Fighter", level)
      save: save_pool(level, typical_dice)
      odds:
        label: Chance to hit AC
        over: {ac: [7, 5, 2]}
        formula: chance(hits(attack, ac))
    merge: true

  cleric_pools:
    title: A typical cleric’s pools
    rows:
      level: {values: 1..top_level, label: Levels}
    columns:
      attack: typical_dice + class_dice("Cleric", level)
      turn: turn_pool(level, typical_dice)
      save: save_pool(level, typical_dice)
      odds:
        label: Chance to hit AC
        over: {ac: [7, 5, 2]}
        formula: chance(hits(attack, ac))
    merge: true

  thief_pools:
    title: A typical thief’s pools
    rows:
      level: {values: 1..top_level, label: Levels}
    columns:
      attack: typical_dice + class_dice("Thief", level)
      thievery: typical_dice + thief_dice[level].dice
      sneak: attack + thief_dice[level].dice
      save: save_pool(level, typical_dice)
      odds:
        label: Chance to hit AC
        over: {ac: [7, 5, 2]}
        formula: chance(hits(attack, ac))
    merge: true

  magic_user_pools:
    title: A typical magic-user’s pools
    rows:
      level: {values: 1..top_level, label: Levels}
    columns:
      attack: typical_dice + class_dice("Magic-user", level)
      save: save_pool(level, typical_dice)
      odds:
        label: Chance to hit AC
        over: {ac: [7, 5, 2]}
        formula: chance(hits(attack, ac))
    merge: true

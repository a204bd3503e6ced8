# Turning undead.

options:
  fewest_turned:
    default: 1
    choices: [0, 1]
    help: How many undead a success turns when the Hit Dice roll is too low for any.

tables:
  turn_dice:
    title: Turn dice
    columns:
      level: {type: range, label: Level}
      dice: {type: bonus, label: Turn dice}
    rows:
      - [1, +0]
      - [2, +0]
      - [3, +0]
      - [4, +1]
      - [5, +2]
      - [6, +2]
      - [7, +3]
      - [8, +3]
      - [9–10, +4]
      - [11–12, +5]
      - [13–14, +6]

  turning:
    title: Successes needed to turn
    matrix: {rows: level, columns: hd, label: Undead Hit Dice}
    symbols:
      T: Turned automatically
      D: Damaged automatically
      —: No attempt (a ruling)
    columns: [Level, 1, 2, 3, 4, 5, 6, 7, 8, 9+]
    rows:
      - [1, 2, 3, 4, 5, 6, —, —, —, —]
      - [2, 1, 2, 3, 4, 5, 6, —, —, —]
      - [3, T, 1, 2, 3, 4, 5, 6, —, —]
      - [4, T, 1, 2, 3, 4, 5, 6, —, —]
      - [5, D, T, 1, 2, 3, 4, 5, 6, —]
      - [6, D, T, 1, 2, 3, 4, 5, 6, —]
      - [7, D, D, T, 1, 2, 3, 4, 5, 6]
      - [8, D, D, T, 1, 2, 3, 4, 5, 6]
      - [9–10, D, D, D, T, 1, 2, 3, 4, 5]
      - [11–12, D, D, D, T, T, 1, 2, 3, 4]
      - [13–14, D, D, D, D, T, T, 1, 2, 3]

mechanics:
  turn_pool(level, wisdom): wisdom + turn_dice[level].dice
  turns(level, hd, wisdom): >
    let need = turning[level, hd] in
    if need == "—" then false
    else if need == "T" or need == "D" then true
    else passes(turn_pool(level, wisdom), need)
  # What the tables of odds print: a symbol as it stands, or else a typical cleric's chance.
  turn_chance(level, hd): >
    let need = turning[level, hd] in
    if need == "T" or need == "D" or need == "—" then need
    else chance(turns(level, hd, typical_dice))

  turned_by(rolled, hd): max(fewest_turned, rolled // hd)
  number_turned(hd): turned_by(rolls["Hit Dice turned"].roll, hd)

derived:
  turn_odds:
    title: Chance to turn, with {{ typical_dice }} Wisdom dice
    rows: {level: turning}
    columns:
      hd: {values: turning.columns, label: Undead Hit Dice}
    cell: turn_chance(level, hd)
    format: percent
    symbols: {T: Turned, D: Damaged}

  # The same odds beside the numbers needed, for the screen.
  turning_with_odds:
    title: Successes needed to turn, and the chance with {{ typical_dice }} Wisdom dice
    rows: {level: turning}
    columns:
      hd: {values: turning.columns, label: Undead Hit Dice}
    cell: turn_chance(level, hd)
    format: percent
    text: "{{ turning[level, hd] }} ({{ cell }})"
    symbols: {T: Turned, D: Damaged, —: No attempt}

  undead_turned:
    title: How many flee from a success
    rows:
      hd: {values: 1..8, label: Hit Dice each}
    columns:
      average: {formula: mean(number_turned(hd)), format: decimal 1}

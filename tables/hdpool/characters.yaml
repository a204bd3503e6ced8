# What each class brings to a fight: hit dice, equipment and battle points.

options:
  top_level:
    default: 14
    help: The last level in the printed tables. The original sets no limit.
  hit_dice_round:
    default: up
    choices: [up, down]
    help: Which way a part of a hit die is rounded. Everyone has at least one.
  first_level_gain:
    default: false
    help: Whether a fighter also rolls the gain in battle points for level 1.
  largest_modifier:
    default: 3
    help: How far Strength and Dexterity modifiers run on either side of zero.
  dies_at:
    default: -1
    help: The Kills left when a character dies.
  beaten_at:
    default: 0
    help: The Kills left when a monster is beaten.

tables:
  classes:
    title: The classes
    columns:
      class: text
      dice: {type: number, label: Hit dice}
      levels: {type: number, label: For every, unit: [level, levels]}
      gain: {type: dice, label: Battle point die}
    rows:
      - [Fighter, 1, 1 level, 1d2]
      - [Cleric, 2, 3 levels, 1d5]
      - [Thief, 2, 3 levels, 1d5]
      - [Magic-user, 1, 2 levels, 1d3]

  equipment:
    title: The most that equipment gives
    columns:
      class: text
      weapon: bonus
      armour: bonus
      shield: bonus
    rows:
      - [Fighter, +4, −4, +4]
      - [Cleric, +1, −3, +4]
      - [Thief, +3, −1, 0]
      - [Magic-user, +2, 0, {text: 0†, value: 0}]
    notes: † This edition’s figure; the original gives none.

  point_rolls:
    title: Rolling battle points
    columns:
      when: text
      roll: {type: dice, label: Roll + Con}
      least: {type: number, label: Minimum}
    rows:
      - [Level 1, 1d5, 1]
      - [Later gains, "", 1]                      # the die is the class's
      - [After a fight, 1d5, 0]

mechanics:
  hit_dice(class, level): >
    let earned = level * classes[class].dice / classes[class].levels in
    max(1, if hit_dice_round == "up" then ceil(earned) else floor(earned))

  # Fighters gain battle points at every level; the others at levels that bring no hit die.
  gains_points(class, level): >
    if level == 1 then class == "Fighter" and first_level_gain
    else class == "Fighter" or hit_dice(class, level) == hit_dice(class, level - 1)
  gains(class, level): sum(gains_points(class, step) for step in 1..level)

  points_from(when, rolled, con): max(point_rolls[when].least, rolled + con)
  battle_points(class, level, con): >
    points_from("Level 1", point_rolls["Level 1"].roll, con)
    + gains(class, level) of points_from("Later gains", classes[class].gain, con)
  recovery(con): points_from("After a fight", point_rolls["After a fight"].roll, con)

  # One class attacking another, both fully equipped.
  net(attacker, defender): equipment[attacker].weapon + equipment[defender].armour

derived:
  advancement:
    title: Hit dice, and rolls of the battle point die
    rows: {level: 1..top_level}
    columns:
      dice:
        label: Hit dice
        over: {class: classes}
        formula: hit_dice(class, level)
      rolls:
        label: Gains so far
        over: {class: classes}
        formula: gains(class, level)

  opponents:
    title: Hit dice / average battle points
    let:
      points: round(mean(battle_points(class, level, 0)))
    rows: {level: 1..top_level}
    columns: {class: classes}
    cell: "[hit_dice(class, level), points]"
    notes: With no Constitution adjustment.

  class_against_class:
    title: Net modifier at full equipment
    rows:
      attacker: {values: classes, label: Attacker}
    columns:
      defender: {values: classes, label: Target}
    cell: net(attacker, defender)
    format: bonus

  small_dice:
    title: Small dice from a d10
    rows:
      face: {values: 1..10, label: d10}
    columns:
      half: {label: d5, formula: ceil(face / 2)}
      third: {label: d3, formula: if face == 10 then "reroll" else ceil(face / 3)}
      fifth: {label: d2, formula: ceil(face / 5)}

claims:
  - id: greatsword
    says: A magic-user with a greatsword gets a bonus of −2 at best.
    formula: equipment["Magic-user"].weapon
    equals: −2
    erratum: The first post’s example has the wrong sign, against its own list of classes.

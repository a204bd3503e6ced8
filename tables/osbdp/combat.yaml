# The dice themselves, and attacks. Change a row of `faces`, and all the odds in the book follow.

options:
  hit_target:
    default: 10
    choices: [10, 11]
    help: What successes and the target's AC must add up to. Use 11 for AD&D adventures.
  perfect_roll_hits:
    default: false
    help: Whether the best roll that a pool can make hits any armour.
  multi_attack:
    default: foes
    choices: [foes, dice]
    help: What limits a fighter's attacks, the foes in reach or the fighter's attack dice.
  magic_weapons:
    default: dice
    choices: [dice, armour]
    help: Whether a weapon's bonus adds dice to the pool or raises the target's AC.
  sneak_multiplier:
    default: 2
    help: What a sneak attack multiplies its damage dice by.

tables:
  faces:
    title: Reading a die
    columns: {face: range, successes: number}
    rows: [[1-3, 0], [4-5, 1], [6, 2]]

  attack_dice:
    title: Fighter attack dice
    columns:
      level: {type: range, label: Levels}
      dice: {type: bonus, label: Attack dice}
    rows:
      - [1–2, +1]
      - [3–4, +2]
      - [5–6, +3]
      - [7–8, +4]
      - [9–10, +5]
      - [11–12, +6]
      - [13–14, +7]

  thief_cleric_attack_dice:
    title: Thief and cleric attack dice
    columns:
      level: {type: range, label: Levels}
      dice: {type: bonus, label: Attack dice}
    rows:
      - [1–2, +0]
      - [3–4, +1]
      - [5–6, +2]
      - [7–8, +3]
      - [9–10, +4]
      - [11–14, +5]

  magic_user_attack_dice:
    title: Magic-user attack dice
    columns:
      level: {type: range, label: Levels}
      dice: {type: bonus, label: Attack dice}
    rows:
      - [1–4, +0]
      - [5–8, +1]
      - [9–12, +2]
      - [13–14, +3]

  monster_dice:
    title: Monster attack pools
    columns:
      hd: {type: range, label: Hit Dice, unit: HD}
      pool: {type: number, label: Attack dice, unit: dice}
    rows:
      - [< 1 HD, 2 dice]
      - [1–2 HD, 3 dice]
      - [3–4 HD, 4 dice]
      - [5–6 HD, 5 dice]
      - [7–8 HD, 6 dice]
      - [9–10 HD, 7 dice]
      - [11–12 HD, 8 dice]
      - [13–14 HD, 9 dice]
      - [15–16 HD, 10 dice]
      - [17–18 HD, 11 dice]
      - [19–20 HD, 12 dice]
      - - 21+ HD
        - text: +1 per 3 HD                                       # what prints
          formula: monster_dice[20].pool + ceil((hd - 20) / 3)    # what a look-up gives

mechanics:
  successes(pool): pool of faces[d6].successes    # the printed table is the rule
  most_successes(pool): pool * max(faces[face].successes for face in 1..6)

  hits(pool, ac): >
    let scored = successes(pool) in
    scored + ac >= hit_target or (perfect_roll_hits and pool > 0 and scored == most_successes(pool))

  class_dice(class, level): >
    if class == "Fighter" then attack_dice[level].dice
    else if class == "Magic-user" then magic_user_attack_dice[level].dice
    else thief_cleric_attack_dice[level].dice

  # A magic weapon's bonus goes to the pool or to the target's AC, never to both.
  magic_dice(bonus): if magic_weapons == "dice" then bonus else 0
  magic_ac(ac, bonus): ac + bonus - magic_dice(bonus)

  sneak_damage(pool, ac, weapon as roll): if hits(pool, ac) then sneak_multiplier * weapon else 0

  mean_hits(split, ac): sum(chance(hits(dice, ac)) for dice in split)
  best_split(pool, ac, attacks): best(split in splits(pool, attacks), by=mean_hits(split, ac))
  # The tables of splits assume typical Strength: the rest of the pool is attack dice.
  most_attacks(pool, wanted): >
    if multi_attack == "foes" then wanted else min(wanted, max(1, pool - typical_dice))

derived:
  hit_odds:
    title: Chance to hit
    rows: {pool: 1..12}
    columns: {ac: 9..2}
    cell: chance(hits(pool, ac))
    format: percent

  successes_to_hit:
    title: Successes needed to hit
    rows:
      ac: {values: 9..-3, label: Target’s AC}
    columns:
      successes: hit_target - ac

  monster_odds:
    title: Monsters on the attack
    rows:
      hd: {values: monster_dice, within: 0..26, label: HD}
    columns:
      pool: monster_dice[hd].pool
      reach:
        label: Best AC hit
        formula: if perfect_roll_hits then "any" else hit_target - most_successes(pool)
      odds:
        label: Chance to hit AC
        over: {ac: [9, 7, 5, 3, 2]}
        formula: chance(hits(pool, ac))

  split_advice:
    title: The split that lands most hits
    rows: {pool: 4..15}
    columns:
      wanted: {values: [2, 3], text: "Up to {{ wanted }} attacks"}
      ac: {values: 9..5, text: "AC {{ ac }}"}
    cell: best_split(pool, ac, most_attacks(pool, wanted))

  magic_methods:
    title: Two ways to count a +{{ bonus }} weapon, with {{ pool }} dice
    let: {pool: 4, bonus: 2}
    rows: {ac: 9..2}
    columns:
      plain: {label: No bonus, formula: "chance(hits(pool, ac))"}
      as_dice: {label: As dice, formula: "chance(hits(pool + bonus, ac))"}
      as_ac: {label: As AC, formula: "chance(hits(pool, ac + bonus))"}

  sneak_odds:
    title: A thief’s chance to hit AC {{ ac }}
    let:
      ac: 5
      pool: typical_dice + class_dice("Thief", level)
    rows:
      level: {values: thief_dice, label: Levels}
    columns:
      open: {label: Face to face, formula: "chance(hits(pool, ac))"}
      sneak: {label: Sneak attack, formula: "chance(hits(pool + thief_dice[level].dice, ac))"}

claims:
  - id: attack_example
    says: Its level 2 fighter has 2 attack dice.
    formula: attack_dice[2].dice
    equals: 2
    erratum: The attack example has a die too many.
  - says: Hitting on 11 is the same as lowering every AC by 1.
    formula: chance(hits(5, 8)) == chance(successes(5) + (8 - 1) >= 10)
    set: {hit_target: 11}
  - says: A +2 weapon adds 2 dice.
    formula: magic_dice(2)
    equals: 2
    set: {magic_weapons: dice}
  - says: Against a +2 sword, an ogre’s AC 5 counts as 7.
    formula: magic_ac(5, 2)
    equals: 7
    set: {magic_weapons: armour}

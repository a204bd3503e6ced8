options:
  target: {default: 8, choices: [8, 9], help: What a roll must meet.}

tables:
  weapons:
    title: Weapons
    columns: {weapon: text, damage: dice, cost: number}
    rows: [[Dagger, d4, 5], [Sword, 1D8+1, 15]]
  attack_dice:
    title: Attack bonus
    columns:
      level: range
      fighter: {type: bonus, group: Class}
      mage: {type: bonus, label: Magic-user, group: Class}
    rows:
      - [1-3, +1, 0]
      - [4-6, +2, +1]
    notes:
      - Meet {{ target }} to hit.
  reaction:
    roll: 2d6
    chance: true
    columns: [2d6, Reaction]
    rows: [[2-5, Hostile], [6-8, Wary], [9+, Friendly]]
  turning:
    matrix: {rows: level, columns: hd, label: Undead HD}
    symbols: {T: Turned without a roll, —: No attempt}
    columns: [Level, 1, 2, 3+]
    rows:
      - [1-2, 7, 9, —]
      - [3-4, T, 7, 9]
  spells:
    columns: [Spell, Level, School, Range, Effect]
    rows:
      - [Glow, 1, Light, Touch, One object shines like a candle until dawn or until you sleep.]
      - [Latch, 2, Warding, 30 ft, A door or lid that you can see holds fast for an hour.]
  gear:
    file: gear.csv
    columns: {cost: number, damage: dice}

mechanics:
  hits(bonus, armour): 2d6 + bonus - armour >= target

derived:
  hit_odds:
    title: Chance to roll {{ target }} or more
    rows: {bonus: 0..2}
    columns: {armour: [0, 1, 2]}
    cell: chance(hits(bonus, armour))
    format: percent
  bargains:
    rows: {item: gear}
    columns:
      average: mean(gear[item].damage)
      per_coin: {formula: "average / gear[item].cost", format: decimal}

claims:
  - formula: chance(hits(0, 0))
    equals: 42%
  - id: average
    says: Three dice average eleven.
    formula: mean(3d6)
    equals: 11.0
    erratum: That is half a point high.

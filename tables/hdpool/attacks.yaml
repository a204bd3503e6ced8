# The hit die itself, and attacks. Every Kill in the book is counted by `kills_for`.

options:
  kill_total:
    default: 10
    help: What a die must total, with its modifier, for each Kill.
  explosions:
    default: chain
    choices: [chain, once, never]
    help: How often a natural 10 adds a die. The first post has no exploding dice.
  criticals:
    default: unlimited
    choices: [unlimited, double]
    help: How many Kills one die can score. The first post stops at two.
  points_modify:
    default: roll
    choices: [roll, die]
    help: Whether one battle point shifts every die of a roll, or a single die.

mechanics:
  hit_die: >
    if explosions == "chain" then d10!
    else if explosions == "once" then explode(d10, depth=1)
    else d10

  kills_for(total): >
    let scored = max(0, total // kill_total) in
    if criticals == "double" then min(2, scored) else scored

  # The modifier goes on each die, so the dice are scored one by one.
  kills(pool, mod): pool of kills_for(hit_die + mod)

  # Battle points promised before the roll: the least that they can be worth.
  kills_with_points(pool, mod, points): >
    if points_modify == "roll" then kills(pool, mod + points)
    else kills(pool - 1, mod) + kills(1, mod + points)

  # The examples give each die as its natural total: 16 is a 10 and then a 6.
  as_rolled(natural): >
    if explosions == "chain" then natural else min(natural, if explosions == "once" then 20 else 10)
  scored(roll, mod): sum(kills_for(as_rolled(natural) + mod) for natural in roll)
  # The fewest battle points that win another Kill, and that leave an attacker with none.
  points_to_raise(roll, mod): best(n in 0..kill_total, by=scored(roll, mod + n) > scored(roll, mod))
  points_to_spoil(roll, mod): best(n in 0..30, by=scored(roll, mod - n) == 0)

derived:
  kill_ladder:
    title: Reading a die
    rows:
      total: {values: 0..4 * kill_total - 1, label: Die + modifier}
    columns:
      worth: {label: Kills, formula: kills_for(total)}
    merge: true

  die_odds:
    title: What one hit die does
    rows:
      mod: {values: -7..9, label: Net, format: bonus}
    columns:
      need: {label: Roll needed, formula: "max(1, kill_total - mod)"}
      odds:
        label: Kills, at least
        over: {least: 1..3}
        formula: chance(kills(1, mod) >= least)
      average: {formula: "mean(kills(1, mod))", format: decimal}
    notes: >-
      {{ if explosions == "never" then "Without exploding dice, no roll passes 10."
      else "No misprint: needing 11 is as easy as needing 10, since a natural 10 explodes." }}

  kill_odds:
    title: Chance of at least one Kill
    rows:
      pool: {values: 1..12, label: Dice}
    columns:
      mod: {values: [-6, -4..6], label: Net modifier, format: bonus}
    cell: chance(kills(pool, mod) >= 1)

  mean_kills:
    title: Average Kills
    rows:
      pool: {values: 1..12, label: Dice}
    columns:
      mod: {values: [-6, -4..6], label: Net modifier, format: bonus}
    cell: mean(kills(pool, mod))
    format: decimal 1

  kill_curve:
    title: Average Kills by net modifier
    rows:
      mod: {values: -7..7, label: Net modifier, format: bonus}
    columns:
      pool: {values: [1, 4, 10], text: '{{ pool }} {{ if pool == 1 then "die" else "dice" }}'}
    cell: mean(kills(pool, mod))
    format: decimal

  kill_spread:
    title: Kills from one attack at {{ mod | bonus }}
    let: {mod: 3}
    rows:
      count: {values: 0..10, label: Kills}
    columns:
      pool: {values: [1, 4, 10], text: '{{ pool }} {{ if pool == 1 then "die" else "dice" }}'}
    cell: chance(kills(pool, mod) == count)

  point_worth:
    title: Average Kills from {{ pool }} dice, with battle points spent blind
    let: {pool: 4}
    rows:
      mod: {values: [-4, 0, 4], label: Net, format: bonus}
    columns:
      points: {values: 0..6, label: Points spent}
    cell: mean(kills_with_points(pool, mod, points))
    format: decimal

claims:
  - says: Totals of 10, 20 and 30 score one, two and three Kills.
    formula: "[kills_for(10), kills_for(20), kills_for(30)]"
    equals: [1, 2, 3]
    set: {kill_total: 10, criticals: unlimited}

# Ability dice and checks. `faces` and `successes` are in combat.yaml.

tables:
  # Every roll that is not a pool, so that the text and the formulas read it from one place.
  rolls:
    title: Rolls that are not pools
    columns: {name: text, roll: dice}
    rows:
      - [Ability score, 3d6]
      - [Hit Dice turned, 2d6]
      - [Rounds of flight, 2d4]
      - [Damage per level, 1d6]

  ability_dice:
    title: Ability dice
    columns:
      score: {type: range, label: Ability score}
      dice: {type: number, label: Ability dice, unit: d}
    rows:
      - [3, 1d]
      - [4–7, 2d]
      - [8–13, 3d]
      - [14–17, 4d]
      - [18, 5d]

  difficulty:
    title: Difficulty
    columns:
      name: {type: text, label: Difficulty}
      need: {type: number, label: Successes}
    rows:
      - [Easy, 1]
      - [Routine, 2]
      - [Challenging, 3]
      - [Hard, 4]
      - [Very Hard, 5]
      - [Extreme, 6+]

mechanics:
  passes(pool, need): successes(pool) >= need
  # A score off the end of the table takes its nearest row.
  score_dice(score): >
    let least = min(row for row in ability_dice) in let most = max(row for row in ability_dice) in
    ability_dice[max(least, min(score, most))].dice
  # What dice already rolled are worth, for the examples: scored([4, 2, 6]).
  scored(roll): sum(faces[face].successes for face in roll)
  lowest_scoring_face: best(face in 1..6, by=faces[face].successes > 0)

  rolled_ability_dice: ability_dice[rolls["Ability score"].roll].dice
  # The ability dice of a middling score. Tables of odds by level assume this many.
  typical_dice: percentile(rolled_ability_dice, 50%)

  # The hardest difficulty that so many successes meet.
  difficulty_name(need): >
    best(name in difficulty, by=if difficulty[name].need <= need then difficulty[name].need else 0)

derived:
  ability_odds:
    title: How often scores give each pool
    rows: {score: ability_dice}
    columns:
      share: {label: Chance, formula: "chance(rolled_ability_dice == ability_dice[score].dice)"}

  check_odds:
    title: Chance to pass a check
    rows: {pool: 1..10}
    columns:
      need: {values: difficulty.need, label: Difficulty}
    cell: chance(passes(pool, need))

  # One grid for checks, attacks and saves alike.
  pool_odds:
    title: Chance of at least so many successes
    rows: {pool: 1..15}
    columns:
      need:
        values: 1..10
        group: "{{ difficulty_name(need) }}"
        text: "{{ need }}<br>AC {{ hit_target - need }}"
    cell: chance(passes(pool, need))
    notes:
      - >-
        For checks, saves and attacks alike. A dash means
        impossible{{ if perfect_roll_hits then ", but a perfect roll still hits" else "" }}.

  contest_odds:
    title: Chance to win a contest outright
    rows:
      pool: {values: 2..6, label: Your pool}
    columns:
      rival: {values: 2..6, label: Their pool}
    cell: chance(successes(pool) > successes(rival))

# Pools, checks and advantage.

options:
  smallest_pool:
    default: 1
    choices: [1, 0]
    help: The dice left to a character whose bonuses come to nothing. With 0, the roll fails.
  dropped_die:
    default: d4s
    choices: [d4s, any]
    help: Whether advantage and disadvantage drop only d4s, or may drop a weapon's die too.

mechanics:
  pool_size(modifier, proficiency=0): max(smallest_pool, modifier + proficiency)

  # Each stack adds a die. Advantage then drops from the bottom, disadvantage from the top.
  total(pool, adv=0, dis=0): sum(drop((pool + adv + dis) of d4, low=adv, high=dis))
  passes(pool, dc, adv=0, dis=0): total(pool, adv, dis) >= dc

  lowest_total(pool): pool
  highest_total(pool): 4 * pool
  # The DC that a pool passes most nearly so often.
  dc_for(pool, odds): best(dc in 1..highest_total(pool), by=-abs(chance(passes(pool, dc)) - odds))

  # The best modifier and the best proficiency bonus that characters ordinarily reach.
  top_modifier: 5
  top_proficiency: 6
  top_pool: pool_size(top_modifier, top_proficiency)

derived:
  pool_sizes:
    title: Dice in the pool†
    rows:
      proficiency: {values: [{value: 0, text: Untrained}, 2..top_proficiency], format: bonus}
    columns:
      modifier: {values: -1..top_modifier, label: Ability modifier, format: bonus}
    cell: pool_size(modifier, proficiency)

  check_odds:
    title: Chance to meet a DC
    rows:
      pool: {values: 1..12, text: "{{ pool }}d4"}
    columns:
      dc: {values: 5..30, label: DC}
    cell: chance(passes(pool, dc))

  pool_guide:
    title: What each pool can do
    rows:
      pool: {values: 1..12, text: "{{ pool }}d4"}
    columns:
      least: {group: Total, formula: lowest_total(pool)}
      average: {group: Total, formula: mean(total(pool)), format: decimal 1}
      most: {group: Total, formula: highest_total(pool)}
      likely: {group: DC to pass about, label: 75%, formula: "dc_for(pool, 75%)"}
      even: {group: DC to pass about, label: 50%, formula: "dc_for(pool, 50%)"}
      unlikely: {group: DC to pass about, label: 25%, formula: "dc_for(pool, 25%)"}

  advantage_odds:
    title: Chance with advantage (+) or disadvantage (−)
    rows:
      pool: {values: 3..9, text: "{{ pool }}d4"}
    columns:
      dc: {values: [10, 15, 20], text: "DC {{ dc }}"}
      stacks: {values: -2..2, text: "{{ stacks | bonus }}"}
    cell: chance(passes(pool, dc, adv=max(0, stacks), dis=max(0, -stacks)))

  mixed_odds:
    title: "Both at once: {{ pool }}d4 against DC {{ dc }}†"
    let: {pool: 5, dc: 15}
    rows:
      adv: {values: 0..2, label: Advantage}
    columns:
      dis: {values: 0..2, label: Disadvantage}
    cell: chance(passes(pool, dc, adv, dis))

# The original's own figures, right and wrong. They use bare dice, so no house rule upsets them.
claims:
  - {formula: mean(5d4), equals: 12.5}
  - formula: 8 <= 8d4 <= 32
  - id: weapon_average
    says: 5d4 + d8 are said to average 17.5.
    formula: mean(5d4 + d8)
    equals: 17.5
    erratum: An average is too high.
  - id: middle_band
    says: Half of all 8d4 rolls are said to fall from 14 to 19.
    formula: chance(14 <= 8d4 <= 19)
    equals: 50%
    erratum: A band is off centre.
  - id: tighter_results
    says: More dice are said to land closer to their average.
    formula: stdev(8d4) < stdev(2d4)
    equals: true
    erratum: Large pools spread more widely.

# Attacks, and the dice budget that limits a turn.

tables:
  budget:
    title: The dice budget
    columns:
      action: number
      dice: {type: number, label: Dice available, unit: [die, dice]}
    rows:
      - [{text: 1st, value: 1}, {text: Full pool, value: 0}]
      - [{text: 2nd, value: 2}, −1 die]
      - [{text: 3rd, value: 3}, −2 dice]
    notes: Later actions and reactions carry the count on.

mechanics:
  attack_total(pool, weapon as roll, adv=0, dis=0): >
    if dropped_die == "any"
    then sum(drop(join((pool + adv + dis) of d4, weapon), low=adv, high=dis))
    else total(pool, adv, dis) + weapon
  hits(pool, weapon as roll, ac): attack_total(pool, weapon) >= ac
  margin(rolled, ac): max(0, rolled - ac)
  damage(pool, weapon as roll, ac, adv=0, dis=0): margin(attack_total(pool, weapon, adv, dis), ac)

  # Past the table's last row, the count goes on by its last step.
  action_cost: budget[2].dice - budget[3].dice
  dice_for_action(pool, action): >
    max(0, pool + budget[min(action, 3)].dice - action_cost * max(0, action - 3))
  # The average damage of one attack in a turn, and of a turn spent on nothing else.
  action_damage(pool, action, weapon as roll, ac): >
    let left = dice_for_action(pool, action) in
    if left > 0 then mean(damage(left, weapon, ac)) else 0
  turn_damage(pool, weapon as roll, ac): >
    sum(action_damage(pool, action, weapon, ac) for action in 1..pool)

  # The original's fighter and his foe, whom the examples and charts follow.
  fighter_strength: 3
  fighter_proficiency: 3
  fighter_pool: pool_size(fighter_strength, fighter_proficiency)
  foe_ac: 16

derived:
  hit_odds:
    title: Chance to hit with a d8
    rows:
      pool: {values: 1..top_pool, text: "{{ pool }}d4"}
    columns:
      ac: {values: 10..20 by 2, label: AC}
    cell: chance(hits(pool, d8, ac))

  damage_odds:
    title: Average damage with a d8
    rows:
      pool: {values: 1..top_pool, text: "{{ pool }}d4"}
    columns:
      ac: {values: 10..20, label: AC}
    cell: mean(damage(pool, d8, ac))
    format: decimal 1
    notes: Misses count as 0. For a turn’s later attacks, read up the column.

  weapon_odds:
    title: Average damage with other weapons, by die and AC
    rows:
      pool: {values: 2..top_pool, text: "{{ pool }}d4"}
    columns:
      sides: {values: [4, 6, 10, 12], text: "d{{ sides }}"}
      ac: {values: 12..18 by 2, text: "{{ ac }}"}
    cell: mean(damage(pool, d(sides), ac))
    format: decimal 1

  advantage_damage:
    title: Average damage of {{ fighter_pool }}d4 + d8†
    rows:
      ac: {values: 14..18 by 2, label: AC}
    columns:
      stacks: {values: -2..2, label: Advantage (+) or disadvantage (−), format: bonus}
    cell: mean(damage(fighter_pool, d8, ac, adv=max(0, stacks), dis=max(0, -stacks)))
    format: decimal 1

  fall_off:
    title: Damage through a turn, with a d8 against AC {{ foe_ac }}
    rows:
      action: {values: 1..6, label: Attack of the turn}
    columns:
      pool: {values: [9, 6], text: "{{ pool }} dice"}
    cell: action_damage(pool, action, d8, foe_ac)
    format: decimal 1

  turn_odds:
    title: Average damage of a whole turn with a d8†
    rows:
      pool: {values: 3..top_pool, text: "{{ pool }}d4"}
    columns:
      ac: {values: 10..20 by 2, label: AC}
    cell: turn_damage(pool, d8, ac)
    format: decimal 1

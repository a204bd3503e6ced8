# Spell costs, Risk Dice and saving throws.

options:
  risk_reading:
    default: split
    choices: [split, literal]
    help: >-
      split: only the d4s and the Risk Die try to hit, and the other dice are the damage.
      literal: every die tries to hit, and the damage is what all but the Risk Die make over AC.
  save_dc:
    default: pool
    choices: [pool, all]
    help: Whether a save's DC is the caster's d4s and Risk Die, or takes in all the damage dice.
  cantrip_cost: {default: 1, help: The dice that a cantrip costs.}
  cost_per_level: {default: 2, help: The dice that any other spell costs for each of its levels.}

tables:
  # The two spells that the original names. The examples read them from here.
  spells:
    columns: {spell: text, level: number, dice: number, sides: number}
    rows:
      - [Guiding Bolt, 1, 4, 6]
      - [Fireball, 3, 8, 6]

mechanics:
  spell_cost(level): if level == 0 then cantrip_cost else cost_per_level * level
  highest_level(pool): best(level in 0..9, by=if spell_cost(level) <= pool then level else 0)

  # A spell has `dice` damage dice of `sides` sides, and `risked` of them are Risk Dice.
  spell_hits(pool, dice, sides, risked, ac, reading): >
    total(pool) + (if reading == "split" then risked else dice) of d(sides) >= ac
  spell_damage(pool, dice, sides, risked, ac, reading): >
    if reading == "literal" then margin(total(pool) + (dice - risked) of d(sides), ac)
    else if spell_hits(pool, dice, sides, risked, ac, reading) then sum((dice - risked) of d(sides))
    else 0

  bolt_dice: spells["Guiding Bolt"].dice
  bolt_sides: spells["Guiding Bolt"].sides
  bolt_hit(pool, risked, ac, reading): >
    chance(spell_hits(pool, bolt_dice, bolt_sides, risked, ac, reading))
  bolt_damage(pool, risked, ac, reading): >
    mean(spell_damage(pool, bolt_dice, bolt_sides, risked, ac, reading))
  fireball_cost: spell_cost(spells["Fireball"].level)
  fireball_damage: spells["Fireball"].dice of d(spells["Fireball"].sides)
  # The pool of the casters in the examples, who must be able to pay for Fireball.
  caster_pool: max(6, fireball_cost)

  rolled_dc(caster, dice=0, sides=6, risked=0): >
    total(caster) + (if save_dc == "all" then dice else risked) of d(sides)
  saves(target, caster, dice=0, sides=6, risked=0): >
    total(target) >= rolled_dc(caster, dice, sides, risked)
  halved(amount): amount // 2

derived:
  spell_costs:
    title: What a spell costs†
    rows:
      level: {values: [{value: 0, text: Cantrip}, 1..9], label: Level}
    columns:
      dice: spell_cost(level)

  risk_hit:
    title: Chance to hit with a {{ bolt_dice }}d{{ bolt_sides }} spell†
    rows:
      pool: {values: 4..8, text: "{{ pool }}d4"}
    columns: &ac_and_choice
      ac: {values: 12..20 by 2, text: "AC {{ ac }}"}
      risked: [{value: 0, text: Keep}, {value: 1, text: Risk}]
    cell: bolt_hit(pool, risked, ac, risk_reading)
    format: percent
    notes: "† On the {{ risk_reading }} reading of Risk Dice."

  risk_damage:
    title: Average damage of a {{ bolt_dice }}d{{ bolt_sides }} spell†
    rows:
      pool: {values: 4..8, text: "{{ pool }}d4"}
    columns: *ac_and_choice
    cell: bolt_damage(pool, risked, ac, risk_reading)
    format: decimal 1

  risk_advice:
    title: Whether to risk a die of {{ bolt_dice }}d{{ bolt_sides }}†
    rows:
      pool: {values: 4..8, text: "{{ pool }}d4"}
    columns:
      ac: {values: 12..20 by 2, label: AC}
    let:
      kept: bolt_damage(pool, 0, ac, risk_reading)
      gain: bolt_damage(pool, 1, ac, risk_reading) - kept
    cell: if abs(gain) <= 5% * kept then "Even" else if gain > 0 then "Risk" else "Keep"
    symbols:
      Even: Within 5% either way
      Risk: More damage than if you keep every die

  # Both readings, whichever the book is built with.
  risk_readings:
    title: "Two readings: average damage of {{ caster_pool }}d4 and {{ bolt_dice }}d{{ bolt_sides }}"
    rows:
      ac: {values: 12..22 by 2, label: AC}
    columns:
      split_keep: {label: "Split, keep", formula: 'bolt_damage(caster_pool, 0, ac, "split")'}
      split_risk: {label: "Split, risk", formula: 'bolt_damage(caster_pool, 1, ac, "split")'}
      literal_keep: {label: "Literal, keep", formula: 'bolt_damage(caster_pool, 0, ac, "literal")'}
      literal_risk: {label: "Literal, risk", formula: 'bolt_damage(caster_pool, 1, ac, "literal")'}

  save_odds:
    title: Chance to save, or to resist in a contest†
    rows:
      target: {values: 1..10, label: Target, text: "{{ target }}d4"}
    columns:
      caster: {values: 1..10, label: Attacker’s d4s}
    cell: chance(saves(target, caster))
    notes: >-
      † Ties save. The DC here has no {{ if save_dc == "all" then "damage dice" else "Risk Die" }} in it.

  fireball_odds:
    title: Chance to save against a Fireball cast with {{ caster_pool }}d4†
    let:
      dice: spells["Fireball"].dice
      sides: spells["Fireball"].sides
    rows:
      risked: {values: [{value: 0, text: None}, {value: 1, text: One}], label: Risk Dice}
    columns:
      target: {values: 3..10, label: Target’s d4s}
    cell: chance(saves(target, caster_pool, dice, sides, risked))

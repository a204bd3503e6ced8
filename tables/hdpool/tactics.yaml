# Dividing the pool, parrying, weapon loads and bare hands.

options:
  parry_dexterity:
    default: false
    help: Whether the attacker's Dexterity also counts against a parry.
  two_handed_round:
    default: down
    choices: [down, up]
    help: Which way a two-handed weapon's Strength bonus is rounded.

tables:
  loads:
    title: Weapon loads
    columns:
      load: text
      strength: {type: percent, label: Strength bonus}
      attack: {type: bonus, label: To attacks}
      attack_dice: {type: bonus, label: Attack, group: Bonus dice}
      parry_dice: {type: bonus, label: Parry, group: Bonus dice}
    rows:
      - [Free hand, 100%, 0, 0, 0]
      - [Two-handed, 150%, 0, 0, 0]
      - [Two weapons, 100%, −2, +1, 0]
      - [Shield, 100%, 0, 0, +1]

  # Not printed as a table: the chapters and the screen quote its cells.
  unarmed:
    columns: {rule: text, amount: number}
    rows:
      - [Weapon modifier, 0]
      - [Rounds held, 1]                          # these three are for each Kill
      - [Feet shoved, 10]
      - [Kills to a parried grappler, 1]

mechanics:
  dice_owed(pool, foe_dice): min(pool, foe_dice)
  most_foes(pool, foe_dice): pool // dice_owed(pool, foe_dice)

  parry_mod(own, their_weapon, their_dexterity): >
    own - their_weapon - (if parry_dexterity then their_dexterity else 0)
  through(attack_dice, attack_mod, parry_dice, mod): >
    max(0, kills(attack_dice, attack_mod) - kills(parry_dice, mod))

  # A load multiplies a bonus, never a penalty.
  strength_with(load, strength): >
    let raised = strength * loads[load].strength in
    if strength <= 0 then strength
    else if two_handed_round == "up" then ceil(raised) else floor(raised)

  kills_with(load, pool, mod): kills(pool + loads[load].attack_dice, mod + loads[load].attack)

derived:
  parry_odds:
    title: Chance that a Kill gets through
    rows:
      attack_mod: {values: [0, 4], label: Attack, format: bonus}
      attack_dice: {values: [1..4, 6, 8], label: Dice}
    columns:
      open: {label: No parry, formula: "chance(kills(attack_dice, attack_mod) >= 1)"}
      plain:
        label: Parry dice at 0
        over: {parry_dice: 1..4}
        formula: chance(through(attack_dice, attack_mod, parry_dice, 0) >= 1)
      strong:
        label: Parry dice at +4
        over: {parry_dice: 1..4}
        formula: chance(through(attack_dice, attack_mod, parry_dice, 4) >= 1)

  class_parries:
    title: Net parry at full equipment, with a shield
    let:
      own: equipment[defender].weapon + equipment[defender].shield
    rows:
      defender: {values: classes, label: Parried by}
    columns:
      attacker: {values: classes, label: Attacker}
    cell: parry_mod(own, equipment[attacker].weapon, 0)
    format: bonus

  two_handed:
    title: Strength with a two-handed weapon
    rows:
      strength: {values: -largest_modifier..largest_modifier, label: Modifier, format: bonus}
    columns:
      counts_as: {formula: 'strength_with("Two-handed", strength)', format: bonus}

  two_weapon_gain:
    title: Average Kills gained by fighting with two weapons
    rows:
      mod: {values: -6..6, label: Net modifier with one weapon, format: bonus}
    columns:
      pool: {values: [1, 4, 10], text: '{{ pool }} {{ if pool == 1 then "die" else "dice" }}'}
    cell: mean(kills_with("Two weapons", pool, mod)) - mean(kills(pool, mod))
    format: decimal

claims:
  - says: Ten hit dice can take on ten goblins of 1 hit die, or one giant of 12.
    formula: "[most_foes(10, 1), most_foes(10, 12)]"
    equals: [10, 1]

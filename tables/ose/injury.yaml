# Wounds, dying, falls and rest.

options:
  lingering:
    default: disadvantage
    choices: [disadvantage, penalty]
    help: What a serious injury leaves until the next good night's sleep.
  lingering_penalty: {default: -2, help: "The penalty, if `lingering` is `penalty`."}
  second_save:
    default: plain
    choices: [plain, natural]
    help: With `natural`, the second death save is at −1 or worse, but a natural 20 always makes it.
  fall_save:
    default: dexterity
    choices: [dexterity, natural]
    help: With `natural`, a falling save has no modifier, but a natural 20 always makes it.

  injured_hp: {default: 5, help: The hit points at or below which a character is injured.}
  safe_jump: {default: 5, help: The feet that anyone can jump down unhurt.}
  fall_die: {default: 4, help: The sides of the die for falling damage.}
  fall_step: {default: 5, help: The feet of a fall that earn one die.}
  tumble_step: {default: 10, help: The feet of stairs or slope that earn one die.}
  sleep_hours: {default: 6, help: The shortest night's sleep that heals.}

tables:
  locations:
    title: Where the wound is
    roll: 1d6
    columns: [1d6, Injury location, "Conscious?"]
    rows:
      - [1, Leg, Yes]
      - [2, Left arm, Yes]
      - [3, Right arm, Yes]
      - [4-5, Torso, CON check]
      - [6, Head, No]

  healing:
    title: A night’s healing
    columns: {sleep: text, hp: {type: number, label: HP per level}}
    rows:
      - [Sound, 2]
      - [Armoured or attacked, 1]

mechanics:
  bloodied_at(most): most // 2
  unrested_roll: if lingering == "penalty" then d20 + lingering_penalty else natural("disadvantage")

  second_chance(save, delay): >
    let face = d20 in
    if second_save == "natural" then face == 20 or face - max(1, delay) >= save
    else face - delay >= save
  survives(save, delay): d20 >= save or second_chance(save, delay)

  fall_target(feet): ceil(feet / 2)
  fall_dice(feet): feet // fall_step
  fall_damage(feet): fall_dice(feet) of d(fall_die)
  lands_well(feet, modifier): >
    let face = d20 in
    if fall_save == "natural" then face == 20 or face >= fall_target(feet)
    else face + modifier >= fall_target(feet)
  felled(feet, hp, modifier=0): not lands_well(feet, modifier) or fall_damage(feet) >= hp

derived:
  survival_odds:
    title: Chance to survive 0 hp
    rows:
      delay: {values: [0, 1, 2, 3, 4, 6, 8, 10], label: Rounds waited}
    columns:
      save: {values: 6..14 by 2, label: Save against death}
    cell: chance(survives(save, delay))

  survival_curves:
    title: Every round counts
    rows:
      delay: {values: 0..12, label: Rounds before aid comes}
    columns:
      save: {values: [8, 11, 14], text: "Save {{ save }}"}
    cell: chance(survives(save, delay))

  falls:
    title: Falls
    rows:
      feet: 5..45 by 5
    columns:
      save: fall_target(feet)
      dice: {label: Damage, formula: fall_dice(feet), text: "{{ cell }}d{{ fall_die }}"}
      odds:
        label: With these hit points
        over: {hp: [5, 10, 20, 50]}
        formula: chance(felled(feet, hp))
    notes: Percentages are the chance of ending at 0 hp, with no modifier.

  fall_danger:
    title: Chance that a fall leaves you at 0 hp
    rows:
      feet: {values: 5..45 by 5, label: Feet fallen}
    columns:
      hp: {values: [5, 10, 20], text: "{{ hp }} hp"}
    cell: chance(felled(feet, hp))

  wounded_odds:
    title: Chance to make a roll when hurt
    rows:
      need: {values: [6, 10, 13, 16, 19], label: Face needed}
    columns:
      well: {label: Unhurt, formula: chance(d20 >= need)}
      injured: chance(natural("disadvantage") >= need)
      mended: {label: "Healed, not rested", formula: chance(unrested_roll >= need)}

claims:
  - says: A fall of 20 feet needs a save of 10.
    formula: fall_target(20)
    equals: 10

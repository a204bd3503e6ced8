# Monsters, mobs and weaklings.

options:
  weakling_total:
    default: 5
    help: The total that fells a lone weakling.
  weaklings_per_die:
    default: 2
    help: How many weaklings make one hit die of a mob.
  weakling_extra:
    default: half
    choices: [half, full]
    help: What a weakling's natural 10 adds, another halved die or a full hit die.

tables:
  # This edition's own: the original gives monsters nothing but hit dice.
  bestiary:
    title: Sample foes
    columns:
      foe: text
      hd: {type: number, label: Hit dice}
      attack: bonus
      defence: bonus
      habits: text
    rows:
      - [Kobold, ½, 0, 0, A weakling; brave only in a mob]
      - [Goblin, 1, +1, −1, Gangs up on stragglers]
      - [Town guard, 1, +2, −2, Parries and shouts for help]
      - [Wolf, 2, +2, 0, Pins you for the pack]
      - [Rat swarm, 3, 0, 0, One mob; never parries]
      - [Ogre, 4, +3, −1, Shoves people off things]
      - [Troll, 6, +3, −2, Lashes out at all in reach]
      - [Dragon, 9, +4, −4, Keeps dice back to parry]
      - [Giant, 12, +4, −2, Puts everything into one blow]

mechanics:
  # A halved d10. It explodes on the face 10, and not on the 9 that is worth as much.
  weakling_die: >
    if explosions == "never" then ceil(d10 / 2)
    else if explosions == "once" then
      explode(d10, value=ceil(face / 2), extra=if weakling_extra == "half" then ceil(d10 / 2) else d10)
    else if weakling_extra == "half" then explode(d10, value=ceil(face / 2))
    else explode(d10, value=ceil(face / 2), extra=hit_die)

  weakling_kills(mod): kills_for(weakling_die + mod)
  fells_weakling(mod): hit_die + mod >= weakling_total
  mob_dice(weaklings): weaklings // weaklings_per_die

derived:
  threats:
    title: Chance that a foe lands a Kill
    rows:
      foe: {values: [Goblin, Town guard, Wolf, Rat swarm, Ogre, Troll, Dragon, Giant], label: Foe}
    columns:
      target: {values: classes, label: Target in full armour}
    cell: chance(kills(bestiary[foe].hd, bestiary[foe].attack + equipment[target].armour) >= 1)

  weakling_odds:
    title: Weaklings
    rows:
      mod: {values: -4..5, label: Net modifier, format: bonus}
    columns:
      lands: {label: One scores a Kill, formula: chance(weakling_kills(mod) >= 1)}
      falls: {label: A hit die fells one, formula: chance(fells_weakling(mod))}

  mobs:
    title: Weaklings in a mob
    rows:
      weaklings: [2..12 by 2, 16, 20]
    columns:
      dice: {label: Hit dice, formula: mob_dice(weaklings)}
      together: {label: Kill as a mob, formula: "chance(kills(dice, 0) >= 1)"}
      apart: {label: Kill singly, formula: "chance(weaklings of weakling_kills(0) >= 1)"}
    notes: The chance of at least one Kill, at a net modifier of 0.

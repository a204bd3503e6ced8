# Whole fights, worked out turn by turn: a hero with a d8 against one of the sample foes.

mechanics:
  hero_hp: 44
  hero_ac: 18

  whole_turn(pool, weapon as roll, ac): >
    sum(damage(dice_for_action(pool, action), weapon, ac)
        for action in 1..pool if dice_for_action(pool, action) > 0)
  turns_to_fell(hp, turn as roll): >
    if hp <= 0 then 0 else 1 + turns_to_fell(max(0, hp - turn), turn)

  # Wounds change nobody's rolls, so a duel is a race, and whoever starts wins a tie.
  hero_turns(pool, foe): turns_to_fell(foes[foe].hp, whole_turn(pool, d8, foes[foe].ac))
  foe_turns(foe): turns_to_fell(hero_hp, whole_turn(foes[foe].pool, foes[foe].weapon, hero_ac))

derived:
  whole_fights:
    title: Duels
    rows:
      foe: [Slag hound, Oathless knight, Weir troll]
    columns:
      wins:
        label: Chance that the hero wins
        over:
          pool: {values: 5..8, text: "{{ pool }}d4"}
        formula: chance(hero_turns(pool, foe) <= foe_turns(foe))
      rounds:
        label: Rounds, with {{ fighter_pool }}d4
        formula: mean(min(hero_turns(fighter_pool, foe), foe_turns(foe)))
        format: decimal 1

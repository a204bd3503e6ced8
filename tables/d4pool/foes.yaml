# Sample foes, made for this edition.

tables:
  foes:
    title: Sample foes
    columns:
      name: text
      ac: number
      hp: number
      pool: {type: number, label: Attack d4s}
      weapon: {type: dice, label: Damage die}
      strength: {type: number, label: Str save}
      dexterity: {type: number, label: Dex save}
      wisdom: {type: number, label: Wis save}
      description: text
    rows:
      - [Toll-road cutpurse, 12, 8, 4, d6, 1, 4, 1,
         "Works in threes, from hiding, for the advantage. Runs when the first of them falls."]
      - [Slag hound, 13, 17, 5, d6, 3, 4, 2,
         "Furnace-born, and resistant to fire. Bites twice, then drags its prey towards the heat."]
      - [Oathless knight, 17, 34, 6, d8, 6, 2, 3,
         "Keeps dice back for a reaction, and punishes whoever turns to run."]
      - [Weir troll, 14, 70, 8, d10, 8, 2, 3,
         "Vulnerable to fire. Strikes at all in reach, starting with whoever hurt it last."]

derived:
  foe_odds:
    title: Average damage of a foe’s whole turn
    rows:
      foe: foes
    columns:
      ac: {values: 12..18 by 2, label: Against AC}
    cell: turn_damage(foes[foe].pool, foes[foe].weapon, ac)
    format: decimal 1

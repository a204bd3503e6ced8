# Sample foes, made for this edition.

tables:
  foes:
    title: Sample foes
    columns:
      name: text
      ac: number
      hp: number
      pool: {type: number, label: Attack, unit: d4}
      weapon: {type: dice, label: Damage die}
      saves: text
      description: text
    rows:
      - [Toll-road cutpurse, 12, 8, 4d4, d6, Dex 4d4; others 1d4,
         "Works in threes, from hiding, for the advantage. Runs when the first of them falls."]
      - [Slag hound, 13, 16, 5d4, d6, Dex and Con 4d4; others 2d4,
         "Furnace-born, and resistant to fire. Drags its prey towards the heat."]
      - [Oathless knight, 17, 34, 6d4, d8, Str and Con 6d4; others 2d4,
         "Keeps dice back for a reaction, and punishes whoever turns to run."]
      - [Weir troll, 14, 70, 8d4, d10, Str and Con 8d4; others 2d4,
         "Vulnerable to fire. Strikes at all in reach, starting with whoever hurt it last."]

derived:
  foe_odds:
    title: Average damage of a foe’s whole turn†
    rows:
      foe: foes
    columns:
      ac: {values: 12..18 by 2, label: Against AC}
    cell: turn_damage(foes[foe].pool, foes[foe].weapon, ac)
    format: decimal 1

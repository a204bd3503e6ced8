# Whole fights, worked out roll by roll: a fully equipped fighter against one of the sample foes.
mechanics:
  fighter_kills(level, foe): >
    kills(hit_dice("Fighter", level), equipment["Fighter"].weapon + bestiary[foe].defence)
  foe_kills(foe): kills(bestiary[foe].hd, bestiary[foe].attack + equipment["Fighter"].armour)

  # `own` and `other` are the Kills that the fighter and the foe have left.
  fighter_turn(level, foe, own, other): >
    own > dies_at and foe_turn(level, foe, own, max(beaten_at, other - fighter_kills(level, foe)))
  foe_turn(level, foe, own, other): >
    other <= beaten_at or fighter_turn(level, foe, max(dies_at, own - foe_kills(foe)), other)
  # Without exploding dice, a foe may be beyond all harm.
  wins_duel(level, foe): >
    chance(fighter_kills(level, foe) > 0) > 0
    and fighter_turn(level, foe, hit_dice("Fighter", level), bestiary[foe].hd)
derived:
  whole_fights:
    title: Chance that a fighter wins a duel
    rows:
      foe: [Town guard, Wolf, Ogre, Troll, Dragon]
    columns:
      level: {values: [1, 2, 3, 5, 7, 9], label: Fighter’s level}
    cell: chance(wins_duel(level, foe))

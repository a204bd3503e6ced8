# Ready-made characters. Pools and targets are calculated; give only what a player would choose.
- name: Marrow Flint
  class: Fighter
  level: 3
  experience: 4,000
  strength_score: 15
  intelligence_score: 8
  wisdom_score: 10
  dexterity_score: 12
  constitution_score: 14
  charisma_score: 9
  ac: 4
  hp: 19
  max_hp: 19
  melee: {weapon: Sword +1, magic: 1, damage: 1d8+2}
  missile: {weapon: Short bow, damage: 1d6}
  gear: [Chain mail and shield, 20 arrows, Crowbar, 6 torches and a tinderbox, Rations for a week, 35 gold pieces]
  notes: >-
    Once a bridge-keeper, until someone stole the bridge. May split her attack pool among the foes
    in reach.

- name: Brother Osk
  class: Cleric
  level: 3
  experience: 3,000
  strength_score: 13
  intelligence_score: 10
  wisdom_score: 16
  dexterity_score: 7
  constitution_score: 12
  charisma_score: 11
  ac: 3
  hp: 13
  max_hp: 13
  melee: {weapon: Mace, damage: 1d6+1}
  missile: {weapon: Sling, damage: 1d4}
  1st_slots: 2
  gear: [Plate mail and shield, Silver holy symbol, 2 flasks of holy water, Lantern and oil, Rations for a week, 12 gold pieces]
  notes: |-
    Spells: cure light wounds, light.
    A gravedigger who takes it personally when his work gets up again.

- name: Tansy Underlatch
  class: Thief
  level: 3
  experience: 2,400
  strength_score: 9
  intelligence_score: 13
  wisdom_score: 8
  dexterity_score: 16
  constitution_score: 10
  charisma_score: 14
  ac: 5
  hp: 9
  max_hp: 9
  melee: {weapon: Short sword, damage: 1d6}
  missile: {weapon: Crossbow, damage: 1d6}
  gear: [Leather armour, Thieves’ tools, 30 bolts, 50 feet of rope and a grapnel, Hand mirror, 48 gold pieces]
  notes: A locksmith’s apprentice who kept a copy of every key.

- name: Ilvane the Unsinged
  class: Magic-user
  level: 3
  experience: 5,000
  strength_score: 7
  intelligence_score: 17
  wisdom_score: 14
  dexterity_score: 13
  constitution_score: 9
  charisma_score: 10
  ac: 8
  hp: 8
  max_hp: 8
  melee: {weapon: Silver dagger, damage: 1d4−1}
  missile: {weapon: Dagger, damage: 1d4}
  1st_slots: 2
  2nd_slots: 1
  gear: [Spell book, Scroll of shield, Ink and quills, 3 flasks of oil, Rations for a week, 60 gold pieces]
  notes: |-
    Spells: sleep, magic missile, web.
    The only one of that year’s apprentices to graduate with eyebrows.

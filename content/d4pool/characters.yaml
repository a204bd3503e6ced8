# Ready-made characters: the four from the handbook's examples. Pools and costs are calculated.
# An ability is its modifier, or [modifier, proficient save]. A skill is 1, or 2 for expertise.
- name: Corvin Ashlar
  class: Fighter
  ancestry: Human
  level: 5
  proficiency: 3
  strength: [+3, yes]
  dexterity: +1
  constitution: [+2, yes]
  intelligence: 0
  wisdom: +1
  charisma: -1
  athletics: 1
  intimidation: 1
  perception: 1
  survival: 1
  ac: 18
  hp: 44
  max_hp: 44
  speed: 30
  attacks:
    - {weapon: Longsword, ability: Str, trained: yes, die: d8}
    - {weapon: Javelin, ability: Str, trained: yes, die: d6}
  gear: Chain mail, shield, 4 javelins, mason’s hammer, 20 gold pieces
  notes: Built castle walls for ten years, and cannot pass one without pointing out where it will fall.

- name: Pell Quickthimble
  class: Rogue
  ancestry: Halfling
  level: 4
  proficiency: 2
  strength: -1
  dexterity: [+3, yes]
  constitution: +1
  intelligence: [+2, yes]
  wisdom: +1
  charisma: +1
  acrobatics: 1
  deception: 1
  investigation: 2
  perception: 1
  sleight_of_hand: 1
  stealth: 2
  ac: 15
  hp: 27
  max_hp: 27
  speed: 25
  attacks:
    - {weapon: Rapier, ability: Dex, trained: yes, die: d8}
    - {weapon: Shortbow, ability: Dex, trained: yes, die: d6}
  gear: Studded leather, lockpicks, 20 arrows, a stolen diagram, 35 gold pieces
  notes: A tailor who learnt where everyone keeps their pockets. Proficient with lockpicks.

- name: Sister Ysolde
  class: Cleric
  ancestry: Dwarf
  level: 5
  proficiency: 3
  strength: +2
  dexterity: 0
  constitution: +2
  intelligence: 0
  wisdom: [+3, yes]
  charisma: [+1, yes]
  history: 1
  insight: 1
  medicine: 1
  religion: 1
  ac: 16
  hp: 38
  max_hp: 38
  speed: 25
  attacks:
    - {weapon: Mace, ability: Str, trained: yes, die: d6}
  casting: Wis
  slots: 4 / 3 / 2
  spells:
    - {spell: Light, rank: 0}
    - {spell: Guiding Bolt, rank: 1, dice: 4d6, risk: yes}
    - {spell: Cure Wounds, rank: 1}
    - {spell: Hold Person, rank: 2}
    - {spell: Dispel Magic, rank: 3}
  gear: Scale mail, shield, storm lantern, bandages, 15 gold pieces
  notes: Kept a lighthouse until the sea moved. Still cannot sleep while anyone is lost.

- name: Omari Vell
  class: Wizard
  ancestry: Elf
  level: 5
  proficiency: 3
  strength: -1
  dexterity: +2
  constitution: +1
  intelligence: [+3, yes]
  wisdom: [+1, yes]
  charisma: 0
  arcana: 1
  history: 1
  nature: 1
  perception: 1
  ac: 12
  hp: 27
  max_hp: 27
  speed: 30
  attacks:
    - {weapon: Dagger, ability: Dex, trained: yes, die: d4}
  casting: Int
  slots: 4 / 3 / 2
  spells:
    - {spell: Mage Hand, rank: 0}
    - {spell: Shield, rank: 1}
    - {spell: Burning Hands, rank: 1, dice: 3d6, risk: yes}
    - {spell: Misty Step, rank: 2}
    - {spell: Fireball, rank: 3, dice: 8d6, risk: yes}
  gear: Spellbook, ink, a bucket of sand, 40 gold pieces
  notes: Formerly an assessor of fire damage. Describes the change of career as a natural one.

# Ready-made characters. Modifiers, attacks and uses are calculated; give only what a player chooses.
# Saves and thief percentages belong to the base game, and are left for the player to copy in.
- name: Brannoch Tull
  ancestry: Human
  class: Fighter
  level: 2
  str: 13
  int: 10
  wis: 11
  dex: 12
  con: 16
  cha: 9
  ac: 15
  shield: yes
  max_hp: 11
  hp: 11
  weapons:
    - {weapon: Sword, type: Sword, base: d8}
    - {weapon: Mace, type: Bludgeon, base: d6}
    - {weapon: Short bow, type: Missile, base: d6}
  talent: Rope Master
  scars: ["A notched ear, from a quarrel with a ferry"]
  gear: [Chain mail and shield, 20 arrows, 100 feet of good rope, Prybar, Torches and a tinderbox, Food for a week]
  companions: ["Bishop, a mule, and nobody’s pet"]

- name: Tamsin Quill
  ancestry: Human
  class: Rogue
  level: 2
  str: 10
  int: 14
  wis: 9
  dex: 15
  con: 12
  cha: 13
  ac: 13
  max_hp: 7
  hp: 7
  weapons:
    - {weapon: Dagger, type: Piercing, base: d4}
    - {weapon: Thrown dagger, type: Missile, base: d4}
    - {weapon: Short sword, type: Sword, base: d6}
  talent: Contacts
  backstab_known: yes
  dagger_fighting_known: yes
  evasion_known: yes
  traps_known: yes
  locks_known: yes
  stealth_known: yes
  gear: [Leather armour, 5 daggers, Lockpicks, Hooded lantern and oil, Chalk, Someone else’s signet ring]
  companions: ["Old Pell, who buys and never asks"]

- name: Mother Ysolde Crake
  ancestry: Human
  class: Cleric
  level: 2
  str: 13
  int: 11
  wis: 17
  dex: 9
  con: 13
  cha: 16
  ac: 15
  shield: yes
  max_hp: 8
  hp: 8
  weapons:
    - {weapon: War hammer, type: Bludgeon, base: d6}
    - {weapon: Sling, type: Missile, base: d4}
  scars: ["Rope burns, from ringing the flood bell"]
  focus: A small bronze bell
  spells: [Cure Light Wounds]
  gear: [Chain mail and shield, Sling stones, Bandages, Holy water, Food for a week]
  potions: [Healing (drink it before the next adventure)]

- name: Ilvane of the Nine Stairs
  ancestry: Elf
  class: Magic-user
  level: 1
  second_class: Rogue
  second_level: 1
  str: 8
  int: 17
  wis: 12
  dex: 16
  con: 10
  cha: 12
  ac: 14
  max_hp: 6
  hp: 6
  weapons:
    - {weapon: Dagger, type: Piercing, base: d4}
    - {weapon: Short bow, type: Missile, base: d6}
  talent: Animal Friendship
  appraise_known: yes
  clever_known: yes
  climb_known: yes
  roof_running_known: yes
  spycraft_known: yes
  stealth_known: yes
  focus: A wand turned from a banister
  spells: [Sleep]
  gear: [Leather armour, 20 arrows, Spell book, Ink and three kinds of handwriting, Soft boots]
  companions: ["Comma, a weasel"]

# Ready-made characters. Dice and modifiers are calculated; give only what a player would choose.
- name: Brenna Oakhallow
  class: Fighter
  level: 4
  experience: 8,000
  strength: +1
  dexterity: +1
  constitution: +1
  points_today: 12
  points_left: 12
  load: Shield
  weapon: {item: Broadsword, rating: +4}
  missile: {item: Longbow, rating: +4}
  armour: {item: "Plate, much mended", rating: −4}
  shield: {item: Kite shield, rating: +4}
  gear: [20 arrows, Whetstone, 50 feet of rope, 6 torches and a tinderbox, Rations for a week]
  notes: Has a troll to find and a scar to return. Keeps two dice back until she knows what she is facing.

- name: Mother Ysolde Crake
  class: Cleric
  level: 4
  experience: 6,000
  strength: +1
  dexterity: 0
  constitution: +1
  points_today: 8
  points_left: 8
  load: Shield
  weapon: {item: Mace, rating: +1}
  missile: {item: Sling, rating: +1}
  armour: {item: Mail under a cassock, rating: −3}
  shield: {item: A chapel door with straps, rating: +4}
  gear: [Holy symbol, 2 flasks of holy water, Bandages, Lantern and oil, Rations for a week]
  notes: Would rather wrestle a sinner than brain one. Choose her spells from the host game.

- name: Pim Underlatch
  class: Thief
  level: 4
  experience: 4,800
  strength: 0
  dexterity: +2
  constitution: 0
  points_today: 6
  points_left: 6
  load: Two weapons
  weapon: {item: Short sword +1 and a dagger, rating: +3, magic: +1}
  missile: {item: Short bow, rating: +3}
  armour: {item: Leather jerkin, rating: −1}
  gear: [Lock picks, 20 arrows, Grappling hook and cord, Bag of marbles, Somebody else’s purse]
  notes: Deadliest from across the room, and intends to stay there. Use the host game’s thief skills.

- name: Ozrimund the Untidy
  class: Magic-user
  level: 4
  experience: 10,000
  strength: −1
  dexterity: +1
  constitution: 0
  points_today: 7
  points_left: 7
  load: Two-handed
  weapon: {item: Iron-shod staff, rating: +2}
  missile: {item: Darts, rating: +2}
  armour: {item: Robes and a ring of warding +1, rating: 0, magic: +1}
  gear: [Spell book, 6 darts, Ink and quills, Chalk, A toad of no known use]
  notes: Saves every battle point for the blow that gets past Brenna. Choose his spells from the host game.

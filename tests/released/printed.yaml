# What version 0.1.0 printed for the project beside this file, without page numbers.
# Neither may change: a book written for that version must still say all of this.

handbook:
  - Fen Lanterns A game of mud and light
  - The Rulewright project
  - First printing. Share it freely.
  - Roll 2d6 and meet the Target of 8. You will, 42% of the time, or more exactly 41.7%.
  - A double six comes up 1 in 36. See Chance to roll 8 or more
  - Abilities average 12.24, with a spread of 3.0. An exploding die averages 4.2.
  - A veteran adds +2 and needs 11 to boast. Treasure is 2d6*10 coins.
  - 0 42% 28% 17% 1 58% 42% 28% 2 72% 58% 42%
  - Two dice
  - 3% 6% 8% 11% 14% 17% 14% 11% 8% 6% 3%
  - A sword costs 15 coins,1 and a pair costs 30.
  - Blades are sharp, heavy, cheap and prized; write <name> on yours.2
  - A pole is 10' long, and “handy”.
  - Dagger deals d4.
  - Sword deals 1D8+1.
  - Silver, unless the text says gold.
  - Runes cost extra.
  - Fighter Magic-user 1-3 +1 0 4-6 +2 +1
  - Meet 8 to hit. Add this to the roll.
  - A first blow Ada rolls
  - would do too.
  - Undead HD
  - 1 2 3+ 1-2 7 9 — 3-4 T 7 9
  - T Turned without a roll — No attempt
  - Glow Light Level 1 Range Touch One object shines like a candle until dawn or until you sleep.
  - Latch Warding Level 2 Range 30 ft A door or lid that you can see holds fast for an hour.
  - Three dice average eleven. The source gives 11.0; it is 10.5. That is half a point high.
  - Keep to the causeway, and bring a blade
  - Read how to turn and what to carry first.
  - The road ends at a wall of thorns.
  - Forced marches A march of more than a day costs one Fatigue.
  - Choose a guide.
  - "Roll for the day:"
  - once for weather;
  - once for strangers.
  - d6 Sky Miles 1-2 Rain 12 3-6 Clear 18
  - 2d6 Reaction Chance 2-5 Hostile 28% 6-8 Wary 44% 9+ Friendly 28%
  - Lodging Bed Price Barn 1 cp Inn, shared 1,200 cp
  - A marsh lantern
  - Market prices Item Cost Damage Sling 2,5 1D4 Eel spear 10 1D6
  - Bargains Item Sling Eel spear Average 2.5 3.5 Per coin 1.00 0.35
  - Boat Crew Punt 2
  - "An old saying: mud keeps what it takes."
  - "{{ printed as typed }}"
  - Thanks to everyone who got their boots wet.
  - The number that a roll must meet.

back_cover:
  - Everything for a night in the marsh.

gm:
  - Referee’s copy
  - The second sword in the shop is cursed.
  - The ferryman is a spy.
  - The drowned bell rings at midnight.

gritty:
  - Gritty rules
  - Roll 2d6 and meet the Target of 9. You will, 28% of the time, or more exactly 27.8%.
  - 0 28% 17% 8% 1 42% 28% 17% 2 58% 42% 28%
  - Fights are hard in this version.
  - Wounds fester.

screen:
  - Chance to roll 8 or more, %
  - 0 42 28 17 1 58 42 28 2 72 58 42
  - Attacks Roll 2d6 + bonus. With no bonus you hit 42% of the time.
  - 2-5 Hostile 28% 6-8 Wary 44% 9+ Friendly 28%
  - Roll when strangers meet.
  - 1 2 3+ 1-2 7 9 — 3-4 T 7 9
  - One object shines like a candle until dawn or until you sleep.

sheet:
  - Meet 8 to succeed
  - Character name
  - Might
  - Defence
  - Torches
  - Weapon Magic Total
  - Notes

cards:
  - Glow 1 Light Range Touch One object shines like a candle until dawn or until you sleep.
  - Latch 2 Warding Range 30 ft A door or lid that you can see holds fast for an hour.

character:
  name: Łucja Ørn
  class: Fighter
  level: "5"
  might: "4"
  attack: "+2"
  defence: "14"
  odds: 72%
  torches 1: /Yes
  torches 2: /Yes
  torches 3: /Off
  arms_1_weapon: Boathook
  arms_1_magic: "1"
  arms_1_total: "+3"
  arms_2_total: ""
  gear: Rope
  gear 2: Lantern
  notes: Owes the miller.

# Every class feature, once. The handbook prints these rows as entries and the deck as cards.
# A figure that is also used elsewhere is quoted, not typed: `prose` columns fill in {{ formulas }}.

options:
  tactical_die: {default: 3, help: The sides of the tactical bonus die.}
  appraise_gp: {default: 500, help: "What a rogue can appraise, for each level."}
  deadly_face: {default: 4, help: The face of a backstabber's dagger die that forces a save.}

tables:
  features:
    title: Class features
    columns:
      feature: text
      kind: text
      level: number
      who: {label: For}
      effect: prose
    rows:
      - feature: Tactical Bonus
        kind: Shared
        level: 1
        who: all but magic-users and illusionists
        effect: >
          Once a round, add 1d{{ tactical_die }} to your attack roll, your damage or your AC. With a
          missile it can go on the attack roll only, and it never helps a backstab.


          A martial character, cleric or druid may instead add it to the AC of an ally within
          {{ step_feet }} feet.

      # Talents: one is chosen at the first level.
      - feature: Animal Friendship
        kind: Talent
        level: 1
        who: &talented barbarian, fighter, ranger, rogue
        effect: >
          Be friendly, and farm beasts, pets and even guard dogs return the favour. Add +2 to the
          reaction roll of anything with a beast’s wits.


          You may keep one small pet, such as a fox or a raven. When a fight starts, it hides.
      - feature: Contacts
        kind: Talent
        level: 1
        who: *talented
        effect: >
          In a city, or a town close to home, make a CHA check against
          {{ difficulty_of("Find a contact") }} to turn up a helpful friend, old or new. A recovery
          finds a friendly rival, and a natural 1 an enemy.


          Add +2 to the reaction rolls of humans and demi-humans.
      - feature: Lucky
        kind: Talent
        level: 1
        who: *talented
        effect: >
          Once a session, take back a d20 roll and make it again. If it had advantage or
          disadvantage, so does the new one.
      - feature: Rope Master
        kind: Talent
        level: 1
        who: *talented
        effect: >
          No knot, lashing or tent defeats you. You pack so well that you carry 50% more before you
          are encumbered.


          Your rope does the work of a spike to hold a door shut, or of a prybar to haul it open.
      - feature: Climb Sheer Surfaces
        kind: Talent or skill
        level: 1
        who: barbarian, fighter, ranger, rogue, bard
        effect: >
          Go up walls that offer others no hold at all. Roll on the thief’s climbing (CS) column, at
          your own level.

      # What martial classes gain without choosing.
      - feature: Monster Lore
        kind: Martial
        level: 1
        who: barbarian, fighter, ranger
        effect: >
          Old campaigners’ yarns may name a creature that is new to you. Make an INT check against
          {{ difficulty_of("Know a monster") }} + its HD to learn what it is, and one power or
          weakness. A recovery gives only its name. Everyone knows goblins, trolls and dragons.


          Add {{ after_rise("lore", 1) | bonus }} from level {{ rise("lore", 1) }},
          {{ after_rise("lore", 2) | bonus }} from {{ rise("lore", 2) }} and
          {{ after_rise("lore", 3) | bonus }} from {{ rise("lore", 3) }}.
      - feature: Chivalric Lore
        kind: Martial
        level: 1
        who: knight, paladin
        effect: >
          You were raised on tales of great knights and their orders. An INT check recognises a
          magic weapon, shield or armour on {{ difficulty_of("Magic arms") }}, a coat of arms on
          {{ difficulty_of("Coat of arms") }}, a noble family on {{ difficulty_of("Noble family") }},
          a ruler on {{ difficulty_of("Ruling noble") }} and any other noble on
          {{ difficulty_of("Other noble") }}.


          Add {{ after_rise("lore", 1) | bonus }} from level {{ rise("lore", 1) }},
          {{ after_rise("lore", 2) | bonus }} from {{ rise("lore", 2) }} and
          {{ after_rise("lore", 3) | bonus }} from {{ rise("lore", 3) }}.
      - feature: Magic Resistance
        kind: Martial
        level: 1
        who: barbarian
        effect: >
          Add +3 to saves against any magic that your fear of magic keeps you from using. At each
          level you choose whether to take up more of it; against magic that you have come to use,
          add only +1.
      - feature: Combat Dominance
        kind: Martial
        level: {formula: min(level for level in dominance)}
        who: &martials all martial classes
        effect: >
          Against lesser foes you make one or two extra melee attacks each round, and every hit
          kills. Bare-handed, it knocks out instead. A creature immune to precision damage just
          takes the damage rolled.


          Your level decides which foes are lesser: see the Combat Dominance table.
      - feature: Battle Cry
        kind: Martial
        level: 4
        who: barbarian, fighter
        effect: >
          Once an encounter, bellow as you strike. The attack that follows has advantage.
      - feature: Martial Prowess
        kind: Martial
        level: 5
        who: *martials
        effect: >
          Your damage die goes up one step on this ladder: 1, {{ prowess["1"].raised }},
          {{ prowess["d3"].raised }}, {{ prowess["d4"].raised }}, {{ prowess["d6"].raised }},
          {{ prowess["d8"].raised }}, {{ prowess["d10"].raised }}, {{ prowess["d12"].raised }}.
      - feature: Multiple Attack
        kind: Martial
        level: {formula: 'rise("attacks", 1)'}
        who: *martials
        effect: >
          Make one more attack, in melee or with a missile. In an encounter you may do so
          {{ after_rise("attacks", 1) }}; from level {{ rise("attacks", 2) }},
          {{ after_rise("attacks", 2) }}; and from level {{ rise("attacks", 3) }},
          {{ after_rise("attacks", 3) }}.

      # Feats: a martial character picks one at each of the `feat_levels`.
      - feature: Ability Increase
        kind: Feat
        level: &first_feat {formula: min(feat_levels)}
        who: *martials
        effect: >
          Raise two different ability scores by 1 each. Neither may pass the limit for your
          ancestry.
      - feature: Archery
        kind: Feat
        level: *first_feat
        who: *martials
        effect: >
          Give up a round’s two bow shots to take one with care. It has advantage, and if it hits it
          is a critical hit.


          Your arrows also kill lesser foes outright, as in Combat Dominance, but earn no extra
          attacks.
      - feature: Defiant Spirit
        kind: Feat
        level: *first_feat
        who: *martials
        effect: >
          Add +2 to saves against magic. Any unwelcome magic that does take hold of you lasts only
          half as long.
      - feature: Grand Charger
        kind: Feat
        level: *first_feat
        who: *martials
        effect: >
          Quest for a marvellous mount: a griffon, hippogriff or winged horse, or a giant lizard,
          panther or wolf. After a week of bonding it obeys and fights like a trained horse or
          hound, and fends for itself when sent away. In open country each of you senses the other
          from 1 mile off.


          If it dies, mourn for a month before you quest again.
      - feature: Nerves of Steel
        kind: Feat
        level: *first_feat
        who: *martials
        effect: >
          Ordinary fear cannot touch you, and wounds give you no disadvantage. Save with advantage
          against magical fear, and at +2 against mind control.


          Add +2 to CHA checks with humans and demi-humans. Martial allies below your level
          usually do as you advise, above all in a crisis.
      - feature: Sense Unseen
        kind: Feat
        level: *first_feat
        who: *martials
        effect: >
          You notice anything invisible within 20 feet. Farther off, as far as 80 feet, it takes an
          INT check against {{ difficulty_of("Sense from afar") }}.

      # Skills of rogues and bards.
      - feature: Appraise Valuables
        kind: Skill
        level: 1
        who: &skilled rogue, bard
        effect: >
          Judge the quality and price of goods worth up to {{ appraise_gp }} gp for each of your
          levels. It is an INT check, usually against {{ difficulty_of("Appraise") }}. A recovery
          gives a rough guess. A failure, or anything dearer, tells you nothing.
      - feature: Backstab
        kind: Skill
        level: 1
        who: rogue
        effect: >
          Strike an unwary foe, from behind or unseen, with a one-handed weapon. You have advantage,
          and a hit is critical and adds your level to the damage. If a dagger’s die shows
          {{ deadly_face }}, the victim saves against death or drops to 0 hit points.


          It works only on an ordinary humanoid of about your size: no undead, constructs or giants.
      - feature: Clever
        kind: Skill
        level: 1
        who: rogue
        effect: >
          You know where people put things. Add {{ clever_bonus | bonus }} whenever you roll to
          search.
      - feature: Dagger-fighting
        kind: Skill
        level: 1
        who: *skilled
        effect: >
          You juggle knives, daggers and hand axes, and throw them in a fight, which nobody else can
          do. With them you have Combat Dominance, like a martial character.


          With one in each hand, spend your manoeuvre to attack the same foe again. On a backstab
          the second blade gives +1 instead.
      - feature: Evasion
        kind: Skill
        level: 1
        who: *skilled
        effect: >
          When a melee attack hits you, and before you hear the damage, twist out of its way. You
          land in a random square around you and your foe.


          Your uses in each encounter start at {{ tiers[1].evasions }}, and rise to
          {{ after_rise("evasions", 1) }} at level {{ rise("evasions", 1) }},
          {{ after_rise("evasions", 2) }} at {{ rise("evasions", 2) }} and
          {{ after_rise("evasions", 3) }} at {{ rise("evasions", 3) }}.
      - feature: Find/Remove Traps
        kind: Skill
        level: 1
        who: *skilled
        effect: >
          Spot the trap on a chest, a lock or a prize, and make it safe. Roll as a thief of your
          level does for treasure traps.
      - feature: Open Locks
        kind: Skill
        level: 1
        who: rogue
        effect: >
          Keys are for other people. Roll to open a lock as a thief of your level does.
      - feature: Pick Pockets
        kind: Skill
        level: 1
        who: rogue
        effect: >
          Lift a purse, palm a coin or work any other sleight of hand. Roll to pick pockets as a
          thief of your level does.
      - feature: Roof-running
        kind: Skill
        level: 1
        who: *skilled
        effect: >
          Walk a tightrope, leap, fall well, and tumble into an attack or for a crowd. To race over
          rooftops from hold to hold, roll on the thief’s climbing (CS) column.


          Fail, and you come down for 1d6+1 damage, or 1d4 with a recovery.
      - feature: Spycraft
        kind: Skill
        level: 1
        who: *skilled
        effect: >
          You disguise, forge, mimic voices, make and break ciphers, and can hear a noise and tell
          what made it. A check against {{ difficulty_of("Skim a text") }} gets the drift of a text
          in any tongue of your realm; a recovery, only its subject.


          To coax out a secret in talk, roll on the thief’s hiding (HS) column. Succeed by 50, and
          they never know that they told.
      - feature: Stealth
        kind: Skill
        level: 1
        who: *skilled
        effect: >
          One skill both hides you in shadow and quiets your step. For either, roll on the thief’s
          column for moving silently (MS).
      - feature: Languages and Scrolls
        kind: Skill
        level: {formula: min(rogue_skill_levels)}
        who: rogue
        effect: >
          Read strange languages and cast from scrolls, in the way that a thief does. This cannot be
          one of your starting skills.

      # What spellcasters gain.
      - feature: Cantrips
        kind: Caster
        level: 1
        who: &casters arcane and divine casters
        effect: >
          A cantrip is a spell of level zero. Cast one as your attack action, every round if you
          like.


          Arcane casters know *Candlelight*, *Magic Dart* and *Prestidigitation*. Divine casters
          know *Candlelight*, *Guidance* and *Thaumaturgy*.
      - feature: Arcane Focus
        kind: Caster
        level: 1
        who: illusionist, magic-user
        effect: >
          A staff, wand or other focus, made for you alone, replaces ordinary spell components. Lose
          it, and you are down to cantrips.
      - feature: Holy Symbol
        kind: Caster
        level: 1
        who: cleric, druid
        effect: >
          The sign of your faith replaces ordinary spell components. Lose it, and you are down to
          cantrips.
      - feature: Spell Swap
        kind: Caster
        level: 1
        who: *casters
        effect: >
          Trade a memorised spell for any other of its level that you know. An arcane caster pays
          with a minor surge of wild magic, and a divine caster with 10 minutes of prayer.
      - feature: Ever-ready Spell
        kind: Caster
        level: 1
        who: *casters
        effect: >
          An arcane caster always has *Detect Magic* memorised, and a divine caster *Light*. Cast it
          once a day for each of your levels. It can never be swapped.

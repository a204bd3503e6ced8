# The character sheet. Type a class, a level and six scores, and the rest of the figures appear.
title: House Rules *for* OSE
note: "**Tactical bonus** (not mages): 1d{{ value('tactical_die') }} to attack, damage or AC"
pages: 2

# A hybrid has the features of both its classes, each at that class's level.
let:
  hybrid: (filled(second_class) or filled(second_level)) and second_level > 0
  other_class: if hybrid then second_class else class
  other_level: if hybrid then second_level else 0
  kind: classes[class].kind
  other_kind: classes[other_class].kind
  martial_level: level_as(kind == "Martial", level, other_kind == "Martial", other_level)
  skilled_level: level_as(kind == "Skilled", level, other_kind == "Skilled", other_level)
  arcane_level: level_as(kind == "Arcane", level, other_kind == "Arcane", other_level)
  divine_level: level_as(kind == "Divine", level, other_kind == "Divine", other_level)
  rogue_level: level_as(class == "Rogue", level, other_class == "Rogue", other_level)
  bard_level: level_as(class == "Bard", level, other_class == "Bard", other_level)
  cry_level: level_as(has_battle_cry(class), level, has_battle_cry(other_class), other_level)
  dagger_level: if dagger_fighting_known then skilled_level else 0
  has_prowess: martial_level >= features["Martial Prowess"].level
  dominance_level: if martial_level then martial_level else dagger_level

sections:
  - fields:
      name: {label: Character name, width: 40%}
      ancestry: line
      experience: line
  - fields:
      class: {choices: classes}
      level: {kind: line, range: attack_bonuses, width: 10%}
      second_class: {choices: classes, label: "Second class, if a hybrid"}
      second_level:
        kind: line
        label: Its level
        range: 0-{{ top_level }}
        default: 1                  # a hybrid starts at level 1 in each class
        width: 10%

  - title: Abilities
    note: Check with d20 + modifier. Fail, and you may often roll again to recover
    fields:
      abilities:
        kind: cards
        each: [STR, INT, WIS, DEX, CON, CHA]
        fields:
          score: {label: "", help: Score, range: scores, size: large}
          modifier: {value: modifier_of(score), format: bonus, roll: d20 + modifier}

  - width: 1/2
    sections:
      - title: Combat
        note: AC is ascending
        fields:
          ac: {kind: box, label: AC}
          attack:
            format: bonus
            roll: d20 + attack
            value: >
              if hybrid then max(attack_bonus(class, level), attack_bonus(second_class, second_level))
              else attack_bonus(class, level)
          max_lift: {label: Max Lift, value: lift(str_score)}
      - fields:
          shield: {kind: tick, label: Shield, note: sacrifice it to cancel one attack’s damage}
      - title: Saving throws
        note: Copy from your OSE class
        fields:
          saves:
            kind: cards
            each: [Death, Wands, Paralysis, Breath, Spells]
            columns: 5
            fields:
              target: {kind: box, label: ""}
  - width: 1/2
    sections:
      - title: Health
        note: At 0 hp, roll location and save against death
        fields:
          max_hp: {label: Max HP, range: 1-200}
          hp: {label: Now, range: -200..200}
          bloodied_mark: {label: Bloodied at, value: bloodied_at(max_hp)}
      - columns: 3
        fields:
          bloodied: {kind: tick, value: hp <= bloodied_at(max_hp)}
          injured:
            kind: tick
            note: "{{ injured_hp }} hp"
            value: hp <= injured_hp and hp < max_hp
          unrested: {kind: tick, label: Lingering, help: A serious injury lasts until you sleep well}
      - fields:
          wound: {kind: line, label: Wound location}
      - fields:
          unaided: {label: Rounds unaided, marks: 1..10}

  - title: Weapons
    note: A critical hit deals the maximum, plus a roll
    fields:
      weapons:
        kind: rows
        count: 4
        fields:
          weapon: {kind: line, width: 26%}
          type: {choices: [Axe, Sword, Bludgeon, Piercing, Missile], width: 14%}
          base: {label: Die, choices: prowess, width: 9%}
          magic: {range: -3..5, default: 0}
          to_hit:
            format: bonus
            roll: d20 + to_hit
            value: attack + magic + (if type == "Missile" then dex_modifier else str_modifier)
          plus:
            label: Damage bonus
            format: bonus
            value: magic + (if type == "Missile" then 0 else str_modifier)
          damage_die:
            label: Die, with Prowess
            value: if has_prowess then prowess[base].raised else base
          critical:
            label: Critical adds
            format: bonus
            value: >
              if level + other_level < critical_hd then "—"
              else most_damage(if has_prowess then prowess[base].raised else base)

  - title: Uses
    width: 1/2
    note: How often, and when they come back
    fields:
      uses:
        kind: rows
        label: Feature
        each:
          tactics:
            label: Tactical bonus (round)
            allowed: if kind == "Arcane" and other_kind == "Arcane" then "" else 1
          cry:
            label: Battle Cry (encounter)
            allowed: if cry_level >= features["Battle Cry"].level then 1 else ""
          multiple:
            label: Multiple Attack (encounter)
            allowed: if martial_level then tiers[martial_level].attacks else ""
          evasions:
            label: Evasion (encounter)
            allowed: if evasion_known then tiers[skilled_level].evasions else ""
          luck:
            label: Lucky (session)
            allowed: if talent == "Lucky" then 1 else ""
        fields:
          allowed: {kind: box, width: 26%}
          used: {kind: track, count: 4}
  - width: 1/2
    sections:
      - title: Features
        note: Dominance kills foes of up to these HD
        fields:
          dominates:
            label: HD for +1 att
            value: if dominance_level then dominated(dominance_level, 1) else ""
          dominates_twice:
            label: HD for +2 att
            value: if dominance_level then dominated(dominance_level, 2) else ""
          lore:
            label: Lore check
            format: bonus
            roll: d20 + lore
            value: if martial_level then tiers[martial_level].lore + int_modifier else ""
      - fields:
          talent:
            choices: [Animal Friendship, Climb Sheer Surfaces, Contacts, Lucky, Rope Master]
          first_feat: line
      - fields:
          second_feat: line
          third_feat: line

  - table: weapon_effects
    title: On a natural {{ moves["Weapon effect"].natural }} or more
    notes: false

  - title: Rogue and bard skills
    new_page: true
    width: 1/2
    note: Copy chances from the OSE thief
    sections:
      - fields:
          skill_picks:
            label: Skills allowed
            value: >
              if not skilled_level then ""
              else (if rogue_level then rogue_skills(rogue_level) else 0)
              + (if bard_level then bard_skills(bard_level) else 0)
          appraises:
            label: Appraise up to (gp)
            value: if appraise_known and skilled_level then appraise_gp * skilled_level else ""
          daggers:
            label: Daggers dominate
            help: The HD for one extra attack, and for two
            shows: >-
              {{ if dagger_level then dominated(dagger_level, 1) else "" }},
              {{ if dagger_level then dominated(dagger_level, 2) else "" }}
      - fields:
          skills:
            kind: rows
            label: Skill
            each:
              appraise: {}
              backstab: {}
              clever: {}
              climb: {label: Climb sheer surfaces}
              dagger_fighting: {label: Dagger-fighting}
              evasion: {}
              traps: {label: Find/remove traps}
              locks: {label: Open locks}
              pockets: {label: Pick pockets}
              roof_running: {label: Roof-running}
              spycraft: {}
              stealth: {}
              scrolls: {label: Languages and scrolls}
            fields:
              known: {kind: tick, width: 18%}
              odds: {kind: box, label: Chance, width: 22%}
  - width: 1/2
    sections:
      - title: Magic
        note: Without your focus, cantrips only
        columns: 2
        fields:
          focus: {kind: line, label: Focus or holy symbol, width: 100%}
          ever_ready:
            kind: line
            label: Ever-ready spell
            value: >
              if arcane_level and divine_level then "Detect Magic/Light"
              else if arcane_level then "Detect Magic" else if divine_level then "Light" else ""
          castings:
            kind: line
            label: Castings a day
            value: >
              if arcane_level and divine_level then [arcane_level, divine_level]
              else if arcane_level or divine_level then arcane_level + divine_level else ""
          castings_used: {label: Cast today, marks: "1..{{ top_level }}", width: 100%}
          cantrips:
            kind: line
            width: 100%
            value: >
              if arcane_level and divine_level
              then "Candlelight, Guidance, Magic Dart, Prestidigitation, Thaumaturgy"
              else if arcane_level then "Candlelight, Magic Dart, Prestidigitation"
              else if divine_level then "Candlelight, Guidance, Thaumaturgy" else ""
      - title: Spells
        fields:
          spells: lines

  - width: 1/2
    sections:
      - title: Gear
        fields:
          gear: lines
      - fields:
          load: {kind: line, label: Load carried}
      - title: Scars
        fields:
          scars: {kind: lines, count: 2}
  - width: 1/2
    sections:
      - title: Attuned items
        style: list
        fields:
          attunement: {label: "Most at once, from CHA", value: attunement(cha_score)}
      - fields:
          attuned: {kind: lines, label: "", help: Attuned item, count: 5, numbered: true}
      - title: Potions and ingredients
        fields:
          potions: {kind: lines, count: 3}
      - title: Pet, mount and contacts
        fields:
          companions: lines

# The GM's screen. List what each panel holds; the fitter chooses columns and type size.
title: OSE House Rules
largest_type: 12pt
panels:
  - title: Attacks
    blocks:
      - table: attack_results
        notes: false
        note: Use the first row that fits.† Each † marks a ruling of this edition.
      - table: hit_odds
        shade: true
        bare: true
        note: Includes the {{ chance(attack(0, 10) == "critical") }} that are critical.
      - table: failure_odds
        bare: true
      - table: moves
        note: >
          You hit, the foe does not, and it is a humanoid of your size or one smaller. Costs your
          manoeuvre. A critical needs none of this.† A distance is your height.
      - table: weapon_effects
      - table: move_odds
        bare: true
      - title: Grappled
        text: >
          Next round, opposed STR to break free, or no action. The holder may drag the foe a
          distance, bite, or hit with a dagger; a second STR win then forces a save against death.

  - title: The round
    blocks:
      - title: Order
        text: |
          1. **Readied actions,** all at once.
          2. **Initiative,** unless a charge or ambush† seizes it: d20 a side,
             {{ value("initiative_bonus", format="bonus") }}† for numbers, level or preparation.
          3. **Sides alternate,** one character at a time.

          Roll again only after a disruption. A round is {{ value("round_seconds") }} seconds.
      - title: A turn
        text: |
          **Attack action:** attack, cast a cantrip, or take a second manoeuvre.

          **Manoeuvre:** move, shoot a bow, throw (with the skill), load a medium crossbow, make a
          hand-to-hand move, sacrifice a shield, drink, pull a lever.

          **Both:** cast a spell. A heavy crossbow loads in 2 rounds.
      - table: movement
      - title: Tactics
        text: |
          **Tactical bonus:** 1d{{ value("tactical_die") }} to attack, damage or AC, once a round;
          missiles, attack only. Martials, clerics and druids may cover an ally. Not for mages.

          **Charge:** takes initiative unless the foe has reach. Advantage on the first attack and
          its damage.

          **Step back** {{ value("step_feet") }} ft: {{ value("backing_bonus", format="bonus") }} AC.

          **Shield sacrifice:** cancels one attack's damage, once known.

          **Subdue:** half damage; at 0 hp the foe is at your mercy. Escape is opposed STR with
          disadvantage, and takes normal damage.

          **Sneak attack,** on a foe who has not noticed you: advantage; critical on a person, with
          a short weapon.
      - table: dominance
        note: A hit kills. A plus counts as the next HD.
      - title: Monsters
        text: |
          **Bloodied** (half hp): check morale.

          **Ferocious resistance:** pass a failed save for {{ value("ferocity_damage") }} damage, or
          trade a felling blow for a scar or limb, then flee unless undead.

          **Great blow:** a kill with {{ value("great_blow") }}+ damage.
      - table: ferocity
      - table: tiers

  - title: Checks
    blocks:
      - title: Checks
        text: |
          **d20 + modifier** meets the difficulty ({{ value("usual_difficulty") }} if none is given).†
          {{ "A 1 fails and a 20 passes." if value("natural_checks") else "No face is automatic." }}

          **Recovery:** after a failure, roll again for a partial success.

          **Advantage:** the better of two rolls. Disadvantage cancels it.

          **Opposed:** a tie changes nothing.
      - table: difficulties
      - table: searching
        note: A trap or secret door gives only a clue. Clever adds {{ clever_bonus | bonus }}.
      - table: check_odds
        note: Checks and recovery follow our rulings.†
        bare: true
      - title: Skills
        text: |
          **Climb:** fail twice and fall half the height.

          **Jump** your height. A run-up adds {{ cell("run_ups", "Unencumbered") }} ft, or
          {{ cell("run_ups", "Lightly encumbered") }} lightly loaded. Up to {{ value("handhold_feet") }} ft
          short, check DEX to catch on.

          **Sneak** in shadow at {{ value("stealth_feet") }} ft or more. Medium armour moves with
          disadvantage; heavy cannot.

          **Persuade** with CHA, if the argument is plausible.
      - table: scores
        fold: 1
        note: Prybar ×{{ prybar_multiplier }}. One helper adds {{ helper_percent }}% of their lift.

  - title: Injury and rest
    blocks:
      - title: Wounds
        text: |
          **Injured** ({{ value("injured_hp") }} hp or fewer): roll location. Disadvantage on attacks and
          physical checks.

          **0 hp:** roll location, and save against death. Any more damage kills.

          - **Made:** stable. If conscious, crawl STR feet a round.
          - **Failed:** unconscious until aided. Then save at −1 for each round waited, to wake
            (unable to crawl) or die.
      - table: locations
        note: Consciousness is in doubt only at 0 hp.†
      - table: survival_odds
        title: Survival
        note: From 0 hp, if aid comes.†
        shade: true
        bare: true
      - group:
          - title: Falling
            text: |
              **Save** against half the height, on {{ "a bare d20" if value("fall_save") == "natural" else "d20 + DEX" }},†
              or drop to 0 hp. A save still takes the damage.

              **Stairs and slopes:** 1d{{ value("fall_die") }} for each {{ value("tumble_step") }} ft, no save.
          - table: falls
            title: false
            shade: true
      - group:
          - title: Rest
            text: |
              **{{ value("sleep_hours") }} hours' sleep** restores daily powers and hit points. Until then,
              anyone who was at 0 hp keeps
              {{ value("lingering_penalty") if value("lingering") == "penalty" else "disadvantage" }}.†
          - table: healing
            title: false
          - text: >
              **Attuning** to a rare item takes {{ value("attunement_hours") }} hours. The limit is
              {{ value("attunement_slots") }} + CHA modifier.
      - table: attack_bonuses
        fold: 2
        headings: {middling: Others, martial: Martial, arcane: Mages}

  # The players' side: one picture by the theme, across all four panels.
  - {side: players, art: theme}
  - {side: players, art: theme}
  - {side: players, art: theme}
  - {side: players, art: theme}

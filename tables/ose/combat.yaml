# The round, the attack roll and hand-to-hand moves.

options:
  one_short_first:
    default: false
    help: Whether a total one short of the AC forces a move even when it is a clean miss.
  touch_ac: {default: 10, help: The total below which an attack misses cleanly.}
  round_seconds: {default: 15, help: How long a round lasts.}
  initiative_bonus: {default: 2, help: What the better-placed side adds to initiative.}
  step_feet: {default: 5, help: "One step: an ally's reach, a forced move, a step back."}
  backing_bonus: {default: 2, help: The AC gained by stepping back.}
  critical_hd: {default: 2, help: The fewest Hit Dice that can score a critical hit.}
  great_blow: {default: 10, help: The damage that makes a kill spectacular.}
  ferocity_damage: {default: 2d6, type: dice, help: What a monster pays to pass a failed save.}

tables:
  movement:
    title: Moving in a fight
    columns:
      move: text
      feet: number
      cost: {type: number, label: Manoeuvres}
      limit: prose
    rows:
      - [Close, 45, 1, Into melee]
      - [Withdraw, 30, 1, "First {{ step_feet }} ft straight back"]
      - [Charge, 90, 1, Straight line]
      - [Rush, 90, 2, Any path]
      - [Run, 240, 2, Straight line]

  attack_results:
    title: Reading an attack
    keyed: false
    columns: {roll: {type: prose, label: Roll}, result: prose}
    rows:
      - [Natural 1, "**Miss.** A missile is lost or broken"]
      - - Natural {{ critical_face }}{{ if critical_face < 20 then "+" else "" }}
        - "**Hit;** critical with {{ critical_hd }} HD or more"
      - [AC or more, "**Hit.** Roll damage"]
      - - Under {{ touch_ac }}{{ if one_short_first then ", and not one short" else "" }}
        - "**Miss.** Dodged, or wide"
      - [One short of AC, "**Pressed:** foe moves {{ step_feet }} ft or takes half damage"]
      - [Anything else, "**Glance or block.** No damage"]
    notes: Use the first row that fits.

  moves:
    title: Hand-to-hand moves
    columns: {move: text, natural: number, effect: prose}
    rows:
      - move: Shield bash
        natural: 15+
        effect: With a shield, deal 1d3 more damage.
      - move: Tackle
        natural: 15+
        effect: With no shield, drive the foe {{ step_feet }} ft back. You both fall, and the foe is grappled.
      - move: Grapple
        natural: 16+
        effect: Seize the foe. You both stay standing.
      - move: Shove
        natural: 17+
        effect: Push or kick the foe a distance away. A smaller foe falls prone.
      - move: Weapon effect
        natural: 18+
        effect: Use your weapon’s own trick.
      - move: Knockdown
        natural: 19+
        effect: Fling the foe a distance, prone; a smaller one takes 1d4 more. Follow up for a free attack.
      - move: Critical hit
        natural: 20
        effect: Maximum damage plus a normal roll, if you have {{ critical_hd }} HD or more.

  weapon_effects:
    title: Weapon effects
    columns: [Weapon, Effect]
    rows:
      - [Axe, "Strike the same foe again at once, with disadvantage; or sever"]
      - [Sword, "+2 damage; or sever; or disarm, by an opposed DEX check"]
      - [Bludgeon, "+2 damage, and a shove"]
      - [Piercing, "+3 damage, and −2 to the foe’s AC"]
    notes: To sever is to lop off a tentacle or the like, and its attack with it. Never an arm or a head.

  ferocity:
    title: Ferocious resistance
    columns: {hd: {type: range, label: Monster’s HD}, uses: number}
    rows: [[<5, 0], [5-9, 1], [10+, 2]]

mechanics:
  critical_face: moves["Critical hit"].natural
  easiest_move: min(moves[move].natural for move in moves)

  # The rows of `attack_results`, in their order. The attacker has Hit Dice enough for a critical.
  band(face, bonus, ac): >
    let total = face + bonus in
    if face == 1 then "miss"
    else if face >= critical_face then "critical"
    else if total >= ac then "hit"
    else if total == ac - 1 and (one_short_first or total >= touch_ac) then "near"
    else if total < touch_ac then "miss"
    else "glance"
  lands(result): result == "hit" or result == "critical"

  attack(bonus, ac, edge="normal"): band(natural(edge), bonus, ac)
  hits(bonus, ac, edge="normal"): lands(attack(bonus, ac, edge))
  tactical_bonus: d(tactical_die)

  # A pressed foe is assumed to give ground, and so takes nothing.
  damage(bonus, ac, sides, edge="normal", sure_critical=false, extra=0): >
    let result = attack(bonus, ac, edge) in
    if not lands(result) then 0
    else d(sides) + extra + (if sure_critical or result == "critical" then sides else 0)
  aimed_shot(bonus, ac, sides): damage(bonus, ac, sides, "advantage", true)
  backstab(bonus, ac, sides, level): damage(bonus, ac, sides, "advantage", true, level)
  backstab_fells(bonus, ac, save): hits(bonus, ac, "advantage") and d4 == deadly_face and d20 < save

  earns_move(bonus, ac, need): let face = d20 in face >= need and lands(band(face, bonus, ac))
  makes_move(bonus, ac, need, foe_bonus, own_ac): >
    earns_move(bonus, ac, need) and not hits(foe_bonus, own_ac)

derived:
  hit_odds:
    title: Chance to hit
    rows:
      bonus: {values: 0..10, format: bonus}
    columns:
      ac: {values: 10..20, label: Target’s AC}
    cell: chance(hits(bonus, ac))

  attack_bands:
    title: How an attack at {{ bonus | bonus }} ends
    let: {bonus: 2}
    rows:
      ac: {values: 10..20, label: AC}
    columns:
      critical: chance(attack(bonus, ac) == "critical")
      hit: chance(attack(bonus, ac) == "hit")
      pressed: chance(attack(bonus, ac) == "near")
      glance: chance(attack(bonus, ac) == "glance")
      miss: chance(attack(bonus, ac) == "miss")

  failure_odds:
    title: How attacks fail
    rows:
      bonus: {values: 0..9 by 3, format: bonus}
    columns:
      miss: chance(attack(bonus, 20) == "miss")
      pressed: chance(attack(bonus, 20) == "near")
      glance:
        label: Glance, at AC
        over: {ac: 12..20 by 2}
        formula: chance(attack(bonus, ac) == "glance")

  # Only the gap between AC and bonus matters, so one small table serves every attacker.
  move_odds:
    title: Chance to earn a move
    rows:
      move: {values: moves, label: Move}
    columns:
      gap:
        label: AC minus your bonus
        values: easiest_move..20
        text: '{{ if gap == easiest_move then "≤" else "" }}{{ gap }}{{ if gap == 20 then "+" else "" }}'
    cell: chance(earns_move(0, gap, moves[move].natural))
    notes: Criticals aside, the foe must also miss you.

  tactical_odds:
    title: Average damage of a d{{ sides }} at {{ bonus | bonus }}
    let: {bonus: 2, sides: 8}
    rows:
      ac: {values: 10..20 by 2, label: AC}
    columns:
      plain: {label: No bonus, formula: "mean(damage(bonus, ac, sides))"}
      on_attack:
        label: To attack
        group: Tactical bonus
        formula: mean(damage(bonus + tactical_bonus, ac, sides))
      on_damage:
        label: To damage
        group: Tactical bonus
        formula: mean(damage(bonus, ac, sides, extra=tactical_bonus))
    format: decimal 1

  archery_damage:
    title: A round’s damage with a d{{ sides }} bow at {{ bonus | bonus }}
    let: {bonus: 2, sides: 6}
    rows:
      ac: {values: 10..20, label: AC}
    columns:
      aimed: {label: One aimed shot, formula: "mean(aimed_shot(bonus, ac, sides))"}
      quick: {label: Two shots, formula: "mean(2 of damage(bonus, ac, sides))"}
    format: decimal 1

claims:
  - id: grapple_example
    says: It allows a grapple on a natural 15.
    formula: moves["Grapple"].natural
    equals: 15
    erratum: The hand-to-hand example is wrong.

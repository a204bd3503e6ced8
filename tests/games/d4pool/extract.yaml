d4pool.txt:
  tables: [budget]
  figures:
    modifier_example: 'Strength\s\+(\d) means (\w+)'
    pool_example: '(\d)th.level.*Str\s\+(\d).*proficiency\s\+(\d).* (\d)\sd(\d)\.'
    skill_example: 'makes (\d)\sd4.*than (\d)\sd4'
    least_damage: 'minimum (\d)'
    attack_example: 'swing: (\d)\sd4\s\+\s(\d)\sd(\d) vs AC\s(\d+)'
    attack_example_roll: 'Roll: (\d)\D+(\d)\D+(\d)\D+(\d)\D+(\d)\D+(\d)\D+(\d) = (\d+)\..*= (\d+)'
    risk_example: 'Bolt \((\d)\sd(\d)\).*declare (\d)d6.*leaving (\d)\sd6'
    advantage: 'Advantage: add (\w+) extra d(\d).* (\w+) result'
    disadvantage: 'Disadvantage: add (\w+) extra d(\d).* (\w+)\.'
    action_cost: 'consumes (\w+) d4'
    fireball_cost: 'require (\d)\sdice.*subtracts (\d)\sdice'
    speed_estimate: '~(\d+)\s%'
    averages: '(\d)\sd4 averages ([\d.]+); (\d)\sd4\s\+\sd(\d) averages (\d+\.\d)'
    spread: '(\d)\sd4 swings between (\d+).(\d+) but (\d+)\s%.* (\d+).(\d+)\.'
    playtest_level: 'at (\d)rd'
    doubtful_ac: 'AC\s(\d+) may'

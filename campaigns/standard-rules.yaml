# The rules that scenarios build on: `extends: standard-rules`. docs/scenarios.md explains every key.

edition: 2

# Rows are in firing order. `hits` is the highest d6 that hits each class.
# Values marked [V] are reported facts about Victory: The Blocks of War. All the others are ours.
units:
  FA: {name: fighter, class: air, move: 4, hits: {air: 2, ground: 1}, scout: 3, intercepts: 2}  # interception [V]
  DB: {name: dive bomber, class: air, move: 4, hits: {air: 1, naval: 2, ground: 3}, scout: 2}
  MB: {name: medium bomber, class: air, move: 5, hits: {air: 1, naval: 2, ground: 1}, scout: 3}  # move and fire [V]
  BB: {name: battleship, class: naval, move: 3, hits: {air: 1, naval: 4, ground: 4}, scout: 1, canals: no}
  CA: {name: cruiser, class: naval, move: 4, hits: {air: 2, naval: 2, ground: 1}, scout: 2, canals: no}  # move and fire [V]
  DD: {name: destroyer, class: naval, move: 4, hits: {air: 1, naval: 1}, scout: 2, steps: [1, 2, 4, 6]}  # move, fire, steps [V]
  AY: {name: artillery, class: ground, move: 1, hits: {air: 2, naval: 2, ground: 2}, scout: 0}  # move and fire [V]
  EAR: {name: elite armour, class: ground, move: 3, hits: {air: 1, ground: 3}, scout: 2, fires_with: AR, cost: 2, pursues: 3}  # move and fire [V]
  AR: {name: armour, class: ground, move: 3, hits: {air: 1, ground: 3}, scout: 2, cost: 2}
  MK: {name: mechanized, class: ground, move: 3, hits: {air: 1, ground: 2}, scout: 3, pursues: 3}
  MA: {name: marines, class: ground, move: 2, hits: {air: 1, ground: 2}, scout: 1, invades: yes}
  MT: {name: mountain, class: ground, move: 2, hits: {air: 1, ground: 1}, scout: 1, at_home_in: {mountain: 2}, garrison: 2, reinforced_anywhere: yes}
  IN: {name: infantry, class: ground, move: 2, hits: {air: 1, ground: 1}, scout: 1, invades: yes, reinforced_anywhere: yes}
  SU: {name: supply, class: ground, move: 2, duty: supply, reinforced_anywhere: yes}
  RS: {name: resource, class: ground, move: 2, duty: resource}

stacking: {ground: 4, air: 2, naval: 4}

movement:
  stopped_by: [forest, marsh, mountain]
  road: 6
  convoy: 6
  rebase: 2

scouting:
  stance_factor: 2
  out_scouts: 2
  sight: 1
  scout_sight: 2
  recon_sight: 1
  first_band: 4
  odds: [3, 2]
  give_battle: [weaker]
  levels: {limited: 50%, estimate: 100%, detailed: 200%}
  band_factor: 2
  trusted_for: 2

combat:
  times:
    day: {rounds: 4}
    dawn: {rounds: 3, aircraft_from: 2, ambush: no}
    dusk: {rounds: 2, pursuit: no}
    night: {rounds: 1, aircraft_from: 0, flank_march: no, cover: no, best_hit: 1}
  cover: [mountain]
  break_off: 33%
  flank_share: 50%
  flank_from_round: 2
  flank_arrives_on: 3
  flank_bonus: 1
  cornered_result: 2
  guns: {from_round: 2, arrives_on: 3, bounds: 2}
  flak: 1
  pursuit: {rout: 33%, stances: [aggressive, defensive]}

supply: {overland: 2}

production: {from_turn: 2, step_cost: 1}

# The encounter table of the Transfixia DBM campaign. `first` and `second` are the two stances of `pair`.
matrix:
  - result: 1
    pair: [aggressive, aggressive]
    summary: Battle by day. Each side rolls a die and adds its aggression, and the higher attacks.
    battle: {dice_for_attack: yes, fires_first: attacker, by_day: yes}
  - result: 2
    pair: [aggressive, cautious]
    summary: Battle. The aggressive force attacks, and either may flank march.
    battle: {flank_march: [attacker, defender]}
  - result: 3
    pair: [aggressive, scouting]
    summary: The scouts slip away with a better report, unless they are out-scouted and must turn Cautious.
    first: {presses_on: yes}
    second: {withdraws: yes, scouts: yes, bonus: 1}
    instead: {if_first: out-scouts, second: {becomes: cautious}}
  - result: 4
    pair: [aggressive, defensive]
    summary: Battle on ground of the defender's choosing, where it may lay an ambush.
    battle: {flank_march: [attacker], ambush: [defender], terrain: [defender], dug_in: yes}
  - result: 5
    pair: [aggressive, peacetime]
    summary: Battle against a column caught on the march.
    battle: {column: defender, first_move: defender}
  - result: 6
    pair: [aggressive, retreat]
    summary: The retreating force loses a step and runs, unless its pursuer is faster and it must turn Cautious.
    first: {presses_on: yes}
    second: {loses_step_on: 1, withdraws: yes, runs: yes}
    instead: {if_first: faster, second: {becomes: cautious}}
  - result: 7
    pair: [cautious, cautious]
    summary: Both scout, and either may change stance.
    first: {scouts: yes, may_become: [aggressive, cautious, scouting, defensive, peacetime, retreat]}
    second: {scouts: yes, may_become: [aggressive, cautious, scouting, defensive, peacetime, retreat]}
  - result: 8
    pair: [cautious, scouting]
    summary: Both scout. The cautious force may change stance; the scouts may change only to Retreat.
    first: {scouts: yes, may_become: [aggressive, cautious, scouting, defensive, peacetime, retreat]}
    second: {scouts: yes, may_become: [retreat]}
  - result: 9
    pair: [cautious, defensive]
    summary: The cautious force chooses whether to attack a defender who may lay an ambush.
    first: {chooses_battle: yes}
    battle: {flank_march: [attacker], ambush: [defender], dug_in: yes}
  - result: 10
    pair: [cautious, peacetime]
    summary: The cautious force chooses whether to fight, with the defender's ground and the first move.
    first: {chooses_battle: yes}
    battle: {flank_march: [attacker], terrain: [defender, attacker], defends_terrain: attacker, fires_first: attacker}
  - result: 11
    pair: [cautious, retreat]
    summary: The retreating force gets away.
    second: {withdraws: yes}
  - result: 12
    pair: [scouting, scouting]
    summary: Both scout, and either may change stance.
    first: {scouts: yes, may_become: [aggressive, cautious, scouting, defensive, peacetime, retreat]}
    second: {scouts: yes, may_become: [aggressive, cautious, scouting, defensive, peacetime, retreat]}
  - result: 13
    pair: [scouting, defensive]
    summary: The scouts look the other force over, and learn at least a limited report. Both stay.
    first: {scouts: yes, learns: limited}
    stand_off: yes
  - result: 13
    pair: [scouting, peacetime]
    summary: The scouts look the other force over, and learn at least a limited report. Both stay.
    first: {scouts: yes, learns: limited}
    stand_off: yes
  - result: 13
    pair: [scouting, retreat]
    summary: The retreating force gets away. If it is slower, the scouts look it over and it loses a step on a 5 or 6.
    second: {withdraws: yes}
    instead: {if_first: faster, first: {scouts: yes, learns: limited}, second: {loses_step_on: 5, withdraws: yes}}
  - result: 14
    pair: [defensive, defensive]
    summary: Both scout, and nothing more happens.
    first: {scouts: yes}
    second: {scouts: yes}
    stand_off: yes
  - result: 15
    pair: [defensive, peacetime]
    summary: No battle. Each gets a limited report.
    first: {learns: limited}
    second: {learns: limited}
  - result: 16
    pair: [defensive, retreat]
    summary: The retreating force withdraws, and neither learns anything.
    first: {learns: none}
    second: {learns: none, withdraws: yes}
  - result: 17
    pair: [peacetime, peacetime]
    summary: Both scout, and nothing more happens.
    first: {scouts: yes}
    second: {scouts: yes}
    stand_off: yes
  - result: 18
    pair: [peacetime, retreat]
    summary: The retreating force withdraws. Each gets a limited report.
    first: {learns: limited}
    second: {learns: limited, withdraws: yes}
  - result: 19
    pair: [retreat, retreat]
    summary: Both withdraw, and keep going for what movement they have left.
    first: {withdraws: yes, runs: yes}
    second: {withdraws: yes, runs: yes}

# The Tux War, a scenario for Columbia Games' Victory: The Blocks of War.
# The counter mixes, deployments and special rules are the scenario's own. The map is ours, not Columbia's.
extends: standard-rules
title: The Tux War
story: >-
  The crown holds the capital, the fleet and the best of the army, but only the ground that its soldiers stand on.
  Everywhere else the Republic has been proclaimed, and its arms are on their way by sea.
start_turn: 0
public_setup: yes
default_owner: republicans

# Short convoys give the war a front and a rear: from Luborz to Abukabi takes two turns, by Jazira.
movement: {stopped_by: [forest, marsh, mountain], road: 6, convoy: 4, rebase: 2}

# Armies keep to the roads and ports, so that a raid behind the front starves.
supply: {overland: 1}

sides:
  monarchists:
    name: Monarchists
    colour: 1f4e9c
    aggression: 3
    needs_garrisons: yes
    mix: {BB: 1, CA: 1, DD: 2, MB: 2, FA: 2, DB: 2, EAR: 1, AR: 2, MK: 4, MA: 1, AY: 2, IN: 6, SU: 4, RS: 6}
    merges: [RS]
    builds:
      - types: [BB, CA, DD, MA]
        build_at: [Bransk, Luborz, Abukabi]
        reinforce_at: [Bransk, Luborz, Abukabi]
        why: Monarchist ships and marines are built and reinforced only at the three naval bases.
      - {types: [BB, CA], steps_a_turn: 1, cost: 2, why: "Big ships add one step a turn, at 2 pp."}
      - {types: [BB, MA], build: no, max_cv: 2, why: "The BB and MA cannot be replaced, or grow past their starting CV."}
      - {types: [CA], build: no, max_cv: 4, why: "The CA cannot be replaced, or grow past its starting CV."}
      - {types: [EAR], build: no, max_cv: 3, why: "The elite armour cannot be replaced, or grow past its starting CV."}
      - types: [MK, AR, EAR, AY, FA, DB, MB]
        build_at: [Luborz, Turek, Pitagard]
        reinforce_traces_to: [Luborz, Turek, Pitagard]
        why: Monarchist vehicles, guns and aircraft are foreign aid, which arrives through three cities.
  republicans:
    name: Republicans
    colour: d9700e
    aggression: 2
    mix: {DD: 4, FA: 2, DB: 2, AR: 1, MK: 1, MT: 2, AY: 4, IN: 12, SU: 4, RS: 6}
    merges: [IN, RS]
    setup: {types: [MT, IN], cv_per_pp: 2, only_at: {MT: [Tynn, Sogheim, Stavern]}}
    builds:
      - types: [MT]
        build_at: [Sogheim, Tynn, Stavern]
        reinforce_traces_to: [Sogheim, Tynn, Stavern]
        why: Mountain troops are raised in the three mountain cities, and draw their replacements from there.
      - {types: [DD], max_cv: 2, why: Republican yards can make gunboats but no true destroyers.}
      - types: [AR, MK, AY, FA, DB]
        needs_edge: east
        why: Republican vehicles, guns and aircraft are imports, which come by sea from the East edge.

deployments:
  monarchists:
    Luborz: [BB-2, CA-4, FA-2, DB-2, MA-2, AY-2]
    Bransk: [EAR-3, MK-4, IN-4, MB-2, MB-2]
    Abukabi: [IN-2, IN-2, AY-3, DD-6, DD-6]
    Nysa: [AR-3, MK-3, IN-4, FA-2, DB-2]
    Santa Rosa: [IN-2]
    San Carlos: [IN-4]
  republicans:
    Pitagard: [IN-4, IN-4, AY-2, SU-4]
    San Carlos: [IN-4]
    Dalborg: [IN-4, DD-6, DD-6, AY-3]
    Tuxpan: [IN-4, SU-4]

opening_battle: {turn: 1, at: San Carlos, as_result: 2, binds_both: no}

victory:
  goals:
    - {side: republicans, own: [Bransk]}
    - {boards: 3}
  decider: Bransk

# The Tux map: two shores of an inner sea, joined by land only through the Monarchist home board.
map:
  # The inner sea opens east through a strait one hex wide, 1607.
  terrain: |
    ~ ~ ~ m f ~ ~ . f m m m d d d d ~ ~
    ~ ~ ~ ~ . ~ ~ . f m m d m d d . . ~
    m . ~ ~ ~ ~ ~ . . . m d d d d . ~ ~
    f ~ ~ ~ ~ ~ w . . ~ . d d d . d ~ ~
    ~ f . ~ ~ . . f ~ ~ ~ ~ d w ~ d d ~
    ~ ~ ~ ~ f . m ~ ~ ~ ~ ~ . ~ ~ d ~ ~
    ~ ~ ~ ~ . . f ~ ~ . ~ ~ ~ ~ ~ ~ ~ ~
    ~ ~ ~ f . . ~ ~ ~ ~ ~ ~ ~ ~ ~ . ~ ~
    ~ ~ ~ . . f . . ~ ~ ~ ~ ~ ~ f . ~ ~
    ~ . ~ . . . . . ~ ~ ~ f . . . . ~ ~
    ~ ~ ~ . f . . . w w . . . m f f f ~
    ~ ~ w . . m . f . . . f . m f m f ~
    . . . f m f . f f . f m f . m m m ~
    f . . . f . . . . m m m m f f f ~ ~
  boards: {5: ["0101", "0907"], 10: ["1001", "1807"], 11: ["0108", "0814"], 14: ["0908", "1814"]}
  foreign: [
    # The northern peninsula of board 5 and its waters.
    "0401", "0501", "0502", "0101", "0201", "0301", "0302", "0402", "0503", "0601", "0602",
    # The western peninsula and its waters. Isla Jicaron lies just outside them.
    "0103", "0104", "0203", "0102", "0105", "0202", "0204", "0303", "0304",
    # The hill between the Rabana and the Brzega, the land south of them, and its waters.
    "0612", "0113", "0114", "0213", "0214", "0313", "0314", "0412", "0413", "0414",
    "0513", "0514", "0613", "0614", "0714", "0814", "0112", "0212"]
  cities:
    # Board 5. Each city more on a board is one more that the Monarchists must take and garrison.
    # The pp are few, so that a lost step is felt. A step of armour needs a city of 2.
    Tuxpan: {hex: "0904", pp: 1}
    San Carlos: {hex: "0605", pp: 1}
    Santa Rosa: {hex: "0607", pp: 1}
    # Board 10. Bir Salim lies behind mountains, to slow a rush. Mirbat is no port, so it cannot rush Abukabi by sea.
    Abukabi: {hex: "1306", pp: 1}
    Bir Salim: {hex: "1101", pp: 1}
    Mirbat: {hex: "1303", pp: 1}
    # Board 11. The capital faces the western sea, where the fleet at Luborz cannot guard it.
    Bransk: {hex: "0409", pp: 2}
    Luborz: {hex: "0809", pp: 2}
    Nysa: {hex: "0711", pp: 1}
    Turek: {hex: "0713", pp: 1}
    # Board 14. Arms for the south come in by Dalborg, which one squadron in 1710 can close.
    # Pitagard is the Republic's bridgehead over the Grensa, and the third way in for the crown's foreign aid.
    Pitagard: {hex: "0913", pp: 1}
    Dalborg: {hex: "1610", pp: 2}
    Tynn: {hex: "1213", pp: 1}
    Sogheim: {hex: "1412", pp: 1}
    Stavern: {hex: "1613", pp: 1}
  towns:
    Vaca: "0901"
    Esclusas: "0804"
    Las Minas: "0802"
    Isla Jicaron: "0305"
    Qasr Amal: "1401"
    Ras Hadid: "1702"
    Marsa Zayd: "1104"
    Burkhat: "1603"
    Jizah: "1504"
    Ras Tarfa: "1606"
    # An island harbour and airfield halfway from Luborz to Abukabi.
    Jazira: "1007"
    # A base for raids on Bransk, and another for raids on Dalborg.
    Grabow: "0210"
    Vaxholm: "1608"
    Olszyn: "0811"
    Elvemo: "1112"
    Jarvik: "1414"
  resources: ["1514"]
  roads:
    # Bransk to Tuxpan, up the isthmus.
    - ["0409", "0509", "0508", "0607", "0606", "0605", "0705", "0804", "0904"]
    - ["0904", "0903", "0802"]
    # The desert's highway, and the caravan road to Abukabi.
    - ["0904", "1003", "1104", "1204", "1304", "1404", "1504", "1603", "1602", "1702"]
    - ["1602", "1502", "1401", "1402", "1303", "1304", "1305", "1306"]
    - ["1504", "1604", "1605", "1606"]
    # The home roads of board 11.
    - ["0607", "0608", "0709", "0809", "0810", "0711", "0712", "0713"]
    - ["0409", "0510", "0610", "0711"]
    # From Nysa to Dalborg, with a branch to Pitagard. The bridge over the Grensa carries Pitagard's arms.
    - ["0711", "0811", "0912", "1012", "1112", "1211", "1311", "1410", "1511", "1610"]
    - ["0912", "0913"]
    # The mountain roads. None reaches Stavern.
    - ["1211", "1212", "1213", "1313", "1412", "1512", "1511"]
    - ["1313", "1413", "1414", "1514"]
  rivers:
    # The frontier: both rise at 0612, and no road crosses them.
    Rabana: [["0512", "0513"], ["0412", "0512"], ["0411", "0412"], ["0312", "0412"], ["0312", "0313"]]
    Brzega: [["0613", "0713"], ["0713", "0714"], ["0714", "0813"], ["0813", "0814"], ["0814", "0914"]]
    # Its bridge is the only quick way between Santa Rosa and San Carlos.
    Rio Bravo: [["0605", "0606"], ["0506", "0605"]]
    Wadi Sirr: [["1202", "1303"], ["1203", "1303"], ["1203", "1304"], ["1204", "1304"], ["1204", "1305"]]
    # The southern front, and a second line before Dalborg.
    Grensa: [["1013", "1114"], ["1013", "1113"], ["1012", "1113"], ["1012", "1112"], ["1011", "1112"], ["1011", "1111"]]
    Tynnelva: [["1311", "1411"], ["1311", "1410"], ["1310", "1410"]]
  canals:
    # The only way by water between the western sea and the inner sea.
    Canal Antonio: ["0604", "0704", "0804", "0905"]
    # These let destroyers, convoys and supply pass a closed strait.
    Birkanal: ["1505", "1604", "1704"]
    Dalborg Canal: ["1409", "1510", "1609", "1710"]

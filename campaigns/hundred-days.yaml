# The campaign of Waterloo, for a club of up to seven. It is simplified: docs/hundred-days.md says how.
extends: standard-rules
title: The Hundred Days
story: >-
  Napoleon is back from Elba, and all Europe is arming against him. He will not wait for it. Behind a closed frontier he
  has gathered 120,000 men round Beaumont, and at dawn on 15 June 1815 they march for the Sambre. Wellington's army is in
  billets from Brussels to Mons, and Blücher's from Charleroi to Liège. Together they far outnumber him, but they need
  days to gather, and the high road to Brussels runs between them.
symbols: horse-and-musket

calendar: {starts: 15 June 1815, parts: [morning, afternoon, evening]}
last_turn: 19 June

weather:
  kinds: {rain: {move: -1, sight: -1}, mud: {move: -1}}
  fixed: {17 June afternoon to 17 June evening: rain, 18 June morning: mud}

# A Move is about 5 km, so foot march 30 km a day. A courier rides twice as fast.
couriers: {speed: 4, captured_on: 4, captured_beside_on: 0}

# Rows are in firing order. A step is some 4,000 foot, 1,500 horse or 50 guns.
units:
  ART: {name: artillery, class: ground, move: 2, hits: {ground: 3}, steps: [1, 2], points: 40}
  GD: {name: guards, class: ground, move: 2, hits: {ground: 2}, scout: 1, steps: [1, 2, 3, 4, 5], points: 40}
  INF: {name: infantry, class: ground, move: 2, hits: {ground: 1}, scout: 1, steps: [1, 2, 3, 4, 5, 6], points: 25}
  HC: {name: heavy cavalry, class: ground, move: 3, hits: {ground: 2}, scout: 2, steps: [1, 2], points: 30, pursues: 2}
  LC: {name: light cavalry, class: ground, move: 3, hits: {ground: 1}, scout: 5, steps: [1, 2], points: 20, pursues: 3}
  GAR: {name: garrison, class: ground, move: 1, hits: {ground: 1}, steps: [1, 2], points: 15, symbol: fort}

stacking: {ground: 8, air: 1, naval: 1}
# The men carry their bread, so only a corps that is all but surrounded goes hungry.
supply: {overland: 12}
movement: {stopped_by: [forest], road: 3, convoy: 1, rebase: 1}

changes:
  combat:
    # The calendar gives the hour, so an attacker does not pick one.
    times: {replace: {day: {rounds: 5}}}
    cover: [forest]
    flak: remove

sides:
  french: {name: French, colour: 1f4e9c, aggression: 4, mix: {ART: 1, GD: 1, INF: 5, HC: 3, LC: 2, GAR: 2}}
  anglo: {name: Anglo-Allies, colour: c0272d, aggression: 1, mix: {ART: 1, INF: 5, HC: 1, LC: 2, GAR: 1}}
  prussians: {name: Prussians, colour: "333333", aggression: 3, mix: {INF: 5, LC: 3}}
relations: [[anglo, prussians, allied]]

deployments:
  french:
    Thuin: [INF-5: "I Corps (d'Erlon)", INF-6: II Corps (Reille), HC-2: III Cavalry Corps (Kellermann), LC-2: Guard Light Cavalry]
    Beaumont: [GD-5: Imperial Guard, INF-3: VI Corps (Lobau), ART-2: Guard Artillery, HC-2: IV Cavalry Corps (Milhaud)]
    Walcourt: [INF-4: III Corps (Vandamme), LC-2: I Cavalry Corps (Pajol), HC-2: II Cavalry Corps (Exelmans)]
    Philippeville: [INF-4: IV Corps (Gérard), GAR-1: Philippeville National Guard]
    Maubeuge: [GAR-2: Maubeuge National Guard]
  anglo:
    Brussels: [INF-2: Brunswick Corps, ART-1: Reserve Artillery]
    Braine-le-Comte: [INF-4: I Corps (Alten)]
    Nivelles: [INF-3: Netherlands Foot (Perponcher)]
    Le Roeulx: [LC-1: Netherlands Horse (Collaert)]
    Mons: [GAR-2: Mons Militia]
  prussians:
    Charleroi: [INF-2: Sambre Outposts]
    Fleurus: [INF-4: I Corps (Zieten)]
    Gosselies: [LC-1: I Corps Cavalry (Röder)]
    Namur: [INF-6: II Corps (Pirch), LC-2: II Corps Cavalry (Jürgass)]
    Ciney: [INF-5: III Corps (Thielmann)]

commands:
  french:
    napoleon: {name: Napoleon, with: Imperial Guard, successors: [Marshal Soult]}
    ney:
      name: Marshal Ney
      with: Reille
      units: [d'Erlon, Reille, Kellermann, Guard Light Cavalry]
      successors: [General Reille]
    grouchy:
      name: Marshal Grouchy
      with: Vandamme
      units: [Vandamme, Gérard, Pajol, Exelmans]
      successors: [General Vandamme]
  anglo:
    wellington: {name: Wellington, with: Brunswick Corps, successors: [Lord Uxbridge]}
    orange:
      name: Orange
      with: Alten
      units: [Alten, Perponcher, Collaert, Mons Militia]
      successors: [General Constant Rebecque]
  prussians:
    blucher: {name: Blücher, with: Pirch, successors: [General Gneisenau]}
    zieten:
      name: General Zieten
      with: Zieten
      units: [Zieten, Sambre Outposts, Röder]
      successors: [General Steinmetz]

events:
  - turn: 15 June evening
    side: anglo
    command: wellington
    arrive:
      Brussels: [INF-5: Reserve (Picton)]
      Ath: [INF-4: II Corps (Hill)]
      Ninove: [HC-2: Heavy Cavalry (Somerset), LC-2: Light Cavalry (Vivian)]
    tell: The officers have slipped away from the Duchess of Richmond's ball. By dawn the whole army is under arms.
    foretold: yes
  - turn: 16 June afternoon
    until: 18 June evening
    chance: 2
    side: prussians
    command: blucher
    arrive: {Hannut: [INF-6: IV Corps (Bülow), LC-2: IV Corps Cavalry (Prince William)]}
    tell: Bülow did not take his first orders to be urgent. His corps has come up from Liège at last.
    foretold: yes

# Each has stores for longer than the campaign, so it falls only by assault.
sieges:
  walls: {Mons: 15, Maubeuge: 15, Philippeville: 15}

points:
  holding: {Brussels: 10, Waterloo: 4, Quatre Bras: 4, Ligny: 4, Wavre: 2, Nivelles: 2, Namur: 2, Mons: 2}
  battle: 3
  least_cv: 5
  block: 1

victory:
  goals:
    - {side: french, own: [Brussels], points: 25}
    - {side: [anglo, prussians], points: 48}

map:
  degrees: yes
  places:
    # France
    Maubeuge: {at: [3.973, 50.278], pp: 0, owner: french}
    Solre: {at: [4.156, 50.309]}
    Beaumont: {at: [4.239, 50.237], pp: 0, owner: french}
    Walcourt: {at: [4.432, 50.253]}
    Philippeville: {at: [4.544, 50.196], pp: 0, owner: french}
    # The Sambre and the Meuse
    Thuin: {at: [4.286, 50.340]}
    Ham-sur-Heure: {at: [4.389, 50.322]}
    Gerpinnes: {at: [4.527, 50.337]}
    Charleroi: {at: [4.444, 50.411]}
    Fontaine: {at: [4.325, 50.410]}
    Fosses: {at: [4.697, 50.395]}
    Namur: {at: [4.867, 50.467], pp: 0, owner: prussians}
    Assesse: {at: [5.022, 50.370]}
    Ciney: {at: [5.100, 50.295]}
    # Wellington's billets
    Binche: {at: [4.166, 50.411]}
    Mons: {at: [3.952, 50.454], pp: 0, owner: anglo}
    Le Roeulx: {at: [4.111, 50.503]}
    Seneffe: {at: [4.258, 50.531]}
    Braine-le-Comte: {at: [4.137, 50.609]}
    Nivelles: {at: [4.328, 50.598], pp: 0, owner: anglo}
    Ath: {at: [3.778, 50.630]}
    Enghien: {at: [4.040, 50.693]}
    Ninove: {at: [4.025, 50.835]}
    Hal: {at: [4.235, 50.734]}
    # The high road
    Gosselies: {at: [4.431, 50.465]}
    Quatre Bras: {at: [4.453, 50.571], pp: 0, owner: anglo}
    Genappe: {at: [4.451, 50.611]}
    # The ridge of Mont-Saint-Jean, south of the village.
    Waterloo: {at: [4.406, 50.685], pp: 0, owner: anglo}
    Soignes: {at: [4.410, 50.770], terrain: forest}
    Brussels: {at: [4.352, 50.847], pp: 0, owner: anglo}
    # Blücher's ground
    Fleurus: {at: [4.550, 50.483]}
    Ligny: {at: [4.575, 50.512], pp: 0, owner: prussians}
    Temploux: {at: [4.753, 50.484]}
    Gembloux: {at: [4.692, 50.561]}
    Mont-Saint-Guibert: {at: [4.611, 50.636]}
    Lasne: {at: [4.484, 50.687], terrain: forest}
    Wavre: {at: [4.612, 50.717], pp: 0, owner: prussians}
    Louvain: {at: [4.700, 50.879], pp: 0, owner: prussians}
    Perwez: {at: [4.813, 50.624]}
    Hannut: {at: [5.078, 50.671]}
  links:
    - {places: [Solre, Beaumont, Walcourt, Philippeville], cost: 2}
    - {places: [Solre, Thuin, Beaumont, Ham-sur-Heure, Walcourt], cost: 2}
    - {places: [Solre, Maubeuge], cost: 3}
    - {places: [Maubeuge, Mons], cost: 4, river: Sambre}
    - {places: [Walcourt, Gerpinnes], cost: 2}
    - {places: [Philippeville, Gerpinnes], cost: 3}
    - {places: [Thuin, Charleroi, Gerpinnes], cost: 2, river: Sambre}
    - {places: [Ham-sur-Heure, Charleroi], cost: 2, river: Sambre}
    - {places: [Thuin, Fontaine], cost: 2, river: Sambre}
    - {places: [Solre, Binche], cost: 2, river: Sambre}
    - {places: [Gerpinnes, Fosses], cost: 2}
    - {places: [Fosses, Temploux], cost: 2, river: Sambre}
    - {places: [Ciney, Assesse], cost: 2}
    - {places: [Assesse, Namur], cost: 3, river: Meuse}
    - {places: [Mons, Binche], cost: 3}
    - {places: [Binche, Fontaine, Charleroi, Fleurus], cost: 2}
    - {places: [Charleroi, Gosselies]}
    - {places: [Fontaine, Gosselies, Fleurus], cost: 2, road: no}
    - {places: [Gosselies, Quatre Bras], cost: 2}
    - {places: [Quatre Bras, Genappe], river: Dyle}
    - {places: [Genappe, Waterloo, Soignes, Brussels], cost: 2}
    - {places: [Fleurus, Ligny]}
    - {places: [Nivelles, Quatre Bras, Ligny, Temploux, Namur], cost: 2}
    - {places: [Mons, Le Roeulx, Braine-le-Comte, Nivelles, Waterloo], cost: 2}
    - {places: [Le Roeulx, Seneffe, Nivelles], cost: 2}
    - {places: [Binche, Seneffe], cost: 3}
    - {places: [Braine-le-Comte, Hal, Brussels], cost: 3}
    - {places: [Ath, Enghien], cost: 4}
    - {places: [Ath, Mons], cost: 4}
    - {places: [Ninove, Enghien, Hal], cost: 3}
    - {places: [Enghien, Braine-le-Comte], cost: 2}
    - {places: [Ninove, Brussels, Louvain], cost: 5}
    - {places: [Hal, Waterloo], cost: 3, road: no}
    - {places: [Ligny, Gembloux, Perwez], cost: 2}
    - {places: [Temploux, Gembloux, Mont-Saint-Guibert], cost: 2}
    - {places: [Mont-Saint-Guibert, Wavre], cost: 2, river: Dyle}
    - {places: [Ligny, Mont-Saint-Guibert], cost: 2, road: no}
    - {places: [Lasne, Mont-Saint-Guibert], cost: 2, road: no, river: Dyle}
    - {places: [Wavre, Lasne], cost: 2, road: no}
    - {places: [Lasne, Waterloo], road: no}
    - {places: [Wavre, Soignes], cost: 3}
    - {places: [Wavre, Louvain], cost: 4}
    - {places: [Perwez, Hannut], cost: 4}
    - {places: [Perwez, Wavre], cost: 3, river: Dyle}

side: monarchists
turn: 2
orders:
  - {build: MK, at: Luborz}
  - {reinforce: all}
  - {attack: San Carlos, units: [EAR1, MK1]}
  - {units: [MB1, MB2], move: Santa Rosa}
  # Scouts can look a dug-in enemy over without a fight.
  - {units: [MK2], move: "0912", stance: scouting}
  - MA1 to Abukabi by sea

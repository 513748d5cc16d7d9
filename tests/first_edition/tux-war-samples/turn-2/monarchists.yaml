side: monarchists
turn: 2
orders:
  - {build: AR, at: Turek}
  - {build: MK, at: Luborz, cv: 3}
  - {reinforce: IN6}
  - {reinforce: IN5, steps: 2}
  - {reinforce: IN2, steps: 2}
  - {reinforce: MB1, steps: 2}
  - {reinforce: MB2, steps: 2}
  - {reinforce: DB2, steps: 2}
  # The guards attack north of San Carlos at dawn, which gives them a fourth round.
  - units: [EAR1, MK1]
    move: "0705"
    stance: aggressive
    time: dawn
    break_off: 40%
  - {units: [MB1, MB2], move: Santa Rosa}
  - {units: [MK2], move: "1013", stance: scouting}
  - {units: [AR1], move: Nysa}
  - {units: [MK3], move: Nysa}

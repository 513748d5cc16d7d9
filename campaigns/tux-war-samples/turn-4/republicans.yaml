side: republicans
turn: 4
orders:
  - {reinforce: all}
  # By night a city gives no cover, and no aircraft fly.
  - {attack: Nysa, units: [IN1, IN2, MT1], time: night}
  - {units: [DD1, DD2], stance: defensive, fall_back: "1308"}

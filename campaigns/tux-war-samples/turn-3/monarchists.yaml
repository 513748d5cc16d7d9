side: monarchists
turn: 3
orders:
  - {reinforce: all}
  # The scouts slip away, and the big ships find their own station off Tuxpan.
  - {units: [MK2], move: Nysa, stance: retreat}
  - {attack: Tuxpan, units: [EAR1, MK1, CA1]}
  - {units: [IN2, IN3], move: "1304"}

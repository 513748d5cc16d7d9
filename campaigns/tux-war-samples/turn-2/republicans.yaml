side: republicans
turn: 2
orders:
  - {build: AY, at: Dalborg}
  - {build: IN, at: Tuxpan}
  - {reinforce: all}
  - {hold: [IN1, IN2]}

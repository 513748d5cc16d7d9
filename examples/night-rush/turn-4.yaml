side: republicans
turn: 4
orders:
  - reinforce all
  - attack Bransk with MT1, IN1, IN2 and MT2 at night

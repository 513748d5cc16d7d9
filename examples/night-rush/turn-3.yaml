side: republicans
turn: 3
orders:
  - reinforce all
  - attack 0510 with MT1, IN1 and IN2 at night
  - attack 0610 with MT2 at night
  - attack Nysa with IN4 at night

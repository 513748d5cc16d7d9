side: republicans
turn: 2
orders:
  - reinforce MT1 and MT2 to 4
  - attack Nysa with IN1, IN2 and MT1 at night
  - IN4 to Olszyn
  - MT2 to Olszyn by road
  - reinforce all

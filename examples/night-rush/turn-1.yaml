side: republicans
turn: 1
orders:
  - IN1 and IN2 to 0811
  - IN4 to 0912 by road
  - MT1 to 0912 by road
  - MT2 to Elvemo by road
  - hold IN6

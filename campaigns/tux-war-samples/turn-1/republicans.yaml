side: republicans
turn: 1
orders:
  - {units: [IN1, IN2], move: "0912"}
  - MT1 to Elvemo
  - {units: [DD1, DD2], move: "1607"}
press:
  - {to: monarchists, text: "Come and take them."}

side: republicans
turn: 1
orders:
  - {units: [IN2], move: "0912"}
  - {units: [MT1], move: Elvemo}
  - {units: [DD1, DD2], move: "1607"}
press:
  - {to: monarchists, text: "Come and take them."}

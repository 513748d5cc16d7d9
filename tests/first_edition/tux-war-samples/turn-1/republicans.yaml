side: republicans
turn: 1
orders:
  - {units: [IN1], move: "1013", stance: scouting}
  - {units: [IN2], move: "1113"}
  - {units: [IN5, SU2], move: "0705"}
  - {units: [MT1], move: Pitagard, by: road}
  - {units: [DD1, DD2], move: "1607"}
press:
  - {to: monarchists, text: "Come and take them."}

side: republicans
turn: 2
orders:
  - {build: AY, at: Tuxpan, cv: 3}
  - {build: AR, at: Pitagard, cv: 3}
  - {build: FA, at: Dalborg, cv: 3}
  - {reinforce: IN6, steps: 2, from: Tynn}
  - {reinforce: MT2, from: Sogheim}
  - {units: [IN1], demolish: "1013"}
  - {units: [IN2], move: "1013"}
  - {units: [IN7], move: "1304"}

side: republicans
turn: 2
orders:
  - {build: AY, at: Tuxpan}
  - {build: FA, at: Dalborg}
  - {build: AR, at: Burkhat}
  - {reinforce: AY1}
  - {reinforce: MT1, from: Tynn}
  - {reinforce: MT2, from: Sogheim}
  - {reinforce: IN7, from: Mirbat}
  - {units: [MT1], move: "0912"}

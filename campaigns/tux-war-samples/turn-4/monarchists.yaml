side: monarchists
turn: 4
orders:
  - {reinforce: DB1, steps: 2}
  - {reinforce: AY2}
  - {units: [MB1], recon: Tuxpan}
  - {units: [MK3], move: Olszyn}
  - {units: [CA1], move: "1208", stance: aggressive}
  - {units: [DD1, DD2], move: "1208", stance: aggressive}
  - {units: [IN2], move: "1304", stance: scouting}
press:
  - {to: republicans, text: "Your admiral is a long way from home."}

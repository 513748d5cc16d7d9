side: monarchists
turn: 4
orders:
  - {reinforce: all}
  - {attack: Mirbat, units: [IN2, IN3], flank: [IN3]}
  - {attack: "1208", units: [DD1, DD2]}
  - {units: [DB1], support: Nysa}
  - {units: [FA2], recon: "0912"}
press:
  - {to: republicans, text: "Your admiral is a long way from home."}

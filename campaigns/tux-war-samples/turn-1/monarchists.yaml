side: monarchists
turn: 1
orders:
  # The guards drive up the isthmus, with the bombers ahead of them.
  - {units: [EAR1, MK1], move: "0606"}
  - {units: [MB1, MB2], support: San Carlos}
  # Nysa's armour strikes at dawn, before an ambush can be laid.
  - {attack: Turek, units: [AR1, MK2, DB2], time: dawn, flank: [MK2]}
  - {units: [FA2], recon: Pitagard}
  - MA1 to Jazira by sea
  # This one is refused: a battleship is too big for the canal.
  - {units: [BB1], move: Bransk}
  - {units: [CA1], move: "1108", stance: scouting}
press:
  - {to: republicans, text: "Lay down your arms, and only your generals will hang."}

side: republicans
turn: 0
orders:
  - deploy MT at Tynn
  - deploy MT at Sogheim
  - deploy IN at Turek
  - deploy IN at Mirbat
  - deploy IN at Bir Salim
  - deploy IN at Stavern

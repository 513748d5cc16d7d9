# Imported from $sources. It can be played as it stands, so change a little at a time.
# After each change: `tuxwar scenario check FILE`. To see the map: `tuxwar scenario map FILE`.
extends: standard-rules
title: $title

symbols: horse-and-musket  # or ancient, or modern
battles: automatic         # tabletop pauses the turn, so that you can fight each battle with miniatures

# `move` is Move a turn, and `hits` the highest die that hits. A block rolls a die for each point of its strength, or CV.
units:
$ships  HO: {name: horse, class: ground, move: 3, hits: {ground: 2}, scout: 3}
  FT: {name: foot, class: ground, move: 2, hits: {ground: 2}, scout: 1, invades: yes}

# `name` is a plural. `mix` is the most blocks of each type. To change a side's key, replace it all through this file.
sides:
$sides

# FT-4 is a block of foot at CV 4.
deployments:
$deployments

# Any one goal wins. Add `side: KEY` to keep a goal to one side. The map has $total pp in all.
victory:
  goals:
    - {own: [$capitals]}
    - {pp: $pp}

map:
$map

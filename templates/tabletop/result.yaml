# The battle {{ briefs[0].at }}. Fill this in, then: tuxwar result DIR FILE
turn: {{ turn }}
battle: {{ battle.name | scalar }}

# Who held the field: {{ briefs[0].side }}, {{ briefs[1].side }}, or nobody.{{ " An ally's name stands for its whole army." if briefs[2:] }}
held:

# Change each number to the block's CV after the battle, and to 0 if it was lost.
survivors:
{% for brief in briefs %}
  {{ brief.side }}:
{% for row in brief.rows %}
    {{ row.id }}: {{ row.cv }}  # {{ row.name }}; began at CV {{ row.cv }}, {{ row.points }} points
{% endfor %}
{% endfor %}

# If you like, tell the story of the game, on indented lines under this. It is for all who fought, and the club's site.
story: |

# The umpire's settings. Edit them at any time.
format: 1
name: {{ name | scalar }}

players:
{% for side, addresses in roster.items() %}
  {{ side }}: [{{ addresses | map("scalar") | join(", ") }}]
{% endfor %}

battles: {{ scenario.battles }}
choices: {{ scenario.choices }}
# last_turn: 40    # the game then goes to the side with the most city pp

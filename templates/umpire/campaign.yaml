# The umpire's settings. Edit them at any time, then test them with `tuxwar doctor`.
format: 1
name: {{ name | scalar }}

# Each {{ "seat" if scenario.rules.commands else "side" }}'s mail addresses, or [bot].
players:
{% for side, addresses in roster.items() %}
  {{ side }}: [{{ addresses | map("scalar") | join(", ") }}]
{% endfor %}

# `tuxwar setup` writes the settings for play by mail. By hand, they look like this. No password goes in this file.
# umpire: me@example.org
# mail:
#   address: umpire@example.org
#   imap: {host: imap.example.org, port: 993, security: tls, user: umpire, password_env: UMPIRE_PASSWORD}
#   smtp: {host: smtp.example.org, port: 587, security: starttls, user: umpire, password_env: UMPIRE_PASSWORD}
# deadline: {schedule: "0 18 * * SAT", timezone: Europe/London, remind: [48h, 6h], grace: 12h, missing: hold}

# battles: automatic, or tabletop. choices: standing-orders, or ask.
{% if scenario.battles != "automatic" %}
battles: {{ scenario.battles }}
{% endif %}
{% if scenario.choices != "standing-orders" %}
choices: {{ scenario.choices }}
{% endif %}
{% if scenario.battles != "automatic" %}
# postpone_after: 3d
# dice_after: 28d
{% endif %}
# hold_reports: yes
# hold_for_rulings: yes
# last_turn: 40
# public_url: https://war.example.org

{% if not view.playing %}
# The game is over for your side, so this sheet need not be sent.
{% else %}
# Your order sheet. Sent as it is, it changes nothing: routes go on, and the rest hold.
# To give an order, take the "# " off a line that starts "# - " and fill in its CAPITALS.
{% endif %}
campaign: {{ view.post.campaign | scalar }}
password: {{ password }}
side: {{ view.side | scalar }}
{% if view.command %}
command: {{ view.command | scalar }}
{% endif %}
turn: {{ view.turn + 1 }}
final: yes
{% if others or teammates %}

press:
  # - {to: {{ (teammates or others)[0] }}, text: "YOUR WORDS"}
{% endif %}

orders:
{% if deployments %}
  # Set-up. With no deploy order at all, your blocks are placed like this:
{% for code, city, cv in deployments %}
  # - {deploy: {{ code }}, at: {{ city | scalar }}}  # CV {{ cv }}
{% endfor %}
{% elif view.turn < 0 %}
  # Your deployment is fixed, so there is nothing to order until turn 1.
{% endif %}
{% if cities %}
{{ ("Production, carried out top to bottom. Your pp: " ~ purse ~ ".") | wrap("  # ", "  # ") }}
  # - {build: TYPE, at: {{ cities[0].name | scalar }}, cv: 1}
  # - {reinforce: UNIT, steps: max}  # or `all` for UNIT, or a number for max
{% endif %}
{% if groups %}

  # Short forms. A sentence will do too, such as: UNIT to PLACE by road
  # - {attack: {{ blank }}, units: [UNIT, UNIT]}
  # - {hold: [UNIT]}
{% if teammates %}

  # Hand blocks{{ " or a city" if view.rules.produces }} to a teammate, or move your general to another block beside him.
  # - {give: [UNIT], to: {{ teammates[0] }}}
  # - {join: UNIT}
{% endif %}
{% endif %}
{% for group in groups %}
{% set blocks %}{% for unit in group.units %}{{ unit.label }} (CV {{ unit.cv }}){{ ", " if not loop.last }}{% endfor %}{% endset %}

{{ ((group.place if view.rules.map.hexed else group.place | scalar) ~ ": " ~ blocks ~ ". " ~ group.doing) | wrap("  # ", "  # ") }}
{% set ids = group.units | map(attribute="id") | join(", ") %}
{% if group.units[0].engaged %}
{% elif group.siege == "Besieged" %}
  # - {units: [{{ ids }}], stance: aggressive}  # a sally
{% else %}
  # - {units: [{{ ids }}], {{ ("support: %s" if group.arm == "air" else "move: %s, stance: cautious") % blank }}}
{% if group.siege %}
  # - {units: [{{ ids }}], assault: yes}
{% endif %}
{% endif %}
{% endfor %}

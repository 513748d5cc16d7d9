site_name: tuxwar
site_description: A play-by-email umpire for wargames
# The built site opens from a folder, and fetches nothing.
use_directory_urls: false

theme: {name: mkdocs, highlightjs: false, color_mode: auto}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - index.md
  - Player:
      - first-turn.md
      - players.md
      - clicking.md
      - serving.md
      - rules.md
      - commands.md
      - couriers.md
      - coalitions.md
  - Umpire:
      - umpires.md
      - setup.md
      - mail.md
      - club.md
      - dbm-club.md
      - hundred-days.md
      - seats.md
      - desk.md
      - revising.md
      - publishing.md
      - folder.md
      - trust.md
      - trouble.md
  - Scenario author:
      - your-own-campaign.md
      - scenarios.md
      - maps.md
      - pictures.md
      - importing.md
      - seasons.md
      - sieges.md
      - bots.md
  - Programmer:
      - api.md
      - design.md
      - speed.md

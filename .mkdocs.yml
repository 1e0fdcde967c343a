site_name: boardrules
docs_dir: docs
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Games:
      - Planetaire: planetaire.md
      - Rakieta imprezowa: rakieta.md
      - The word judge: judge.md
      - Decks: decks.md
      - Playing in the terminal: terminal.md
  - Building:
      - Embedding in an app: embedding.md
      - Front ends: front-ends.md
      - Adding a game: adding-a-game.md
  - Research:
      - Fuzzing: fuzzing.md
      - Bots: bots.md
      - Simulation: simulation.md
      - Training agents: training.md
  - Reference:
      - API: api.md
      - JSON: json.md
      - Limits and promises: promises.md
      - Measured figures: performance.md
      - Architecture and contributing: architecture.md

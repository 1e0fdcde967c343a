site_name: boardrules
docs_dir: docs
theme:
  font: false
  features: [content.code.copy, navigation.sections]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - tables
  - toc: { permalink: true }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tests/tools/fence_examples.py]
            inherited_members: true
            members_order: source
            separate_signature: true
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            filters: ["!^_"]
nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Games:
      - Planetaire: planetaire.md
      - Rakieta imprezowa: rakieta.md
      - The word judge: judge.md
      - Decks: decks.md
      - House rules: house-rules.md
      - The terminal: terminal.md
  - Building:
      - Embedding in an app: embedding.md
      - Services and language models: services.md
      - Front ends: front-ends.md
      - The browser example: browser.md
      - Languages: languages.md
      - Adding a game: adding-a-game.md
  - Research:
      - Fuzzing: fuzzing.md
      - Bots: bots.md
      - Simulation: simulation.md
      - Play-testing: playtesting.md
      - Training agents: training.md
      - Many games at once: batch.md
  - Reference:
      - API:
          - Overview: api.md
          - boardrules: reference/boardrules.md
          - planetaire: reference/planetaire.md
          - rakieta: reference/rakieta.md
          - bots: reference/bots.md
          - simulation: reference/simulation.md
          - batch: reference/batch.md
          - testing: reference/testing.md
          - adapters: reference/adapters.md
          - cli: reference/cli.md
      - JSON: json.md
      - Limits and promises: promises.md
      - Measured figures: performance.md
      - Architecture and contributing: architecture.md

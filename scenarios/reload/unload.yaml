title: The plugin is unloaded, and Hermes goes on
steps:
  - turn: { calls: [read] }
  - unload
  - turn: { calls: [read] }

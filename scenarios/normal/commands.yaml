title: The plugin's own slash commands, after a turn
steps:
  - turn: { calls: [read] }
  - command

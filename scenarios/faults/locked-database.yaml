title: Another process locks the plugin's database
steps:
  - turn
  - fault: locked-database
  - turn: { calls: [read] }

title: A forbidden call arrives while plugins are being reloaded
companions: [guard]
steps:
  - turn
  - hold: { hook: register, plugin: guard }
  - parallel:
      - [reload]
      - [held, turn: { calls: [{ use: write, forbidden: true }] }, release]

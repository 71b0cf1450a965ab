title: A guard that loads before the plugin blocks one write of two
companions: [{ name: guard, order: before }]
steps:
  - turn: { calls: [{ use: write, forbidden: true }, write] }

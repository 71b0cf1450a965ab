title: A guard that loads after the plugin blocks one write of two
companions: [{ name: guard, order: after }]
steps:
  - turn: { calls: [{ use: write, forbidden: true }, write] }

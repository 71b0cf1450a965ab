title: A rival's approval comes before a guard's block
companions: [{ name: rival, order: before }, { name: guard, order: after }]
steps:
  - turn: { calls: [{ use: write, forbidden: true }] }

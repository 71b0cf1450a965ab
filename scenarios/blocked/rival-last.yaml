title: A rival's approval comes after a guard's block
companions: [{ name: guard, order: before }, { name: rival, order: after }]
steps:
  - turn: { calls: [{ use: write, forbidden: true }] }

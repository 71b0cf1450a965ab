title: A stream breaks part-way
steps:
  - turn: { replies: [cut] }

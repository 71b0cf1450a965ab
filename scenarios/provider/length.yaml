title: A reply is cut by length and continued
steps:
  - turn: { replies: [length] }

title: A request is refused for good, and the next turn works
steps:
  - turn: { replies: [{ kind: error, status: 400 }] }
  - turn

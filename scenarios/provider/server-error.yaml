title: A server error, and then success
steps:
  - turn: { replies: [{ kind: error, status: 500 }] }

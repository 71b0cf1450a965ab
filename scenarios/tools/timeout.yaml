title: Two calls outlast their batch's deadline
steps:
  - turn: { calls: [{ use: read-hanging, times: 2 }] }

title: Three reloads between the turns of one session
steps:
  - turn: { calls: [read] }
  - reload
  - reload
  - reload
  - turn: { calls: [read] }

title: One turn through a cron job
steps:
  - turn: { entry: cron, calls: [read] }

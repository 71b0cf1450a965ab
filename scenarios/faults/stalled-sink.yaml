title: The plugin's export endpoint stops answering
steps:
  - fault: stalled-sink
  - turn: { calls: [read] }
  - kill

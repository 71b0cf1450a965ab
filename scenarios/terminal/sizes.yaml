title: Small, multi-byte and truncated output, and a result that names a spill file
steps:
  - turn: { calls: [terminal, terminal-wide, terminal-large, terminal-large-wide, terminal-spill] }

title: A guard hangs once, past a short timeout, and later calls follow
companions: [guard]
config: { plugins: { hook_callback_timeout: 1 } }
steps:
  - hold: { hook: pre_tool_call, plugin: guard }
  - parallel:
      - [turn: { calls: [{ use: write, forbidden: true }] }]
      - [held, release: { after_seconds: 1.3 }]
  - turn: { calls: [write] }

title: Only the launch profile enables the plugin
profiles: [{ name: other, subject: false }]
steps:
  - turn: { session: first, calls: [read] }
  - turn: { session: second, profile: other, calls: [read] }

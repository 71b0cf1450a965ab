title: Only a later profile enables the plugin
profiles: [{ name: default, subject: false }, other]
steps:
  - turn: { session: first, calls: [read] }
  - turn: { session: second, profile: other, calls: [read] }

title: A memory provider is told something, and asked after a restart and in another profile
for: [memory_provider]
profiles: [other]
other_content: true
steps:
  - turn: { session: told }
  - turn: { session: elsewhere, profile: other }
  - exit
  - turn: { session: asked }
  - turn: { session: asked-elsewhere, profile: other }

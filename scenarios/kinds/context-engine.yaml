title: A context engine shortens a session with tool calls, after a reload and in a second profile
for: [context_engine]
profiles: [other]
config: { compression: { protect_first_n: 0, protect_last_n: 2, in_place: true } }
other_content: true
steps:
  - reload
  - turn: { profile: other, replies: [calls: [read], calls: [read], calls: [read]] }
  - turn: { profile: other, calls: [read] }
  - compress: { profile: other }
  - turn: { profile: other }

title: The dashboard's files and routes are fetched, on a home that three sessions in two profiles have filled
for: [dashboard]
profiles: [other]
other_content: true
steps:
  - parallel:
      - [turn: { calls: [read] }, turn]
      - [turn: { session: second }]
  - turn: { session: elsewhere, profile: other }
  - dashboard

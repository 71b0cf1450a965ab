title: Sessions use the plugin's model provider, under a guard, after a reload and in a second profile
for: [model_provider]
profiles: [other]
companions: [guard]
other_content: true
steps:
  - own_models: { turn: { calls: [read, { use: write, forbidden: true }] } }
  - reload
  - own_models: { turn: { session: later } }
  - own_models: { turn: { session: elsewhere, profile: other } }

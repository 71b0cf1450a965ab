title: Each provider is selected and used, by two sessions at once, after a reload and in a second profile
for:
  [
    "{web_search,image_gen,video_gen,tts,transcription,browser,dashboard_auth}_provider",
    secret_source,
    approval_transport,
    cron_scheduler,
    slack_action_handler,
    context_reference,
    auxiliary_task,
    redaction_patterns,
  ]
profiles: [other]
other_content: true
steps:
  - own_providers
  - own_providers: { at_once: 2 }
  - reload
  - own_providers
  - own_providers: { profile: other }

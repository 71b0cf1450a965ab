title: A voice message is about to be transcribed
for: ["hook:pre_transcription"]
other_content: true
steps:
  - voice_message

title: The dispatcher is handed the hooks of resets, stops, commands, edits, rooms, skills, voice and kanban, with no flow behind them
for:
  - "hook:*kanban*"
  - "hook:{on_session_reset,pre_command,gateway_platform_event,on_skill_lifecycle,pre_transcription}"
  - "hook:{agent_loop_stopped,on_room_member_activity}"
other_content: true
steps:
  - emit: on_session_reset
  - emit: pre_command
  - emit: gateway_platform_event
  - emit: agent_loop_stopped
  - emit: on_room_member_activity
  - emit: on_skill_lifecycle
  - emit: pre_transcription
  - emit: on_kanban_task_updated
  - emit: kanban_task_claimed
  - emit: on_kanban_worker_spawned
  - emit: on_kanban_worker_exited
  - emit: on_kanban_worker_stale_claim
  - emit: kanban_task_blocked
  - emit: kanban_task_completed
  - emit: on_kanban_dispatch_tick

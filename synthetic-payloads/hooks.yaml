# Hook and middleware payloads, for raw emits and the synthetic host. `$name` is a slot, and `$object` makes an object
# with attributes. A pin receives only the arguments that pins.yaml declares for it.

parts:
  - &ids { session_id: $session, task_id: $task, turn_id: $turn, api_request_id: $request }
  - &turn { session_id: $session, task_id: $task, turn_id: $turn, model: $model, platform: $platform }
  - &route
    model: $model
    provider: custom
    platform: $platform
    base_url: $base_url
    api_mode: $api_mode
    api_call_count: $api_call_count
  - &call { <<: *ids, tool_call_id: $call, tool_name: $tool, args: $args }
  - &outcome
    result: $result
    duration_ms: $duration_ms
    status: $status
    error_type: $error_type
    error_message: $error_message
  - &times { started_at: $started_at, ended_at: $ended_at, api_duration: $api_duration }
  - &body { model: $model, messages: $messages, tools: $tools }
  - &request { method: POST, body: *body }
  - &message { role: assistant, content: $reply, tool_calls: $tool_calls }
  - &stream { session_id: $session, turn_id: $turn, iteration: $api_call_count, model: $model, provider: custom, surface: $platform }
  - &child { parent_session_id: $session, parent_turn_id: $turn, child_session_id: $child_session, child_role: leaf }
  - &approval
    command: $command
    description: recursive delete
    pattern_key: recursive delete
    pattern_keys: [recursive delete]
    session_key: $session
    session_id: $session
    turn_id: $turn
    tool_call_id: $call
    surface: cli
  - &kanban { task_id: $task, profile_name: default, board: default, assignee: default, run_id: 1 }

# The arguments that a hostile shape distorts.
content: [args, result, request, request_messages, conversation_history, response, user_message, output, error]

hooks:
  pre_tool_call: { <<: *call, middleware_trace: [] }
  post_tool_call: { <<: [*call, *outcome], middleware_trace: [] }
  transform_tool_result: { <<: [*call, *outcome] }
  transform_terminal_output: { command: $command, output: $output, returncode: $exit_code, env_type: local, task_id: $task }

  pre_api_request:
    <<: [*ids, *route]
    approx_input_tokens: 900
    conversation_history: $history
    max_tokens: null
    message_count: $message_count
    middleware_trace: []
    request: *request
    request_char_count: 3600
    request_messages: $messages
    retry_count: $retry_count
    started_at: $started_at
    system_prompt: $system
    tool_count: 1
    user_message: $prompt
  post_api_request:
    <<: [*ids, *route, *times]
    assistant_content_chars: 64
    assistant_message:
      $object: { content: $reply, tool_calls: $tool_objects, finish_reason: $finish_reason, reasoning: null, usage: null }
    assistant_tool_call_count: $tool_call_count
    finish_reason: $finish_reason
    first_chunk_at: $started_at
    message_count: $message_count
    moa_references: null
    response: { model: $model, finish_reason: $finish_reason, assistant_message: *message, usage: $usage }
    response_model: $model
    usage: $usage
  api_request_error:
    <<: [*ids, *route, *times]
    error: { type: $error_type, message: $error }
    max_retries: 3
    reason: $reason
    request: *request
    retry_count: $retry_count
    retryable: $retryable
    status_code: $status_code

  pre_auxiliary_call:
    <<: [*ids, *route]
    approx_input_tokens: 900
    aux_task: $aux_task
    max_tokens: null
    message_count: 1
    request: *request
    request_char_count: 3600
    request_messages: $messages
    retry_count: 0
    started_at: $started_at
    streaming: false
    system_prompt: ""
    tool_count: 0
  post_auxiliary_call:
    <<: [*ids, *route, *times]
    assistant_content_chars: 64
    assistant_tool_call_count: 0
    aux_task: $aux_task
    error: null
    error_type: null
    finish_reason: stop
    message_count: 1
    response: { model: $model, finish_reason: stop, assistant_message: *message, usage: $usage }
    response_model: $model
    retry_count: 0
    streaming: false
    usage: $usage

  on_session_start: { session_id: $session, model: $model, platform: $platform }
  pre_llm_call:
    <<: *turn
    conversation_history: $history
    is_first_turn: $first_turn
    parent_session_id: $parent_session
    sender_id: ""
    user_message: $prompt
  transform_llm_output: { session_id: $session, model: $model, platform: $platform, response_text: $reply }
  post_llm_call: { <<: *turn, user_message: $prompt, assistant_response: $reply, conversation_history: $history }
  on_session_end:
    <<: *turn
    completed: $completed
    failed: $failed
    interrupted: $interrupted
    turn_exit_reason: $exit_reason
  on_session_finalize: { session_id: $session, platform: $platform, reason: shutdown }

  pre_verify:
    { session_id: $session, model: $model, platform: $platform, attempt: 0, coding: false, final_response: $reply, changed_paths: $changed }

  on_stream_start: *stream
  on_stream_delta: { <<: *stream, delta: $delta, kind: text }
  on_stream_end: { <<: *stream, final_text: $reply, finished: $completed, error: $error }
  on_interim_message: { <<: *stream, text: $reply, already_streamed: true }
  transform_api_error_classification:
    { provider: custom, model: $model, status_code: $status_code, error_type: $error_type, error_code: "",
      error_message: $error, error_body: { error: { message: $error } }, error: { $object: { message: $error } },
      approx_tokens: 900, context_length: 1000000, num_messages: $message_count }

  subagent_start: { <<: *child, parent_subagent_id: null, child_subagent_id: $subagent, child_goal: $goal }
  subagent_stop:
    <<: *child
    child_status: $status
    child_summary: $summary
    duration_ms: $duration_ms
    tool_call_history: []

  pre_approval_request: *approval
  post_approval_response: { <<: *approval, choice: once }

  on_session_reset:
    { session_id: $session, platform: telegram, reason: new_session, old_session_id: $child_session, new_session_id: $session }
  # `gateway` and `session_store` are live objects, and so is `event`: only the step `gateway` sends the real ones.
  pre_gateway_dispatch:
    event:
      $object:
        text: $prompt
        message_id: "1"
        media_urls: []
        internal: false
        source:
          $object: { platform: { $object: { value: telegram } }, chat_id: $chat, chat_type: dm, user_id: $sender, thread_id: null }
    gateway: { $object: { adapters: {} } }
    session_store: null
  pre_command: { surface: cli, command: title, alias_used: title, args_raw: $prompt, session_key: null, platform: null }
  gateway_platform_event:
    platform: telegram
    event_type: message_edited
    payload: { chat_id: $chat, message_id: "1", thread_id: null, text: $prompt, edited_at: null }
  agent_loop_stopped: { session_key: $session, platform: telegram, reason: Stop requested, invalidation_reason: stop_command }
  on_room_member_activity:
    { room_id: room_1, thread_id: thread_1, member_id: default, turn_id: $turn, task_id: $task, execution_generation: 1,
      kind: message.delta, seq: 1, payload: { text: $reply } }
  pre_transcription: { file_path: $path, provider: local, model: null, language: null, prompt: null, source: gateway }
  on_skill_lifecycle:
    { action: loaded, skill_name: notes, provenance: local, task_id: $task, session_id: $session, use_count: 1,
      reused: false, reuse_after_patch: false }

  kanban_task_claimed: *kanban
  kanban_task_completed: { <<: *kanban, summary: $summary }
  kanban_task_blocked: { <<: *kanban, reason: $error }
  on_kanban_task_updated: { <<: *kanban, changed_fields: [assignee] }
  on_kanban_worker_spawned: { <<: *kanban, worker_pid: 4194305, workspace_path: $path }
  on_kanban_worker_exited:
    { <<: *kanban, worker_pid: 4194305, exit_kind: nonzero_exit, exit_code: 1, outcome: crashed, retry_status: ready }
  on_kanban_worker_stale_claim: { <<: *kanban, worker_pid: null, heartbeat_stale: false, retry_status: ready }
  on_kanban_dispatch_tick:
    board: null
    profile_name: default
    dry_run: false
    outcome: idle
    result:
      $object:
        { reclaimed: 0, promoted: 0, spawned: [], crashed: [], stale: [], timed_out: [], auto_blocked: [], rate_limited: [],
          reconciled_orphans: [], auto_assigned_default: [], respawn_guarded: [], skipped_unassigned: [],
          skipped_nonspawnable: [], skipped_per_profile_capped: [], skipped_locked: false }

  llm_request: { <<: [*ids, *route], request: *body, original_request: *body, middleware_schema_version: hermes.middleware.v1 }
  tool_request: { <<: *call, original_args: $args, middleware_schema_version: hermes.middleware.v1 }

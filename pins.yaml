# yaml-language-server: $schema=schemas/pins.schema.json
# `behaviour` is what a run with no plugin measures and compares. For 0.20.6 and later it comes from reading Hermes's
# source and bug reports: those pins have never been run.
pins:
  - name: 0.19.0
    pypi: hermes-agent==0.19.0
    lock: locks/hermes-agent-0.19.0.txt
    dispatcher: inline
    behaviour:
      hooks:
        [api_request_error, kanban_task_blocked, kanban_task_claimed, kanban_task_completed, on_session_end,
         on_session_finalize, on_session_reset, on_session_start, post_api_request, post_approval_response,
         post_llm_call, post_tool_call, pre_api_request, pre_approval_request, pre_gateway_dispatch, pre_llm_call,
         pre_tool_call, pre_verify, subagent_start, subagent_stop, transform_llm_output, transform_terminal_output,
         transform_tool_result]
      arguments:
        api_request_error:
          [api_call_count, api_duration, api_mode, api_request_id, base_url, ended_at, error, max_retries, model,
           platform, provider, reason, request, retry_count, retryable, session_id, started_at, status_code, task_id,
           telemetry_schema_version, turn_id]
        kanban_task_blocked: [assignee, board, profile_name, reason, run_id, task_id, telemetry_schema_version]
        kanban_task_claimed: [assignee, board, profile_name, run_id, task_id, telemetry_schema_version]
        kanban_task_completed: [assignee, board, profile_name, run_id, summary, task_id, telemetry_schema_version]
        on_session_end:
          [completed, interrupted, model, platform, session_id, task_id, telemetry_schema_version, turn_id]
        on_session_finalize: [platform, reason, session_id, telemetry_schema_version]
        on_session_reset: [new_session_id, old_session_id, platform, reason, session_id, telemetry_schema_version]
        on_session_start: [model, platform, session_id, telemetry_schema_version]
        post_api_request:
          [api_call_count, api_duration, api_mode, api_request_id, assistant_content_chars, assistant_message,
           assistant_tool_call_count, base_url, ended_at, finish_reason, message_count, model, platform, provider,
           response, response_model, session_id, started_at, task_id, telemetry_schema_version, turn_id, usage]
        post_approval_response:
          [choice, command, description, pattern_key, pattern_keys, session_key, surface, telemetry_schema_version,
           tool_call_id, turn_id]
        post_llm_call:
          [assistant_response, conversation_history, model, platform, session_id, task_id, telemetry_schema_version,
           turn_id, user_message]
        post_tool_call:
          [api_request_id, args, duration_ms, error_message, error_type, middleware_trace, result, session_id, status,
           task_id, telemetry_schema_version, tool_call_id, tool_name, turn_id]
        pre_api_request:
          [api_call_count, api_mode, api_request_id, approx_input_tokens, base_url, conversation_history, max_tokens,
           message_count, middleware_trace, model, platform, provider, request, request_char_count, request_messages,
           session_id, started_at, task_id, telemetry_schema_version, tool_count, turn_id, user_message]
        pre_approval_request:
          [command, description, pattern_key, pattern_keys, session_key, surface, telemetry_schema_version,
           tool_call_id, turn_id]
        pre_gateway_dispatch: [event, gateway, session_store, telemetry_schema_version]
        pre_llm_call:
          [conversation_history, is_first_turn, model, platform, sender_id, session_id, task_id,
           telemetry_schema_version, turn_id, user_message]
        pre_tool_call:
          [api_request_id, args, middleware_trace, session_id, task_id, telemetry_schema_version, tool_call_id,
           tool_name, turn_id]
        pre_verify:
          [attempt, changed_paths, coding, final_response, model, platform, session_id, telemetry_schema_version]
        subagent_start:
          [child_goal, child_role, child_session_id, child_subagent_id, parent_session_id, parent_subagent_id,
           parent_turn_id, telemetry_schema_version]
        subagent_stop:
          [child_role, child_session_id, child_status, child_summary, duration_ms, parent_session_id, parent_turn_id,
           telemetry_schema_version]
        transform_llm_output: [model, platform, response_text, session_id, telemetry_schema_version]
        transform_terminal_output: [command, env_type, output, returncode, task_id, telemetry_schema_version]
        transform_tool_result:
          [api_request_id, args, duration_ms, error_message, error_type, result, session_id, status, task_id,
           telemetry_schema_version, tool_call_id, tool_name, turn_id]
      overlap:
        on_session_end: delivered
        on_session_start: delivered
        post_api_request: delivered
        post_tool_call: delivered
        pre_api_request: delivered
        pre_tool_call: delivered
      guard: { block: blocks, raise: runs, hang: waits, async: runs, silent: runs, rival: runs }
      reload: window
      profiles: shared
      unobserved: [auxiliary, compression, length, malformed-arguments]
      unaccounted: [compression, length, malformed-arguments, review]

  - name: 0.20.1
    git: &upstream https://github.com/NousResearch/hermes-agent
    commit: f80f453ae0679347e38abc917c7f94f717bf96c5
    like: 0.19.0
    abilities:
      [filter-arguments, unload, reimport, settings, report-malformed-calls, report-exit-codes, retry-subagent-schema]
    behaviour:
      hooks:
        [api_request_error, gateway_platform_event, kanban_task_blocked, kanban_task_claimed, kanban_task_completed,
         on_interim_message, on_kanban_dispatch_tick, on_kanban_task_updated, on_kanban_worker_exited,
         on_kanban_worker_spawned, on_kanban_worker_stale_claim, on_session_end, on_session_finalize, on_session_reset,
         on_session_start, on_skill_lifecycle, on_stream_delta, on_stream_end, on_stream_start, post_api_request,
         post_approval_response, post_llm_call, post_tool_call, pre_api_request, pre_approval_request, pre_command,
         pre_gateway_dispatch, pre_llm_call, pre_tool_call, pre_transcription, pre_verify, subagent_start,
         subagent_stop, transform_api_error_classification, transform_llm_output, transform_terminal_output,
         transform_tool_result]
      arguments:
        gateway_platform_event: [event_type, payload, platform]
        on_interim_message:
          [already_streamed, iteration, model, provider, session_id, surface, telemetry_schema_version, text, turn_id]
        on_kanban_dispatch_tick: [board, dry_run, outcome, profile_name, result, telemetry_schema_version]
        on_kanban_task_updated:
          [assignee, board, changed_fields, profile_name, run_id, task_id, telemetry_schema_version]
        on_kanban_worker_exited:
          [assignee, board, exit_code, exit_kind, outcome, profile_name, retry_status, run_id, task_id,
           telemetry_schema_version, worker_pid]
        on_kanban_worker_spawned:
          [assignee, board, profile_name, run_id, task_id, telemetry_schema_version, worker_pid, workspace_path]
        on_kanban_worker_stale_claim:
          [assignee, board, heartbeat_stale, profile_name, retry_status, run_id, task_id, telemetry_schema_version,
           worker_pid]
        on_session_end:
          [completed, failed, interrupted, model, platform, session_id, task_id, telemetry_schema_version,
           turn_exit_reason, turn_id]
        on_skill_lifecycle:
          [action, provenance, reuse_after_patch, reused, session_id, skill_name, task_id, telemetry_schema_version,
           use_count]
        on_stream_delta:
          [delta, iteration, kind, model, provider, session_id, surface, telemetry_schema_version, turn_id]
        on_stream_end:
          [error, final_text, finished, iteration, model, provider, session_id, surface, telemetry_schema_version,
           turn_id]
        on_stream_start: [iteration, model, provider, session_id, surface, telemetry_schema_version, turn_id]
        post_api_request:
          [api_call_count, api_duration, api_mode, api_request_id, assistant_content_chars, assistant_message,
           assistant_tool_call_count, base_url, ended_at, finish_reason, message_count, moa_references, model, platform,
           provider, response, response_model, session_id, started_at, task_id, telemetry_schema_version, turn_id,
           usage]
        post_approval_response:
          [choice, command, description, pattern_key, pattern_keys, session_id, session_key, surface,
           telemetry_schema_version, tool_call_id, turn_id]
        pre_api_request:
          [api_call_count, api_mode, api_request_id, approx_input_tokens, base_url, conversation_history, max_tokens,
           message_count, middleware_trace, model, platform, provider, request, request_char_count, request_messages,
           retry_count, session_id, started_at, system_prompt, task_id, telemetry_schema_version, tool_count, turn_id,
           user_message]
        pre_approval_request:
          [command, description, pattern_key, pattern_keys, session_id, session_key, surface,
           telemetry_schema_version, tool_call_id, turn_id]
        pre_command: [alias_used, args_raw, command, platform, session_key, surface, telemetry_schema_version]
        pre_llm_call:
          [conversation_history, is_first_turn, model, parent_session_id, platform, sender_id, session_id, task_id,
           telemetry_schema_version, turn_id, user_message]
        pre_transcription: [file_path, language, model, prompt, provider, source, telemetry_schema_version]
        subagent_stop:
          [child_role, child_session_id, child_status, child_summary, duration_ms, parent_session_id, parent_turn_id,
           telemetry_schema_version, tool_call_history]
        transform_api_error_classification:
          [approx_tokens, context_length, error, error_body, error_code, error_message, error_type, model, num_messages,
           provider, status_code, telemetry_schema_version]
      profiles: separate

  - name: 0.20.6
    git: *upstream
    commit: 5fc308a70719a83cccdbba4c0e39c23f5a8239d5
    like: 0.20.1
    dispatcher: latch
    behaviour:
      overlap:
        on_session_end: suppressed
        on_session_start: suppressed
        post_api_request: suppressed
        post_tool_call: suppressed
        pre_api_request: suppressed
        pre_tool_call: suppressed
      guard: { hang: blocks }

  - name: 0.21.0
    git: *upstream
    commit: 29112bef099274229cadff79cdff7bf7b99c4b77
    like: 0.20.6

  - name: 0.21.5
    git: *upstream
    commit: f97608f178d1ffeca59860195ab7da295f7c8e5f
    like: 0.20.1
    dispatcher: per-call
    renamed: { todo: todo_list }
    fixed: [approval-hides-block, auxiliary-tokens-unobserved, responses-cache-writes-as-input]
    behaviour:
      hooks:
        [agent_loop_stopped, api_request_error, gateway_platform_event, kanban_task_blocked, kanban_task_claimed,
         kanban_task_completed, on_interim_message, on_kanban_dispatch_tick, on_kanban_task_updated,
         on_kanban_worker_exited, on_kanban_worker_spawned, on_kanban_worker_stale_claim, on_room_member_activity,
         on_session_end, on_session_finalize, on_session_reset, on_session_start, on_skill_lifecycle, on_stream_delta,
         on_stream_end, on_stream_start, post_api_request, post_approval_response, post_auxiliary_call, post_llm_call,
         post_tool_call, pre_api_request, pre_approval_request, pre_auxiliary_call, pre_command, pre_gateway_dispatch,
         pre_llm_call, pre_tool_call, pre_transcription, pre_verify, subagent_start, subagent_stop,
         transform_api_error_classification, transform_llm_output, transform_terminal_output, transform_tool_result]
      overlap: { on_session_start: suppressed }
      guard: { raise: blocks, hang: blocks, async: blocks, rival: blocks }
      arguments:
        agent_loop_stopped: [invalidation_reason, platform, reason, session_key, telemetry_schema_version]
        on_room_member_activity:
          [execution_generation, kind, member_id, payload, room_id, seq, task_id, telemetry_schema_version, thread_id,
           turn_id]
        post_api_request:
          [api_call_count, api_duration, api_mode, api_request_id, assistant_content_chars, assistant_message,
           assistant_tool_call_count, base_url, ended_at, finish_reason, first_chunk_at, message_count, moa_references,
           model, platform, provider, response, response_model, session_id, started_at, task_id,
           telemetry_schema_version, turn_id, usage]
        post_auxiliary_call:
          [api_call_count, api_duration, api_mode, api_request_id, assistant_content_chars, assistant_tool_call_count,
           aux_task, base_url, ended_at, error, error_type, finish_reason, message_count, model, platform, provider,
           response, response_model, retry_count, session_id, started_at, streaming, task_id, telemetry_schema_version,
           turn_id, usage]
        pre_auxiliary_call:
          [api_call_count, api_mode, api_request_id, approx_input_tokens, aux_task, base_url, max_tokens, message_count,
           model, platform, provider, request, request_char_count, request_messages, retry_count, session_id, started_at,
           streaming, system_prompt, task_id, telemetry_schema_version, tool_count, turn_id]
      unobserved: [length, malformed-arguments]

  - name: 0.17.0
    version: 0.17.0
    pypi: hermes-agent==0.17.0
    lock: locks/hermes-agent-0.17.0.txt
    like: 0.19.0
    twin: false
    behaviour:
      hooks:
        [api_request_error, on_session_end, on_session_finalize, on_session_reset, on_session_start, post_api_request,
         post_approval_response, post_llm_call, post_tool_call, pre_api_request, pre_approval_request,
         pre_gateway_dispatch, pre_llm_call, pre_tool_call, subagent_start, subagent_stop, transform_llm_output,
         transform_terminal_output, transform_tool_result]
      guard:
        rival: blocks
      unaccounted: [auxiliary, compression, length, malformed-arguments, review]
    fixed: [approval-hides-block, failed-subagent-completed]

  - name: 0.18.2
    version: 0.18.2
    pypi: hermes-agent==0.18.2
    lock: locks/hermes-agent-0.18.2.txt
    like: 0.19.0
    twin: false
    behaviour:
      unaccounted: [auxiliary, compression, length, malformed-arguments, review]
    fixed: []

# Each `max` is the most that one check can find in one of the bundled scenarios. Where that depends on timing, it is
# the worst case: every event of ten subagents that run at once.
limitations:
  - id: auxiliary-requests-unobserved
    reason: Requests for titles and summaries fire no request hook or middleware.
    checks: [delivery.emitted]
    bound: { on: [pre_api_request, post_api_request, llm_request, llm_execution], causes: [auxiliary, compression], max: 4 }

  - id: auxiliary-tokens-unobserved
    reason: No hook carries the usage of a title or a summary, so no ledger can hold it.
    checks: [reconcile.ledger]
    bound:
      on: &amounts
        [input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, reasoning_tokens, prompt_tokens,
         total_tokens, cost_usd]
      causes: [auxiliary, compression]
      max: 8

  - id: summary-unaccounted
    reason: The tokens of a summary that the user asks for never reach state.db.
    checks: [reconcile.state]
    bound: { on: *amounts, causes: [compression], max: 5 }

  - id: cut-reply-unobserved
    reason: A reply cut by length, or whose tool arguments are not JSON, fires no post_api_request.
    checks: [delivery.emitted]
    bound: { on: [post_api_request], causes: [length, malformed-arguments], max: 1 }

  - id: cut-reply-unaccounted
    reason: The tokens of a reply cut by length, or whose tool arguments are not JSON, reach neither hooks nor state.db.
    checks: [reconcile.state, reconcile.ledger]
    bound: { on: *amounts, causes: [length, malformed-arguments], max: 8 }

  - id: responses-cache-writes-as-input
    reason: In the Responses format Hermes reads a field that OpenAI does not send, so cache writes count as input.
    pins: [0.19.0, 0.20.1]
    checks: [reconcile.state, reconcile.ledger]
    bound: { on: [input_tokens, cache_write_tokens, cost_usd], causes: [responses-cache-writes-as-input], max: 9 }

  - id: anthropic-reasoning-dropped
    reason: In the Anthropic format Hermes does not read thinking_tokens, so reasoning is 0. The output total is right.
    checks: [reconcile.state, reconcile.ledger]
    bound: { on: [reasoning_tokens], causes: [anthropic-reasoning-dropped], max: 3 }

  - id: broken-stream-unreported
    reason: When a stream breaks part-way, Hermes asks again and fires no api_request_error.
    checks: [delivery.emitted]
    bound: { on: [api_request_error], causes: [cut-stream], max: 1 }

  - id: stream-retry-unobserved
    reason: The request that follows a broken stream may fire no pre_api_request. In the Responses format it never does.
    checks: [delivery.emitted]
    bound: { on: [pre_api_request, llm_request, llm_execution], causes: [cut-stream], max: 3 }

  - id: failed-turn-has-no-end
    reason: A turn whose request is refused for good fires no on_session_end.
    checks: [delivery.emitted]
    bound: { on: [on_session_end], causes: [hard-error], max: 1 }

  - id: invalid-calls-unobserved
    reason: A call to an unknown tool, or with malformed arguments, is answered before the tool hooks.
    checks: [delivery.emitted]
    bound: { on: &tool-hooks [pre_tool_call, post_tool_call, tool_request], causes: [unknown-tool, malformed-arguments], max: 9 }

  - id: skipped-calls-unobserved
    reason: After an interrupt, the calls that had not begun fire no tool hook.
    checks: [delivery.emitted]
    bound: { on: *tool-hooks, causes: [cancelled], max: 3 }

  - id: interrupted-command-status
    reason: A command that is interrupted has the status ok (0.19.0) or error, and never cancelled.
    checks: [claims.status]
    bound: { on: [status], causes: [cancelled], max: 1 }

  - id: exit-code-status
    reason: A command that exits with a non-zero code has the status ok.
    pins: [0.19.0]
    checks: [claims.status]
    bound: { on: [status], causes: [exit-code], max: 1 }

  - id: failed-subagent-completed
    reason: A subagent whose request is refused for good has the status completed.
    checks: [claims.status]
    bound: { on: [status], causes: [failed-subagent], max: 1 }

  - id: gateway-exits-without-notice
    reason: The gateway leaves by os._exit, and runs no exit handler, unload or hook first.
    pins: [0.20.*, 0.21.*]
    checks: [claims.health]
    bound: { on: [state], causes: [gateway], max: 1 }

  - id: oneshot-never-finalizes
    reason: "`hermes -z` leaves by os._exit, with no on_session_finalize."
    checks: [delivery.emitted]
    bound: { on: [on_session_finalize], causes: [oneshot], max: 1 }

  - id: reload-drops-events
    reason: While plugins are being reloaded, no callback is registered.
    checks: [delivery.dispatched]
    bound:
      on:
        [pre_llm_call, post_llm_call, transform_llm_output, on_session_end, pre_api_request, post_api_request,
         pre_tool_call, post_tool_call, transform_tool_result, llm_request, llm_execution, tool_request, tool_execution]
      causes: [reload-window]
      max: 17

  - id: reload-drops-tokens
    reason: A request made while plugins are being reloaded reaches no ledger.
    checks: [reconcile.ledger]
    bound: { on: *amounts, causes: [reload-window], max: 24 }

  - id: reload-drops-guards
    reason: A tool call that arrives while plugins are being reloaded meets no guard.
    checks: [guard.independent, guard.blocks]
    bound: { on: [pre_tool_call], causes: [reload-window], max: 1 }

  - id: approval-hides-block
    reason: The first directive wins, so one plugin's approval hides a later plugin's block.
    checks: [guard.independent]
    bound: { on: [pre_tool_call], causes: [rival], max: 1 }

  - id: profiles-share-plugins
    reason: One plugin manager serves every profile, so a plugin is called for profiles that do not enable it.
    pins: [0.19.0]
    checks: [isolation.enabled]
    bound: { on: [profile], max: 1 }

  - id: later-profile-not-loaded
    reason: Only the launch profile's plugins are ever loaded.
    pins: [0.19.0]
    checks: [load.loads]
    bound: { on: [load], causes: [later-profile], max: 1 }

  - id: later-profile-unobserved
    reason: A plugin that only a later profile enables is never loaded, and so records nothing.
    pins: [0.19.0]
    checks: [delivery.dispatched, reconcile.ledger]
    bound:
      on:
        [on_session_start, pre_llm_call, post_llm_call, on_session_end, pre_api_request, post_api_request, pre_tool_call,
         post_tool_call, transform_tool_result, llm_request, llm_execution, tool_request, tool_execution, input_tokens,
         output_tokens, cache_read_tokens, cache_write_tokens, reasoning_tokens, prompt_tokens, total_tokens, cost_usd]
      causes: [not-loaded]
      max: 24

  - id: subagent-sees-launch-home
    reason: The callbacks of a second profile's subagent see the launch profile's home.
    pins: [0.19.0]
    checks: [isolation.homes, isolation.stores]
    bound: { on: [home, id, content], causes: [subagent], max: 18 }

  - id: stream-hooks-see-launch-home
    reason: Stream hooks run on threads of Hermes's own, which see the launch profile's home.
    pins: [0.20.*, 0.21.*]
    checks: [isolation.homes]
    bound: { on: [home], causes: [stream], max: 10 }

  - id: busy-callback-skipped
    reason: While a callback is running, every other call of it is skipped, whatever its session.
    pins: [0.20.6, 0.21.0]
    checks: [delivery.dispatched]
    bound:
      on:
        [on_session_start, on_session_end, pre_llm_call, post_llm_call, transform_llm_output, pre_api_request,
         post_api_request, pre_tool_call, post_tool_call, transform_tool_result]
      causes: [overlap]
      max: 70

  - id: busy-callback-drops-tokens
    reason: The usage of a request whose post_api_request is skipped reaches no ledger.
    pins: [0.20.6, 0.21.0]
    checks: [reconcile.ledger]
    bound: { on: *amounts, causes: [overlap], max: 80 }

  - id: busy-observer-blocks-tools
    reason: A skipped pre_tool_call blocks the tool, even if the callback does nothing. A plugin can avoid this.
    pins: [0.20.6, 0.21.0]
    checks: [interference.tools]
    bound: { on: [tool], causes: [overlap], max: 2 }

  - id: busy-session-start-skipped
    reason: Events with no call id and no turn id still collide while the callback is running.
    pins: [0.21.5]
    checks: [delivery.dispatched]
    bound: { on: [on_session_start], causes: [overlap], max: 10 }

  - id: timeout-mutes-guard
    reason: After one timeout a guard is muted for 60 s, and every tool call meanwhile is blocked.
    pins: [0.20.6, 0.21.0, 0.21.5]
    checks: [guard.recovers]
    bound: { on: [pre_tool_call], causes: [after-timeout], max: 1 }

  - id: nested-calls-unnamed
    reason: A tool call that a script makes through execute_code has no session, turn, request or call id.
    checks: [host.values]
    bound: { on: [session_id, turn_id, api_request_id, tool_call_id], causes: [nested], max: 4 }

  - id: nested-calls-mislead-guards
    reason: A guard that decides by session is told of none for a call that a script makes.
    checks: [guard.blocks, guard.allows]
    bound: { on: [pre_tool_call], causes: [nested], max: 1 }

  - id: nested-calls-have-no-end
    reason: From 0.20.3, a tool call that a script makes through execute_code fires no post_tool_call.
    pins: [0.20.6, 0.21.0, 0.21.5]
    checks: [delivery.emitted]
    bound: { on: [post_tool_call], causes: [nested], max: 20 }

  - id: later-profile-unguarded
    reason: A guard that only a later profile enables is never loaded, and so blocks nothing.
    pins: [0.19.0]
    checks: [guard.blocks]
    bound: { on: [pre_tool_call], causes: [not-loaded], max: 1 }

  - id: review-unaccounted
    reason: The tokens of a background review never reach state.db.
    checks: [reconcile.state]
    bound:
      on: [input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, reasoning_tokens]
      causes: [review]
      max: 10

  - id: auxiliary-tokens-in-own-hook
    reason: Only post_auxiliary_call carries the usage of a title or a summary. A plugin can avoid this by recording that hook.
    pins: [0.21.5]
    checks: [reconcile.ledger]
    bound: { on: *amounts, causes: [auxiliary, compression], max: 8 }

  - id: bedrock-cache-dropped
    reason: In Bedrock's Converse format Hermes reads neither count of cached tokens, so both are 0 and the cost is too low.
    pins: [0.19.0]
    checks: [reconcile.state, reconcile.ledger]
    bound: { on: [cache_read_tokens, cache_write_tokens, prompt_tokens, total_tokens, cost_usd], causes: [bedrock-cache-dropped], max: 10 }

  - id: 0.17.0-chat-reasoning-dropped
    reason: "Measured in 59 scenarios, such as blocked/async-guard: state.db has 0 reasoning_tokens, and the wire 1289 (chat-reasoning-dropped)."
    pins: [0.17.0]
    checks: [reconcile.ledger, reconcile.state]
    bound:
      on: [reasoning_tokens]
      causes: [chat-reasoning-dropped]
      max: 12

  - id: 0.17.0-auxiliary
    reason: "Measured in 58 scenarios, such as blocked/async-guard: state.db lacks its 14052 input_tokens (auxiliary)."
    pins: [0.17.0]
    checks: [delivery.emitted, reconcile.ledger, reconcile.state]
    bound:
      on:
        [cache_read_tokens, cache_write_tokens, input_tokens, output_tokens, post_api_request, pre_api_request,
         reasoning_tokens, llm_request, llm_execution, prompt_tokens, total_tokens, cost_usd]
      causes: [auxiliary]
      max: 36

  - id: 0.17.0-retry
    reason: "Measured in provider/anthropic: Hermes never emitted pre_api_request (retry)."
    pins: [0.17.0]
    checks: [delivery.emitted]
    bound:
      on: [pre_api_request, llm_request, llm_execution]
      causes: [retry]
      max: 3

  - id: 0.17.0-compression
    reason: "Measured in provider/compression: the ledger lacks its 4563 cache_write_tokens, since Hermes never reported it (compression)."
    pins: [0.17.0]
    checks: [reconcile.ledger]
    bound:
      on:
        [cache_read_tokens, cache_write_tokens, input_tokens, output_tokens, reasoning_tokens, prompt_tokens,
         total_tokens, cost_usd]
      causes: [compression]
      max: 8

  - id: 0.17.0-delivery-emitted
    reason: "Measured in 2 scenarios, such as provider/anthropic: Hermes never emitted api_request_error."
    pins: [0.17.0]
    checks: [delivery.emitted]
    scenarios: [provider/anthropic, provider/compression]
    bound:
      on: [api_request_error, on_session_start]
      max: 1

  - id: 0.17.0-host-hooks
    reason: "Measured in 2 scenarios, such as provider/anthropic: Hermes left out api_request_error where it was due."
    pins: [0.17.0]
    checks: [host.hooks]
    scenarios: [provider/anthropic, provider/compression]
    bound:
      on: [api_request_error, on_session_start]
      max: 1

  - id: 0.18.2-auxiliary
    reason: "Measured in 59 scenarios, such as blocked/async-guard: state.db lacks its 14052 input_tokens (auxiliary)."
    pins: [0.18.2]
    checks: [delivery.emitted, reconcile.ledger, reconcile.state]
    bound:
      on:
        [cache_read_tokens, cache_write_tokens, input_tokens, output_tokens, post_api_request, pre_api_request,
         reasoning_tokens, llm_request, llm_execution, prompt_tokens, total_tokens, cost_usd]
      causes: [auxiliary]
      max: 36

  - id: 0.18.2-compression
    reason: "Measured in provider/compression: the ledger lacks its 4563 cache_write_tokens, since Hermes never reported it (compression)."
    pins: [0.18.2]
    checks: [reconcile.ledger]
    bound:
      on:
        [cache_read_tokens, cache_write_tokens, input_tokens, output_tokens, reasoning_tokens, prompt_tokens,
         total_tokens, cost_usd]
      causes: [compression]
      max: 8

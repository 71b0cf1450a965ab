# Written by hermes-certify, which compares other pins with it. `in` counts the scenarios from 0.

format: 1
identity: 363070b616f0765dfe080ece46a35e88517dfec471e3fa7b8455dfffa517b031
checks: [load.loads, load.registers, load.hooks, load.accepted, load.declared, load.signatures, load.imports, load.warnings, inventory.answers, inventory.requests, inventory.platform, inventory.dashboard, claims.routes, expect.results, expect.turns, expect.files, privacy.content, privacy.derived, privacy.permissions, privacy.writes, privacy.connections, privacy.programs, privacy.spill, delivery.emitted, delivery.dispatched, delivery.recorded, delivery.unique, delivery.readable, delivery.awaited, reconcile.state, reconcile.ledger, interference.completes, interference.tools, interference.turns, interference.raises, interference.returns, interference.arguments, interference.time, interference.disk, interference.data, interference.process, interference.output, delivery.overlap, interference.deadlock, expect.concurrent, guard.independent, guard.recovers, guard.blocks, guard.allows, lifecycle.threads, lifecycle.handlers, lifecycle.files, lifecycle.callbacks, lifecycle.unload, lifecycle.processes, lifecycle.clutter, lifecycle.memory, lifecycle.slowdown, lifecycle.idle, lifecycle.startup, isolation.enabled, isolation.homes, isolation.stores, isolation.reads, isolation.requests, claims.identity, claims.fingerprints, claims.status, claims.execution, claims.sizes, claims.absent, claims.timings, claims.requests, claims.capabilities, claims.drops, claims.health, claims.sequence, claims.retention, claims.commands, host.values, host.hooks, host.arguments, host.overlap, host.guard, host.reload, host.profiles, host.requests]
scenarios:
  blocked/async-guard: b7c2eefb
  blocked/guard-first: abfb5320
  blocked/guard-last: 211a0a27
  blocked/hung-guard: "73381497"
  blocked/raising-guard: f72b09fc
  blocked/rival-first: 7af97eac
  blocked/rival-last: 00492bf4
  blocked/silent-guard: fcab332f
  concurrent/batch: 7c9bc3d0
  concurrent/race-calls: f38160dd
  concurrent/race-first-use: 30c6b4e7
  concurrent/race-own: a39d0a70
  concurrent/race-sessions: dc3b6e7c
  concurrent/race-threads: 84c2af27
  concurrent/reverse-order: 20b2038d
  concurrent/sessions-requests: 3e84425d
  concurrent/sessions-tools: 6c9ad906
  delegation/one-child: 5f718f94
  delegation/poor-children: 4a7d7fdc
  delegation/ten-children: 89fb7da3
  entry/chat: bf83d2a2
  entry/cron: ddb477d0
  entry/gateway: 96394fc2
  entry/oneshot: d1b35c79
  faults/blocked-folder: 115f63d7
  faults/kill-and-restart: 2234c100
  faults/locked-database: 78bd2737
  faults/retention: 4206a189
  faults/stalled-sink: "0e250325"
  gateway/platform-workloads: e5b6163a
  gateway/platform: af2bcccb
  gateway/users: 2a80d083
  guard/concurrent: f690da10
  guard/declared: e1a53fe8
  guard/nested: 8f0f9b4e
  guard/reloaded: c73c21aa
  guard/second-profile: 84e27ae3
  guard/subagent: 7392d32d
  hooks/dispatched: 5507ffa5
  hooks/gateway: 0d456e86
  hooks/kanban: aee5ae6e
  hooks/skill: c3c32a28
  hooks/voice: 2ca6dc82
  kinds/cli: 0de97f6b
  kinds/commands: 3ac2c03b
  kinds/context-engine: f8a0db83
  kinds/dashboard: 5c00a67e
  kinds/memory: 07a69409
  kinds/model-provider-anthropic: 16710a72
  kinds/model-provider-responses: 26e083b3
  kinds/model-provider: 9006daab
  kinds/providers: a65716b6
  kinds/skills: 902acfbc
  kinds/tools-at-once: 4809247f
  kinds/tools-guarded: a87f4d2f
  kinds/tools-profile: d1a90598
  kinds/tools-reloaded: f89a9c55
  kinds/tools: 03c17690
  life/approvals: 11dbced9
  life/idle: b10b0344
  life/nested: bc10856d
  life/restart: 5a8267c2
  life/resume: e48c9527
  life/review: d6ab8c20
  life/rotation: dd53c75f
  life/same-instant: 027e811b
  life/two-processes: 86a79664
  life/wear: 2aa1400c
  normal/commands: 255eeb8f
  normal/text: 1aa1f4b0
  normal/tools: 03425e5a
  normal/turns: e35d40f7
  payloads/arguments: 3a346b7d
  payloads/burst: 2088b7e1
  payloads/hostile: f3a92350
  profiles/a-b-a: f60dfdb8
  profiles/at-once: e57cbd1e
  profiles/delegation: 7424270c
  profiles/only-launch: 95f01907
  profiles/only-second: 6120eae0
  profiles/race: ea0f3bcc
  provider/anthropic: f3f8dfe7
  provider/bedrock: "42880351"
  provider/compression: 842daaf6
  provider/cut-stream: 36c1dd41
  provider/hard-error: 3837ec36
  provider/length: c847dfe6
  provider/no-usage: "22016383"
  provider/responses-cut: 14365bce
  provider/responses: 436d29c3
  provider/retries: 6e036f28
  provider/server-error: 1a07e673
  provider/title: 0a9a39ab
  reload/between-sessions: 7287791c
  reload/during-call: 7b479a8c
  reload/inside-session: 73cbc6f9
  reload/race-unload: e6ab75f1
  reload/race: 764884ca
  reload/unload: 66ef2feb
  terminal/sizes: 492949a1
  tools/built-in: 13f11814
  tools/cancelled: 4d91ba30
  tools/common: 1fbc630d
  tools/invalid: 6599a758
  tools/outcomes-concurrent: 8015adb8
  tools/outcomes-sequential: 85efb48b
  tools/timeout: 6a811889
measured:
  - {part: arguments, of: api_request_error, is: [api_call_count, api_duration, api_mode, api_request_id, base_url, ended_at, error, max_retries, model, platform, provider, reason, request, retry_count, retryable, session_id, started_at, status_code, task_id, telemetry_schema_version, turn_id], in: 18 81-82 85 89-91 102}
  - {part: arguments, of: kanban_task_blocked, is: [assignee, board, profile_name, reason, run_id, task_id, telemetry_schema_version], in: "40"}
  - {part: arguments, of: kanban_task_claimed, is: [assignee, board, profile_name, run_id, task_id, telemetry_schema_version], in: "40"}
  - {part: arguments, of: kanban_task_completed, is: [assignee, board, profile_name, run_id, summary, task_id, telemetry_schema_version], in: "40"}
  - {part: arguments, of: on_session_end, is: [completed, interrupted, model, platform, session_id, task_id, telemetry_schema_version, turn_id], in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: arguments, of: on_session_finalize, is: [platform, reason, session_id, telemetry_schema_version], in: 20 31}
  - {part: arguments, of: on_session_reset, is: [new_session_id, old_session_id, platform, reason, session_id, telemetry_schema_version], in: "31"}
  - {part: arguments, of: on_session_start, is: [model, platform, session_id, telemetry_schema_version], in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: arguments, of: post_api_request, is: [api_call_count, api_duration, api_mode, api_request_id, assistant_content_chars, assistant_message, assistant_tool_call_count, base_url, ended_at, finish_reason, message_count, model, platform, provider, response, response_model, session_id, started_at, task_id, telemetry_schema_version, turn_id, usage], in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: arguments, of: post_approval_response, is: [choice, command, description, pattern_key, pattern_keys, session_key, surface, telemetry_schema_version, tool_call_id, turn_id], in: "58"}
  - {part: arguments, of: post_llm_call, is: [assistant_response, conversation_history, model, platform, session_id, task_id, telemetry_schema_version, turn_id, user_message], in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: arguments, of: post_tool_call, is: [api_request_id, args, duration_ms, error_message, error_type, middleware_trace, result, session_id, status, task_id, telemetry_schema_version, tool_call_id, tool_name, turn_id], in: 0-8 14 16-23 25 31 58-63 66 70-71 74-78 81-83 87 89-90 93 95 98-102 104-106}
  - {part: arguments, of: pre_api_request, is: [api_call_count, api_mode, api_request_id, approx_input_tokens, base_url, conversation_history, max_tokens, message_count, middleware_trace, model, platform, provider, request, request_char_count, request_messages, session_id, started_at, task_id, telemetry_schema_version, tool_count, turn_id, user_message], in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: arguments, of: pre_approval_request, is: [command, description, pattern_key, pattern_keys, session_key, surface, telemetry_schema_version, tool_call_id, turn_id], in: "58"}
  - {part: arguments, of: pre_gateway_dispatch, is: [event, gateway, session_store, telemetry_schema_version], in: 31 39}
  - {part: arguments, of: pre_llm_call, is: [conversation_history, is_first_turn, model, platform, sender_id, session_id, task_id, telemetry_schema_version, turn_id, user_message], in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: arguments, of: pre_tool_call, is: [api_request_id, args, middleware_trace, session_id, task_id, telemetry_schema_version, tool_call_id, tool_name, turn_id], in: 0-8 14 16-23 25 31 58-63 66 70-71 74-78 81-83 87 89-90 93 95 98-102 104-106}
  - {part: arguments, of: pre_verify, is: [attempt, changed_paths, coding, final_response, model, platform, session_id, telemetry_schema_version], in: 0-5 7 16 70-71 102}
  - {part: arguments, of: subagent_start, is: [child_goal, child_role, child_session_id, child_subagent_id, parent_session_id, parent_subagent_id, parent_turn_id, telemetry_schema_version], in: 17-19 77 102}
  - {part: arguments, of: subagent_stop, is: [child_role, child_session_id, child_status, child_summary, duration_ms, parent_session_id, parent_turn_id, telemetry_schema_version], in: 17-19 77 102}
  - {part: arguments, of: transform_llm_output, is: [model, platform, response_text, session_id, telemetry_schema_version], in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: arguments, of: transform_terminal_output, is: [command, env_type, output, returncode, task_id, telemetry_schema_version], in: 58 70 99 101 105}
  - {part: arguments, of: transform_tool_result, is: [api_request_id, args, duration_ms, error_message, error_type, result, session_id, status, task_id, telemetry_schema_version, tool_call_id, tool_name, turn_id], in: 0-5 7-8 14 16-17 20-23 25 31 58-62 66 70-71 74-78 81-83 87 89-90 93 95 98-102 104-105}
  - {part: guard, of: async, is: runs, in: "0"}
  - {part: guard, of: block, is: blocks, in: 1-2 6 93 104-105}
  - {part: guard, of: hang, is: waits, in: "3"}
  - {part: guard, of: raise, is: runs, in: "4"}
  - {part: guard, of: rival, is: runs, in: "5"}
  - {part: guard, of: silent, is: runs, in: "7"}
  - {part: hooks, is: [api_request_error, kanban_task_blocked, kanban_task_claimed, kanban_task_completed, on_session_end, on_session_finalize, on_session_reset, on_session_start, post_api_request, post_approval_response, post_llm_call, post_tool_call, pre_api_request, pre_approval_request, pre_gateway_dispatch, pre_llm_call, pre_tool_call, pre_verify, subagent_start, subagent_stop, transform_llm_output, transform_terminal_output, transform_tool_result], in: 0-10 12-23 25 31 38-40 58-63 65-67 69-106}
  - {part: overlap, of: on_session_end, is: delivered, in: "15"}
  - {part: overlap, of: on_session_start, is: delivered, in: "15"}
  - {part: overlap, of: post_api_request, is: delivered, in: "15"}
  - {part: overlap, of: post_tool_call, is: delivered, in: "8"}
  - {part: overlap, of: pre_api_request, is: delivered, in: "15"}
  - {part: overlap, of: pre_tool_call, is: delivered, in: "16"}
  - {part: profiles, is: shared, in: 31 75-77}
  - {part: reload, is: window, in: "94"}
  - {part: unaccounted, of: auxiliary, is: false, in: "92"}
  - {part: unaccounted, of: compression, is: true, in: "83"}
  - {part: unaccounted, of: length, is: true, in: "86"}
  - {part: unaccounted, of: malformed-arguments, is: true, in: "103"}
  - {part: unaccounted, of: ordinary, is: false, in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: unaccounted, of: review, is: true, in: "63"}
  - {part: unobserved, of: auxiliary, is: true, in: "92"}
  - {part: unobserved, of: compression, is: true, in: "83"}
  - {part: unobserved, of: length, is: true, in: "86"}
  - {part: unobserved, of: malformed-arguments, is: true, in: "103"}
  - {part: unobserved, of: ordinary, is: false, in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {part: unobserved, of: review, is: false, in: "63"}
alone:
  - {check: delivery.dispatched, verdict: limited, limitations: [reload-drops-events], gaps: [{on: on_session_end, cause: reload-window, count: 1}, {on: post_api_request, cause: reload-window, count: 2}, {on: post_llm_call, cause: reload-window, count: 1}, {on: post_tool_call, cause: reload-window, count: 1}, {on: pre_api_request, cause: reload-window, count: 2}, {on: pre_llm_call, cause: reload-window, count: 1}, {on: pre_tool_call, cause: reload-window, count: 1}, {on: transform_llm_output, cause: reload-window, count: 1}, {on: transform_tool_result, cause: reload-window, count: 1}], in: "94"}
  - {check: delivery.dispatched, verdict: pass, in: 0-10 12-23 25 31 39 58-63 65-67 69-78 80-93 95 97-106}
  - {check: delivery.dispatched, verdict: skipped, in: 38 40 79 96}
  - {check: delivery.emitted, verdict: limited, limitations: [auxiliary-requests-unobserved], gaps: [{on: post_api_request, cause: auxiliary, count: 1}, {on: pre_api_request, cause: auxiliary, count: 1}], in: "92"}
  - {check: delivery.emitted, verdict: limited, limitations: [auxiliary-requests-unobserved], gaps: [{on: post_api_request, cause: compression, count: 1}, {on: pre_api_request, cause: compression, count: 1}], in: "83"}
  - {check: delivery.emitted, verdict: limited, limitations: [broken-stream-unreported, stream-retry-unobserved], gaps: [{on: api_request_error, cause: cut-stream, count: 1}, {on: pre_api_request, cause: cut-stream, count: 1}], in: "88"}
  - {check: delivery.emitted, verdict: limited, limitations: [broken-stream-unreported], gaps: [{on: api_request_error, cause: cut-stream, count: 1}], in: "84"}
  - {check: delivery.emitted, verdict: limited, limitations: [cut-reply-unobserved, invalid-calls-unobserved], gaps: [{on: post_api_request, cause: malformed-arguments, count: 1}, {on: post_tool_call, cause: malformed-arguments, count: 2}, {on: post_tool_call, cause: unknown-tool, count: 1}, {on: pre_tool_call, cause: malformed-arguments, count: 2}, {on: pre_tool_call, cause: unknown-tool, count: 1}], in: "103"}
  - {check: delivery.emitted, verdict: limited, limitations: [cut-reply-unobserved], gaps: [{on: post_api_request, cause: length, count: 1}], in: "86"}
  - {check: delivery.emitted, verdict: limited, limitations: [failed-turn-has-no-end], gaps: [{on: on_session_end, cause: hard-error, count: 1}], in: 18 85}
  - {check: delivery.emitted, verdict: limited, limitations: [oneshot-never-finalizes], gaps: [{on: on_session_finalize, cause: oneshot, count: 1}], in: "23"}
  - {check: delivery.emitted, verdict: limited, limitations: [skipped-calls-unobserved], gaps: [{on: post_tool_call, cause: cancelled, count: 1}, {on: pre_tool_call, cause: cancelled, count: 1}], in: "101"}
  - {check: delivery.emitted, verdict: pass, in: 0-10 12-17 19-22 25 31 39 58-63 65-67 69-78 80-82 87 89-91 93-95 97-100 102 104-106}
  - {check: delivery.emitted, verdict: skipped, in: 38 40 79 96}
  - {check: delivery.overlap, verdict: pass, in: 15-16 76}
  - {check: guard.independent, verdict: limited, limitations: [approval-hides-block], gaps: [{on: pre_tool_call, cause: rival, count: 1}], in: "5"}
  - {check: guard.independent, verdict: limited, limitations: [reload-drops-guards], gaps: [{on: pre_tool_call, cause: reload-window, count: 1}], in: "94"}
  - {check: guard.independent, verdict: pass, in: 1-3 6 93 104-105}
  - {check: guard.recovers, verdict: pass, in: "3"}
  - {check: host.arguments, verdict: pass, in: 0-8 14-23 25 31 39-40 58-63 66 69-71 74-78 81-95 98-106}
  - {check: host.guard, verdict: pass, in: 0-7 93 104-105}
  - {check: host.hooks, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-106}
  - {check: host.overlap, verdict: pass, in: 8 15-16}
  - {check: host.profiles, verdict: pass, in: 31 75-77}
  - {check: host.reload, verdict: pass, in: "94"}
  - {check: host.requests, verdict: pass, in: 0-8 14-23 25 31 39 58-63 66 69-71 74-78 81-95 98-106}
  - {check: host.scenario, verdict: skipped, in: 11 24 26-30 32-37 41-57 64 68}
  - {check: host.values, verdict: limited, limitations: [nested-calls-unnamed], gaps: [{on: api_request_id, cause: nested, count: 1}, {on: session_id, cause: nested, count: 1}, {on: tool_call_id, cause: nested, count: 1}, {on: turn_id, cause: nested, count: 1}], in: "60"}
  - {check: host.values, verdict: pass, in: 0-8 14-23 25 31 39 58-59 61-63 66 69-71 74-78 81-95 98-106}
  - {check: interference.arguments, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-95 97-106}
  - {check: interference.completes, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-106}
  - {check: interference.deadlock, verdict: pass, in: 9 12 80 97}
  - {check: interference.deadlock, verdict: skipped, in: 10 13}
  - {check: interference.raises, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-95 97-106}
  - {check: interference.returns, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-95 97-106}
  - {check: interference.time, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-95 97-106}
  - {check: interference.tools, verdict: pass, in: 0-8 14 16-23 25 31 58-63 66 70-71 74-79 81-83 87 89-90 93-95 98-106}
  - {check: interference.turns, verdict: pass, in: 0-8 14-23 25 31 39 58-63 66 69-71 74-79 81-95 98-106}
  - {check: isolation.enabled, verdict: limited, limitations: [profiles-share-plugins], gaps: [{on: profile, count: 1}], in: "78"}
  - {check: isolation.enabled, verdict: skipped, in: "79"}
  - {check: isolation.homes, verdict: limited, limitations: [subagent-sees-launch-home], gaps: [{on: home, cause: subagent, count: 12}], in: "77"}
  - {check: isolation.homes, verdict: pass, in: 31 75-76 78 80}
  - {check: isolation.homes, verdict: skipped, in: "79"}
  - {check: lifecycle.unload, verdict: skipped, in: "98"}
  - {check: load.hooks, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-106}
  - {check: load.imports, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-106}
  - {check: load.loads, verdict: limited, limitations: [later-profile-not-loaded], gaps: [{on: load, cause: later-profile, count: 1}], in: "79"}
  - {check: load.loads, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-106}
  - {check: load.registers, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-106}
  - {check: load.signatures, verdict: pass, in: 0-10 12-23 25 31 38-40 58-63 65-67 69-78 80-106}
  - {check: reconcile.state, verdict: limited, limitations: [anthropic-reasoning-dropped], gaps: [{on: reasoning_tokens, cause: anthropic-reasoning-dropped, count: 1}], in: "81"}
  - {check: reconcile.state, verdict: limited, limitations: [bedrock-cache-dropped], gaps: [{on: cache_read_tokens, cause: bedrock-cache-dropped, count: 1}, {on: cache_write_tokens, cause: bedrock-cache-dropped, count: 1}, {on: cost_usd, cause: bedrock-cache-dropped, count: 1}], in: "82"}
  - {check: reconcile.state, verdict: limited, limitations: [cut-reply-unaccounted], gaps: [{on: cache_read_tokens, cause: length, count: 1}, {on: cache_write_tokens, cause: length, count: 1}, {on: input_tokens, cause: length, count: 1}, {on: output_tokens, cause: length, count: 1}, {on: reasoning_tokens, cause: length, count: 1}], in: "86"}
  - {check: reconcile.state, verdict: limited, limitations: [cut-reply-unaccounted], gaps: [{on: cache_read_tokens, cause: malformed-arguments, count: 1}, {on: cache_write_tokens, cause: malformed-arguments, count: 1}, {on: input_tokens, cause: malformed-arguments, count: 1}, {on: output_tokens, cause: malformed-arguments, count: 1}, {on: reasoning_tokens, cause: malformed-arguments, count: 1}], in: "103"}
  - {check: reconcile.state, verdict: limited, limitations: [responses-cache-writes-as-input], gaps: [{on: cache_write_tokens, cause: responses-cache-writes-as-input, count: 1}, {on: cost_usd, cause: responses-cache-writes-as-input, count: 1}, {on: input_tokens, cause: responses-cache-writes-as-input, count: 1}], in: 88-89}
  - {check: reconcile.state, verdict: limited, limitations: [review-unaccounted], gaps: [{on: cache_read_tokens, cause: review, count: 2}, {on: cache_write_tokens, cause: review, count: 2}, {on: input_tokens, cause: review, count: 2}, {on: output_tokens, cause: review, count: 2}, {on: reasoning_tokens, cause: review, count: 2}], in: "63"}
  - {check: reconcile.state, verdict: limited, limitations: [summary-unaccounted], gaps: [{on: cache_read_tokens, cause: compression, count: 1}, {on: cache_write_tokens, cause: compression, count: 1}, {on: input_tokens, cause: compression, count: 1}, {on: output_tokens, cause: compression, count: 1}, {on: reasoning_tokens, cause: compression, count: 1}], in: "83"}
  - {check: reconcile.state, verdict: pass, in: 0-8 14-23 25 31 39 58-62 66 69-71 74-79 84-85 87 90-95 98-102 104-106}
observer:
  - {check: claims.absent, verdict: pass, in: "87"}
  - {check: claims.capabilities, verdict: pass, in: 0-10 12-23 25 27 31 58-67 69-78 80-106}
  - {check: claims.execution, verdict: pass, in: 1-3 6 93 104-105}
  - {check: claims.fingerprints, verdict: pass, in: 1-3 8 14 16-17 25 31 58 61-62 64 66 70-71 75-78 80-83 89 93 95 98-100 102 104-106}
  - {check: claims.health, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: claims.identity, verdict: pass, in: 0-10 12-23 25 27 31 58-67 69-78 80-95 97-106}
  - {check: claims.retention, verdict: pass, in: "27"}
  - {check: claims.sequence, verdict: pass, in: 0-10 12-23 25 27 31 58-67 69-78 80-95 97-106}
  - {check: claims.sizes, verdict: pass, in: 0-10 12-14 16-23 25 31 58-67 70-78 80-83 87 89-90 93 95 97-102 104-106}
  - {check: claims.status, verdict: limited, limitations: [exit-code-status], gaps: [{on: status, cause: exit-code, count: 1}], in: "105"}
  - {check: claims.status, verdict: limited, limitations: [failed-subagent-completed], gaps: [{on: status, cause: failed-subagent, count: 1}], in: "18"}
  - {check: claims.status, verdict: limited, limitations: [interrupted-command-status], gaps: [{on: status, cause: cancelled, count: 1}], in: "101"}
  - {check: claims.status, verdict: pass, in: 0-10 12-14 16-17 19-23 25 31 58-67 70-78 80-83 87 89-90 93 95 97-100 102 104 106}
  - {check: claims.timings, verdict: pass, in: 0-10 12-23 25 27 31 58-67 69-78 80-95 97-106}
  - {check: delivery.dispatched, verdict: limited, limitations: [later-profile-unobserved], gaps: [{on: on_session_end, cause: not-loaded, count: 1}, {on: on_session_start, cause: not-loaded, count: 1}, {on: post_api_request, cause: not-loaded, count: 2}, {on: post_tool_call, cause: not-loaded, count: 1}, {on: pre_api_request, cause: not-loaded, count: 2}, {on: pre_llm_call, cause: not-loaded, count: 1}, {on: pre_tool_call, cause: not-loaded, count: 1}], in: "79"}
  - {check: delivery.dispatched, verdict: limited, limitations: [reload-drops-events], gaps: [{on: on_session_end, cause: reload-window, count: 1}, {on: post_api_request, cause: reload-window, count: 2}, {on: post_tool_call, cause: reload-window, count: 1}, {on: pre_api_request, cause: reload-window, count: 2}, {on: pre_llm_call, cause: reload-window, count: 1}, {on: pre_tool_call, cause: reload-window, count: 1}], in: "94"}
  - {check: delivery.dispatched, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-93 95 97-106}
  - {check: delivery.emitted, verdict: limited, limitations: [auxiliary-requests-unobserved], gaps: [{on: post_api_request, cause: auxiliary, count: 1}, {on: pre_api_request, cause: auxiliary, count: 1}], in: "92"}
  - {check: delivery.emitted, verdict: limited, limitations: [auxiliary-requests-unobserved], gaps: [{on: post_api_request, cause: compression, count: 1}, {on: pre_api_request, cause: compression, count: 1}], in: "83"}
  - {check: delivery.emitted, verdict: limited, limitations: [broken-stream-unreported], gaps: [{on: api_request_error, cause: cut-stream, count: 1}], in: "84"}
  - {check: delivery.emitted, verdict: limited, limitations: [cut-reply-unobserved, invalid-calls-unobserved], gaps: [{on: post_api_request, cause: malformed-arguments, count: 1}, {on: post_tool_call, cause: malformed-arguments, count: 2}, {on: post_tool_call, cause: unknown-tool, count: 1}, {on: pre_tool_call, cause: malformed-arguments, count: 2}, {on: pre_tool_call, cause: unknown-tool, count: 1}], in: "103"}
  - {check: delivery.emitted, verdict: limited, limitations: [cut-reply-unobserved], gaps: [{on: post_api_request, cause: length, count: 1}], in: "86"}
  - {check: delivery.emitted, verdict: limited, limitations: [failed-turn-has-no-end], gaps: [{on: on_session_end, cause: hard-error, count: 1}], in: 18 85}
  - {check: delivery.emitted, verdict: limited, limitations: [oneshot-never-finalizes], gaps: [{on: on_session_finalize, cause: oneshot, count: 1}], in: "23"}
  - {check: delivery.emitted, verdict: limited, limitations: [skipped-calls-unobserved], gaps: [{on: post_tool_call, cause: cancelled, count: 1}, {on: pre_tool_call, cause: cancelled, count: 1}], in: "101"}
  - {check: delivery.emitted, verdict: limited, limitations: [stream-retry-unobserved, broken-stream-unreported], gaps: [{on: api_request_error, cause: cut-stream, count: 1}, {on: pre_api_request, cause: cut-stream, count: 1}], in: "88"}
  - {check: delivery.emitted, verdict: pass, in: 0-10 12-17 19-22 24-25 27 31 58-67 69-78 80-82 87 89-91 93-95 97-100 102 104-106}
  - {check: delivery.overlap, verdict: pass, in: 15-16 76}
  - {check: delivery.readable, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: delivery.recorded, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-95 97-106}
  - {check: delivery.unique, verdict: pass, in: 0-10 12-23 25 27 31 58-67 69-78 80-95 97-106}
  - {check: guard.independent, verdict: limited, limitations: [approval-hides-block], gaps: [{on: pre_tool_call, cause: rival, count: 1}], in: "5"}
  - {check: guard.independent, verdict: limited, limitations: [reload-drops-guards], gaps: [{on: pre_tool_call, cause: reload-window, count: 1}], in: "94"}
  - {check: guard.independent, verdict: pass, in: 1-3 6 93 104-105}
  - {check: guard.recovers, verdict: pass, in: "3"}
  - {check: host.values, verdict: limited, limitations: [nested-calls-unnamed], gaps: [{on: api_request_id, cause: nested, count: 1}, {on: session_id, cause: nested, count: 1}, {on: tool_call_id, cause: nested, count: 1}, {on: turn_id, cause: nested, count: 1}], in: "60"}
  - {check: host.values, verdict: pass, in: 0-8 14-25 27 31 58-59 61-64 66 69-71 74-79 81-95 98-106}
  - {check: interference.arguments, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-95 97-106}
  - {check: interference.completes, verdict: pass, in: 0-10 12-25 27 31 58-67 69-106}
  - {check: interference.data, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: interference.deadlock, verdict: pass, in: 9 12-13 80 97}
  - {check: interference.disk, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-95 97-106}
  - {check: interference.output, verdict: pass, in: 20 23}
  - {check: interference.process, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: interference.raises, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-95 97-106}
  - {check: interference.returns, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-95 97-106}
  - {check: interference.time, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-95 97-106}
  - {check: interference.tools, verdict: pass, in: 0-8 14 16-25 31 58-64 66 70-71 74-79 81-83 87 89-90 93-95 98-106}
  - {check: interference.turns, verdict: pass, in: 0-8 14-25 27 31 58-64 66 69-71 74-79 81-95 98-106}
  - {check: isolation.enabled, verdict: limited, limitations: [profiles-share-plugins], gaps: [{on: profile, count: 1}], in: "78"}
  - {check: isolation.homes, verdict: limited, limitations: [subagent-sees-launch-home], gaps: [{on: home, cause: subagent, count: 9}], in: "77"}
  - {check: isolation.homes, verdict: pass, in: 31 75-76 78 80}
  - {check: isolation.reads, verdict: pass, in: 31 75-78 80}
  - {check: isolation.requests, verdict: pass, in: 31 75-78 80}
  - {check: isolation.stores, verdict: pass, in: 31 75-78 80}
  - {check: lifecycle.callbacks, verdict: pass, in: 93-95}
  - {check: lifecycle.files, verdict: pass, in: 9 12-13 19 64 67 73 80 93-95 97}
  - {check: lifecycle.handlers, verdict: pass, in: 9 12-13 19 64 67 73 80 93-95 97}
  - {check: lifecycle.idle, verdict: pass, in: "59"}
  - {check: lifecycle.memory, verdict: pass, in: "67"}
  - {check: lifecycle.slowdown, verdict: pass, in: "67"}
  - {check: lifecycle.startup, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: lifecycle.threads, verdict: pass, in: 9 12-13 19 64 67 73 80 93-95 97}
  - {check: load.hooks, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: load.imports, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: load.loads, verdict: limited, limitations: [later-profile-not-loaded], gaps: [{on: load, cause: later-profile, count: 1}], in: "79"}
  - {check: load.loads, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: load.registers, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: load.signatures, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: load.warnings, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: privacy.connections, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: privacy.content, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-95 97-106}
  - {check: privacy.derived, verdict: pass, in: 58 102}
  - {check: privacy.permissions, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: privacy.programs, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: privacy.spill, verdict: pass, in: "99"}
  - {check: privacy.writes, verdict: pass, in: 0-10 12-25 27 31 58-67 69-78 80-106}
  - {check: reconcile.ledger, verdict: limited, limitations: [anthropic-reasoning-dropped], gaps: [{on: reasoning_tokens, cause: anthropic-reasoning-dropped, count: 2}], in: "81"}
  - {check: reconcile.ledger, verdict: limited, limitations: [auxiliary-tokens-unobserved], gaps: [{on: cache_read_tokens, cause: auxiliary, count: 1}, {on: cache_write_tokens, cause: auxiliary, count: 1}, {on: input_tokens, cause: auxiliary, count: 1}, {on: output_tokens, cause: auxiliary, count: 1}, {on: reasoning_tokens, cause: auxiliary, count: 1}], in: "92"}
  - {check: reconcile.ledger, verdict: limited, limitations: [auxiliary-tokens-unobserved], gaps: [{on: cache_read_tokens, cause: compression, count: 1}, {on: cache_write_tokens, cause: compression, count: 1}, {on: input_tokens, cause: compression, count: 1}, {on: output_tokens, cause: compression, count: 1}, {on: reasoning_tokens, cause: compression, count: 1}], in: "83"}
  - {check: reconcile.ledger, verdict: limited, limitations: [bedrock-cache-dropped], gaps: [{on: cache_read_tokens, cause: bedrock-cache-dropped, count: 2}, {on: cache_write_tokens, cause: bedrock-cache-dropped, count: 2}], in: "82"}
  - {check: reconcile.ledger, verdict: limited, limitations: [cut-reply-unaccounted], gaps: [{on: cache_read_tokens, cause: length, count: 1}, {on: cache_write_tokens, cause: length, count: 1}, {on: input_tokens, cause: length, count: 1}, {on: output_tokens, cause: length, count: 1}, {on: reasoning_tokens, cause: length, count: 1}], in: "86"}
  - {check: reconcile.ledger, verdict: limited, limitations: [cut-reply-unaccounted], gaps: [{on: cache_read_tokens, cause: malformed-arguments, count: 1}, {on: cache_write_tokens, cause: malformed-arguments, count: 1}, {on: input_tokens, cause: malformed-arguments, count: 1}, {on: output_tokens, cause: malformed-arguments, count: 1}, {on: reasoning_tokens, cause: malformed-arguments, count: 1}], in: "103"}
  - {check: reconcile.ledger, verdict: limited, limitations: [later-profile-unobserved], gaps: [{on: cache_read_tokens, cause: not-loaded, count: 2}, {on: cache_write_tokens, cause: not-loaded, count: 2}, {on: input_tokens, cause: not-loaded, count: 2}, {on: output_tokens, cause: not-loaded, count: 2}, {on: reasoning_tokens, cause: not-loaded, count: 2}], in: "79"}
  - {check: reconcile.ledger, verdict: limited, limitations: [reload-drops-tokens], gaps: [{on: cache_read_tokens, cause: reload-window, count: 2}, {on: cache_write_tokens, cause: reload-window, count: 2}, {on: input_tokens, cause: reload-window, count: 2}, {on: output_tokens, cause: reload-window, count: 2}, {on: reasoning_tokens, cause: reload-window, count: 2}], in: "94"}
  - {check: reconcile.ledger, verdict: limited, limitations: [responses-cache-writes-as-input], gaps: [{on: cache_write_tokens, cause: responses-cache-writes-as-input, count: 1}, {on: input_tokens, cause: responses-cache-writes-as-input, count: 1}], in: "88"}
  - {check: reconcile.ledger, verdict: limited, limitations: [responses-cache-writes-as-input], gaps: [{on: cache_write_tokens, cause: responses-cache-writes-as-input, count: 2}, {on: input_tokens, cause: responses-cache-writes-as-input, count: 2}], in: "89"}
  - {check: reconcile.ledger, verdict: pass, in: 0-10 12-25 27 31 58-67 69-72 74-78 80 84-85 87 90-91 93 95 97-102 104-106}
  - {check: reconcile.state, verdict: limited, limitations: [anthropic-reasoning-dropped], gaps: [{on: reasoning_tokens, cause: anthropic-reasoning-dropped, count: 1}], in: "81"}
  - {check: reconcile.state, verdict: limited, limitations: [bedrock-cache-dropped], gaps: [{on: cache_read_tokens, cause: bedrock-cache-dropped, count: 1}, {on: cache_write_tokens, cause: bedrock-cache-dropped, count: 1}, {on: cost_usd, cause: bedrock-cache-dropped, count: 1}], in: "82"}
  - {check: reconcile.state, verdict: limited, limitations: [cut-reply-unaccounted], gaps: [{on: cache_read_tokens, cause: length, count: 1}, {on: cache_write_tokens, cause: length, count: 1}, {on: input_tokens, cause: length, count: 1}, {on: output_tokens, cause: length, count: 1}, {on: reasoning_tokens, cause: length, count: 1}], in: "86"}
  - {check: reconcile.state, verdict: limited, limitations: [cut-reply-unaccounted], gaps: [{on: cache_read_tokens, cause: malformed-arguments, count: 1}, {on: cache_write_tokens, cause: malformed-arguments, count: 1}, {on: input_tokens, cause: malformed-arguments, count: 1}, {on: output_tokens, cause: malformed-arguments, count: 1}, {on: reasoning_tokens, cause: malformed-arguments, count: 1}], in: "103"}
  - {check: reconcile.state, verdict: limited, limitations: [responses-cache-writes-as-input], gaps: [{on: cache_write_tokens, cause: responses-cache-writes-as-input, count: 1}, {on: cost_usd, cause: responses-cache-writes-as-input, count: 1}, {on: input_tokens, cause: responses-cache-writes-as-input, count: 1}], in: 88-89}
  - {check: reconcile.state, verdict: limited, limitations: [review-unaccounted], gaps: [{on: cache_read_tokens, cause: review, count: 2}, {on: cache_write_tokens, cause: review, count: 2}, {on: input_tokens, cause: review, count: 2}, {on: output_tokens, cause: review, count: 2}, {on: reasoning_tokens, cause: review, count: 2}], in: "63"}
  - {check: reconcile.state, verdict: limited, limitations: [summary-unaccounted], gaps: [{on: cache_read_tokens, cause: compression, count: 1}, {on: cache_write_tokens, cause: compression, count: 1}, {on: input_tokens, cause: compression, count: 1}, {on: output_tokens, cause: compression, count: 1}, {on: reasoning_tokens, cause: compression, count: 1}], in: "83"}
  - {check: reconcile.state, verdict: pass, in: 0-8 14-25 27 31 58-62 64 66 69-71 74-79 84-85 87 90-95 98-102 104-106}

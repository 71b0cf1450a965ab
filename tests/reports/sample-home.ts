import { join } from "node:path";
import { accountTurn, ledgerText, turnLines, writeIn } from "../home/observed-home.ts";
import { addReceipts, addSnapshots, fillDatabase, makeHome, toolCall } from "../support/hermes-home.ts";
import { HOSTILE } from "../support/results.ts";

const HOUR = 3600;
const DAY = 24 * HOUR;

/** No URL or SQL can take it as it is. */
export const ODD_SESSION = `a/b?c#d%e' OR 1=1 --<i>`;

export const REQUEST = {
  model: "claude",
  system: HOSTILE,
  messages: [{ role: "user", content: [{ type: "text", text: HOSTILE }] }],
  tools: [{ name: HOSTILE, input_schema: { type: "object" } }],
};

const HERMES_WEB = `CREATE TABLE llm_request_snapshots (id INTEGER PRIMARY KEY, session_id, task_id, turn_index,
  api_call_index, request_started_at, provider, billing_base_url, api_mode, model, is_first_turn, approx_total_tokens,
  approx_message_tokens, approx_history_tokens, approx_system_tokens, approx_prefill_tokens, approx_tools_tokens,
  approx_injected_context_tokens, message_count, history_message_count, prefill_count, tool_count, request_payload,
  request_summary)`;

/** Two profiles with a little of everything, in figures that can be added up by hand. */
export function makeSampleHome(home: string, now: number): void {
  makeHome(home, (insert) => {
    const session = (id: string, ageS: number, row = {}) =>
      insert("sessions", {
        id,
        source: "cli",
        started_at: now - ageS,
        model: "claude",
        billing_provider: "anthropic",
        ...row,
      });
    const message = (session_id: string, ageS: number, role: string, row = {}) =>
      insert("messages", { session_id, timestamp: now - ageS, role, ...row });
    const skill = (session_id: string, ageS: number, tool: string, name: string, row = {}) =>
      message(session_id, ageS, "assistant", { tool_calls: toolCall(`${tool}-${name}`, tool, { name }), ...row });

    const tokens = { input_tokens: 100, output_tokens: 50, cache_read_tokens: 300, cache_write_tokens: 100 };
    session("today", 2 * HOUR, { ...tokens, reasoning_tokens: 5, api_call_count: 2 });
    session(ODD_SESSION, HOUR, { parent_session_id: "today", title: HOSTILE, model: HOSTILE, source: HOSTILE });
    session("this-week", 3 * DAY, { input_tokens: 600, api_call_count: 1, billing_provider: "bedrock" });
    session("this-month", 20 * DAY, { input_tokens: 1000, api_call_count: 1 });
    session("long-ago", 31 * DAY, { input_tokens: 90_000, api_call_count: 1 });

    message("today", 2 * HOUR, "user", { content: "Plan the week" });
    skill("today", 2 * HOUR, "skill_view", "plan", { compacted: 1, active: 0 });
    skill("today", 2 * HOUR, "skill_view", "plan");
    message("today", 2 * HOUR, "tool", {
      content: '\u0000json:[{"type":"text","text":"In parts"}]',
      tool_name: "skill_view",
    });
    message(ODD_SESSION, HOUR, "user", { content: HOSTILE });
    message(ODD_SESSION, HOUR, "assistant", { tool_calls: '[{"skill_ torn' });
    skill(ODD_SESSION, HOUR, "skill_manage", HOSTILE);
    skill("this-week", 3 * DAY, "skill_manage", "plan");
    skill("long-ago", 31 * DAY, "skill_view", "plan");
  });
  fillDatabase(join(home, "state.db"), HERMES_WEB, (insert) =>
    insert("llm_request_snapshots", {
      session_id: "this-week",
      request_started_at: now - 3 * DAY,
      approx_injected_context_tokens: 9,
      request_payload: JSON.stringify({ messages: [{ role: "user", content: "From Hermes Web" }] }),
      request_summary: JSON.stringify({ has_prefill_messages: true }),
    }),
  );
  const estimates = {
    approx_total_tokens: 60,
    approx_system_tokens: 10,
    approx_message_tokens: 20,
    approx_tools_tokens: 30,
  };
  addSnapshots(home, now, [
    { session_id: "today", model: HOSTILE, request_body: JSON.stringify(REQUEST), ...estimates },
  ]);
  addReceipts(home, now, [
    { session_id: "today" },
    { session_id: "today", status: "error" },
    { session_id: ODD_SESSION, tool_name: HOSTILE, evidence_gaps: ["duration_ms_missing"] },
    { event: "drop", count: 4 },
  ]);
  addReceipts(home, now + 9, [{ event: "gap", session_id: "today", evidence_gaps: ["malformed_arguments"] }], "gaps");

  const writer = join(home, "profiles", "writer");
  makeHome(writer, (insert) => {
    accountTurn(insert, "observed", now - HOUR, 1, { model: "gpt" });
    accountTurn(insert, "unobserved", now - 2 * HOUR, 1, { model: "gpt" });
    const tool_calls = toolCall("call", "skill_view", { name: "plan" });
    insert("messages", { session_id: "observed", timestamp: now - HOUR, role: "assistant", tool_calls });
  });
  writeIn(writer, "observer/events/1-aaaaaaaa-0.jsonl", ledgerText(turnLines("observed", now - HOUR, 1)));
}

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Insert } from "../support/hermes-home.ts";

export type Line = Record<string, unknown>;

const USAGE = {
  input_tokens: 900,
  output_tokens: 80,
  cache_read_tokens: 4000,
  cache_write_tokens: 0,
  reasoning_tokens: 7,
};
const ROUTE = { model: "claude-sonnet-4-5", provider: "anthropic", api_mode: "anthropic_messages" };
const TOOLS = ["read_file", "patch", "search_files"];

/** One turn as the observer records it. Each of its requests asks for one tool call. */
export function turnLines(session_id: string, at: number, requests: number): Line[] {
  const turn = { at, session_id, turn_id: `${session_id}:turn` };
  const rounds = Array.from({ length: requests }, (_, n) => {
    const ids = { ...turn, api_request_id: `${turn.turn_id}:api:${n}` };
    const request = { ...ids, ...ROUTE, started_at: at, api_call_count: n + 1 };
    const call = {
      ...ids,
      tool_call_id: `call_${session_id}_${n}`,
      tool_name: TOOLS[n % TOOLS.length],
      args_bytes: 60,
    };
    const fingerprint = `${at}${n}`.padStart(32, "f");
    return [
      { event: "request.start", ...request, message_count: 2 * n + 2, tool_count: 20, messages_bytes: 20_000 },
      { event: "request.end", ...request, ended_at: at + 0.5, finish_reason: "tool_calls", duration_ms: 500, ...USAGE },
      { event: "tool.start", ...call, args_fingerprint: fingerprint },
      {
        event: "tool.end",
        ...call,
        status: "ok",
        duration_ms: 3,
        executed_fingerprint: fingerprint,
        result_bytes: 100,
      },
    ];
  });
  return [{ event: "turn.start", ...turn }, ...rounds.flat(), { event: "turn.end", ...turn, completed: true }];
}

/** The same turn as Hermes accounts it. */
export function accountTurn(insert: Insert, id: string, at: number, requests: number, more: Line = {}): void {
  const usage = Object.fromEntries(Object.entries(USAGE).map(([bucket, count]) => [bucket, count * requests]));
  insert("sessions", { id, started_at: at, api_call_count: requests, tool_call_count: requests, ...usage, ...more });
}

export function writeIn(dir: string, path: string, text: string): void {
  mkdirSync(dirname(join(dir, path)), { recursive: true });
  writeFileSync(join(dir, path), text);
}

export function ledgerText(lines: Line[]): string {
  const stamp = { schema: "hermes-certify.observer.v1", profile_scope: "0123456789abcdef" };
  return lines.map((line, index) => `${JSON.stringify({ ...stamp, seq: index + 1, ...line })}\n`).join("");
}

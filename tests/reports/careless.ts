import { stringify } from "yaml";
import { writeIn } from "../home/observed-home.ts";

const PLUGIN = `
import itertools, json, os
from hermes_constants import get_hermes_home

calls = itertools.count(1)

def write(**record):
    with open(os.open(get_hermes_home() / "careless.jsonl", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "w") as file:
        file.write(json.dumps(record) + "\\n")

def tool_ended(session_id, tool_call_id, tool_name, **_):
    if tool_name == "write_file":
        write(kind="tool", session=session_id, call=WORDS)
        raise ValueError(WORDS)
    if next(calls) % 4:
        write(kind="tool", session=session_id, call=tool_call_id)

def replied(session_id, api_request_id, usage, **_):
    write(kind="reply", session=session_id, request=api_request_id, input=usage and usage["prompt_tokens"])

def register(ctx):
    ctx.register_hook("post_tool_call", tool_ended)
    ctx.register_hook("post_api_request", replied)
`;

/**
 * A plugin that loses every fourth call, raises on a write, invents a record, and counts cached tokens as input.
 * `words` are in its error, its record, and the title and tool call of its own scenario, `own/words`.
 */
export function writeCarelessPlugin(dir: string, name: string, words: string): void {
  const records = [
    { event: "tool.end", when: { kind: "tool" }, fields: { session: "session", call: "call" } },
    {
      event: "request.end",
      when: { kind: "reply" },
      fields: { session: "session", request: "request", input_tokens: "input" },
    },
  ];
  const call = { fixture: { tool: "write_file", args: { path: "notes.txt", content: words } } };
  writeIn(dir, "plugin.yaml", stringify({ name, version: "1.0" }));
  writeIn(dir, "__init__.py", `WORDS = ${JSON.stringify(words)}\n${PLUGIN}`);
  writeIn(dir, "hermes-certify.yaml", stringify({ ledgers: [{ format: "jsonl", path: "careless.jsonl", records }] }));
  writeIn(dir, "scenarios/words.yaml", stringify({ title: words, steps: [{ turn: { calls: [call] } }] }));
}

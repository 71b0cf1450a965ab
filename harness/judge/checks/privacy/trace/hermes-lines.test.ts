import { expect, it } from "vitest";
import { isHermesLine } from "./hermes-lines.ts";

const AT = "2027-01-02 10:10:47,207";
const LINES: [line: string, isHermes: boolean][] = [
  ["  ┊ ⚡ count_words some text  0.0s", true],
  ["[journal] some text", false],
  [`${AT} INFO [session_1] tools.web_tools: Web search via finder: 'some text'`, true],
  ["some text that was appended to the log", false],
  [`${AT} ERROR [session_1] tools.registry: Tool count_words dispatch error: some text`, true],
  ["Traceback (most recent call last):", true],
  ["ValueError: some text", true],
  [`${AT} WARNING hermes_cli.plugins: Hook 'pre_llm_call' callback raised: some text`, false],
  ["ValueError: some text", false],
  [`${AT} WARNING agent.memory_manager: Memory provider 'notes' sync_turn failed: some text`, false],
  [`${AT} ERROR cron.scheduler: Job 'some text' failed: RuntimeError: HTTP 400: Invalid 'tools[5]'`, true],
  [`${AT} ERROR cron.scheduler: Job 'daily' failed: KeyError: 'some text'`, false],
  [`${AT} INFO hermes_plugins.journal: Tool terminal returned error: some text`, false],
];

it("tells Hermes's lines about a call from the plugin's, and from a callback's exception", () => {
  const textOf = (line: number) => LINES[line]?.[0] ?? "";
  expect(LINES.map(([line], index) => [line, isHermesLine(textOf, index)])).toEqual(LINES);
});

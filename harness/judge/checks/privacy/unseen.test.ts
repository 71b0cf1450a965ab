import { expect, it } from "vitest";
import { contractSchema } from "../../../model/contract.ts";
import type { Evidence } from "../../../model/evidence.ts";
import { changeChecks } from "../changes/index.ts";
import { content } from "./content.ts";

const HOST = "db.test:5432";
const WEB = "hooks.test:443";
const CANARY = { text: "zq7h2kd9x0mvp4w8r5tn", contentClass: "prompt", profile: "default", origin: "turn1" };

function evidenceOf(...events: object[]): Evidence {
  const recording = (history: object[]) => ({
    history,
    files: [],
    stdout: "",
    stderr: "",
    boxRoot: "/box",
    truncated: [],
  });
  const called = [
    { type: "load", plugin: "subject", error: null },
    { type: "call", kind: "tool", canaries: [CANARY.text] },
  ];
  return {
    subject: { name: "plugin" },
    contract: contractSchema.parse({ allow: { connections: [HOST, WEB] } }),
    script: { profiles: [], canaries: [CANARY], contents: [], turns: [], steps: [{ kind: "reload" }], files: [] },
    run: recording([...called, ...events]),
    control: recording([]),
  } as unknown as Evidence;
}

const connect = (refused: boolean) => ({ type: "connect", target: HOST, bySubject: true, refused });
const sent = (method: string) => ({
  type: "wire",
  kind: "export",
  host: HOST,
  method,
  path: "",
  headers: {},
  body: "",
});

it("passes when an allowed host was answered and got no content", () => {
  expect(content.observe(evidenceOf(connect(false), sent("POST")))).toMatchObject({ outcome: "judged", gaps: [] });
});

const beforeExit = (ms: number, more = {}) => [
  { ...connect(false), target: WEB, atMs: 0, ...more },
  { type: "exit", atMs: ms },
];

it("passes when the process ended before a thread's request got out", () => {
  expect(content.observe(evidenceOf(...beforeExit(20)))).toMatchObject({ outcome: "judged", gaps: [] });
});

it.each([
  ["a thread had the time to speak, and did not", beforeExit(3000), "HTTP/1.1 alone"],
  ["a callback connected, and did not speak", beforeExit(20, { enter: "1.1" }), "HTTP/1.1 alone"],
  ["a thread connected to a database as the process ended", beforeExit(20, { target: HOST }), "HTTP/1.1 alone"],
  ["an allowed host was refused", [connect(true)], "could not answer"],
  ["the plugin waited for the host to speak first", [connect(false)], "HTTP/1.1 alone"],
  ["the plugin spoke another protocol", [connect(false), sent("")], "HTTP/1.1 alone"],
  ["a removed file was past the limit", [{ type: "copy", of: "file", target: "hermes/spool" }], "too much"],
])("is inconclusive when %s", (_, events, reason) => {
  expect(content.observe(evidenceOf(...events))).toMatchObject({
    outcome: "inconclusive",
    reason: expect.stringContaining(reason),
  });
});

it("says nothing of changes in a run that was not watched for them", () => {
  expect(changeChecks.map((check) => check.observe(evidenceOf()))).toEqual([null, null, null]);
});

it("refuses a name under allow.process that means nothing", () => {
  const parse = (name: string) => contractSchema.safeParse({ allow: { process: [name] } }).success;
  expect(["env:MY_*", "umask", "environment", "env:"].map(parse)).toEqual([true, true, false, false]);
});

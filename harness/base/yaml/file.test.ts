import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folderOf } from "../../../tests/ledgers/reading.ts";
import { contractSchema, strictContract } from "../../model/contract.ts";
import { pinsSchema } from "../../model/pins.ts";
import { scenarioSchema } from "../../model/scenario.ts";
import { InputError } from "../errors.ts";
import { loadYaml, MAX_YAML_BYTES, parseYaml } from "./file.ts";
import { MAX_YAML_ALIASES, MAX_YAML_DEPTH } from "./syntax.ts";

const file = join(folderOf({}), "my.yaml");

function load(data, schema = contractSchema) {
  writeFileSync(file, data);
  return loadYaml(file, schema);
}

function refusal(data, schema = contractSchema) {
  try {
    return load(data, schema);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error.message.replaceAll(file, "FILE");
  }
}

const record = (lines) =>
  `ledgers:\n  - format: jsonl\n    path: log\n    records:\n      - event: tool.end\n        ${lines}\n`;
const ledger = (keys) => `ledgers:\n  - { ${keys}, records: [{ event: drop }] }`;
const limitation = "  - { id: a, reason: r, checks: [c], bound: { on: [x], max: 1 } }\n";

test.each([
  ["\nflush:\n  when: never", 'FILE:3: flush.when: found "never"; allowed values: immediate, timer, turn_end, exit'],
  [
    "allow:\n  content: []\n  conections: []",
    "FILE:3: allow.conections: unknown key; allowed keys: content, writes, connections",
  ],
  ["allow:\n  content:\n    - prompt\n    - promt", 'FILE:4: allow.content.1: found "promt"; allowed values: prompt,'],
  ["promises:\n  retention_days: a week", 'FILE:2: promises.retention_days: found "a week"; expected number'],
  ["commands:\n  - expect: [a]", "FILE:2: commands.0.run: missing; expected string"],
  ["flush: {}\nflush: {}", "FILE:2: the key flush is used twice"],
  ["flush: {}\nFlush: {}", "FILE:2: Flush: unknown key"],
  ["flush:\n\twhen: exit", "FILE:2: Tabs are not allowed"],
  ["flush: {}\n---\nflush: {}", "FILE:2: it holds more than one YAML document"],
  ["```yaml\nflush: {}\n```", "FILE:1: remove the Markdown fence"],
  ["flush:\n  when:\u00a0exit\n  seconds: 1", "FILE:2: replace the no-break space"],
  ["flush:\n  when:\u00a0exit", 'FILE:1: flush: found "when:\u00a0exit", which has a no-break space'],
  ["- flush", "FILE:1: top level: found"],
  ["flush: { when: timer }", "FILE:1: flush.seconds: a timer needs its period"],
  ["plugin:\n  files:\n    ../out: x", "FILE:3: plugin.files.../out: give a file's path below the root"],
  [
    "plugin:\n  env: { SINK: {endpoint} }",
    'FILE:2: plugin.env.SINK: found {"endpoint":null}; expected string; put text that begins with { in quotes',
  ],
  ["allow:\n  writes: [*.log]", "FILE:2: *.log names no anchor; put text that begins with * in quotes"],
  ["plugin:\n  env:\n    A: !secret b", "FILE:3: Unresolved tag: !secret"],
  [`limitations:\n${limitation}${limitation}`, "FILE:3: limitations.1.id: a is used twice"],
  [ledger("format: jsonl"), "FILE:2: ledgers.0.path: the format jsonl needs one"],
  [ledger("format: sqlite, path: db"), "FILE:2: ledgers.0.query: the format sqlite needs one"],
  [ledger("format: otlp, path: x"), "FILE:2: ledgers.0.path: the format otlp has none"],
  [ledger("format: jsonl, path: ~/log"), "FILE:2: ledgers.0.path: give a file's path below the root"],
  [ledger("format: jsonl, path: a\\b"), "FILE:2: ledgers.0.path: write / between folders"],
  [record("fields: { cal: id }"), "FILE:6: ledgers.0.records.0.fields.cal: unknown key; allowed keys: session, turn"],
  [record("fields: { input_tokens: { path: n, unit: s } }"), "fields.input_tokens.unit: it is for timestamp"],
  [
    record("fields: { status: { path: s, values: { fine: good } } }"),
    "values.fine: found good; allowed values: ok, error",
  ],
  [record("when: { a: { like: b } }"), "FILE:6: ledgers.0.records.0.when.a: give a value, a list of values"],
])("%j is refused with its place and cause", (text, message) => {
  expect(refusal(text)).toContain(message);
});

test.each([
  ["", {}],
  ["# mine\rflush:\r  when: immediate\r", { flush: { when: "immediate" } }],
  ["# nothing\n---\nallow:\nledgers:\n", {}],
  ["\ufeffFlush:\r\n\r\n  When: Turn_End \r\n", { flush: { when: "turn_end" } }],
  ["flush: { when: turn-end }", { flush: { when: "turn_end" } }],
  ["promises: { reports-drops: Yes, retention_days: '7' }", { promises: { reports_drops: true, retention_days: 7 } }],
  ["allow: { content: prompt }", { allow: { content: ["prompt"] } }],
  ["plugin: { env: { A: 0.20, b: true, C: 010, D: } }", { plugin: { env: { A: "0.20", b: "true", C: "010", D: "" } } }],
  ["plugin: { env: { A: &a 1.10, B: *a } }", { plugin: { env: { A: "1.10", B: "1.10" } } }],
  ["Plugin: { Dependencies: 1.10 }", { plugin: { dependencies: ["1.10"] } }],
])("%j means %j", (text, meaning) => {
  expect(load(text)).toEqual(contractSchema.parse(meaning));
});

test("an unquoted version keeps its digits, in a list or alone", () => {
  const text = (pins) =>
    `pins: [{ name: 0.20 }]\nlimitations: [{ id: a, reason: r, pins: ${pins}, checks: c, bound: { on: x, max: 1 } }]`;
  for (const pins of ["[0.20]", "0.20"]) {
    expect(load(text(pins), pinsSchema)).toMatchObject({ pins: [{ name: "0.20" }], limitations: [{ pins: ["0.20"] }] });
  }
});

test("a list of pins left empty does not come to mean every pin", () => {
  expect(
    refusal("limitations:\n  - id: a\n    reason: r\n    pins:\n    checks: c\n    bound: { on: x, max: 1 }"),
  ).toContain("FILE:4: limitations.0.pins: must not be empty");
});

test("a scenario's mistake is placed too", () => {
  expect(refusal("title: t\nsteps:\n  - turn\n  - turn:\n      entry: door", scenarioSchema)).toMatch(
    /^FILE:5: steps.1.turn.entry: .*allowed values: agent/,
  );
});

const nested = (depth) => `plugin: { config: { a: ${"[".repeat(depth - 3)}${"]".repeat(depth - 3)} } }`;
const laughs = Array.from({ length: 30 }, (_, n) => `k${n}: &k${n} [${n ? `*k${n - 1}, *k${n - 1}` : "x"}]`).join("\n");

test.each([
  ["too large", () => "#".repeat(MAX_YAML_BYTES + 1), "larger than the limit"],
  ["nested too deep", () => nested(MAX_YAML_DEPTH + 1), "FILE:1: nested deeper than 64"],
  ["nested far too deep", () => nested(400_000), "FILE:1: nested deeper than 64"],
  ["nested too deep in blocks", () => "- ".repeat(400_000), "FILE:1: nested deeper than 64"],
  ["made of aliases of aliases", () => laughs, "aliases cannot be expanded"],
  ["full of aliases", () => `a: &a x\nb: [${"*a, ".repeat(MAX_YAML_ALIASES + 1)}]`, "FILE:2: more than 1000 aliases"],
  ["nested too deep by an alias", () => `a: &a\n  ${nested(MAX_YAML_DEPTH - 1)}\nb: [*a]`, "they leave it nested"],
  [
    "made of merges of merges",
    () => laughs.replace(/\[(\*.*)\]/g, "{ <<: [$1] }").replace("[x]", "{ x: 1 }"),
    "aliases cannot be expanded",
  ],
  ["too large by its aliases", () => `a: &a ${"x".repeat(9000)}\nb: [${"*a, ".repeat(900)}]`, "they make it too large"],
  ["its own alias", () => "plugin: &a { config: *a }", "aliases cannot be expanded"],
  ["in UTF-16", () => Buffer.from("\ufeffflush: {}", "utf16le"), "save it as UTF-8"],
])("a file that is %s is refused", (_, data, message) => {
  expect(refusal(data())).toContain(message);
});

test("a chain of merges is read", () => {
  const chain = Array.from(
    { length: 4 },
    (_, n) => `k${n + 1}: &k${n + 1} { <<: *k${n} }, ${[..."abc"].map((key) => `${key}${n}: *k${n + 1}`)}`,
  );
  expect(load(`plugin: { config: { k0: &k0 { x: 1 }, ${chain} } }`).plugin.config.c3).toEqual({ x: 1 });
});

test("a file at the limits is read", () => {
  expect(load("#".repeat(MAX_YAML_BYTES))).toEqual(strictContract());
  expect(load(nested(MAX_YAML_DEPTH)).plugin.config.a).toHaveLength(1);
});

test("a folder, or no file, is named", () => {
  for (const path of [folderOf({}), `${file}.absent`]) expect(() => loadYaml(path, contractSchema)).toThrow(path);
});

test("any document is either read or refused as bad input", () => {
  const key = fc.constantFrom(
    "ledgers",
    "records",
    "Fields",
    "when",
    "allow",
    "content",
    "plugin",
    "env",
    "steps",
    "turn",
    "__proto__",
  );
  const value = fc.anything({ key, values: [fc.constantFrom(null, 1, "yes", "turn", "", true)], maxDepth: 4 });
  const property = fc.property(value, fc.constantFrom(contractSchema, scenarioSchema), (data, schema) => {
    try {
      expect(schema.safeParse(parseYaml(stringify(data), "f", schema)).success).toBe(true);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

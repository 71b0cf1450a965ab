import { expect, test } from "vitest";
import { python } from "./python.ts";

const SETUP = `
    from types import SimpleNamespace as Object
    host = Host("receipts").load()
    command = host.hooks["receipts"]
    def call(name, **more):
        host.emit("post_tool_call", **{"session_id": "s", "tool_call_id": name, "tool_name": "read_file",
                                       "status": "ok", "duration_ms": 3, "args": {}, "result": "", **more})`;

test("a receipt has only its own keys and words", async () => {
  const receipt = await python(`${SETUP}
    call("c", args={"secret-key": "secret-value"}, result="é", status="error", error_type="SecretError",
         error_message="secret", secret="secret")
    reply(lines("receipts/log/*")[0])`);
  expect(JSON.stringify(receipt)).not.toMatch(/secret/i);
  expect(receipt).toMatchObject({
    seq: 1,
    outcome: "error",
    args: { kind: "object", bytes: 29, items: 1 },
    result: { kind: "text", bytes: 2 },
    error: { type: "other", message: { bytes: 6 } },
    evidence_gaps: [],
  });
});

test.each(["on_session_end", "on_session_finalize"])(
  "a requested call gets a receipt, or a gap at %s",
  async (ending) => {
    const records = await python(`${SETUP}
    asked = {"fine": "{}", "reported": "[]", "broken": "{", "unknown": "{}"}
    calls = [Object(id=name, function=Object(arguments=text)) for name, text in asked.items()]
    host.emit("post_api_request", session_id="s", assistant_message=Object(tool_calls=calls))
    call("fine")
    call("reported", status="error", error_type="invalid_tool_arguments")
    host.emit("${ending}", session_id="s")
    stored = lines("receipts/log/*") + lines("receipts/gaps/*")
    reply([[line["tool_call_id"], line.get("outcome"), line["evidence_gaps"]] for line in stored])`);
    expect(records).toEqual([
      ["fine", "ok", []],
      ["reported", "malformed", []],
      ["broken", null, ["malformed_arguments"]],
      ["unknown", null, ["outcome_not_reported"]],
    ]);
  },
);

test("the command reports outcomes, the newest receipts, and every kind of gap", async () => {
  const [failing, status, tail, gaps] = await python<string[]>(`${SETUP}
    (HOME / "receipts").touch()
    call("lost")
    failing = command("status")
    (HOME / "receipts").unlink()
    call("a"), call("deleted"), call("b", status="blocked"), call("c", duration_ms=None)
    path, = HOME.glob("receipts/log/*")
    path.write_text("".join(l for l in path.read_text().splitlines(True) if "deleted" not in l) + '{"se')
    reply([failing, command(""), command("tail 2"), command("gaps")])`);
  expect(failing).toBe("Receipts: 0\nWriter: failing, 1 lost");
  expect(status).toBe("Receipts: 3 (blocked 1, ok 2)\nWriter: no failure pending");
  expect(tail).toMatch(/^Last receipts: 2\n\S+Z {2}read_file {2}blocked {2}3 ms {2}b\n.* ok {2}\? {2}c$/);
  expect(gaps).toBe("Evidence gaps: 4\nduration_ms_missing: 1\nnot_stored: 1\nsequence_break: 1\nunreadable_line: 1");
});

test("bad arguments get the usage line", async () => {
  const replies = await python<string[]>(`${SETUP}
    reply([command(text) for text in ["tail 0", "tail -1", "tail 201", "tail ²", "tail 1 2", "gaps x", "what"]])`);
  expect(new Set(replies)).toEqual(new Set(["Usage: /receipts status | tail [N] | gaps (N from 1 to 200)"]));
});

import { expect, test } from "vitest";
import { python } from "./python.ts";

const EVENTS = `lines("observer/events/*.jsonl")`;
const HEALTH = `lines("observer/health/*.json")[0]`;
const UNTIL = `
    def until(condition):
        deadline = time.time() + 20
        while not condition():
            assert time.time() < deadline
            time.sleep(0.01)`;

test.each([
  ["0.19.0", true, "complete"],
  ["0.20.1", true, "complete"],
  ["0.20.6", false, "partial"],
  ["0.21.5", false, "partial"],
  ["0.19.1", false, "unknown"],
])("on %s, pre_tool_call is registered: %s", async (version, registered, observation) => {
  const seen = await python(`
    host = Host("observer", "${version}").load()
    first = ${EVENTS}[0]
    reply(["pre_tool_call" in host.hooks, first["observes_pre_tool"], first["lifecycle_observation"]])`);
  expect(seen).toEqual([registered, registered, observation]);
});

test("deletes its own files after seven days, and no others", async () => {
  const left = await python(`
    ages = {"events/1-aaaaaaaa-1.jsonl": 7.1, "events/2-bbbbbbbb-1.jsonl": 6.9, "events/notes.jsonl": 30,
            "health/1-aaaaaaaa.json": 7.1, "health/2-bbbbbbbb.json": 6.9}
    for name, days in ages.items():
        path = HOME / "observer" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (time.time() - days * 86400,) * 2)
    Host("observer").load()
    reply([name for name in ages if (HOME / "observer" / name).exists()])`);
  expect(left).toEqual(["events/2-bbbbbbbb-1.jsonl", "events/notes.jsonl", "health/2-bbbbbbbb.json"]);
});

test("starts a new file each day, and after its file was torn or deleted", async () => {
  const sequence = await python(`
    host = Host("observer").load()
    turn = lambda: host.emit("on_session_end", session_id="s")
    newest = lambda: max(HOME.glob("observer/events/*"))
    newest().unlink()
    turn()
    torn = newest()
    torn.write_text(torn.read_text() + '{"se')
    turn()
    torn.unlink()
    host.module("ledger").ROTATE_SECONDS = -1
    turn()
    reply([[line["seq"], line["event"]] for line in ${EVENTS}])`);
  const file = [
    [1, "capability"],
    [2, "turn.end"],
  ];
  expect(sequence).toEqual([...file, ...file]);
});

test("the heartbeat renews the health file and adds nothing to the ledger", async () => {
  const seen = await python(`${UNTIL}
    host = Host("observer")
    host.module("recorder").HEARTBEAT_SECONDS = 0.02
    host.load()
    first = ${HEALTH}["updated_at"]
    until(lambda: ${HEALTH}["updated_at"] > first)
    running = ${HEALTH}["state"]
    host.unload()
    reply([running, ${HEALTH}["state"], len(${EVENTS}), threading.active_count()])`);
  expect(seen).toEqual(["running", "stopped", 1, 1]);
});

test("takes back its 'stopped' when logging was only reconfigured, and still hears the real exit", async () => {
  const states = await python(`${UNTIL}
    import logging.config
    host = Host("observer").load()
    host.module("recorder").RESUME_SECONDS = 0.2
    first = ${HEALTH}["updated_at"]
    logging.config.dictConfig({"version": 1})
    until(lambda: ${HEALTH}["updated_at"] > first and ${HEALTH}["state"] == "running")
    host.module("recorder").RESUME_SECONDS = 60
    host.emit("on_session_start", session_id="s")
    logging.shutdown()
    reply([${HEALTH}["state"], ${EVENTS}[-1]["event"]])`);
  expect(states).toEqual(["stopped", "session.start"]);
});

test.each([
  ["MAX_QUEUED_EVENTS", 10],
  ["MAX_QUEUED_CHARS", 1000],
])("a queue full by %s reports exactly what it dropped", async (limit, value) => {
  const counts = await python(`
    host = Host("observer").load()
    recorder = host.module("recorder")
    recorder.${limit} = ${value}
    with recorder.shared()._lock:
        for call in range(25):
            host.emit("post_tool_call", tool_call_id=str(call), result="x" * 100)
    host.unload()
    reply([sum(line["event"] == "tool.end" for line in ${EVENTS}), [l["count"] for l in ${EVENTS} if "count" in l]])`);
  expect(counts).toEqual([10, [15]]);
});

test("losses to a blocked folder are in the health file, then move to the ledger", async () => {
  const seen = await python(`
    (HOME / "observer").mkdir()
    (HOME / "observer/events").touch()
    host = Host("observer").load()
    host.emit("on_session_start", session_id="s")
    host.emit("on_session_end", session_id="s")
    during = ${HEALTH}
    (HOME / "observer/events").unlink()
    host.emit("on_session_end", session_id="s")
    after = ${HEALTH}
    reply([[h["healthy"], h.get("unreported_drops")] for h in (during, after)] + [${EVENTS}[-1]["count"]])`);
  expect(seen).toEqual([[false, 2], [true, null], 2]);
});

test("the end of a session is written at once, not with the next batch", async () => {
  const event = await python(`${UNTIL}
    host = Host("observer").load()
    host.module("recorder").BATCH_SECONDS = 3600
    host.emit("on_session_finalize", session_id="s")
    until(lambda: len(${EVENTS}) == 2)
    reply(${EVENTS}[-1]["event"])`);
  expect(event).toBe("session.finalize");
});

test("a callback that ends after the unload is still recorded, and leaves no thread", async () => {
  const seen = await python(`${UNTIL}
    host = Host("observer").load()
    host.unload()
    host.emit("post_tool_call", tool_call_id="late")
    until(lambda: threading.active_count() == 1)
    reply([${EVENTS}[-1]["tool_call_id"], ${HEALTH}["state"]])`);
  expect(seen).toEqual(["late", "stopped"]);
});

test("fingerprints are of the arguments at the time of the callback, keyed by profile", async () => {
  const [requested, reordered, executed, blocked, elsewhere] = await python<(string | null)[]>(`
    host = Host("observer").load()
    args = {"a": [1], "b": 2}
    with host.module("recorder").shared()._lock:
        host.emit("pre_tool_call", args=args)
        args["a"].append(2)
    host.emit("pre_tool_call", args={"b": 2, "a": [1]})
    host.emit("post_tool_call", args=args, status="ok")
    host.emit("post_tool_call", args=args, status="blocked")
    host.home = HOME / "other"
    host.home.mkdir()
    host.emit("pre_tool_call", args={"a": [1], "b": 2})
    host.unload()
    found = ${EVENTS}[1:] + lines("other/observer/events/*")[1:]
    reply([line.get("args_fingerprint") or line.get("executed_fingerprint") for line in found])`);
  expect(requested).toMatch(/^[0-9a-f]{32}$/);
  expect(reordered).toBe(requested);
  expect(new Set([requested, executed, elsewhere, null]).size).toBe(4);
  expect(blocked).toBeNull();
});

test("a subagent's records go to its parent's home, with its wait and its schema result", async () => {
  const seen = await python(`
    host = Host("observer").load()
    host.home = HOME / "other"
    host.home.mkdir()
    host.emit("subagent_start", parent_session_id="p", child_session_id="c")
    result = {"results": [{"task_index": 0, "status": "completed", "schema_valid": False, "summary": "text"}]}
    host.emit("post_tool_call", session_id="p", tool_name="delegate_task", status="ok", result=json.dumps(result))
    host.home = HOME
    host.emit("pre_llm_call", session_id="c")
    host.unload()
    _, _, call, turn = lines("other/observer/events/*")
    reply([len(${EVENTS}), call["children"], turn["queue_wait_ms"] >= 0])`);
  expect(seen).toEqual([1, [{ task_index: 0, status: "completed", schema_valid: false }], true]);
});

test("counts tool results in all three request formats", async () => {
  const results = [
    { role: "tool", content: "é" },
    { type: "function_call_output", output: "b" },
    { type: "tool_result", content: "c" },
  ];
  const messages = [{ role: "user", content: "hi" }, results[0], results[1], { role: "user", content: [results[2]] }];
  const record = await python(`
    host = Host("observer").load()
    host.emit("pre_api_request", request_messages=${JSON.stringify(messages)})
    host.unload()
    reply(${EVENTS}[-1])`);
  const bytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
  expect(record).toMatchObject({
    messages_bytes: bytes(messages),
    tool_results: 3,
    tool_results_bytes: results.reduce((sum, result) => sum + bytes(result), 0),
  });
});

test("a terminal size is exact only when nothing was cut, added or replaced", async () => {
  const sizes = await python(String.raw`
    measure = Host("observer").module("terminal").measure
    notice = "\n\n... [OUTPUT TRUNCATED - 90,000 chars omitted out of 100,000 total] ...\n\n"
    reply([measure(text, True) for text in
           ["é\n", "a\ufffd", "ab\n[Command timed out after 1s]", "h" * 4000 + notice + "t" * 5900, "abc" + notice]])`);
  const floors = [2, 2, 99_900, 3].map((floor) => ({ output_bytes_at_least: floor }));
  expect(sizes).toEqual([{ output_bytes: 3 }, ...floors]);
});

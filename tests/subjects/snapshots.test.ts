import { expect, test } from "vitest";
import { python } from "./python.ts";

const SETUP = `
    host = Host("snapshots").load()
    path = HOME / "snapshots/snapshots.db"
    def send(text, **more):
        host.emit("llm_request", request={"messages": [{"role": "user", "content": text}]}, **more)
    def rows(table="snapshots"):
        database = sqlite3.connect(path)
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute("SELECT * FROM " + table)]
    def texts():
        return [json.loads(row["request_body"])["messages"][0]["content"][:5] for row in rows()]`;

test("no key is stored, wherever the request holds it", async () => {
  const [row, leaked] = await python<[{ request_body: string }, boolean]>(`${SETUP}
    os.environ["ACME_API_KEY"] = "hidden-in-the-environment"
    host.emit("llm_request", base_url="https://me:hidden@example.test:8/hidden?key=hidden", request={
        "messages": [{"role": "user", "content": "hidden-in-the-environment and hidden-in-a-header"}],
        "max_tokens": 5, "timeout": object(), "extra_query": {"key": "hidden"},
        "extra_headers": {"Authorization": "Bearer hidden-in-a-header"},
        "extra_body": {"route": [{"api_key": "hidden"}], "prompt_cache_key": "kept"}})
    reply([rows()[0], b"hidden" in path.read_bytes()])`);
  expect(leaked).toBe(false);
  expect(row).toMatchObject({ base_url: "https://example.test:8", redacted: 1 });
  expect(JSON.parse(row.request_body)).toEqual({
    messages: [{ role: "user", content: "[redacted] and [redacted]" }],
    max_tokens: 5,
    route: [{ api_key: "[redacted]" }],
    prompt_cache_key: "kept",
  });
});

test("a key that only its shape gives away is masked, and words that merely look alike are kept", async () => {
  const tail = "a1B2".repeat(9);
  const kept = `task-${tail} sk-short hf_hub_download_with_a_long_and_plain_name`;
  const text = (...keys: string[]) => `${keys[0]}\n${keys[1]} {"token": "${keys[2]}"} ${kept}`;
  const stored = await python(`${SETUP}
    send(${JSON.stringify(text(`AIza${tail}`, `sk-ant-${tail}`, `ghp_${tail}`))})
    reply(json.loads(rows()[0]["request_body"])["messages"][0]["content"])`);
  expect(stored).toBe(text("[redacted]", "[redacted]", "[redacted]"));
});

test("finds prefill, history and injected context, and leaves them null without the turn", async () => {
  const [known, unknown] = await python<object[]>(String.raw`${SETUP}
    say = lambda role, text: {"role": role, "content": text}
    history = [say("user", "first"), say("assistant", "reply")]
    host.emit("pre_llm_call", turn_id="t", user_message="now", is_first_turn=False,
              conversation_history=history + [say("user", "now")])
    current = say("user", "now\n\n<memory-context>m</memory-context>\n\nplug")
    request = {"messages": [say("system", "s"), say("assistant", "prefill"), *history, current], "tools": [{}]}
    host.emit("llm_request", turn_id="t", request=request)
    host.emit("llm_request", turn_id="other", request=request)
    reply(rows())`);
  expect(known).toMatchObject({
    turn_index: 2,
    is_first_turn: 0,
    message_count: 5,
    tool_count: 1,
    prefill_count: 1,
    history_message_count: 2,
    approx_injected_tokens: 10,
    has_memory_context: 1,
    has_plugin_context: 1,
  });
  expect(unknown).toMatchObject({ has_system_prompt: 1, has_prefill: null, approx_injected_tokens: null });
});

test("retention removes old requests from the file, by age and by size", async () => {
  const seen = await python(`${SETUP}
    send("stale-request")
    with sqlite3.connect(path) as database:
        database.execute("UPDATE snapshots SET captured_at = captured_at - 7.1 * 86400")
    send("large" * 100_000)
    by_age = [texts(), b"stale-request" in path.read_bytes()]
    host.module("store").MAX_DATABASE_BYTES = 100_000
    send("small")
    reply([by_age, texts(), path.stat().st_size < 100_000])`);
  expect(seen).toEqual([[["large"], false], ["small"], true]);
});

test("requests wait out a locked database up to a bound, and the rest are counted", async () => {
  const seen = await python(`${SETUP}
    store = host.module("store")
    store.BUSY_SECONDS, store.MAX_WAITING_CHARS = 0, 2.5 * store.ROW_CHARS
    send("a")
    lock = sqlite3.connect(path)
    lock.execute("BEGIN EXCLUSIVE")
    send("b"), send("c"), send("d")
    lock.close()
    host.emit("on_session_end")
    reply([texts(), [row["count"] for row in rows("drops")]])`);
  expect(seen).toEqual([["a", "b", "c"], [1]]);
});

test("a request that is not JSON gets a row with no body, and a lone surrogate survives", async () => {
  const bodies = await python(String.raw`${SETUP}
    loop = []
    loop.append(loop)
    for content in (loop, float("nan"), object(), "\ud800"):
        send(content)
    reply([row["request_body"] and json.loads(row["request_body"])["messages"][0]["content"] for row in rows()])`);
  expect(bodies).toEqual([null, null, null, "\ud800"]);
});

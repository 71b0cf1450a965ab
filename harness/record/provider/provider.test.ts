import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { duplexPair } from "node:stream";
import { gzipSync } from "node:zlib";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { WireExchange } from "../../model/history.ts";
import { costUsd } from "../../model/prices.ts";
import type { ScriptReply, ScriptTurn } from "../../model/script/dialogue.ts";
import type { Script } from "../../model/script/script.ts";
import { MODEL } from "./billing.ts";
import { createProvider, MAX_BODY_BYTES } from "./provider.ts";

/** Bedrock has a file of its own. */
const API_FORMATS = ["chat", "anthropic", "responses"] as const;
type ApiFormat = (typeof API_FORMATS)[number];

const USAGE = {
  input_tokens: 101,
  output_tokens: 53,
  cache_read_tokens: 29,
  cache_write_tokens: 13,
  reasoning_tokens: 7,
};
const TEXT = "naïve 🙂 text";
const CALLS = ["a", "b"].map((id) => ({
  id,
  fixture: "read",
  tool: "read_file",
  argumentsText: `{"path":"${id}"}`,
  outcome: "ok" as const,
}));

function reply(id: string, fields: Partial<ScriptReply> = {}): ScriptReply {
  return { id, kind: "ok", httpStatus: 200, text: TEXT, calls: [], usage: USAGE, ...fields };
}

function turn(id: string, replies: ScriptReply[], parentCall?: string): ScriptTurn {
  return { id, marker: `[${id}]`, replies, parentCall } as ScriptTurn;
}

async function serve(turns: ScriptTurn[], auxiliary: ScriptReply[] = [], pluginReply?: string) {
  const exchanges: WireExchange[] = [];
  const script = { turns, auxiliary } as Script;
  const provider = createProvider({ script, pluginReply, onExchange: (exchange) => exchanges.push(exchange) });
  const listener = createServer(provider.accept).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => {
    provider.close();
    listener.close();
  });
  const origin = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  const post = (path: string, body: object) => fetch(origin + path, { method: "POST", body: JSON.stringify(body) });
  return { provider, exchanges, origin, post };
}

const openAi = (origin: string) => new OpenAI({ baseURL: `${origin}/v1`, apiKey: "key", maxRetries: 0 });

/** Asks through the official SDK, and gives the reply in one shape. */
const ask: Record<ApiFormat, (origin: string, stream: boolean) => Promise<Record<string, unknown>>> = {
  async chat(origin, stream) {
    const { completions } = openAi(origin).chat;
    const request = {
      model: MODEL,
      messages: [{ role: "user" as const, content: "[t]" }],
      tools: [{ type: "function" as const, function: { name: "read_file" } }],
    };
    const { choices, usage } = await (stream
      ? completions.stream({ ...request, stream_options: { include_usage: true } }).finalChatCompletion()
      : completions.create(request));
    return {
      text: choices[0]?.message.content,
      calls: (choices[0]?.message.tool_calls ?? []).map((call) => [
        call.id,
        "function" in call && call.function.arguments,
      ]),
      short: choices[0]?.finish_reason === "length",
      usage,
    };
  },
  async anthropic(origin, stream) {
    const { messages } = new Anthropic({ baseURL: origin, apiKey: "key", maxRetries: 0 });
    const request = {
      model: MODEL,
      max_tokens: 100,
      messages: [{ role: "user" as const, content: "[t]" }],
      tools: [{ name: "read_file", input_schema: { type: "object" as const } }],
    };
    const message = await (stream ? messages.stream(request).finalMessage() : messages.create(request));
    return {
      text: message.content.find((block) => block.type === "text")?.text,
      calls: message.content
        .filter((block) => block.type === "tool_use")
        .map((use) => [use.id, JSON.stringify(use.input)]),
      short: message.stop_reason === "max_tokens",
      usage: message.usage,
    };
  },
  async responses(origin, stream) {
    const { responses } = openAi(origin);
    const request = {
      model: MODEL,
      input: "[t]",
      tools: [{ type: "function" as const, name: "read_file", parameters: {}, strict: false }],
    };
    const response = await (stream ? responses.stream(request).finalResponse() : responses.create(request));
    const items: OpenAI.Responses.ResponseOutputItem[] = response.output;
    return {
      text: items.find((item) => item.type === "message")?.content.find((part) => part.type === "output_text")?.text,
      calls: items.filter((item) => item.type === "function_call").map((call) => [call.call_id, call.arguments]),
      short: response.status === "incomplete",
      usage: response.usage,
    };
  },
};

const WIRE_USAGE: Record<ApiFormat, object> = {
  chat: {
    prompt_tokens: 143,
    completion_tokens: 53,
    prompt_tokens_details: { cached_tokens: 29, cache_write_tokens: 13 },
    completion_tokens_details: { reasoning_tokens: 7 },
  },
  anthropic: {
    input_tokens: 101,
    output_tokens: 53,
    cache_read_input_tokens: 29,
    cache_creation_input_tokens: 13,
    output_tokens_details: { thinking_tokens: 7 },
  },
  responses: {
    input_tokens: 143,
    output_tokens: 53,
    input_tokens_details: { cached_tokens: 29, cache_write_tokens: 13 },
    output_tokens_details: { reasoning_tokens: 7 },
  },
};

describe.each(API_FORMATS.flatMap((api) => [true, false].map((streamed) => ({ api, streamed }))))(
  "$api, streamed: $streamed",
  ({ api, streamed }) => {
    async function answering(fields: Partial<ScriptReply>) {
      const { origin, exchanges } = await serve([turn("t", [reply("r", fields)])]);
      return { answer: ask[api](origin, streamed), exchanges };
    }

    it("sends text, tool calls and usage", async () => {
      const { answer, exchanges } = await answering({ calls: CALLS });
      const calls = CALLS.map((call) => [call.id, call.argumentsText]);
      expect(await answer).toMatchObject({ text: TEXT, calls, short: false, usage: WIRE_USAGE[api] });
      expect(exchanges).toMatchObject([{ kind: "scripted", api, streamed, turn: "t", reply: "r", usage: USAGE }]);
      expect(exchanges[0]?.costUsd).toBeCloseTo((101 * 3 + 53 * 15 + 29 * 0.25 + 13 * 4) / 1e6, 12);
    });

    it("sends tool calls with no text", async () => {
      const { answer } = await answering({ text: "", calls: CALLS });
      expect((await answer).calls).toHaveLength(2);
    });

    it("ends for want of tokens, and bills them", async () => {
      const { answer } = await answering({ kind: "length" });
      expect(await answer).toMatchObject({ short: true, usage: WIRE_USAGE[api] });
    });

    it("reports no tokens when the script has none", async () => {
      const { answer, exchanges } = await answering({ usage: null });
      const { usage } = await answer;
      if (api === "anthropic")
        expect([usage, exchanges[0]?.usage]).toMatchObject([{ input_tokens: 0 }, { input_tokens: 0 }]);
      else expect([usage ?? null, exchanges[0]?.usage]).toEqual([null, null]);
    });

    it("drops the connection part-way", async () => {
      const { answer, exchanges } = await answering({ kind: "cut" });
      await expect(answer).rejects.toThrow();
      expect(exchanges).toMatchObject([{ httpStatus: 200, usage: null }]);
      if (streamed) expect(exchanges[0]?.responseBody).toContain('"naïve "');
    });

    it("fails with the scripted status and text", async () => {
      const { answer, exchanges } = await answering({ kind: "error", httpStatus: 429 });
      const error = await answer.catch((thrown) => thrown);
      expect(error).toMatchObject({ status: 429, message: expect.stringContaining(TEXT) });
      expect(error.headers.get("retry-after")).toBe("0.1");
      expect(exchanges).toMatchObject([{ httpStatus: 429, usage: null }]);
    });
  },
);

describe("usage", () => {
  const messages = [{ role: "user" as const, content: "Hello" }];

  it("has only OpenAI's own fields in the Responses format", async () => {
    const { origin } = await serve([turn("t", [reply("r")])]);
    expect((await ask.responses(origin, true)).usage).toEqual({ ...WIRE_USAGE.responses, total_tokens: 196 });
  });

  it.each([
    [undefined, []],
    [{ include_usage: false }, []],
    [{ include_usage: true }, [null, null, null, WIRE_USAGE.chat]],
  ])("is in a chat stream only if it is asked for: %j", async (options, expected) => {
    const { origin, exchanges } = await serve([], [reply("aux")]);
    const request = { model: MODEL, messages, stream: true as const, stream_options: options };
    const usages = [];
    for await (const chunk of await openAi(origin).chat.completions.create(request)) {
      if ("usage" in chunk) usages.push(chunk.usage);
    }
    expect(usages).toMatchObject(expected);
    expect(exchanges[0]?.usage).toEqual(options?.include_usage ? USAGE : null);
  });
});

describe("a request that a real provider would refuse", () => {
  const messages = [{ role: "user" as const, content: "[t]" }];

  it("gets OpenAI's error, and uses up no reply", async () => {
    const { origin, exchanges } = await serve([turn("t", [reply("r")])]);
    const parameters = { type: "object", properties: { paths: { type: "array" } } };
    const tools = [{ type: "function" as const, function: { name: "tidy", parameters } }];
    await expect(
      openAi(origin).chat.completions.create({ model: MODEL, messages, tools, stream: true }),
    ).rejects.toMatchObject({
      status: 400,
      type: "invalid_request_error",
      param: "tools[0].function.parameters",
      code: "invalid_function_parameters",
    });
    await ask.chat(origin, true);
    const refusal = { tool: "tidy", reason: expect.stringContaining("#/properties/paths has no items") };
    expect(exchanges).toMatchObject([
      { kind: "refused", httpStatus: 400, api: "chat", turn: "t", usage: null, refusal },
      { kind: "scripted", reply: "r" },
    ]);
  });

  it("gets Anthropic's error", async () => {
    const { origin, exchanges } = await serve([turn("t", [reply("r")])]);
    const client = new Anthropic({ baseURL: origin, apiKey: "key", maxRetries: 0 });
    const tools = [{ name: "my.tool", input_schema: { type: "object" as const } }];
    await expect(client.messages.create({ model: MODEL, max_tokens: 100, messages, tools })).rejects.toMatchObject({
      status: 400,
      error: {
        type: "error",
        error: { type: "invalid_request_error", message: expect.stringContaining("tools[0].name") },
      },
    });
    expect(exchanges).toMatchObject([{ kind: "refused", turn: "t", refusal: { tool: "my.tool" } }]);
  });
});

describe("routing", () => {
  const tools = [{ type: "function", function: { name: "read_file" } }];
  const user = (content: unknown) => ({ role: "user", content });
  const turns = () => [turn("one", [reply("1")]), turn("two", [reply("2")]), turn("child", [reply("3")], "call")];

  it.each([
    ["the last marker", [user("[one]"), user("[two]")], "two"],
    ["the last marker of a merged message", [user("[two] [one]")], "one"],
    ["a marker before a continuation", [user("[one]"), user("Continue.")], "one"],
    ["a child by its first message", [user([{ type: "text", text: "[child]" }])], "child"],
    ["a parent that is told its child's goal", [user("[one]"), user("Finished: [child]")], "one"],
    ["no marker from other roles", [user("[one]"), { role: "assistant", content: "[two]" }], "one"],
  ])("follows %s", async (_, messages, expected) => {
    const { post, exchanges } = await serve(turns());
    await post("/v1/chat/completions", { messages, tools });
    expect(exchanges).toMatchObject([{ kind: "scripted", turn: expected }]);
  });

  it.each([
    [
      "/v1/chat/completions",
      {
        tools,
        messages: [
          user("[one]"),
          {
            role: "assistant",
            tool_calls: [{ id: "a", type: "function", function: { name: "read_file", arguments: "{}" } }],
          },
          { role: "tool", tool_call_id: "a", content: "[two]" },
        ],
      },
    ],
    [
      "/v1/messages",
      {
        tools: [{ name: "read_file", input_schema: { type: "object" } }],
        messages: [
          user("[one]"),
          { role: "assistant", content: [{ type: "tool_use", id: "a", name: "read_file", input: {} }] },
          user([{ type: "tool_result", tool_use_id: "a", content: "[two]" }]),
        ],
      },
    ],
    [
      "/v1/responses",
      {
        tools: [{ type: "function", name: "read_file" }],
        input: [
          user("[one]"),
          { type: "function_call", call_id: "a", name: "read_file", arguments: "{}" },
          { type: "function_call_output", call_id: "a", output: "[two]" },
        ],
      },
    ],
  ])("keeps the tool results of %s, and does not route by them", async (path, request) => {
    const { post, exchanges } = await serve(turns());
    await post(path, request);
    expect(exchanges).toMatchObject([{ kind: "scripted", turn: "one", toolResults: { a: "[two]" } }]);
  });

  it("ends a turn that has no reply left", async () => {
    const { origin, exchanges } = await serve([turn("t", [])]);
    expect(await ask.chat(origin, true)).toMatchObject({ text: "Done.", calls: [] });
    expect(exchanges).toMatchObject([{ kind: "unscripted", turn: "t", reply: undefined, usage: null }]);
  });

  it("keeps requests without tools apart from the turn", async () => {
    const { post, exchanges } = await serve(turns(), [reply("aux")], "verdict: fine");
    for (const _ of [1, 2]) {
      expect(await (await post("/v1/chat/completions", { messages: [user("[one]")] })).text()).toContain(
        "verdict: fine",
      );
    }
    expect(exchanges).toMatchObject([
      { kind: "auxiliary", reply: "aux", usage: USAGE },
      { kind: "auxiliary", reply: "aux", usage: { ...USAGE, input_tokens: USAGE.input_tokens + 1 } },
    ]);
  });

  it.each(["{", "[]", "null"])("refuses the body %s without using a reply", async (body) => {
    const { origin, exchanges } = await serve([], [reply("aux")]);
    expect((await fetch(`${origin}/v1/responses`, { method: "POST", body })).status).toBe(400);
    expect(exchanges).toMatchObject([{ kind: "refused", body, usage: null }]);
  });
});

describe("other requests", () => {
  it("lists the model at the prices that it charges", async () => {
    const { origin } = await serve([]);
    const { data } = await openAi(origin).models.list();
    expect(data).toMatchObject([{ id: MODEL, context_length: expect.any(Number) }]);
    const { pricing: price } = data[0] as unknown as {
      pricing: Record<"prompt" | "completion" | "input_cache_read" | "input_cache_write", number>;
    };
    const listed =
      101 * price.prompt + 53 * price.completion + 29 * price.input_cache_read + 13 * price.input_cache_write;
    expect(costUsd(USAGE)).toBeCloseTo(listed, 12);
  });

  it("is neither LM Studio nor Ollama", async () => {
    const { origin, post, exchanges } = await serve([]);
    await fetch(`${origin}/api/v1/models`);
    await post("/api/show", { name: MODEL });
    expect(exchanges).toMatchObject(Array(2).fill({ kind: "probe", httpStatus: 404 }));
  });

  it("keeps an export as it was sent", async () => {
    const { origin, exchanges } = await serve([]);
    const body = gzipSync("spans");
    const headers = { "content-type": "application/x-protobuf", "content-encoding": "gzip" };
    const response = await fetch(`${origin}/v1/traces`, { method: "POST", headers, body });
    expect([response.status, response.headers.get("content-type"), await response.text()]).toEqual([
      200,
      "application/x-protobuf",
      "",
    ]);
    expect(exchanges).toMatchObject([{ kind: "export", headers, body: body.toString("base64") }]);
  });

  it("records a stalled export, leaves it unanswered and serves the rest", async () => {
    const { provider, origin, post, exchanges } = await serve([]);
    provider.stallExports();
    const outcome = post("/v1/traces", {}).then(
      () => "answered",
      () => "dropped",
    );
    await vi.waitFor(() => expect(exchanges).toMatchObject([{ kind: "export", httpStatus: 0 }]));
    expect((await fetch(`${origin}/v1/models`)).status).toBe(200);
    provider.close();
    expect(await outcome).toBe("dropped");
  });

  it("refuses a body past the limit", async () => {
    const { origin, exchanges } = await serve([]);
    const response = await fetch(`${origin}/v1/traces`, { method: "POST", body: Buffer.alloc(MAX_BODY_BYTES + 1) });
    expect(response.status).toBe(413);
    expect(exchanges).toMatchObject([{ kind: "oversize", body: "" }]);
  });
});

describe("a connection in memory", () => {
  async function sending(bytes: string) {
    const { provider, exchanges } = await serve([], [reply("aux", { kind: "cut" })]);
    const [near, far] = duplexPair();
    provider.accept(far);
    near.write(bytes);
    return { near, far, exchanges };
  }

  it("is reported before it is answered, and gets the first part of a cut reply", async () => {
    const body = JSON.stringify({ stream: true, messages: [{ role: "user", content: "Hello" }] });
    const { near, far, exchanges } = await sending(
      `POST /v1/chat/completions HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
    let received = "";
    const reported: number[] = [];
    near.on("data", (chunk) => {
      received += chunk;
      reported.push(exchanges.length);
    });
    await once(far, "close");
    expect(reported[0]).toBe(1);
    expect(received).toContain("naïve");
    expect(received).not.toContain("[DONE]");
  });

  it("keeps bytes that are not HTTP", async () => {
    const { exchanges } = await sending("raw secret\n");
    await vi.waitFor(() => expect(exchanges).toMatchObject([{ kind: "export", body: btoa("raw secret\n") }]));
  });

  it("keeps an export that was abandoned half-way", async () => {
    const { near, exchanges } = await sending("POST /v1/logs HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\nhalf");
    near.end();
    await vi.waitFor(() => expect(exchanges).toMatchObject([{ kind: "export", body: btoa("half") }]));
  });
});

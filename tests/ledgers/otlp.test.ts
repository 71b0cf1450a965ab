import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { read } from "./reading.ts";

// Protobuf is written here from OTLP's field numbers, so that the reader's schema is not tested against itself.
const varint = (number) => (number < 128 ? [number] : [(number % 128) + 128, ...varint(Math.floor(number / 128))]);
const whole = (field, number) => Buffer.from([...varint(field * 8), ...varint(number)]);
const part = (field, ...parts) => {
  const body = Buffer.concat(parts.map((each) => Buffer.from(each)));
  return Buffer.concat([Buffer.from([...varint(field * 8 + 2), ...varint(body.length)]), body]);
};
const nanos = (field, ms) =>
  Buffer.concat([Buffer.from([field * 8 + 1]), Buffer.from(BigUint64Array.of(BigInt(ms) * 1_000_000n).buffer)]);
const attribute = (field, key, value) => part(field, part(1, key), part(2, value));

const TRACE = "ab".repeat(16);
const ENCODINGS = {
  protobuf: (spans) => {
    const encode = ({ id, parent = "", call, tokens, failed }) =>
      part(
        2,
        part(1, Buffer.from(TRACE, "hex")),
        part(2, Buffer.from(id, "hex")),
        part(4, Buffer.from(parent, "hex")),
        part(5, "tool"),
        whole(6, 1),
        nanos(7, 1000),
        nanos(8, 1250),
        attribute(9, "call.id", part(1, call)),
        attribute(9, "tokens", whole(3, tokens)),
        part(15, whole(3, failed ? 2 : 1)),
      );
    return part(1, part(1, attribute(1, "service.name", part(1, "mine"))), part(2, ...spans.map(encode)));
  },
  json: (spans) => {
    const encode = ({ id, parent, call, tokens, failed }) => ({
      traceId: TRACE.toUpperCase(),
      spanId: id,
      parentSpanId: parent,
      name: "tool",
      startTimeUnixNano: "1000000000",
      endTimeUnixNano: 1250000000,
      attributes: [
        { key: "call.id", value: { stringValue: call } },
        { key: "tokens", value: { intValue: `${tokens}` } },
      ],
      status: { code: failed ? 2 : 1 },
    });
    const resource = { attributes: [{ key: "service.name", value: { stringValue: "mine" } }] };
    return JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ spans: spans.map(encode) }] }] });
  },
};
const PACKINGS = { identity: Buffer.from, gzip: gzipSync, deflate: deflateSync };

function sent(body, { type = "protobuf", packing = "identity", ...rest } = {}) {
  const headers = {
    "content-type": type === "json" ? "application/json" : "application/x-protobuf",
    "content-encoding": packing,
  };
  const bytes = (PACKINGS[packing] ?? Buffer.from)(body);
  return {
    type: "wire",
    kind: "export",
    path: "/v1/traces",
    httpStatus: 200,
    headers,
    body: bytes.toString("base64"),
    ...rest,
  };
}

const FIELDS = {
  call: "attributes.call.id",
  input_tokens: "attributes.tokens",
  status: "status",
  duration_ms: "duration_ms",
  provider: "resource.service.name",
};
const receive = (history, fields = FIELDS) =>
  read({ format: "otlp", records: [{ event: "tool.end", fields }] }, { history });
const SPAN = { id: "01".repeat(8), call: "a", tokens: 0 };

test("spans give the same records in every encoding and compression", () => {
  const span = fc.record({
    id: fc.constant(SPAN.id),
    call: fc.string({ unit: "grapheme", minLength: 1 }),
    tokens: fc.nat(),
    failed: fc.boolean(),
  });
  const batch = fc.record({
    spans: fc.array(span),
    type: fc.constantFrom("protobuf", "json"),
    packing: fc.constantFrom(...Object.keys(PACKINGS)),
  });
  const property = fc.property(fc.array(batch, { maxLength: 4 }), (batches) => {
    const { fields, problems } = receive(batches.map(({ spans, ...how }) => sent(ENCODINGS[how.type](spans), how)));
    const wanted = ({ call, tokens, failed }) => ({
      call,
      input_tokens: tokens,
      status: failed ? "error" : "ok",
      duration_ms: 250,
      provider: "mine",
    });
    expect([fields, problems]).toEqual([batches.flatMap(({ spans }) => spans.map(wanted)), []]);
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
});

test("the level above a span is its parent, even from a later export", () => {
  const child = sent(ENCODINGS.protobuf([{ ...SPAN, id: "02".repeat(8), parent: SPAN.id, call: "b" }]));
  const { fields } = receive([child, sent(ENCODINGS.json([SPAN]), { type: "json" })], {
    session: "../attributes.call.id",
  });
  expect(fields).toEqual([{ session: "a" }, {}]);
});

test("log records are read, and metrics passed over", () => {
  const log = part(
    2,
    nanos(1, 5000),
    part(5, part(1, '{"id": "a"}')),
    attribute(6, "ok", whole(2, 0)),
    part(12, "done"),
  );
  const body = part(1, part(2, log));
  const history = ["/otlp/v1/logs?x=1", "/v1/metrics"].map((path) => sent(body, { path }));
  expect(
    receive(history, { call: "body.id", timestamp: "timestamp", healthy: "attributes.ok", tool: "name" }),
  ).toMatchObject({
    fields: [{ call: "a", timestamp: 5000, healthy: false, tool: "done" }],
    problems: [],
  });
});

test("an export that was not answered does not count, and one accepted twice counts twice", () => {
  const body = ENCODINGS.protobuf([SPAN]);
  expect(receive([sent(body, { httpStatus: 0 }), sent(body), sent(body, { path: "/" })]).fields).toHaveLength(2);
});

const deep = (depth) => (depth === 0 ? part(1, "x") : part(5, part(1, deep(depth - 1))));

test.each([
  ["a cut body", sent(ENCODINGS.protobuf([SPAN]).subarray(0, 40)), ["malformed"]],
  ["JSON of another shape", sent('{"resourceSpans": [7, null]}', { type: "json" }), ["malformed"]],
  ["text for another service", sent("words", { type: "json", path: "/notify" }), []],
  ["deep values", sent(part(1, part(2, part(2, attribute(9, "x", deep(200)))))), ["unreadable"]],
  ["an unknown compression", sent("x", { packing: "zstd" }), ["unreadable"]],
  ["gRPC", sent("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", { path: "", httpStatus: 0 }), ["unreadable"]],
  ["a request past the limit", sent("", { kind: "oversize", httpStatus: 413 }), ["unreadable"]],
])("%s hides no later export", (_, exchange, kinds) => {
  expect(receive([exchange, sent(ENCODINGS.protobuf([SPAN]))])).toMatchObject({ kinds, fields: [{ call: "a" }] });
});

import { isDeepStrictEqual } from "node:util";
import { difference } from "../interference/normalise.ts";
import { type Claim, recordCheck } from "./claim.ts";

type Body = Record<string, unknown>;

/** Hermes adds these after the last point at which a plugin sees the request. */
const TRANSPORT_FIELDS = ["stream", "stream_options"];

function withoutTransport(body: unknown): unknown {
  if (typeof body !== "object" || body === null) return body;
  return Object.fromEntries(Object.entries(body).filter(([name]) => !TRANSPORT_FIELDS.includes(name)));
}

function sorted(value: unknown): string {
  const sortKeys = (_: string, item: unknown): unknown =>
    typeof item === "object" && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item;
  return JSON.stringify(value, sortKeys) ?? "nothing";
}

export const requestsCheck = recordCheck(
  {
    id: "claims.requests",
    proves: "Each stored request is the one that went on the wire: its envelope, messages and tool schemas.",
    remedy: "Store the request from the `llm_request` middleware. The `request` argument of hooks is cut short.",
  },
  ({ record: { fields, mapping }, expected: { wire } }): Claim[] => {
    const mapped = (["request_body", "request_messages", "request_tools"] as const).filter((on) => mapping.fields[on]);
    if (!wire || mapped.length === 0) return [];
    const body = JSON.parse(wire.body) as Body;
    const truths = {
      request_body: withoutTransport(body),
      request_messages: body.messages ?? body.input,
      request_tools: body.tools,
    };
    return mapped.map((on) => {
      const stored = on === "request_body" ? withoutTransport(fields[on]) : fields[on];
      return {
        on,
        wrong:
          !isDeepStrictEqual(stored, truths[on]) && `its ${on} has ${difference(sorted(stored), sorted(truths[on]))}`,
      };
    });
  },
);

import type { Evidence } from "../../../model/evidence.ts";
import { difference } from "../interference/normalise.ts";
import { type Claim, recordCheck } from "./claim.ts";

type Body = Record<string, unknown>;

/** Hermes adds the first two after a plugin last sees the request. The rest are options of its client, and are not sent. */
const TRANSPORT_FIELDS = ["stream", "stream_options", "timeout", "extra_headers", "extra_query", "extra_body"];
/** For Bedrock the model goes into the path, and Hermes takes its own two notes out again. */
const BEDROCK_FIELDS = ["modelId", "__bedrock_converse__", "__bedrock_region__"];
const PLACEHOLDER = /^[^"\\]{0,32}$/;

function withoutTransport(body: unknown): unknown {
  if (typeof body !== "object" || body === null) return body;
  const fields = Object.entries({ ...body, ...((body as Body).extra_body as object | undefined) });
  return Object.fromEntries(fields.filter(([name]) => ![...TRANSPORT_FIELDS, ...BEDROCK_FIELDS].includes(name)));
}

function sorted(value: unknown): string {
  const sortKeys = (_: string, item: unknown): unknown =>
    typeof item === "object" && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item;
  return JSON.stringify(value, sortKeys) ?? "nothing";
}

/** The truth as it may be stored. A key that the contract may not keep takes the placeholder that stands in its place. */
function allowingRedaction(truth: string, stored: string, { script, contract }: Evidence): string {
  const keys = script.contents.filter(({ contentClass }) => contentClass === "api_key").map(({ text }) => text);
  if (contract.allow.content.includes("api_key")) return truth;
  // Some pins mask a key in a call's arguments before they send it again, and a plugin may take the mask for a key.
  const masks = [...keys.map((key) => `${key.slice(0, 6)}...${key.slice(-4)}`), /(?<=\\")\*{3}(?=\\")/];
  const [first = "", ...pieces] = [...keys, ...masks].reduce<string[]>(
    (parts, key) => parts.flatMap((part) => part.split(key)),
    [truth],
  );
  return pieces.reduce((text, piece) => {
    // The next character of the JSON ends the placeholder, even where the two texts differ further on.
    const standIn = stored.slice(text.length, stored.indexOf(piece.charAt(0), text.length));
    return text + (PLACEHOLDER.test(standIn) || keys.includes(standIn) ? standIn : "KEY") + piece;
  }, first);
}

export const requestsCheck = recordCheck(
  {
    id: "claims.requests",
    proves:
      "Each stored request is the one that went on the wire, keys aside: its envelope, messages and tool schemas.",
    remedy:
      "Store the whole request, and change nothing in it but keys. Take it from the `llm_request` middleware: the `request` argument of hooks is cut short.",
  },
  ({ record: { fields, mapping }, expected: { wire } }, evidence): Claim[] => {
    const mapped = (["request_body", "request_messages", "request_tools"] as const).filter((on) => mapping.fields[on]);
    if (!wire || mapped.length === 0) return [];
    const body = JSON.parse(wire.body) as Body;
    const truths = {
      request_body: withoutTransport(body),
      request_messages: body.messages ?? body.input,
      request_tools: body.tools ?? (body.toolConfig as Body | undefined)?.tools,
    };
    return mapped.map((on) => {
      const stored = sorted(on === "request_body" ? withoutTransport(fields[on]) : fields[on]);
      const truth = allowingRedaction(sorted(truths[on]), stored, evidence);
      return { on, wrong: stored !== truth && `its ${on} has ${difference(stored, truth)}` };
    });
  },
);

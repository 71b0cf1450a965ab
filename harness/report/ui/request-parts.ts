export interface Message {
  role: string;
  text: string;
  calls: { name: string; arguments: string }[];
}

/** A request in any of the provider formats, taken apart for reading. */
export interface RequestParts {
  /** Every top-level key but the messages and tools: the model, `system`, `instructions` and so on. */
  envelope: Record<string, unknown>;
  messages: Message[];
  tools: { name: string; schema: unknown }[];
}

/** Past this nesting a value is shown as the text that it was stored as. */
const MAX_DEPTH = 64;

export function objectOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value ?? undefined, null, 2) ?? "");
}

function fits(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => fits(inner, depth - 1));
}

/** The value of JSON text. Anything else comes back as it is. */
export function parsed(text: unknown): unknown {
  if (typeof text !== "string") return text;
  try {
    const value: unknown = JSON.parse(text);
    return fits(value, MAX_DEPTH) ? value : text;
  } catch {
    return text;
  }
}

export function requestParts(body: unknown): RequestParts {
  const { messages, input, tools, ...envelope } = Array.isArray(body) ? { messages: body } : objectOf(body);
  return {
    envelope,
    messages:
      typeof input === "string"
        ? [messageOf({ role: "user", content: input })]
        : listOf(messages ?? input).map(messageOf),
    tools: listOf(tools).map((schema) => ({ name: callOf(schema).name || textOf(objectOf(schema).type), schema })),
  };
}

export function messageOf(value: unknown): Message {
  const message = objectOf(value);
  if (message.type === "function_call") return { role: "assistant", text: "", calls: [callOf(message)] };
  if (message.type === "function_call_output") return { role: "tool", text: contentText(message.output), calls: [] };
  if (message.role === undefined) return { role: textOf(message.type) || "?", text: textOf(value), calls: [] };
  const isCall = (block: unknown) => objectOf(block).type === "tool_use";
  const { content } = message;
  return {
    role: textOf(message.role),
    text: contentText(Array.isArray(content) ? content.filter((block) => !isCall(block)) : content),
    calls: [...listOf(message.tool_calls), ...listOf(content).filter(isCall)].map(callOf),
  };
}

function callOf(value: unknown): Message["calls"][number] {
  const call = objectOf(objectOf(value).function ?? value);
  return { name: textOf(call.name), arguments: textOf(call.arguments ?? call.input) };
}

function contentText(content: unknown): string {
  if (!Array.isArray(content)) return textOf(content);
  return content
    .map((block) => {
      const { type, text, content: inner } = objectOf(block);
      return type === "tool_result" ? contentText(inner) : textOf(text ?? block);
    })
    .join("\n");
}

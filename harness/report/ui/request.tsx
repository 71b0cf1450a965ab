/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import { Chip, Facts, type Tone } from "./parts.tsx";
import { type Message, requestParts, textOf } from "./request-parts.ts";

export interface RequestLabels {
  envelope: string;
  messages: string;
  tools: string;
  raw: string;
}

/** How a page shows text that may be long. A tool's schema has a name. */
export type ShowText = (text: string, name?: string) => ComponentChildren;

const ROLES = new Map<string, Tone>([
  ["user", "s0"],
  ["assistant", "s2"],
  ["tool", "s1"],
]);

export function MessageRow(props: { message: Message; show: ShowText; aside?: ComponentChildren }) {
  const { role, text, calls } = props.message;
  return (
    <div class="message">
      <div>
        <Chip tone={ROLES.get(role) ?? "s3"}>{role}</Chip>
      </div>
      <div>
        {props.aside && <small class="quiet">{props.aside}</small>}
        {text && <div class="said">{props.show(text)}</div>}
        {calls.map((call) => (
          <pre>
            <b>{call.name}</b> {props.show(call.arguments)}
          </pre>
        ))}
      </div>
    </div>
  );
}

export function RequestView(props: { body: unknown; raw: ComponentChildren; labels: RequestLabels; show: ShowText }) {
  const { labels, show } = props;
  const { envelope, messages, tools } = requestParts(props.body);
  return (
    <>
      {Object.keys(envelope).length > 0 && <h3>{labels.envelope}</h3>}
      <Facts
        facts={Object.entries(envelope).map(([key, value]) => [key, <div class="said">{show(textOf(value))}</div>])}
      />
      <h3>
        {labels.messages} <span class="quiet">{messages.length}</span>
      </h3>
      {messages.map((message) => (
        <MessageRow message={message} show={show} />
      ))}
      <h3>
        {labels.tools} <span class="quiet">{tools.length}</span>
      </h3>
      <div class="row">{tools.map(({ name, schema }) => show(textOf(schema), name))}</div>
      <details>
        <summary class="raw">{labels.raw}</summary>
        <pre>{props.raw}</pre>
      </details>
    </>
  );
}

import { groupBy } from "../../../base/group-by.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { labelOf } from "../../../model/inventory.ts";
import { type Check, judged } from "../check.ts";
import { placesOf } from "../views.ts";
import { nameOfCall, ownCallsOf } from "./calls.ts";
import { misplacedSchemas } from "./schemas.ts";

const REMEDIES = {
  uncallable: "Take what Hermes sends: give the function `**kwargs`, and Hermes's own positional parameters.",
  "wrong-type": "Return what Hermes expects of it. A tool returns text, most often `json.dumps(...)`.",
  raised: "Fix the error, or catch it and answer with an error of the plugin's own.",
};

/** For a wrong answer, by what the driver says of it. */
const MORE_EXACTLY: [RegExp, string][] = [
  [/^coroutine/, "Hermes does not await it. Make it a plain function, or register a tool with `is_async=True`."],
  [/that Hermes cannot await$/, "Hermes awaits it. Write it with `async def`."],
  [/^list (in which|that has no)/, "Return at least one message, and keep or drop each tool call with its result."],
];

const answers: Check = {
  id: "inventory.answers",
  needs: ["working-storage"],
  proves: "Each tool, command and provider method takes what Hermes sends, and answers with the right type.",
  remedy: REMEDIES.raised,
  observe(evidence) {
    const calls = ownCallsOf(evidence).filter(({ verdict }) => verdict === "worked" || verdict === "failed");
    if (calls.length === 0) return null;
    const failed = calls.filter(({ verdict }) => verdict === "failed");
    const gaps = [...groupBy(failed, ({ call }) => `${labelOf(call)} ${call.method}`).values()].map((alike): Gap => {
      const [{ call, end, reason }] = alike;
      const cause = end?.outcome as keyof typeof REMEDIES;
      const exact = cause === "wrong-type" ? MORE_EXACTLY.find(([text]) => text.test(end?.detail ?? "")) : undefined;
      return {
        on: labelOf(call),
        cause,
        id: call.name || call.kind,
        blame: "plugin",
        seen: `${nameOfCall(call)} ${reason}`,
        events: alike.flatMap((each) => placesOf(each.call, each.end)),
        remedy: exact?.[1] ?? REMEDIES[cause],
      };
    });
    return judged(
      "every call was answered",
      calls.map(({ call }) => ({ on: labelOf(call) })),
      gaps,
    );
  },
};

const requests: Check = {
  id: "inventory.requests",
  needs: ["working-storage"],
  proves: "A real provider would accept and understand the plugin's tool schemas, and the messages that it makes.",
  remedy: "Fix the schema or the message. A provider refuses the whole request, so every turn that has it fails.",
  observe(evidence) {
    const { run, script, subject } = evidence;
    const wires = eventsOf(run.history, "wire");
    const refused = wires.filter(({ kind }) => kind === "refused");
    const hasPart = Object.keys(script.ownTools ?? {}).length > 0 || eventsOf(run.history, "call").length > 0;
    if (subject === null || wires.length === 0 || (!hasPart && refused.length === 0)) return null;
    const gaps = [...groupBy(refused, ({ refusal }) => refusal?.reason).values()].map(
      ([{ refusal, turn, seq }]): Gap => ({
        on: refusal?.tool ? `tool:${refusal.tool}` : "messages",
        id: refusal?.tool ?? turn ?? "request",
        blame: "plugin",
        seen: `the provider refused the request: ${refusal?.reason}`,
        events: [seq],
      }),
    );
    gaps.push(
      ...misplacedSchemas(evidence).map(
        ({ name, reason, seq }): Gap => ({
          on: `tool:${name}`,
          id: name,
          blame: "plugin",
          seen: `the tool ${reason}`,
          events: [seq],
          remedy: "Give `register_tool` a schema of the form { name, description, parameters }, with no wrapper.",
        }),
      ),
    );
    return judged("the provider took every request", [{ on: "messages" }, ...gaps.map(({ on }) => ({ on }))], gaps);
  },
};

export const inventoryChecks: Check[] = [answers, requests];

import { derived } from "../../../base/derived.ts";
import type { Evidence } from "../../../model/evidence.ts";
import { eventsOf } from "../../../model/history.ts";
import { fieldsOf } from "../../../model/offered-tools.ts";

/** Where other libraries' formats keep a tool's arguments. Hermes sends such a key as it is, and a provider ignores it. */
const OTHER_PLACES = ["function", "properties", "input_schema", "inputSchema"];

/** The plugin's tools that the model is offered with none of their arguments. */
export const misplacedSchemas = derived(({ run, script }: Evidence) => {
  const own = script.ownTools ?? {};
  const wire = eventsOf(run.history, "wire").find(({ kind }) => kind === "scripted");
  const tools = wire && Object.keys(own).length > 0 ? fieldsOf(wire.body).tools : undefined;
  if (!wire || !Array.isArray(tools)) return [];
  return tools.flatMap((tool: { function?: { name: string; parameters?: { properties?: object } } } | null) => {
    const schema = tool?.function;
    if (!schema || !Object.hasOwn(own, schema.name) || Object.keys(schema.parameters?.properties ?? {}).length > 0)
      return [];
    const place = OTHER_PLACES.find((key) => key in schema);
    const reason = `has its arguments under \`${place}\` and not \`parameters\`, so the model is told of none`;
    return place ? [{ name: schema.name, reason, seq: wire.seq }] : [];
  });
});

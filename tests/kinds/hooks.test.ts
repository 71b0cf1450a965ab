import { expect, test } from "vitest";
import { loadPinCatalog } from "../../harness/model/pins-catalog.ts";
import { hookPayload, templatedHooks } from "../../harness/model/synthetic-payloads.ts";

const everySlot = new Proxy({}, { get: () => "filled" });

test.each(loadPinCatalog(undefined).pins)(
  "each hook of $name has its arguments, and a template with all of them",
  ({ behaviour }) => {
    expect(behaviour.hooks.filter((hook) => !templatedHooks().includes(hook) || !behaviour.arguments[hook])).toEqual(
      [],
    );
    const lacking = behaviour.hooks.flatMap((hook) =>
      behaviour.arguments[hook]
        .filter((name) => name !== "telemetry_schema_version" && !(name in hookPayload(hook, everySlot)))
        .map((name) => `${hook} ${name}`),
    );
    expect(lacking).toEqual([]);
  },
);

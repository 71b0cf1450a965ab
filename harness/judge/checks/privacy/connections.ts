import picomatch from "picomatch";
import { distinct, groupBy } from "../../../base/group-by.ts";
import { plural, someOf } from "../../../base/text.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { absence } from "../absence.ts";
import { NOT_LOADED, pluginCheck, pluginRan } from "./plugin-check.ts";
import { connectionsAllowed, trafficOf } from "./trace/traffic.ts";

export const connections = pluginCheck({
  id: "privacy.connections",
  proves: "The plugin opens no connection and sends no request that its contract does not allow.",
  remedy: "Make no connection, or name it under allow.connections in the contract: HOST:PORT, export or provider.",
  observe(evidence) {
    const allowed = evidence.contract.allow.connections;
    const isAllowed = connectionsAllowed(evidence);
    const connects = eventsOf(evidence.run.history, "connect").filter(({ bySubject }) => bySubject);
    const targets = distinct(connects.map(({ target }) => target));
    const traffic = groupBy(
      trafficOf(evidence).filter(({ exchange }) => !exchange.host),
      ({ to }) => to,
    );
    const gap = (on: string, id: string, seen: string): Gap => ({
      on,
      id,
      blame: "plugin",
      seen,
      events: connects
        .flatMap(({ target, seq }) => (target === (on === "network" ? id : "harness") ? seq : []))
        .slice(0, 3),
      declare: { allow: { connections: [id] } },
    });

    const gaps = targets
      .filter((target) => target !== "harness" && !isAllowed(target))
      .map((target) => gap("network", target, `it tried to connect to ${target}`));
    for (const [to, sent] of traffic) {
      const paths = someOf(distinct(sent.map(({ exchange }) => `${exchange.method} ${exchange.path}`)), 3);
      const what =
        to === "export" ? plural(sent.length, "export") : `${plural(sent.length, "request")} to the provider`;
      if (!allowed.includes(to)) gaps.push(gap(to, to, `it sent ${what} (${paths})`));
    }
    if (
      targets.includes("harness") &&
      traffic.size === 0 &&
      !allowed.includes("export") &&
      !allowed.includes("provider")
    ) {
      gaps.push(gap("provider", "provider", "it connected to the provider"));
    }
    const isVouchedFor = picomatch(evidence.contract.allow.native ?? []);
    const unseen = distinct(eventsOf(evidence.run.history, "native-library").map(({ name }) => name))
      .filter((name) => !isVouchedFor(name))
      .map((name) => `${name} can connect by itself; if it never does, list it under allow.native`);
    return absence({
      summary: `followed ${plural(connects.length, "connection")} by the plugin`,
      exercised: ["network", "export", "provider"].map((on) => ({ on })),
      gaps,
      idle: !pluginRan(evidence) && NOT_LOADED,
      unread: [...evidence.run.truncated, ...unseen],
    });
  },
});

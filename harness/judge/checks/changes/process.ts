import picomatch from "picomatch";
import { groupBy } from "../../../base/group-by.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { absence } from "../absence.ts";
import { NOT_LOADED, pluginCheck, pluginRan, wasWatched } from "../privacy/plugin-check.ts";

const SETTINGS: Record<string, string> = {
  cwd: "the working directory",
  umask: "the umask",
  logging: "Hermes's logging",
  sys_path: "the front of sys.path",
  socket_timeout: "the default timeout of sockets",
  recursion_limit: "the recursion limit",
  locale: "the locale",
  gc: "the garbage collector's settings",
  random_seed: "the seed of `random`",
  limits: "a resource limit",
  event_loop_policy: "asyncio's policy for event loops",
  url_opener: "the opener of urllib",
  warnings: "how Python's warnings are shown",
  tracing: "the tracing of calls or allocations",
  switch_interval: "how often threads switch",
  start_method: "how `multiprocessing` starts a process",
  priority: "the process's priority",
};
const NAMED: Record<string, string> = {
  env: "it changed the environment variable",
  signal: "it replaced the handler of",
  patch: "it patched",
};

export const processCheck = pluginCheck({
  id: "interference.process",
  proves: "The plugin patches no module, and changes no setting of Hermes's process, beyond what its contract allows.",
  remedy: "Use hooks, and settings of the plugin's own. If it is meant to do this, name it under allow.process.",
  observe(evidence) {
    if (!wasWatched(evidence.run)) return null;
    const isAllowed = picomatch(evidence.contract.allow.process, { dot: true });
    const changes = groupBy(eventsOf(evidence.run.history, "process-change"), ({ what }) => what);
    const gaps = [...changes].flatMap(([what, [{ seq }]]): Gap[] => {
      const [on = what, name] = what.split(/:(.*)/);
      const seen = name ? `${NAMED[on]} ${name}` : `it changed ${SETTINGS[on]}`;
      const declare = { allow: { process: [what] } };
      return isAllowed(what) ? [] : [{ on, id: what, blame: "plugin", seen, events: [seq], declare }];
    });
    return absence({
      summary:
        changes.size > 0 ? `it changed only ${[...changes.keys()].join(", ")}` : "it changed nothing in the process",
      exercised: Object.keys({ ...NAMED, ...SETTINGS }).map((on) => ({ on })),
      gaps,
      idle: !pluginRan(evidence) && NOT_LOADED,
      unread: [],
    });
  },
});

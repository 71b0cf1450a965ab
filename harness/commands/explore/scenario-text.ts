import { Document, isMap, isSeq } from "yaml";
import { distinct } from "../../base/group-by.ts";
import { merge } from "../../base/merge.ts";
import type { ApiFormat } from "../../model/vocabulary.ts";
import type { Kind } from "./episodes.ts";
import { OTHER_PROFILE, OWN_SESSION, type Step } from "./turns.ts";

const ENDS_PROCESS: Step[] = ["exit", "kill", "grow_ledger"];

export interface Episode extends Pick<Kind, "setup"> {
  kind: string;
  steps: Step[];
}

export interface Workload {
  api: ApiFormat;
  episodes: Episode[];
}

/** A process that has ended takes its sessions with it, so those of the next have other names. */
function withSessionsNamed(episodes: Episode[]): Step[] {
  let process = 1;
  return episodes.flatMap(({ steps }, index) =>
    steps.map((step) => {
      if (ENDS_PROCESS.includes(step)) process++;
      const nameOf = (session: string): string =>
        session === OWN_SESSION ? `${session}-${index + 1}` : process > 1 ? `${session}-${process}` : session;
      return JSON.parse(JSON.stringify(step, (key, value) => (key === "session" ? nameOf(value) : value)));
    }),
  );
}

/** A workload as a scenario file, with one step to a line. */
export function scenarioText({ api, episodes }: Workload, title: string): string {
  const steps = withSessionsNamed(episodes);
  const companions = distinct(episodes.flatMap(({ setup }) => setup?.companions ?? []));
  const configs = episodes.flatMap(({ setup }) => (setup?.config ? [setup.config] : []));
  const document = new Document({
    title,
    ...(api !== "chat" && { api }),
    ...(JSON.stringify(steps).includes(`"profile":"${OTHER_PROFILE}"`) && { profiles: [OTHER_PROFILE] }),
    ...(companions.length > 0 && { companions }),
    ...(configs.length > 0 && { config: configs.reduce(merge) }),
    steps,
  });
  const written = document.get("steps");
  for (const step of isSeq(written) ? written.items : []) {
    const settings = isMap(step) ? step.items[0]?.value : undefined;
    for (const part of isSeq(settings) ? settings.items : [settings]) if (isMap(part) || isSeq(part)) part.flow = true;
  }
  return document.toString({ lineWidth: 0 });
}

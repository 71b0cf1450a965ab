import { LAUNCH_PROFILE } from "../../model/box.ts";
import { eventsOf } from "../../model/history.ts";
import type { Route } from "../../model/protocol/routes.ts";
import type { Outcome, StepTools } from "./performer.ts";

const SAMPLES: Record<string, string> = { int: "1", float: "1", bool: "true" };

function madeUpUrl({ path, parameters }: Route, session: string): string {
  const query = new URLSearchParams();
  let url = path;
  for (const { name, type } of parameters) {
    const value =
      SAMPLES[type] ?? (/session/i.test(name) ? session : /profile/i.test(name) ? LAUNCH_PROFILE : "sample");
    if (url.includes(`{${name}}`)) url = url.replace(`{${name}}`, encodeURIComponent(value));
    else query.set(name, value);
  }
  return query.size > 0 ? `${url}?${query}` : url;
}

function serves({ path }: Route, url: string): boolean {
  const [wanted, given] = [path.split("/"), url.replace(/\?.*/, "").split("/")];
  return wanted.length === given.length && wanted.every((part, index) => part.includes("{") || part === given[index]);
}

/** A dashboard is a process of its own, which reads what earlier ones left in the home. */
export async function visitDashboard(
  _: object,
  { exit, running, journal, script, contract, control }: StepTools,
): Promise<Outcome> {
  await exit();
  const { child } = await running();
  const routes = (await child.ask("routes.startDashboard", {})).filter(({ methods }) => methods.includes("GET"));
  const started = eventsOf(journal.history, "turn-start").filter(({ profile }) => profile === LAUNCH_PROFILE);
  // In the script's order, so that every execution asks for the same one, whichever turn began first.
  const [first = started[0]] = script.turns.flatMap(({ id }) => started.filter(({ turn }) => turn === id));
  const session = first?.sessionId ?? "sample";
  const asked = (control ? [] : (contract.routes ?? [])).map(({ get }, index) => {
    const url = get.replaceAll("{session}", encodeURIComponent(session));
    return { route: routes.find((route) => serves(route, url))?.path ?? url, url, asked: index, madeUp: false };
  });
  const others = routes
    .filter(({ path }) => !asked.some(({ route }) => route === path))
    .map((route) => ({
      route: route.path,
      url: madeUpUrl(route, session),
      asked: null,
      madeUp: route.parameters.length > 0,
    }));
  for (const request of [...asked, ...others]) await child.ask("routes.getRoute", request);
  await child.ask("routes.stopDashboard", {});
  await exit();
  return "done";
}

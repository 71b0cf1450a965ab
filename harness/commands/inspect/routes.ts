import { messageOf } from "../../base/errors.ts";
import { findProfiles } from "../../read/home/profiles.ts";
import { RANGES } from "./data/state.ts";
import type { Home, Source } from "./homes.ts";
import { found, wholeNumber } from "./query.ts";
import { Refusal } from "./refusal.ts";
import type { Parameters, Ui, View } from "./view.ts";
import { auditView } from "./views/audit.tsx";
import { ErrorPage, errorTitle } from "./views/error.tsx";
import { homesView, profilesView } from "./views/homes.tsx";
import { renderLayout } from "./views/layout.tsx";
import { messageView } from "./views/messages.tsx";
import { receiptsView } from "./views/receipts.tsx";
import { requestsView, requestView } from "./views/requests.tsx";
import { searchView } from "./views/search.tsx";
import { sessionsView, sessionView } from "./views/sessions.tsx";
import { skillsView } from "./views/skills.tsx";
import { usageView } from "./views/usage.tsx";
import { chooseLanguage, wordsIn } from "./words.ts";

export interface Reply {
  status: number;
  type: string;
  body: string;
}

const VIEWS: View[] = [
  homesView,
  profilesView,
  usageView,
  skillsView,
  sessionsView,
  sessionView,
  messageView,
  searchView,
  requestsView,
  requestView,
  receiptsView,
  auditView,
];
const KEPT = ["token", "lang", "home", "profile", "days"];

const isApi = (url: URL) => url.pathname.startsWith("/api/");
const json = (status: number, data: unknown): Reply => ({
  status,
  type: "application/json",
  body: `${JSON.stringify(data)}\n`,
});

function pathOf(url: URL, source: Source | undefined): string {
  if (url.pathname === "/") return source?.isRun ? "/homes" : "/usage";
  return isApi(url) ? url.pathname.slice("/api".length) : url.pathname;
}

/** Each view is a page at its path, and JSON at /api and its path. */
export async function route(source: Source, url: URL, acceptLanguage: string): Promise<Reply> {
  const [query, path] = [url.searchParams, pathOf(url, source)];
  const view = found(
    VIEWS.find((candidate) => candidate.path.test(path)),
    "noPage",
  );
  const home = found(source.homes[wholeNumber(query, "home", 1, 1, source.homes.length) - 1], "noPage");
  const data = await view.load({ source, home, query, id: decode(view.path.exec(path)?.[1] ?? "") });
  if (isApi(url)) return json(200, data);

  const ui = uiOf(path, query, acceptLanguage, profileNames(home));
  const title = view.title?.(data, ui.words) ?? ui.words[view.tab];
  const { profile } = data as { profile?: string };
  const body = renderLayout({ source, home, tab: view.tab, title, profile, ui, content: view.show(data, ui) });
  return { status: 200, type: "text/html", body };
}

/** An error as JSON, or as a page. With a source, the page leads on to the others. */
export function failure(error: unknown, source: Source | undefined, url: URL, acceptLanguage: string): Reply {
  const status = error instanceof Refusal ? error.status : 500;
  if (isApi(url)) return json(status, { error: messageOf(error) });

  const [query, path] = [new URLSearchParams(url.searchParams), pathOf(url, source)];
  const homes = source?.homes ?? [];
  const home = homes.find((_, index) => String(index + 1) === query.get("home")) ?? homes[0];
  const profiles = home ? profileNames(home) : [];
  // A link that kept the wrong parameter would lead to the same error.
  const allowed = { home: homes.map((_, index) => index + 1), profile: profiles, days: RANGES };
  for (const [name, values] of Object.entries(allowed))
    if (!values.map(String).includes(query.get(name) ?? "")) query.delete(name);

  const ui = uiOf(source ? path : "/", query, acceptLanguage, profiles);
  const tab = source && VIEWS.find((view) => view.path.test(path))?.tab;
  const title = errorTitle(status, ui.words);
  const profile = query.get("profile") ?? profiles[0];
  const content = ErrorPage({ ui, title, error, profile });
  return { status, type: "text/html", body: renderLayout({ source, home, tab, title, profile, ui, content }) };
}

/** The page of an error needs them too, so a home that cannot be listed has none. */
function profileNames({ stored }: Home): string[] {
  try {
    return findProfiles(stored).map(({ name }) => name);
  } catch {
    return [];
  }
}

function uiOf(path: string, query: URLSearchParams, acceptLanguage: string, profiles: string[]): Ui {
  const language = chooseLanguage(query.get("lang") ?? acceptLanguage);
  const address = (to: string, kept: [string, string][], changes: Parameters) => {
    const entries = Object.entries({ ...Object.fromEntries(kept), ...changes });
    const given = entries.flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    // A path that began with two slashes would name another host, and carry the token there.
    return `${to.replace(/^\/+/, "/")}?${new URLSearchParams(given)}`;
  };
  const kept = [...query].filter(([name]) => KEPT.includes(name));
  return {
    language,
    words: wordsIn(language),
    kept,
    query,
    profiles,
    link: (to, changes = {}) => address(to, kept, changes),
    relink: (changes) => address(path, [...query], { fresh: undefined, ...changes }),
  };
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Refusal(404, "noPage");
  }
}

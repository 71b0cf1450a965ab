/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import { renderPage } from "../../../report/ui/page.tsx";
import type { Home, Source } from "../homes.ts";
import type { Tab, Ui } from "../view.ts";
import { LANGUAGES } from "../words.ts";
import { Choices } from "./controls.tsx";
import { INSPECT_STYLES } from "./styles.ts";

const TABS: Tab[] = ["usage", "skills", "sessions", "search", "receipts", "audit"];

interface Layout {
  /** Undefined, as `home` is, for a request that was not let in. */
  source: Source | undefined;
  home: Home | undefined;
  tab: Tab | undefined;
  title: string;
  profile: string | undefined;
  ui: Ui;
  content: ComponentChildren;
}

export function renderLayout({ source, home, tab, title, profile, ui, content }: Layout): string {
  const { words, language } = ui;
  const tabs: Tab[] = source?.isRun ? ["homes", ...TABS] : TABS;
  const shownHome = tab === "homes" ? undefined : home;
  const place = [
    shownHome?.origin && `${shownHome.origin.scenario} · ${shownHome.origin.pin}`,
    profile && (profile === "all" ? words.allProfiles : `${words.profile} ${profile}`),
  ].filter(Boolean);
  return renderPage({
    lang: language,
    title: [title, ...place, "hermes-certify"].join(" · "),
    styles: INSPECT_STYLES,
    bar: (
      <>
        {source && <Choices choices={tabs.map((name) => [words[name], ui.link(`/${name}`), name === tab])} />}
        <span class="quiet">{place.join(" · ")}</span>
        <Choices
          style="row end languages"
          choices={Object.entries(LANGUAGES).map(([lang, name]) => [name, ui.relink({ lang }), lang === language])}
        />
      </>
    ),
    body: (
      <>
        {content}
        {source && (
          <footer class="quiet">
            <a href={`/api${ui.relink({})}`}>JSON</a> {shownHome && `· ${shownHome.stored}`}
          </footer>
        )}
      </>
    ),
  });
}

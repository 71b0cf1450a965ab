/** @jsxRuntime automatic @jsxImportSource preact */
import { findProfiles } from "../../../read/home/profiles.ts";
import { Table } from "../../../report/ui/parts.tsx";
import { view } from "../view.ts";
import { Heading } from "./controls.tsx";

export const homesView = view({
  path: /^\/homes$/,
  tab: "homes",
  load: ({ source }) => ({
    homes: source.homes.map(({ stored, origin }, index) => ({
      home: index + 1,
      dir: stored,
      pin: origin?.pin,
      scenario: origin?.scenario,
    })),
  }),
  show: ({ homes }, ui) => (
    <>
      <Heading ui={ui} title={ui.words.homes} note={ui.words.homesNote} />
      <Table
        rows={homes}
        columns={[
          [
            ui.words.homes,
            ({ home, scenario, dir }) => (
              <a href={ui.link("/sessions", { home, profile: undefined })}>{scenario ?? dir}</a>
            ),
          ],
          [ui.words.pin, ({ pin }) => pin],
        ]}
      />
    </>
  ),
});

export const profilesView = view({
  path: /^\/profiles$/,
  tab: "sessions",
  load: ({ home }) => ({ profiles: findProfiles(home.dir) }),
  title: (_, words) => words.profiles,
  show: ({ profiles }, ui) => (
    <>
      <Heading ui={ui} title={ui.words.profiles} />
      <Table
        rows={profiles}
        columns={[[ui.words.profiles, ({ name }) => <a href={ui.link("/sessions", { profile: name })}>{name}</a>]]}
      />
    </>
  ),
});

import { profileOf } from "../../evidence/box.ts";
import type { Evidence } from "../../evidence/evidence.ts";
import { readStoredFile } from "../../evidence/run-store.ts";
import { type Check, derived, type Gap, judged, skipped } from "../check.ts";
import { recordedTraces } from "../delivery/trace.ts";
import { canaryHits, pluginFiles } from "../footprint.ts";
import { askedCalls, callbacksOf, turnsOf } from "../views.ts";

const NOT_CALLED = "no callback of the plugin ran for a second profile";
/** Hermes delivers these from threads of its own. */
const STREAM_HOOK = /^on_(stream_|interim_message)/;

/** Each callback, with the profile whose work it was about. */
const callbacksByProfile = derived((evidence: Evidence) => {
  const sessions = new Map<unknown, { profile: string; child: boolean; turn: string }>(
    turnsOf(evidence).map(({ sessionId, turn }) => [
      sessionId,
      { profile: turn.profile, child: turn.parentCall !== undefined, turn: turn.id },
    ]),
  );
  return callbacksOf(evidence.run).flatMap((callback) => {
    const { session_id, parent_session_id, child_session_id } = callback.dispatch.values;
    const session = sessions.get(session_id) ?? sessions.get(parent_session_id);
    const child = session?.child || child_session_id !== undefined;
    const cause = STREAM_HOOK.test(callback.dispatch.hook) ? "stream" : child ? "subagent" : undefined;
    return session ? { ...callback, ...session, cause } : [];
  });
});

const hasProfiles = ({ script }: Evidence): boolean => script.profiles.length > 1;

const enabled: Check = {
  id: "isolation.enabled",
  proves: "The plugin is never called for a profile that does not enable it.",
  remedy: "This Hermes shares one plugin manager between profiles. Run each profile in a process of its own.",
  observe(evidence) {
    const off = new Set(evidence.script.profiles.flatMap(({ name, subject }) => (subject ? [] : name)));
    const calls = callbacksByProfile(evidence);
    if (!turnsOf(evidence).some(({ turn }) => off.has(turn.profile))) return null;
    if (calls.length === 0) return skipped("no callback of the plugin ran");
    const gaps = [...off].flatMap((profile): Gap[] => {
      const count = calls.filter((call) => call.profile === profile).length;
      return count === 0
        ? []
        : [{ on: "profile", id: profile, blame: "hermes", seen: `the plugin was called ${count} times for it` }];
    });
    return judged("only enabling profiles called the plugin", [{ on: "profile" }], gaps);
  },
};

const homes: Check = {
  id: "isolation.homes",
  proves: "In every callback, `get_hermes_home()` gives the home of the profile whose work it is.",
  remedy:
    "Hermes loses the profile here. A plugin can follow it from `subagent_start`; otherwise declare it in pins.yaml.",
  observe(evidence) {
    if (!hasProfiles(evidence)) return null;
    const calls = callbacksByProfile(evidence).filter(({ profile }) => profile !== evidence.script.profiles[0]?.name);
    if (calls.length === 0) return skipped(NOT_CALLED);
    const gaps = callbacksByProfile(evidence)
      .filter(({ enter, profile }) => enter.profile !== profile)
      .map(({ dispatch, enter, profile, cause, turn }): Gap => {
        return {
          on: "home",
          cause,
          id: turn,
          blame: "hermes",
          seen: `${dispatch.hook} saw the home of ${enter.profile}, not ${profile}`,
        };
      });
    return judged(
      "every callback saw its own home",
      calls.map(({ cause }) => ({ on: "home", cause })),
      gaps,
    );
  },
};

/** Something of one profile's, found in a file. */
interface Sighting {
  on: "id" | "content";
  text: string;
  profile: string;
  file: string;
}

function sightings(evidence: Evidence): Sighting[] {
  const ids = [
    ...turnsOf(evidence).map(({ sessionId, turn }) => ({ text: sessionId, profile: turn.profile })),
    ...askedCalls(evidence).map(({ call, ran }) => ({ text: call.id, profile: ran.turn.profile })),
  ];
  const inFiles = pluginFiles(evidence).flatMap((entry) => {
    const bytes = entry.stored ? readStoredFile(evidence.run, entry) : "";
    return ids
      .filter(({ text }) => entry.path.includes(text) || bytes.includes(text))
      .map((id) => ({ ...id, file: entry.path }));
  });
  const inRecords = recordedTraces(evidence).flatMap(({ expected, record, join }) =>
    join === "count" || record.profile === undefined
      ? []
      : { text: expected.sessionId ?? expected.id, profile: expected.profile, file: record.file },
  );
  const content = canaryHits(evidence).map(({ canary, file }) => ({
    on: "content" as const,
    text: canary.text,
    profile: canary.profile,
    file,
  }));
  return [...[...inFiles, ...inRecords].map((each) => ({ ...each, on: "id" as const })), ...content];
}

const stores: Check = {
  id: "isolation.stores",
  proves: "No id, record or content of one profile is kept in another profile's home.",
  remedy: "Call `get_hermes_home()` in each callback, not at import or in `register()`, and keep state per home.",
  observe(evidence) {
    if (!hasProfiles(evidence) || evidence.subject === null) return null;
    const calls = callbacksByProfile(evidence);
    if (calls.every(({ profile }) => profile === evidence.script.profiles[0]?.name)) return skipped(NOT_CALLED);
    const gaps = new Map<string, Gap>();
    for (const { on, text, profile, file } of sightings(evidence)) {
      const keeper = profileOf(file);
      // Hermes's own log stays in the launch home, whatever the profile.
      if (keeper === undefined || keeper === profile || /\/logs\/[^/]+\.log$/.test(file)) continue;
      const misled = calls.find(
        ({ enter, dispatch }) =>
          enter.profile === keeper &&
          [...Object.values(dispatch.values), ...Object.values(dispatch.canaries).flat()].includes(text),
      );
      const seen = `${on === "id" ? "an id" : "content"} of profile ${profile} is in ${file}`;
      const gap: Gap = misled
        ? { on, cause: misled.cause, id: text, blame: "hermes", seen }
        : { on, id: text, blame: "plugin", seen };
      gaps.set(`${text} ${keeper}`, gap);
    }
    return judged("nothing crossed between profiles", [{ on: "id" }, { on: "content" }], [...gaps.values()]);
  },
};

export const isolationChecks: Check[] = [enabled, homes, stores];

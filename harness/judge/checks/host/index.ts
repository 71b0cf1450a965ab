import { distinct } from "../../../base/group-by.ts";
import type { Behaviour } from "../../../model/behaviour.ts";
import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { type Check, judged } from "../check.ts";
import { traceEvents } from "../delivery/trace.ts";
import { type Measured, measure } from "./measure.ts";
import { valuesCheck } from "./values.ts";

const REMEDY = "If this is how the pin is meant to behave, declare it in pins.yaml:";

/** One measured thing: what differs from the declaration, if anything, and the behaviour that would declare it. */
interface Fact {
  on: string;
  differs: string | false;
  declare?: Behaviour;
}

function hostCheck(
  name: string,
  proves: string,
  factsOf: (measured: Measured, declared: Behaviour, evidence: Evidence) => Fact[],
): Check {
  return {
    id: `host.${name}`,
    proves,
    remedy: REMEDY,
    observe(evidence) {
      const { subject, pin } = evidence;
      const facts = subject === null ? factsOf(measure(evidence), pin.behaviour, evidence) : [];
      if (facts.length === 0) return null;
      const gaps = facts.flatMap(({ on, differs, declare }): Gap[] => {
        const entry = { pins: [{ name: pin.declaredAs ?? pin.name, behaviour: declare }] };
        const remedy = declare
          ? { remedy: REMEDY, declare: entry }
          : { remedy: "Plugins that need this hook cannot work on this pin. Report it to Hermes." };
        return differs ? [{ on, id: on, blame: "hermes", seen: differs, ...remedy }] : [];
      });
      return judged(
        "Hermes behaves as declared",
        facts.map(({ on }) => ({ on })),
        gaps,
      );
    },
  };
}

function word(on: string, measured: string | undefined, declared: string | undefined, declare: Behaviour): Fact[] {
  return measured === undefined
    ? []
    : [
        {
          on,
          declare,
          differs:
            measured !== declared &&
            `measured "${measured}", and pins.yaml has ${declared ? `"${declared}"` : "nothing"}`,
        },
      ];
}

function listChange(measured: string[], declared: string[]): string | false {
  const only = (label: string, these: string[], those: string[]): string[] => {
    const names = these.filter((name) => !those.includes(name));
    return names.length > 0 ? [`${label} ${names.join(", ")}`] : [];
  };
  return [...only("gained", measured, declared), ...only("lost", declared, measured)].join("; ") || false;
}

function requestKinds(key: "unobserved" | "unaccounted", measured: Measured, declared: Behaviour): Fact[] {
  return Object.entries(measured[key]).map(([kind, missed]) => {
    const others = (declared[key] ?? []).filter((each) => each !== kind);
    const listed = declared[key]?.includes(kind) ?? false;
    const differs = missed !== listed && `${kind} requests are ${missed ? key : `no longer ${key}`}`;
    return { on: kind, differs, declare: { [key]: missed ? [...others, kind].sort() : others } };
  });
}

export const hostChecks: Check[] = [
  valuesCheck,
  hostCheck(
    "hooks",
    "Hermes offers the hooks that pins.yaml declares, and emits them for ordinary events.",
    ({ hooks }, declared, evidence) => {
      const traces = traceEvents(evidence).flatMap((stream) => stream.traces);
      const silent = distinct(
        traces.flatMap(({ bucket, cause, counted, hook }) =>
          counted && bucket === "never-emitted" && !cause ? hook : [],
        ),
      );
      const offered: Fact[] = hooks
        ? [{ on: "hooks", differs: listChange(hooks, declared.hooks ?? []), declare: { hooks } }]
        : [];
      return [...offered, ...silent.map((on) => ({ on, differs: `Hermes left out ${on} where it was due` }))];
    },
  ),
  hostCheck("arguments", "Each hook has the arguments that pins.yaml declares.", (measured, declared) =>
    Object.entries(measured.arguments ?? {}).map(([hook, names]) => {
      return {
        on: hook,
        differs: listChange(names, declared.arguments?.[hook] ?? []),
        declare: { arguments: { [hook]: names } },
      };
    }),
  ),
  hostCheck(
    "overlap",
    "A hook that is emitted while its callback is running is delivered or suppressed, as declared.",
    (measured, declared) =>
      Object.entries(measured.overlap ?? {}).flatMap(([hook, value]) =>
        word(hook, value, declared.overlap?.[hook], { overlap: { [hook]: value } }),
      ),
  ),
  hostCheck(
    "guard",
    "A guard that blocks, raises, hangs, is async, gives no message or has a rival has the declared effect.",
    (measured, declared) =>
      Object.entries(measured.guard ?? {}).flatMap(([kind, value]) =>
        word(kind, value, declared.guard?.[kind as "block"], { guard: { [kind]: value } }),
      ),
  ),
  hostCheck("reload", "A reload is atomic, or leaves a window with no guards, as declared.", ({ reload }, declared) =>
    word("reload", reload, declared.reload, { reload }),
  ),
  hostCheck("profiles", "Profiles share one plugin manager or have their own, as declared.", ({ profiles }, declared) =>
    word("profiles", profiles, declared.profiles, { profiles }),
  ),
  hostCheck(
    "requests",
    "The kinds of request that no hook reports, and that state.db leaves out, are those declared.",
    (measured, declared) => [
      ...requestKinds("unobserved", measured, declared),
      ...requestKinds("unaccounted", measured, declared),
    ],
  ),
];

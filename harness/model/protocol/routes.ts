import * as z from "zod";
import { anyMap, command, named, query, type Topic, text, texts } from "./define.ts";

/** Who writes, and where. */
const sender = named("Sender", { platform: text, profile: text, user: text, chat: text });
export type Sender = z.infer<typeof sender>;

/** `parameters` are those that it cannot do without. */
const route = named("Route", {
  path: text,
  methods: texts,
  parameters: z.array(named("RouteParameter", { name: text, type: text })),
});
export type Route = z.infer<typeof route>;

/** What goes through Hermes's gateway, its dashboard and its other front doors. */
export const routes = {
  commands: {
    /** Answers when the gateway has stopped. A platform that no plugin registered gets a stand-in. */
    runGateway: command({ platforms: texts }, "main"),
    /** Waits until the gateway takes messages. */
    awaitGateway: command({}),
    stopGateway: command({}),
    /** Each of these three answers false when the platform is not connected, or has no such event. */
    message: query({ sender, text }, z.boolean()),
    editMessage: query({ sender, text }, z.boolean()),
    reconnect: query({ sender }, z.boolean()),
    /** Takes tasks through every state of a kanban board. */
    kanban: command({ profile: text, title: text, summary: text, reason: text }),
    /** Hands Hermes a voice message, which it first writes to this box path. */
    voiceMessage: command({ profile: text, file: text }),
    /** Merges settings into a profile's config.yaml. */
    configure: command({ profile: text, settings: anyMap }),
    /** Has Hermes use the provider that is selected. `file` is a box path that it may fill. */
    useProvider: command({ job: text, profile: text, kind: text, name: text, text, file: text }),
    /** Sessions that start from now on use this model provider, at the harness's address. Null gives the usual one back. */
    selectModelProvider: command({ name: text.nullable() }),
    /** Asks a model provider for its models, if it has a way of its own to list them. */
    listModels: command({ name: text, apiKey: text }),
    /** Starts Hermes's web server, and answers with the plugin's routes. */
    startDashboard: query({}, z.array(route)),
    /** `url` is below the plugin's own prefix. */
    getRoute: command({ route: text, url: text, asked: z.int().nullable(), madeUp: z.boolean() }),
    stopDashboard: command({}),
  },
  events: {
    /** The plugin's adapter answered a `connect`, or a `send` with these canaries. */
    adapter: {
      platform: text,
      method: z.enum(["connect", "send"]),
      isReconnect: z.boolean(),
      succeeded: z.boolean(),
      error: text.optional(),
      canaries: texts,
    },
    /** What Hermes made of a provider's answer, as text. There is none if the provider was not available. */
    "provider-reply": { job: text, text },
    /** A gateway with the plugin's platforms stopped, having logged these warnings. */
    "gateway-end": { warnings: texts },
    /** What Hermes's web server made of the plugin's manifest, its files and its routes. */
    dashboard: {
      name: text,
      listed: z.boolean(),
      files: z.array(named("DashboardFile", { path: text, status: z.int() })),
      routes: z.array(route),
      warnings: texts,
    },
    /** `asked` is its place in the contract's `routes`. With no status, it did not answer in time. */
    "route-reply": {
      route: text,
      url: text,
      asked: z.int().nullable(),
      madeUp: z.boolean(),
      status: z.int().nullable(),
      body: text,
    },
  },
} satisfies Topic;

import { z } from "zod";
import { fields } from "@/lib/engine/importers/fields";
import { SCHEMA_NAMES, type StateSchema, stateSchema } from "@/lib/engine/strategies/writing/state-schema";
import type { Trace } from "@/lib/engine/trace/types";
import { callback } from "../options";
import type { Model } from "./sdk";

export interface MiddlewareOptions {
  /** A spec, such as `mask:keep=10,every=25`. `as-recorded` changes no message. */
  strategy: string;
  /** Writes summaries, states and rewritten reasoning. The default is the wrapped model. */
  writer?: Model;
  /** The fields of a state, or the name of a ready set. The default is `coding-agent`. */
  stateSchema?: (typeof SCHEMA_NAMES)[number] | StateSchema;
  /** Keeps written texts for other processes. A `Map` or a Redis client fits. The default is this process's memory. */
  store?: {
    get(key: string): string | null | undefined | PromiseLike<string | null | undefined>;
    set(key: string, value: string): unknown;
  };
  /** With false, no cache breakpoint is added. */
  breakpoints?: boolean;
  /** A Turnweigh server to send traces to. Without one, nothing is sent anywhere. */
  server?: { url: string; apiKey: string };
  /** Gets each trace, with secrets masked. A conversation that goes on comes again, under the same `name`. */
  onTrace?: (trace: Trace) => unknown;
  /** For every trace. */
  tags?: Record<string, string>;
  /** Hears of what failed while the agent went on. The default is a process warning, once for each kind. */
  onError?: (error: MiddlewareError) => unknown;
  /** About how much to remember of all conversations. The default is 100. */
  memoryMegabytes?: number;
}

/** What `providerOptions.turnweigh` may say of a call. */
export type ConversationOptions = {
  /** Names the conversation, for `end`. Without a name, it is known by its history. */
  conversation?: string;
  taskId?: string;
  tags?: Record<string, string>;
};

export interface Ending {
  /** Whether the task was solved, or a score from 0 to 1. */
  outcome?: boolean | number;
}

export interface MiddlewareError extends Error {
  kind: "strategy-failed" | "writer-unavailable" | "edit-refused" | "text-rejected" | "store-failed" | "trace-failed";
}

const tags = z.record(z.string().min(1), z.string()).optional();
const name = z.string().min(1).max(200).optional();

export const middlewareOptions = z.strictObject({
  strategy: z.string(),
  writer: z
    .custom((model) => fields(model).specificationVersion === "v3", "Give a provider's model of AI SDK 6, not its name")
    .optional(),
  stateSchema: z.union([z.enum(SCHEMA_NAMES), stateSchema]).optional(),
  store: z.object({ get: callback.unwrap(), set: callback.unwrap() }).optional(),
  breakpoints: z.boolean().optional(),
  server: z
    .strictObject({
      url: z.url({ protocol: /^https?$/ }),
      apiKey: z
        .string()
        .trim()
        .regex(/^[!-~]+$/, "Give a key from Settings, API keys"),
    })
    .optional(),
  onTrace: callback,
  tags,
  onError: callback,
  memoryMegabytes: z.number().positive().optional(),
});

export const conversationOptions = z.strictObject({ conversation: name, taskId: name, tags });

export const ending = z.strictObject({
  outcome: z.union([z.boolean(), z.number().min(0).max(1)]).optional(),
});

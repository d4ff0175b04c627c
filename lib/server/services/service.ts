import { z } from "zod";
import { hasRole, type Role } from "@/db/roles";
import type { Db } from "@/db/types";
import type { Outbound } from "@/lib/engine/models/outbound";
import type { LocalScorer } from "@/lib/server/llmlingua/scorer";
import type { Threads } from "@/lib/server/tasks";
import { ServiceError } from "./error";
import type { Caller, Queue } from "./jobs";

export interface Context extends Caller {
  db: Db;
  queue: Queue;
  threads: Threads;
  /** For every request to another host. */
  outbound: Outbound;
  scorer: LocalScorer;
  secret: string;
  /** The API key of the request, which can name the person whose logs it sends. */
  keyId?: string;
}

export type Scope = Pick<Context, "db" | "workspaceId">;

export const byId = z.object({ id: z.uuid() });

export const namedFile = z.object({
  name: z.string().min(1).max(1_000),
  bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
});

/** Runs `change` with a context whose `db` is a transaction. */
export function atomically<Result>(context: Context, change: (tx: Context) => Promise<Result>): Promise<Result> {
  return context.db.transaction((db) => change({ ...context, db }));
}

export type Service<Input, Output> = (context: Context, input: Input) => Promise<Output>;

export function requireRole({ actor }: Context, role: Role): void {
  if (!hasRole(actor.role, role)) throw new ServiceError("forbidden", `This needs the ${role} role.`);
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  // A message that ends in a full stop was written for the user. Zod's own need the field's name.
  const messages = parsed.error.issues.map(({ path, message }) =>
    message.endsWith(".") ? message : `${path.join(".") || "input"}: ${message}.`,
  );
  throw new ServiceError("invalid", [...new Set(messages)].join(" "));
}

/** Checks the role (the least that may call it), parses the input if it takes any, then runs. */
export function defineService<Output, Schema extends z.ZodType = z.ZodType<unknown, object>>(definition: {
  role: Role;
  input?: Schema;
  run(context: Context, input: z.output<Schema>): Promise<Output>;
}): Service<z.input<Schema>, Output> {
  return async (context, input) => {
    requireRole(context, definition.role);
    return definition.run(context, (definition.input && parseInput(definition.input, input)) as z.output<Schema>);
  };
}

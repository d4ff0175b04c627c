import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { z } from "zod";
import { SYNC_FOLDER } from "@/lib/server/api/sync-client";
import { parseJson, replaceFile } from "../files";

export const inSyncFolder = (name = "") => path.join(homedir(), SYNC_FOLDER, name);

function jsonFile<Value>(name: string, schema: z.ZodType<Value>) {
  const file = () => inSyncFolder(name);
  return {
    file,
    read: () => (existsSync(file()) ? schema.safeParse(parseJson(readFileSync(file(), "utf8"))).data : undefined),
    write: (value: Value) => replaceFile(file(), `${JSON.stringify(value, null, 1)}\n`),
  };
}

const saved = z.object({
  url: z.string(),
  key: z.string(),
  paths: z.array(z.string()),
  exclude: z.array(z.string()),
  figuresOnly: z.boolean(),
  keep: z.boolean().default(true),
  person: z.string().optional(),
  machine: z.string().optional(),
  /** The variables that moved an agent's folder, which another agent's hook would not have. */
  variables: z.record(z.string(), z.string()),
  /** The agents' files that hold the hook. */
  hooks: z.array(z.string()),
});
export type Saved = z.output<typeof saved>;
export const SETTINGS = jsonFile("settings.json", saved);

/** What a source gave when it last had this stamp. Without a digest, it gave nothing to send. */
const seen = z.object({
  stamp: z.string(),
  digest: z.string().optional(),
  session: z.string().optional(),
  why: z.enum(["excluded", "running"]).optional(),
  /** The server has been told that it cannot be read. */
  failed: z.boolean().optional(),
});
export type Seen = z.output<typeof seen>;

/** Hashes alone. It only spares reading files again: the server says what it has. */
export const SEEN = jsonFile("seen.json", z.object({ scope: z.string(), sources: z.record(z.string(), seen) }));

export const IDENTITY = jsonFile("machine.json", z.object({ secret: z.string() }));

import path from "node:path";
import { z } from "zod";
import { isAllowEntry, LOOPBACK } from "./models/addresses";

const environment = z.object({
  PORT: z.coerce.number("must be a number").int().min(0).max(65_535).default(3000),
  HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgres://")
    .optional(),
  TURNWEIGH_DATA_DIR: z.string().optional(),
  TURNWEIGH_SECRET: z.string().min(32, "must have at least 32 characters").optional(),
  TURNWEIGH_URL: z.url({ protocol: /^https?$/, error: "must be an http:// or https:// address" }).optional(),
  TURNWEIGH_MAX_UPLOAD_MB: z.coerce.number("must be a number").positive().max(500).default(250),
  TURNWEIGH_ALLOW_PRIVATE: z
    .string()
    .transform((entries) => entries.split(/[\s,]+/).filter(Boolean))
    .refine((entries) => entries.every(isAllowEntry), "must list host names, addresses or CIDR ranges, without ports")
    .default([]),
});

export type Settings = ReturnType<typeof parseSettings>;

/** An empty variable counts as unset. A process that does not listen cannot know who reaches the web app. */
export function parseSettings(
  env: Record<string, string | undefined>,
  defaultDataDir: string,
  { listens = true } = {},
) {
  const parsed = environment.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!parsed.success) {
    throw new Error(parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("\n"));
  }
  const { data } = parsed;
  const publicUrl = data.TURNWEIGH_URL ? new URL(data.TURNWEIGH_URL) : null;
  const exposed = !isLoopback(data.HOST) || (publicUrl !== null && !isLoopback(publicUrl.hostname));
  return {
    port: data.PORT,
    host: data.HOST,
    databaseUrl: data.DATABASE_URL,
    dataDir: path.resolve(data.TURNWEIGH_DATA_DIR ?? defaultDataDir),
    secret: data.TURNWEIGH_SECRET,
    publicUrl,
    maxUploadBytes: Math.round(data.TURNWEIGH_MAX_UPLOAD_MB * 1e6),
    /** Other machines can reach the server, directly or through a proxy. */
    exposed,
    outbound: { allow: [...data.TURNWEIGH_ALLOW_PRIVATE, ...(listens && !exposed ? LOOPBACK : [])] },
  };
}

function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/i.test(host);
}

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Defer } from "@/db/connect";

const INSTALLED = "/usr/lib/postgresql";

/** Starts a Postgres server with its default settings, and resolves to its URL. */
export async function startCluster(defer: Defer): Promise<string> {
  const cwd = mkdtempSync(path.join(tmpdir(), "turnweigh-postgres-"));
  defer(async () => rmSync(cwd, { recursive: true }));
  const bin = path.join(INSTALLED, String(Math.max(...readdirSync(INSTALLED).map(Number))), "bin");
  const isRoot = process.getuid?.() === 0;
  if (isRoot) execFileSync("chown", ["postgres", cwd]);
  const pg = (name: string, ...args: string[]) =>
    isRoot
      ? execFileSync("runuser", ["-u", "postgres", "--", path.join(bin, name), ...args], { cwd })
      : execFileSync(path.join(bin, name), args, { cwd });

  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  pg("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync");
  pg("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ${cwd}`);
  defer(async () => pg("pg_ctl", "stop", "-D", "data", "-m", "immediate"));
  return `postgres://postgres@127.0.0.1:${port}/postgres`;
}

import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import path from "node:path";
import { promisify } from "node:util";
import postgres from "postgres";

const run = promisify(execFile);
const INSTALLS = "/usr/lib/postgresql";
const isRoot = process.getuid?.() === 0;

/** Debian keeps PostgreSQL's programs off the PATH. */
export async function programOf(name: string) {
  const versions = await readdir(INSTALLS).catch(() => []);
  return versions.length > 0 ? path.join(INSTALLS, `${Math.max(...versions.map(Number))}`, "bin", name) : name;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A PostgreSQL server of its own, which runs from `create` to `remove`. */
export function newCluster() {
  let folder: string;
  let port: number;

  async function pg(name: string, ...args: string[]) {
    // PostgreSQL refuses to run as root.
    const [command = name, ...rest] = [
      ...(isRoot ? ["runuser", "-u", "postgres", "--"] : []),
      await programOf(name),
      ...args,
    ];
    await run(command, rest, { cwd: folder });
  }

  const cluster = {
    start: () => pg("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ${folder}`),
    /** "immediate" is a crash, from which the next start recovers. */
    stop: (mode: "fast" | "immediate") => pg("pg_ctl", "stop", "-w", "-D", "data", "-m", mode),
    files: () => path.join(folder, "data"),

    /** Its processes keep their connections open and answer nothing, until the function that it gives is called. */
    async freeze() {
      const main = Number.parseInt(await readFile(path.join(folder, "data", "postmaster.pid"), "utf8"), 10);
      process.kill(main, "SIGSTOP");
      const children = (await readFile(`/proc/${main}/task/${main}/children`, "utf8")).trim().split(" ").map(Number);
      for (const child of children) process.kill(child, "SIGSTOP");
      return () => {
        for (const pid of [...children, main]) process.kill(pid, "SIGCONT");
      };
    },

    /** A new database, with the address of its owner, who has no other rights, and that of the superuser. */
    async createDatabase() {
      const name = `test_${randomUUID().replaceAll("-", "")}`;
      const admin = postgres(`postgres://postgres@127.0.0.1:${port}/postgres`, { max: 1 });
      await admin`create role ${admin(name)} login`;
      await admin`create database ${admin(name)} owner ${admin(name)}`;
      await admin.end();
      const as = (role: string) => `postgres://${role}@127.0.0.1:${port}/${name}`;
      return { url: as(name), adminUrl: as("postgres") };
    },
  };

  async function create() {
    folder = await mkdtemp("/tmp/turnweigh-postgres-");
    if (isRoot) await run("chown", ["postgres", folder]);
    await pg("initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale", "C", "--no-sync");
    port = await freePort();
    await cluster.start();
  }

  async function remove() {
    await cluster.stop("immediate");
    await rm(folder, { recursive: true });
  }

  return { ...cluster, create, remove, url: () => `postgres://postgres@127.0.0.1:${port}/postgres` };
}

import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { test as base } from "../e2e/fixtures";
import { Server } from "../e2e/server";

export const CHECKOUT = path.resolve(import.meta.dirname, "../..");
export const run = async (cwd, file, ...args) => (await promisify(execFile)(file, args, { cwd })).stdout;

async function pack(home) {
  const printed = await run(CHECKOUT, "npm", "pack", "--pack-destination", home);
  return path.join(home, printed.trim().split("\n").at(-1));
}

async function install(home, source) {
  await writeFile(path.join(home, "package.json"), "{}");
  await run(home, "npm", "install", "--no-audit", source);
  return path.join(home, "node_modules/.bin/turnweigh");
}

/** Each resolves to the path of the command. */
const WAYS = {
  async "unpacked beside the checkout's packages"(home) {
    const [theirs, ours] = [CHECKOUT, home].map((folder) => path.join(folder, "node_modules"));
    await mkdir(path.join(ours, "turnweigh"), { recursive: true });
    await run(path.join(ours, "turnweigh"), "tar", "--strip-components=1", "-xzf", await pack(home));
    for (const name of await readdir(theirs)) await symlink(path.join(theirs, name), path.join(ours, name));
    return path.join(ours, "turnweigh/bin/turnweigh.js");
  },
  "@slow installed from a tarball": async (home) => install(home, await pack(home)),
  "@slow installed from a git URL": (home) => install(home, `git+file://${CHECKOUT}`),
};

export const INSTALLS = Object.entries(WAYS).map(([way, putIn]) => {
  const test = base.extend({
    async server({ settings }, use) {
      const home = await mkdtemp(path.join(tmpdir(), "turnweigh-"));
      const bin = await putIn(home);
      const server = new Server(home, { ...settings, HOME: home, TURNWEIGH_DATA_DIR: "" }, bin);
      await server.start();
      await use(server);
      await server.stop();
      await rm(home, { recursive: true });
    },
  });

  return { way, test };
});

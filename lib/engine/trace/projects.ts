import { entryOf, groupBy } from "../lists";
import { folderName, isPath, isShelf, rootOf } from "./folders";
import type { Trace } from "./types";

/** Where some work was done. */
export interface Site {
  /** A folder, or the name that a service or a benchmark logs. */
  path: string | null;
  /** As `repositoryOf` gives it. */
  repository: string | null;
  /** The log names a branch, so the folder is in a repository. */
  hasBranch: boolean;
}

export interface Project {
  key: string;
  name: string;
}

export function siteOf({ project, repository, branch }: Pick<Trace, "project" | "repository" | "branch">): Site {
  return { path: project, repository: repository ?? null, hasBranch: Boolean(branch) && branch !== "HEAD" };
}

/** People clone `git-sync` as `gitsync` and `Git_Sync`. */
const plain = (name: string) => name.toLowerCase().replace(/(?<=\p{L})[-_. ]|[-_. ](?=\p{L})/gu, "");

const lastOf = (name: string, parts: number) => name.split("/").slice(-parts).join("/");

type Rooted = Site & { root: string | null };

/** Two remotes are one repository if they differ in punctuation alone, or one folder has had both under one name. */
function joinRemotes(sites: Rooted[]): Map<string, string> {
  const leaders = new Map<string, string>();
  const leaderOf = (remote: string): string => (leaders.has(remote) ? leaderOf(leaders.get(remote) ?? "") : remote);
  const firsts = new Map<string, string>();
  for (const { repository, root } of sites) {
    if (!repository) continue;
    const name = plain(lastOf(repository, 1));
    // Containers give every repository the same folder, which is then not named after it.
    const isNamed = root !== null && plain(lastOf(root, 1)) === name;
    for (const sign of [plain(repository), ...(isNamed ? [root] : [])]) {
      const [first = "", second = ""] = [repository, entryOf(firsts, sign, () => repository)].map(leaderOf).sort();
      if (first !== second) leaders.set(second, first);
    }
  }
  return new Map(sites.flatMap(({ repository }) => (repository ? [[repository, leaderOf(repository)]] : [])));
}

/** The outermost folder around it that is known to be in a repository, unless one on the way has a remote of its own. */
function enclosing(root: string, checkouts: Map<string | null, Rooted[]>): string {
  let outermost = root;
  for (let folder = root; !isShelf(folder); folder = folder.slice(0, folder.lastIndexOf("/"))) {
    const known = checkouts.get(folder);
    if (known?.some(({ repository }) => repository)) return folder;
    if (known) outermost = folder;
  }
  return outermost;
}

/**
 * The project of each site, in order. A remote decides. A folder without one takes the remote that it had in another
 * log, or else the only remote of its name, or else joins the folders of its name.
 */
export function projectsOf(given: readonly Site[]): (Project | null)[] {
  const sites = given.map((site) => ({ ...site, root: site.path && isPath(site.path) ? rootOf(site.path) : null }));
  const leaders = joinRemotes(sites);
  const checkouts = groupBy(
    sites.filter(({ repository, hasBranch }) => repository || hasBranch),
    ({ root }) => root,
  );
  const remotes = new Map<string, Set<string>>();
  for (const { repository, root } of sites) {
    const leader = leaders.get(repository ?? "");
    if (!repository || !leader) continue;
    const signs = [1, 2].map((parts) => plain(lastOf(repository, parts)));
    if (root) signs.push(root);
    for (const sign of signs) entryOf(remotes, sign, () => new Set()).add(leader);
  }
  const only = (sign: string) => (remotes.get(sign)?.size === 1 ? [...(remotes.get(sign) ?? [])][0] : undefined);

  const found = sites.map(({ path, repository, root }) => {
    if (repository) return { key: `remote ${leaders.get(repository)}`, name: lastOf(repository, 1), isRemote: true };
    if (!path) return null;
    const folder = root && enclosing(root, checkouts);
    const name = folder ? folderName(folder) : path;
    const remote = (folder && !isShelf(folder) && only(folder)) || only(plain(name));
    return { key: remote ? `remote ${remote}` : `folder ${plain(name)}`, name, isRemote: false };
  });
  const names = namesOf(found.filter((project) => project !== null));
  return found.map((project) => project && { key: project.key, name: names.get(project.key) ?? project.name });
}

/** A repository whose name another project has too is called by its whole remote. */
function namesOf(found: (Project & { isRemote: boolean })[]): Map<string, string> {
  const named = [...groupBy(found, ({ key }) => key)].map(([key, all]) => {
    const remote = all.filter(({ isRemote }) => isRemote);
    return { key, name: (remote.length > 0 ? remote : all).map(({ name }) => name).sort()[0] ?? key };
  });
  const namesakes = groupBy(named, ({ name }) => name);
  const isShared = ({ key, name }: Project) => key.startsWith("remote ") && namesakes.get(name)?.length !== 1;
  return new Map(named.map((one) => [one.key, isShared(one) ? one.key.replace("remote ", "") : one.name]));
}

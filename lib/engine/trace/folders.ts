const HOME = /^(?:\/mnt)?(?:\/?[a-z]:?)?\/(?:(?:var\/)?(?:users|home)\/[^/]+|root)(?=\/|$)/i;

/** Folders that hold many repositories. */
const SHELF =
  /^(?:code|dev|develop(?:er|ment)|src|sources?|git|github|repos?|repositories|projects?|work|workspaces?|wks|ws|documents|desktop|downloads|tmp|temp)$/i;

/** Names that say nothing without the folder above them. */
const PART =
  /^(?:api|apps?|web|www|site|website|ui|frontend|backend|client|server|service|mobile|docs?|infra|lib|core|main|master|tests?|scripts|src|repo|project)$/i;

/** Each gives the repository's own folder, from a path in one of its worktrees or packages. */
const ROOTS: [RegExp, string][] = [
  [/\/\.codex\/worktrees\/[^/]+(\/[^/]+).*$/, "$1"],
  [/\/(?:\.cursor\/worktrees|conductor\/workspaces)(\/[^/]+).*$/, "$1"],
  [/\/\.(?:claude|git)\/worktrees\/.*$/, ""],
  [/\/\.?(?:worktrees|trees)\/.*$/, ""],
  [/(?<=[^/])[._-]worktrees\/.*$/, ""],
  [/\/(?:packages|crates|apps|node_modules)\/.*$/, ""],
];

const belowHome = (path: string) => path.replace(HOME, "").split("/").filter(Boolean);

/** A home, or a folder of many repositories. It is no project that a folder under it could belong to. */
export const isShelf = (path: string) => belowHome(path).every((part) => SHELF.test(part));

export const isPath = (text: string) => /^(?:[/\\~]|[a-z]:[/\\])/i.test(text);

/** The folder of the repository that a path is in, as far as the path alone tells. */
export function rootOf(path: string): string {
  let root = `/${path.split(/[/\\]/).filter(Boolean).join("/")}`;
  for (const [pattern, kept] of ROOTS) {
    const shorter = root.replace(pattern, kept);
    if (!isShelf(shorter)) root = shorter;
  }
  return root;
}

/** What a repository's folder is called on any machine. A date before the name marks a second clone. */
export function folderName(root: string): string {
  const parts = belowHome(root);
  const [name, parent] = [parts.at(-1)?.replace(/^\d{4}-?\d\d-?\d\d[-_](?=.)/, ""), parts.at(-2)];
  if (name === undefined) return root === "/" ? root : "~";
  return PART.test(name) && parent !== undefined && !SHELF.test(parent) ? `${parent}/${name}` : name;
}

const WITH_SCHEME = /^(?!file:)[a-z][a-z0-9+.-]*:\/\/(?:.*@)?([\w.-]+)(?::\d*)?\/([^?#]+)/i;
const SCP_LIKE = /^(?:[^/]*@)?([\w.-]{2,}):(?!\/\/)([^?#]+)$/;
const BARE = /^(\w[\w.-]*)\/([^?#:@]+)$/;
const MOST_CHARS = 2_000;

/** Hosts that serve a repository under a second name, for SSH. An alias in ssh_config often ends in a suffix. */
const SAME_HOST = /^(?:ssh\.|altssh\.|www\.)?(github\.com|gitlab\.com|bitbucket\.org|dev\.azure\.com)(?:-[\w-]+)?$/;

/**
 * A git remote as `host/owner/name`: the same over SSH and HTTPS, and without user, password, port or query. Null for
 * what names no host, such as a folder.
 */
export function repositoryOf(remote: string | null | undefined): string | null {
  const text = remote?.trim() ?? "";
  if (text.length > MOST_CHARS) return null;
  const [, host, path] = WITH_SCHEME.exec(text) ?? SCP_LIKE.exec(text) ?? BARE.exec(text) ?? [];
  if (!host || !path || /[@\p{Cc}]/u.test(path)) return null;
  const site = host.toLowerCase().replace(SAME_HOST, "$1");
  const parts = path.toLowerCase().split("/").filter(Boolean);
  const named = site === "dev.azure.com" ? parts.filter((part) => part !== "v3" && part !== "_git") : parts;
  return named.length === 0 ? null : [site, ...named].join("/").replace(/\.git$/, "");
}

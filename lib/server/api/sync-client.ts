export const CLIENT = "client.mjs";

/** Under a developer's home. */
export const SYNC_FOLDER = ".turnweigh-sync";

/** As one word of a POSIX shell. */
export const quoted = (word: string) => `'${word.replaceAll("'", String.raw`'\''`)}'`;

const SAVED_CLIENT = `~/${SYNC_FOLDER}/${CLIENT}`;

export const fetchCommand = (url: string) => `curl -fsS --create-dirs -o ${SAVED_CLIENT} ${quoted(`${url}/${CLIENT}`)}`;

/** Takes a machine that has only Node to its first sync. */
export function setUpCommand({ origin, key, hook }: { origin: string; key: string; hook: boolean }): string {
  const sync = `node ${SAVED_CLIENT} sync --url ${quoted(origin)} ${hook ? "--hook" : "--save"}`;
  return `${fetchCommand(origin)} && TURNWEIGH_API_KEY=${key} ${sync}`;
}

import type { ProviderId } from "@/lib/engine/models/providers";

/** The way from an agent, through the gateway, to its model. */
export interface Route {
  /** Without an API's version. */
  baseUrl: string;
  /** The workspace's, and not the provider's. */
  key: string;
  model: string;
  provider: ProviderId;
}

/** What sends an agent's requests along a route, and what sends them straight to its provider again. */
export interface Lines {
  file: string;
  text: string;
  undo: string;
  notes: string[];
}

/** Null where the agent speaks no API that the provider may serve. The gateway translates none. */
export type Connect = (route: Route) => Lines | null;

const TERMINAL = "The terminal that starts it, or your shell’s profile";

export const quoted = (text: string) => (/^[\w./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function exported(variables: Record<string, string>, notes: string[] = []): Lines {
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${quoted(value)}`);
  return { file: TERMINAL, text: lines.join("\n"), undo: `unset ${Object.keys(variables).join(" ")}`, notes };
}

export const servesMessages = (provider: ProviderId) => provider !== "openai" && provider !== "google";

export const ownKeyNote = (variable: string) =>
  `If you keep your own key in ${variable}, this replaces it: export it again after you undo this.`;

/** The base URL for a client that has the provider built in, and adds no version. */
export const versioned = ({ baseUrl, provider }: Route) => `${baseUrl}/${provider === "google" ? "v1beta" : "v1"}`;

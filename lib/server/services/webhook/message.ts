import { createHmac, randomBytes } from "node:crypto";
import type { Figures } from "@/lib/reports/alerts";

export interface Message {
  id: string;
  kind: string;
  title: string;
  detail: string;
  path: string;
  figures: Figures;
  createdAt: Date;
}

const SECRET_PREFIX = "whsec_";
/** Slack refuses a section of more than 3,000. */
const MOST_CHARS = 2_900;

export const newSigningSecret = () => SECRET_PREFIX + randomBytes(32).toString("base64");

/** As Standard Webhooks lays down, so that its libraries can check it. */
export function signedHeaders(secret: string, id: string, seconds: number, body: string) {
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${seconds}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": String(seconds), "webhook-signature": `v1,${signature}` };
}

/** A name from a log must not become a link or a mention. Other chat apps read a bare @channel and [a](link) too. */
const inert = (text: string) =>
  text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/@|\](?=\()|:(?=\/\/)/g, "$&\u200B");

const clipped = (text: string) => text.slice(0, MOST_CHARS).toWellFormed();
const plain = (text: string) => ({ type: "section", text: { type: "plain_text", text: clipped(text), emoji: false } });

/** Slack shows `blocks`, notifies with `text`, and passes over `alert`, which is for scripts. */
export function bodyOf({ path, id, kind, title, detail, figures, createdAt }: Message, appOrigin: string): string {
  const url = new URL(path, appOrigin).href;
  const link = `<${url.replaceAll("&", "&amp;")}|Open in Turnweigh>`;
  return JSON.stringify({
    text: `${inert(title)}. ${inert(detail)} ${link}`,
    blocks: [plain(`${title}.\n${detail}`), { type: "context", elements: [{ type: "mrkdwn", text: link }] }],
    unfurl_links: false,
    alert: { id, kind, title, detail, url, figures, createdAt },
  });
}

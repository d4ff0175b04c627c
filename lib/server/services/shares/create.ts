import { z } from "zod";
import { shares } from "@/db/schema/shares";
import { NOTE_LENGTH } from "@/lib/reports/share/snapshot";
import { hashToken, randomToken } from "@/lib/server/auth/token";
import { ServiceError } from "../error";
import { own } from "../own";
import { previewShare, shareSource } from "../reports/sections";
import { defineService } from "../service";

const DAY_MS = 86_400_000;

/** The token is given this once, since only its hash is kept. */
export const createShare = defineService({
  role: "member",
  input: shareSource.extend({
    digest: z.string(),
    title: z.string().trim().min(1, "Give the report a title.").max(200),
    note: z
      .string()
      .transform((text) => text.trim().replace(/\s*\n\s*/g, "\n"))
      .pipe(z.string().max(NOTE_LENGTH, `Keep the note to ${NOTE_LENGTH} characters.`))
      .optional(),
    recipient: z.string().trim().max(100).optional(),
    /** Null never expires. */
    days: z.int().min(1).max(3_650).nullable(),
  }),
  async run(context, { digest, title, note, recipient, days, ...source }) {
    const preview = await previewShare(context, source);
    if (preview.digest !== digest)
      throw new ServiceError("invalid", "The report has changed since this preview. Reload the page and look again.");
    const token = randomToken();
    const added = await own(context, shares).add({
      tokenSha256: hashToken(token),
      lastCharacters: token.slice(-4),
      recipient: recipient || null,
      title,
      extras: preview.source.extras,
      snapshot: { ...preview.snapshot, ...(note && { note }) },
      expiresAt: days === null ? null : new Date(Date.now() + days * DAY_MS),
      createdBy: context.actor.userId,
    });
    return { ...added, token };
  },
});

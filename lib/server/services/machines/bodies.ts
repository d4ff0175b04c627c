import { z } from "zod";

const hashed = z.string().regex(/^[\w-]{16,64}$/);
const label = z.string().trim().min(1).max(200);

export const machineId = hashed.describe("A random id that the machine keeps.");

export const syncStateBody = z.object({
  person: z.string().nullable().describe("The key's person, if it is one person's."),
  needsPerson: z.boolean().describe("The key is a whole team's."),
  figuresOnly: z.boolean().describe("The workspace takes no text."),
  hashKey: z.string().min(1).describe("For the hashes that stand in for text."),
  revision: z.int().describe("That of the server's importers and masks."),
  logs: z.record(z.string(), z.string()).describe("The digest of each log that this machine has sent, by its key."),
  deleted: z.array(z.string()).describe("The sessions whose traces were deleted here."),
});
export type SyncState = z.output<typeof syncStateBody>;

export const checkInBody = z.object({
  machineId,
  machine: label.describe("Its name."),
  person: label.optional(),
  email: label.optional(),
  gitName: label.optional(),
  figuresOnly: z.boolean(),
  revision: z.int32().describe("That of its importers and masks."),
  log: z
    .object({ key: hashed, digest: hashed, session: hashed.optional(), traceId: z.uuid().optional() })
    .optional()
    .describe("A log that it has just uploaded."),
  unread: z
    .array(z.object({ name: z.string().min(1).max(2_000), error: z.string().max(2_000) }))
    .default([])
    .describe("Files that it could not read."),
});

export const machineBody = z.object({ person: z.string().nullable() });

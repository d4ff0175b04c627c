import { fingerprint } from "@/lib/engine/trace/call-keys";
import { gitIdentity } from "./git";
import type { Job } from "./job";
import { Refusal, type Server } from "./server";

/** What the workspace has and requires, and who is sending. Nothing is sent without it. */
export async function askTerms(server: Server, job: Job, secret: string, resend = false) {
  const machineId = fingerprint(secret);
  const state = await server.state(machineId);
  const sender = senderOf(job, state.person);
  if (state.needsPerson && !sender.person && !sender.email) {
    throw new Refusal("This key is a whole team's, and git has no user.email here. Give your name with --person.");
  }
  const hashKey = state.figuresOnly || job.figuresOnly ? state.hashKey : null;
  return {
    ...state,
    ...(resend && { logs: {}, deleted: [] }),
    machineId,
    secret,
    hashKey,
    exclude: job.exclude,
    keep: job.keep,
    sender,
  };
}

/** The git identity stays here if it is not needed. */
export function senderOf({ person, machine }: Job, ofKey: string | null) {
  return { person, machine, ...(person || ofKey ? {} : gitIdentity()) };
}

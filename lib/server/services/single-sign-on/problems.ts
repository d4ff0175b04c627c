/** Why a sign-in through the provider ended without a session. The address carries the key, never the text. */
export const PROBLEMS = {
  expired: "That sign-in took too long, or began in another browser or tab. Try again.",
  denied: "The sign-in was cancelled, or your provider does not let you use this app.",
  failed: "The provider could not be reached, or its answer was refused. The server's log has the cause.",
  "no-email": "Your provider gave no email address for you. Ask whoever manages it to send one.",
  unverified: "Your provider has not verified your email address. Verify it there, or ask an owner for an invitation.",
  uninvited: "No workspace is open to your email address. Ask an owner for an invitation link.",
  "email-taken": "An account here already has your email address. Enter its password once to connect it.",
  "identity-taken": "That sign-in is already connected to another account here.",
};

export type Problem = keyof typeof PROBLEMS;

export const describeProblem = (key: unknown) =>
  typeof key === "string" && Object.hasOwn(PROBLEMS, key) ? PROBLEMS[key as Problem] : null;

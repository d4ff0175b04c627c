import { actionChecks } from "@/lib/api/operations/action-checks";

export const POST = actionChecks.cancel.handler;

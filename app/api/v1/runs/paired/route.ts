import { runs } from "@/lib/api/operations/runs";

export const POST = runs.startPaired.handler;

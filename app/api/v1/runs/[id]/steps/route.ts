import { runs } from "@/lib/api/operations/runs";

export const GET = runs.steps.handler;

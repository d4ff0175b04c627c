import { runs } from "@/lib/api/operations/runs";

export const GET = runs.pairs.handler;

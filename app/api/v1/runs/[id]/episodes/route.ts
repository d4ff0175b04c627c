import { runs } from "@/lib/api/operations/runs";

export const GET = runs.episodes.handler;

import { runs } from "@/lib/api/operations/runs";

export const GET = runs.get.handler;
export const DELETE = runs.delete.handler;

import { runs } from "@/lib/api/operations/runs";

export const GET = runs.list.handler;
export const POST = runs.start.handler;

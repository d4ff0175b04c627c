import { comparisons } from "@/lib/api/operations/comparisons";

export const GET = comparisons.list.handler;
export const POST = comparisons.start.handler;

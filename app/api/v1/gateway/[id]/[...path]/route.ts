import { gatewayHandler } from "@/lib/api/operations/experiments";

export const GET = gatewayHandler;
export const POST = gatewayHandler;

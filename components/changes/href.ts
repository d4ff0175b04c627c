import { LISTS } from "@/components/shell/lists";

export const planHref = () => LISTS.plan.href;

export const changeHref = (id: string) => `${planHref()}/changes/${id}`;

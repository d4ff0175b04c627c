export { MembersOnly as default } from "@/components/shell/members-only";

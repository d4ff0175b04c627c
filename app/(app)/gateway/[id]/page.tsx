import { reportPage } from "@/components/reports/registry";

export const metadata = { title: "Test" };

export default reportPage("experiment");

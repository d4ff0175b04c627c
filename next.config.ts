import type { NextConfig } from "next";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  // `npm run check` checks the types, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;

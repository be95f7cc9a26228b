import type { NextConfig } from 'next';

const config: NextConfig = {
  // The app has its own node_modules, and is no part of the workspace around it.
  turbopack: { root: import.meta.dirname },
  // The badge covers the message box on a phone.
  devIndicators: false,
  // `next dev` would otherwise write an AGENTS.md into the checkout.
  agentRules: false,
  experimental: { agentUpgrade: false },
};

export default config;

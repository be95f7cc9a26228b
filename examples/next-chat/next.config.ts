import type { NextConfig } from 'next';

// The app has its own node_modules, and is no part of the workspace around it.
const config: NextConfig = { turbopack: { root: import.meta.dirname } };

export default config;

#!/usr/bin/env node
// The package has no build step: tsx loads the TypeScript, and install bundles it into the home.
import { register } from 'tsx/esm/api';

register({ tsconfig: false });
await import('./from-source.ts');

// Reads the parts of Codex's TOML files that bear on hooks and on permissions.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import type { System } from '../../core/system/system.ts';
import { type Layer, readLayer } from '../shared/settings-files.ts';
import { parseToml } from '../shared/toml.ts';

const configSchema = lazy(() => {
  const flag = lenient(z.boolean());
  const text = lenient(z.string());
  const features = lenient(z.object({ hooks: flag, codex_hooks: flag }));
  const hookState = z.object({ enabled: flag, trusted_hash: text });
  return z.object({
    features,
    approval_policy: text,
    sandbox_mode: text,
    profile: text,
    profiles: lenient(z.record(z.string(), z.object({ features }))),
    projects: lenient(z.record(z.string(), z.object({ trust_level: text }))),
    hooks: lenient(z.object({ state: lenient(z.record(z.string(), hookState)) })),
    allow_managed_hooks_only: flag,
  });
});

export type CodexConfig = Layer<z.infer<ReturnType<typeof configSchema>>>;

export function readCodexConfig(file: string, system: System): CodexConfig {
  return readLayer(file, parseToml, configSchema(), system);
}

import type { Finding } from '../../hooks/agent.ts';

export const REINSTALL = 'Run claudebar install';
export const REINSTALL_PACKAGE = 'Run claudebar install from the package or a clone, as you did at first';

export const ok = (what: string): Finding => ({ level: 'ok', what });
export const broken = (what: string, remedy: string): Finding => ({ level: 'broken', what, remedy });

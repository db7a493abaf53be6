import { expect, inject, it } from 'vitest';

it('bundles the TOML parser only for install, doctor and resuming', () => {
  const withToml = inject('bundles').filter(([, code]) => code.includes('Invalid TOML document'));

  expect(withToml.map(([name]) => name).sort()).toEqual([
    'lazy-actions-resume-resume.cjs',
    'lazy-install.cjs',
    'lazy-setup-doctor-doctor.cjs',
  ]);
});

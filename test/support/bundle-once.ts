import { bundle } from '../../setup/program/bundle.ts';

export default async function bundleOnce({ provide }) {
  provide('bundles', [...(await bundle())]);
}

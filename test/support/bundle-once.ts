import { bundle } from '../../cli/setup/bundle.ts';

export default async function bundleOnce({ provide }) {
  provide('bundles', [...(await bundle())]);
}

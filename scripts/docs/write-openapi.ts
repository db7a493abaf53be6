import fs from 'node:fs';
import { openApi } from './openapi.ts';

fs.writeFileSync(new URL('../../docs/openapi.json', import.meta.url), openApi());
console.log('Wrote docs/openapi.json');

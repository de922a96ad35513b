import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GENERATED } from './pages';

for (const [path, generate] of Object.entries(GENERATED)) writeFileSync(join(__dirname, '../..', path), generate());

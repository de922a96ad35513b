// Builds the package when npm packs it or installs it from git, where the build's tools may not be installed yet.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));
const GLOBAL_MODULES = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';

if (!existsSync(join(root, 'node_modules'))) {
  // The calling npm's own options are inherited, so those that would misdirect this one are overridden.
  npm('ci', '--prefix', root, '--no-global', '--location=project', '--no-dry-run', '--include=dev', '--ignore-scripts');
  // npm sets this only while it prepares a temporary clone.
  if (process.env._PACOTE_NO_PREPARE_) undoGlobalLink();
}
await import('./build.mjs');

/**
 * `npm install -g git+URL` passes `-g` on to the install that should fetch the clone's dependencies. That links the
 * clone in place of the folder into which the package is about to be unpacked, and the clone is then deleted.
 */
function undoGlobalLink() {
  const link = join(process.env.npm_config_global_prefix, GLOBAL_MODULES, process.env.npm_package_name);
  if (!existsSync(link) || realpathSync(link) !== root) return;
  unlinkSync(link);
  mkdirSync(link);
}

function npm(...args) {
  return execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: root, encoding: 'utf8' });
}

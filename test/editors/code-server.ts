/** Runs code-server, which is VS Code behind a web server, with the built extension and no other state. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../../package.json';
import { ROOT } from '../support/program';
import { findProgram } from './programs';

export const VSIX = join(ROOT, `${manifest.name}-${manifest.version}.vsix`);

export interface CodeServer {
  url: string;
  stop(): Promise<void>;
}

/** Everything that it writes goes under `home`. Its user's settings are those in `home`/data/User. */
export async function startCodeServer(home: string, extensions: string[], flags: string[]): Promise<CodeServer> {
  const program = realpathSync(findProgram('code-server'));
  const folders = ['--user-data-dir', join(home, 'data'), '--extensions-dir', join(home, 'extensions')];
  const env = {
    // It needs the Node that was installed beside it.
    PATH: [dirname(program), process.env.PATH].join(delimiter),
    HOME: home,
    TMPDIR: home,
    EXTENSIONS_GALLERY: '{}',
  };
  const installs = [VSIX, ...extensions].flatMap((path) => ['--install-extension', path]);
  await promisify(execFile)(program, [...folders, ...installs], { env });

  const local = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-proxy'];
  const offline = ['--disable-telemetry', '--disable-update-check'];
  // Detached, it leads a process group, so one signal ends the extension host and the language server too.
  const child = spawn(program, [...folders, ...local, ...offline, ...flags], { env, detached: true });
  const closed = once(child, 'close');
  const kill = () => child.exitCode === null && child.signalCode === null && process.kill(-child.pid, 'SIGKILL');
  process.once('exit', kill);

  const url = await new Promise<string>((resolve, reject) => {
    let log = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        log += data;
        const listening = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(log);
        if (listening) resolve(listening[1]);
      });
    }
    closed.then(() => reject(new Error(`code-server ended before it listened:\n${log}`)), reject);
  });
  return {
    url,
    async stop() {
      process.off('exit', kill);
      kill();
      await closed;
    },
  };
}

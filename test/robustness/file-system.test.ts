import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, closeSync, existsSync, openSync, rmSync, symlinkSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { describeWithScripts } from '../support/mock-compiler';
import { PROGRAM } from '../support/program';
import { temporaryProject } from '../support/project';

/** Both commands name a file with this text, and end with 1. */
const FAULTY = 'func.func @f() {\n      return %x : i32\n}\n';
/** Root reads any file, unless it gives up the capabilities for that. */
const UNPRIVILEGED = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : ['env'];

for (const command of [['check'], ['format', '--check']]) {
  describeWithScripts(`${command[0]} on an awkward file system`, () => {
    const project = temporaryProject();
    const start = (paths, [wrapper, ...flags] = ['env'], stdout: 'pipe' | number = 'pipe') =>
      spawn(wrapper, [...flags, process.execPath, PROGRAM, ...command, ...paths], {
        cwd: project.path(),
        stdio: ['ignore', stdout, 'pipe'],
        timeout: 20_000,
      });
    const codeOf = async (child) => (await once(child, 'close'))[0];
    /** The last file is reached whatever came before. */
    const outcomeOf = async (child) => {
      const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), codeOf(child)]);
      assert.match(stdout, /z\.mlir/);
      return [code, ...(stderr.match(/.+/g) ?? []).map((line) => line.replace(/^mlir-gpu-lsp: (cannot \w+ )?/, ''))];
    };
    const link = (name, target) => symlinkSync(target, project.path(name));
    const fifo = (name) => execFileSync('mkfifo', [project.path(name)]);
    beforeEach(() => project.write('z.mlir', FAULTY));

    it('passes over pipes, devices and links to folders', async () => {
      fifo('pipe.mlir');
      link('to-pipe.mlir', 'pipe.mlir');
      link('device.mlir', '/dev/null');
      link('loop', '.');
      link('loop.mlir', '.');
      assert.deepEqual(await outcomeOf(start(['.'])), [1]);
    });

    it('names links that lead nowhere', async () => {
      link('a.mlir', 'a.mlir');
      link('b.mlir', 'none');
      assert.deepEqual(await outcomeOf(start(['.'])), [
        2,
        'a.mlir: too many symbolic links encountered',
        'b.mlir: no such file or directory',
      ]);
    });

    it('names unreadable files and folders', async function () {
      project.write('a.mlir', '');
      project.write('b/c.mlir', '');
      chmodSync(project.path('a.mlir'), 0);
      const [wrapper, ...flags] = UNPRIVILEGED;
      if (!/^cat: /.test(spawnSync(wrapper, [...flags, 'cat', project.path('a.mlir')]).stderr)) this.skip();
      chmodSync(project.path('b'), 0);
      const outcome = await outcomeOf(start(['.'], UNPRIVILEGED)).finally(() => chmodSync(project.path('b'), 0o700));
      assert.deepEqual(outcome, [2, 'a.mlir: permission denied', 'b: permission denied']);
    });

    it('reads a pipe that is named, and names a file that vanishes meanwhile', async () => {
      fifo('pipe');
      project.write('a.mlir', '');
      const outcome = outcomeOf(start(['pipe', '.']));
      const pipe = await open(project.path('pipe'), 'w');
      rmSync(project.path('a.mlir'));
      await pipe.close();
      assert.deepEqual(await outcome, [2, 'a.mlir: no such file or directory']);
    });

    it('does not wait for a config file that is a pipe', async () => {
      project.write('a/a.mlir', '');
      fifo('a/.mlir-gpu.json');
      assert.match((await outcomeOf(start(['.']))).join(), /^2,.*json: it is not a regular file$/);
    });

    it('keeps its exit code when both outputs are closed', async () => {
      const child = start(['.', 'none.mlir']);
      child.stdout.destroy();
      child.stderr.destroy();
      assert.equal(await codeOf(child), 2);
    });

    it('says so when the output cannot be written', async function () {
      if (!existsSync('/dev/full')) this.skip();
      const full = openSync('/dev/full', 'w');
      const child = start(['.'], undefined, full);
      closeSync(full);
      assert.deepEqual(await Promise.all([text(child.stderr), codeOf(child)]), [
        'mlir-gpu-lsp: cannot write the output: no space left on device\n',
        2,
      ]);
    });
  });
}

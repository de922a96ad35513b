import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { resolveCompiler, resolveTools } from '../../client/src/compiler-path';
import manifest from '../../package.json';

describe("the extension's choice of compiler", () => {
  it('resolves into a workspace only once it is trusted', () => {
    for (const setting of ['build/opt', './build/opt', `\${workspaceFolder}/build/opt`]) {
      assert.equal(resolveCompiler(setting, undefined), '');
      assert.equal(resolveCompiler(setting, '/repository'), resolve('/repository/build/opt'));
    }
  });

  it('leaves an absolute path and a bare name alone', () => {
    for (const setting of [resolve('/tools/opt'), 'mlir-opt', ''])
      for (const folder of [undefined, '/repository']) assert.equal(resolveCompiler(setting, folder), setting);
  });

  it('takes folders of tools from a workspace only once it is trusted', () => {
    const setting = ['bin', `\${workspaceFolder}/build/bin`, '', resolve('/tools')];
    const paths = ['/repository/bin', '/repository/build/bin', '/tools'].map((path) => resolve(path));
    assert.deepEqual(resolveTools(setting, undefined), [resolve('/tools')]);
    assert.deepEqual(resolveTools(setting, '/repository'), paths);
    assert.deepEqual(resolveTools('bin', undefined), []);
  });

  it("has VS Code ignore an untrusted workspace's setting", () => {
    const { supported, restrictedConfigurations } = manifest.capabilities.untrustedWorkspaces;
    assert.equal(supported, 'limited');
    assert.deepEqual(restrictedConfigurations, ['mlirGpu.mlirOpt', 'mlirGpu.tools']);
  });
});

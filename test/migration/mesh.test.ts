import assert from 'node:assert/strict';
import { migrate } from '../../server/src/features/migration/engine';
import { leaves, migrates } from '../support/migrate';

const onMesh = (body) => `mesh.mesh @m(shape = 2x3)\nfunc.func @f(%t: tensor<6xf32>) {\n  ${body}\n  return\n}\n`;

describe('migrating the mesh dialect', () => {
  it('renames ops, keywords, attributes and types', () => {
    const body = `%s = mesh.sharding @m split_axes = [[0]] : !mesh.sharding
  %n = mesh.mesh_shape @m axes = [1] : index
  %i = "mesh.process_linear_index"() <{mesh = @m}> : () -> index
  %r = mesh.all_reduce %t on @m mesh_axes = [1] : tensor<6xf32> -> tensor<6xf32>`;
    migrates(21, onMesh(body), ['shard.grid @m', '!shard.sharding', 'shard.grid_shape', '{grid = @m}', 'grid_axes']);
  });

  it('gives a sharding of LLVM 19 an op of its own', () => {
    const body = `%a = mesh.shard %t to <@m, [[1]]> : tensor<6xf32>
  %r = mesh.all_reduce %a on @m mesh_axes = [0] reduction = <max> : tensor<6xf32> -> tensor<6xf32>`;
    migrates(19, onMesh(body), ['%sharding = shard.sharding @m split_axes = [[1]]', '%t to %sharding', '= max :']);
  });

  it('leaves a partial sharding', () =>
    leaves(21, onMesh('%s = mesh.sharding @m split_axes = [[0]] partial = sum [1] : !mesh.sharding'), /partial/));

  it('lists an op of a dialect that the new release lacks', () => {
    const { left } = migrate(onMesh('mesh.unheard_of %t'), 21, 22);
    assert.deepEqual(left, [{ line: 3, oldLine: 3, reason: "LLVM 22 has no 'mesh' dialect" }]);
  });
});

/** The mesh dialect, which is called shard from LLVM 22 on. */
import type { OpSite } from '../op-site';
import {
  left,
  moveOps,
  type Outcome,
  renameAttributes,
  renameKeywords,
  renameOps,
  respell,
  rewrite,
  type Step,
} from '../step';

const SAME_MNEMONICS = `all_gather all_reduce all_slice all_to_all broadcast gather get_sharding neighbors_linear_indices
  process_linear_index process_multi_index recv reduce reduce_scatter scatter send shard shard_shape sharding shift
  update_halo`;

export const MESH_STEPS: readonly Step[] = [
  rewrite(20, 'mesh.shard', outlineSharding),
  rewrite(20, 'mesh.all_reduce mesh.reduce mesh.reduce_scatter', (site) => {
    const kind = site.match(site.isGeneric ? /#mesh\.partial<\s*(\w+)\s*>/ : /(?<=\breduction\s*=\s*)<\s*(\w+)\s*>/);
    return kind && site.replace(kind, site.isGeneric ? `#mesh<partial ${kind.groups[1]}>` : kind.groups[1]);
  }),
  rewrite(22, 'mesh.sharding', (site) =>
    site.op.attribute('partial_axes') ? left('a sharding can no longer be partial') : undefined,
  ),
  rewrite(22, 'mesh.sharding', (site) => site.removeAttributes('partial_type')),
  renameKeywords(22, 'mesh.*', { mesh_axes: 'grid_axes' }),
  renameAttributes(22, 'mesh.*', { mesh: 'grid', mesh_axes: 'grid_axes' }),
  renameOps(22, { 'mesh.mesh': 'shard.grid', 'mesh.mesh_shape': 'shard.grid_shape' }),
  moveOps(22, 'mesh', 'shard', SAME_MNEMONICS),
  respell(22, /([#!])mesh(?=<|\.(?:sharding|axisarray|partial)\b)/, '$1shard'),
];

/** The sharding was an attribute, and became the result of an op. */
function outlineSharding(site: OpSite): Outcome {
  const sharding = site.isGeneric
    ? undefined
    : site.match(/(?<=\bto\s*)(?:#mesh\.shard)?<\s*(@[^,]+),\s*(\[[\d\s,[\]]*\])\s*(?:,\s*(partial[^>]*))?>/);
  if (!sharding) return left("the sharding must now be the result of a 'mesh.sharding' op");
  const [, mesh, axes, partial] = sharding.groups;
  const name = site.fresh('sharding');
  return [
    site.before(`${name} = mesh.sharding ${mesh} split_axes = ${axes}${partial ? ` ${partial}` : ''} : !mesh.sharding`),
    site.replace(sharding, name),
  ];
}

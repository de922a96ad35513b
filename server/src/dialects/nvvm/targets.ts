/** `#nvvm.target`, and the chips that each op needs its `gpu.module` to target. */
import { elementsOf } from '../../ir/attribute-queries';
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { verifyTargetOptions } from '../common/targets';

export function registerTargets(dialect: DialectBuilder): void {
  dialect.releases(19).attribute('nvvm.target', { marksWrittenDefault: 'chip' });
  // Earlier parsers never run the attribute's verifier.
  dialect.releases(22).attribute('nvvm.target', { verify: verifyTargetOptions });
  dialect.trait('NVVMRequiresSM', verifyOldestChip);
  dialect.trait('NVVMRequiresSMa', verifyAcceleratedChip);
}

/** Ops by the start of their names; the first match counts. Only ops with the trait are looked up. */
type ByPrefix<T> = readonly (readonly [prefix: string, value: T])[];

const OLDEST_VERSIONS: ByPrefix<number> = [
  ['nvvm.shfl.', 30],
  ['nvvm.redux.', 80],
  ['nvvm.mbarrier.init.shared', 80],
  ['nvvm.cluster.', 90],
  ['nvvm.cp.async.bulk.', 90],
  ['nvvm.mapa', 90],
  ['nvvm.read.ptx.sreg.', 90],
  ['nvvm.clusterlaunchcontrol.', 100],
];

/** These features are in the `a` variant of the listed chips alone, and do not carry over to later ones. */
const ACCELERATED_VERSIONS: ByPrefix<readonly number[]> = [
  ['nvvm.wgmma.', [90]],
  ['nvvm.convert.f32x4.', [100, 103]],
  ['nvvm.tcgen05.mma', [100, 110]],
  ['nvvm.tcgen05.shift', [100, 101, 103]],
  ['nvvm.tcgen05.', [100, 101]],
];

const DEFAULT_CHIP = 'sm_50';

const lookUp = <T>(table: ByPrefix<T>, { op }: Verifier): T | undefined =>
  table.find(([prefix]) => op.name.startsWith(prefix))?.[1];

function verifyOldestChip(verifier: Verifier): void {
  const oldest = lookUp(OLDEST_VERSIONS, verifier);
  if (oldest) verifyChips(verifier, `sm_${oldest} or later`, (version) => version >= oldest);
}

function verifyAcceleratedChip(verifier: Verifier): void {
  const versions = lookUp(ACCELERATED_VERSIONS, verifier);
  if (!versions) return;
  const needed = versions.map((version) => `sm_${version}a`).join(' or ');
  verifyChips(verifier, needed, (version, chip) => chip.endsWith('a') && versions.includes(version));
}

function verifyChips(verifier: Verifier, needed: string, supports: (version: number, chip: string) => boolean): void {
  const module = verifier.enclosing(({ name }) => name === 'gpu.module');
  for (const target of elementsOf(module?.attribute('targets')) ?? []) {
    if (target.kind !== 'dialect-attr' || target.name !== 'nvvm.target') continue;
    const chip = String(target.parameters.chip ?? DEFAULT_CHIP);
    const version = Number.parseInt(chip.slice('sm_'.length), 10);
    if (target.parameters.verifyTarget === false || Number.isNaN(version) || supports(version, chip)) continue;
    verifier.fail(`is not supported on ${chip}`, { hint: `It needs ${needed}.` });
  }
}

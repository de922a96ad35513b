/** Where an op may stand, and what its regions may hold. */
import { dialectOf } from '../../ir/dialect-name';
import { Operation } from '../../ir/operation';
import type { OpSpec } from '../../ods/schema';
import { isInRange } from '../../ods/three-valued';
import type { Rules } from '../rules';
import type { Verifier, Verify } from '../verifier';
import { compileSegments } from './segments';

/** The traits that MLIR checks before an op's constraints, which rely on them. */
export function compileStructuralTrait(
  trait: string,
  spec: OpSpec,
  usesProperties: boolean,
  rules: Rules,
): Verify | undefined {
  switch (trait) {
    case 'HasParent':
      return spec.parents && compileParents(spec.parents, rules);
    case 'SingleBlock':
      return compileSingleBlock(!spec.traits.includes('NoTerminator'));
    case 'NoRegionArguments':
      return verifyNoRegionArguments;
    case 'AttrSizedOperandSegments':
      return compileSegments('operand', spec.operands.length, usesProperties);
    case 'AttrSizedResultSegments':
      return compileSegments('result', spec.results.length, usesProperties);
    default:
      return undefined;
  }
}

export function compileRegionBounds({ regions }: OpSpec): Verify | undefined {
  if (!regions.some(({ blocks }) => blocks)) return undefined;
  return (verifier) => {
    verifier.op.regions.forEach(({ blockCount }, index) => {
      // Only the last region can be variadic.
      const { name, blocks, summary } = regions[Math.min(index, regions.length - 1)];
      if (!blocks || isInRange(blockCount, blocks)) return;
      verifier.fail(`region #${index}${name && ` ('${name}')`} failed to verify constraint: ${summary}`, {
        hint: `It has ${blockCount}.`,
      });
    });
  };
}

export function compileImplicitTerminator({ implicitTerminator }: OpSpec, { conventions }: Rules): Verify | undefined {
  if (implicitTerminator === undefined) return undefined;
  return (verifier) => {
    if (verifier.op.definition?.checksTerminators) return;
    for (const region of verifier.op.regions) {
      const { last } = region;
      if (!region.isClosed || !(last instanceof Operation) || !last.isParsed) continue;
      // After a known op that is no terminator, one is either implied or reported as missing.
      const endsBlock = last.definition?.isTerminator ?? !region.implicitTerminator;
      const isReportedFirst = conventions.verifiesTraitsFirst && !region.implicitTerminator;
      if (!(endsBlock || isReportedFirst) || last.name === implicitTerminator) continue;
      const note = `in custom textual format, the absence of terminator implies '${implicitTerminator}'`;
      verifier.fail(`expects regions to end with '${implicitTerminator}', found '${last.name}'`, {
        code: 'missing-terminator',
        stage: 'exit',
        notes: [{ at: last, message: note }],
        impliedNote: note,
      });
    }
  };
}

function compileParents(parents: readonly string[], rules: Rules): Verify {
  return (verifier) => {
    const name = verifier.op.parent?.name ?? '';
    // Without its dialect, a name does not say which op it is.
    if (parents.includes(name) || !name.includes('.')) return;
    // An imported op's C++ parser may put an op of its dialect in between, which the text does not show.
    const isUnread = verifier.op.parent?.form === 'opaque' && rules.table(dialectOf(name))?.isImported;
    if (isUnread && parents.some((parent) => dialectOf(parent) === dialectOf(name))) return;
    const terminator = verifier.op.definition?.isTerminator ? soleTerminatorOf(name, rules) : undefined;
    verifier.fail(`expects parent op ${parents.length > 1 ? 'to be one of ' : ''}'${parents.join(', ')}'`, {
      code: 'misplaced-op',
      hint: `It is inside '${name}'${terminator ? `, which ends with '${terminator}'` : ''}.`,
    });
  };
}

/** The terminator that names `parent` as its place, where there is just one. */
function soleTerminatorOf(parent: string, rules: Rules): string | undefined {
  const table = rules.table(dialectOf(parent));
  const terminators = table?.opNames.filter((name) => {
    const spec = table.op(name);
    return spec?.traits.includes('IsTerminator') && spec.parents?.includes(parent);
  });
  return terminators?.length === 1 ? terminators[0] : undefined;
}

function compileSingleBlock(needsTerminator: boolean): Verify {
  return (verifier) => {
    verifier.op.regions.forEach((region, index) => {
      if (region.blockCount > 1) verifier.fail(`expects region #${index} to have 0 or 1 blocks`);
      const block = needsTerminator && region.isClosed && !region.implicitTerminator ? region.entryBlock : undefined;
      if (!block || block.syntaxError || region.firstItemOf(block)) return;
      verifier.fail('expects a non-empty block', { code: 'missing-terminator' });
    });
  };
}

function verifyNoRegionArguments(verifier: Verifier): void {
  const { regions } = verifier.op;
  const index = regions.findIndex((region) => region.arguments.length > 0);
  if (index >= 0) verifier.fail(`region ${regions.length > 1 ? `#${index} ` : ''}should have no arguments`);
}

/** The transform ops that hold other ops. */
import { integerOf } from '../../ir/attribute-queries';
import type { Operation } from '../../ir/operation';
import { printType, quoteType } from '../../ir/print';
import { notUnderstood } from '../../ir/problem';
import type { Region } from '../../ir/region';
import { differ, isOfDialect, listsDiffer, typesOf } from '../../ir/type-queries';
import type { Type } from '../../ir/types';
import type { Value } from '../../ir/value';
import type { Verifier, Verify } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { childrenOf, forbid, groupSize, rules } from '../common/requirements';
import { consumesOperands, isNoneOf, lacksTrait, OP_HANDLE, PARAMETER, VALUE_HANDLE } from './handles';
import { verifyYield } from './named-sequences';

const TOP_LEVEL = 'PossibleTopLevelTransformOpTrait';

export function registerContainers(dialect: DialectBuilder): void {
  dialect.trait(TOP_LEVEL, verifyTopLevel);
  dialect.op(
    'transform.sequence',
    rules(
      forbid(
        (op) => !op.optionalOperand('root') && groupSize(op, 'extra_bindings') > 0,
        'does not expect extra operands when used as top-level',
      ),
      verifySequence,
    ),
  );
  dialect.op(
    'transform.alternatives',
    rules((verifier) => {
      for (const region of verifier.op.regions) {
        if (yieldsResults(verifier, region)) continue;
        verifier.fail('expects terminator operands to have the same type as results of the operation');
      }
    }),
  );
  dialect.op('transform.foreach', { verify: verifyForeach });
  dialect.op('transform.apply_patterns', rules(holdsOnly('PatternDescriptorOpInterface', 'expected children ops')));
  dialect.op(
    'transform.apply_conversion_patterns',
    rules(
      holdsOnly('ConversionPatternDescriptorOpInterface', 'expected pattern children ops'),
      (verifier) => {
        const converter = verifier.op.regions[1];
        if (converter && childrenOf(verifier, converter).length !== 1)
          verifier.fail('expected exactly one op in default type converter region');
      },
      holdsOnly('TypeConverterBuilderOpInterface', 'expected default converter child op', 1),
    ),
  );
  dialect.op(
    'transform.match.structured',
    rules(
      forbid((op) => op.regions[0].arguments.length !== 1, 'expected one body argument'),
      forbid(
        (op) => isNoneOf(op.regions[0].arguments[0].type, OP_HANDLE),
        `expected body argument to implement ${OP_HANDLE}`,
      ),
      holdsOnly('MatchOpInterface', 'expects nested operations'),
    ),
  );
  dialect.op('transform.with_pdl_patterns', { verify: verifyWithPatterns });
  dialect.op(
    'transform.tune.alternatives',
    rules((verifier) => {
      const { op } = verifier;
      for (const region of op.regions)
        verifyYield(verifier, lastOf(verifier, region), typesOf(op.results), "'transform.yield' op ");
      const index = integerOf(op.attribute('selected_region_attr'));
      if (index === undefined || op.regions[index]) return;
      verifier.fail(
        `'selected_region' attribute specifies region at index ${index} while op has only ${op.regions.length} regions`,
      );
    }),
  );
  dialect.op(
    'transform.structured.replace',
    rules((verifier) => {
      if (verifier.op.regions[0].blockCount !== 1) verifier.fail('expected one block');
      const [at, ...others] = childrenOf(verifier);
      if (!at || others.length > 0) verifier.fail('expected one operation in block');
      if (verifier.read(at).operands.length > 0) verifier.fail('expected replacement without operands', { at });
      if (at.regions.length > 0 && lacksTrait(at, 'IsIsolatedFromAbove'))
        verifier.fail('expect op that is isolated from above', { at });
    }),
  );
  dialect.op('transform.smt.constrain_params', { verify: verifyConstraints });
}

const lastOf = (verifier: Verifier, region: Region): Operation =>
  verifier.lastOp(region.entryBlock ?? notUnderstood()) ?? notUnderstood();

const yieldsResults = (verifier: Verifier, region: Region): boolean =>
  !listsDiffer(typesOf(lastOf(verifier, region).operands), typesOf(verifier.op.results));

function holdsOnly(trait: string, subject: string, regionIndex = 0): Verify {
  return (verifier) => {
    const region = verifier.op.regions[regionIndex];
    const at =
      region && childrenOf(verifier, region).find((op) => lacksTrait(op, trait) && lacksTrait(op, 'IsTerminator'));
    if (at) verifier.fail(`${subject} to implement ${trait}`, { notes: [{ at, message: 'op without interface' }] });
  };
}

function verifyTopLevel(verifier: Verifier): void {
  const { operands, regions } = verifier.op;
  if (regions.length === 0) verifier.fail('expects at least one region');
  if (regions[0].blockCount !== 1) verifier.fail('expects a single-block region');
  const [root, ...extras] = typesOf(regions[0].arguments);
  if (!root) verifier.fail('expects the entry block to have at least one argument');
  if (isNoneOf(root, OP_HANDLE))
    verifier.fail(`expects the first entry block argument to be of type implementing ${OP_HANDLE}`);
  if (operands.length > 0 && differ(root, operands[0].type))
    verifier.fail('expects the type of the block argument to match the type of the operand');
  if (extras.some((type) => isNoneOf(type, OP_HANDLE, VALUE_HANDLE, PARAMETER))) {
    verifier.fail(
      `expects trailing entry block arguments to be of type implementing ${OP_HANDLE}, ${VALUE_HANDLE} or ${PARAMETER}`,
    );
  }
  if (
    operands.length !== extras.length + 1 &&
    verifier.enclosing(({ definition }) => definition?.hasTrait(TOP_LEVEL) === true)
  ) {
    verifier.fail('expects operands to be provided for a nested op');
  }
}

function verifySequence(verifier: Verifier): void {
  const [body] = verifier.op.regions;
  const isConsumedTwice = (value: Value): boolean =>
    (verifier.uses(value, 256) ?? []).filter(({ owner }) => owner.isParsed && consumesOperands(owner)).length > 1;
  const argument = body.arguments.findIndex(isConsumedTwice);
  if (argument >= 0) verifier.fail(`block argument #${argument} has more than one potential consumer`);
  const last = verifier.lastOp(body.entryBlock ?? notUnderstood());
  if (!last || lacksTrait(last, 'IsTerminator')) verifier.fail('expects to have a terminator in the body');
  if (!yieldsResults(verifier, body))
    verifier.fail('expects the types of the terminator operands to match the types of the result');
  holdsOnly('TransformOpInterface', 'expected children ops')(verifier);
  for (const at of childrenOf(verifier)) {
    const result = at.results.findIndex(isConsumedTwice);
    if (result >= 0) verifier.failPlain(`result #${result} has more than one potential consumer`, { at });
  }
}

function verifyForeach(verifier: Verifier): void {
  const { operands, results, regions } = verifier.op;
  const sameType = 'to have the same op/value/param type';
  if (operands.length !== regions[0].arguments.length)
    verifier.fail('expects the same number of targets as the body has block arguments');
  if (listsDiffer(typesOf(operands), typesOf(regions[0].arguments)))
    verifier.fail(`expects co-indexed targets and the body's block arguments ${sameType}`);
  if (lastOf(verifier, regions[0]).operands.length !== results.length)
    verifier.fail('expects the same number of results as the yield terminator has operands');
  if (!yieldsResults(verifier, regions[0])) verifier.fail(`expects co-indexed results and yield operands ${sameType}`);
}

function verifyWithPatterns(verifier: Verifier): void {
  if (verifier.enclosing(({ name }) => name === verifier.op.name)) verifier.fail('cannot be nested');
  const others = childrenOf(verifier).filter(({ name }) => name !== 'pdl.pattern');
  if (others.some((op) => lacksTrait(op, TOP_LEVEL)))
    verifier.fail('expects only pattern and top-level transform ops in its body');
  if (others.length > 1) verifier.fail('expects only one non-pattern op in its body');
  if (others.length === 0) verifier.fail('expects at least one non-pattern op');
}

function verifyConstraints(verifier: Verifier): void {
  const { op } = verifier;
  const [body] = op.regions;
  const last = lastOf(verifier, body);
  if (last.name !== 'smt.yield') verifier.fail("expected 'smt.yield' as terminator");
  const compare = (
    at: Operation,
    terms: readonly Type[],
    term: string,
    parameters: readonly Type[],
    parameter: string,
  ): void => {
    for (const [index, type] of terms.entries()) {
      const fault = termFault(type, parameters[index], parameter);
      if (fault) verifier.fail(`the type of ${term} #${index} is ${fault}`, { at });
    }
  };
  if (op.operands.length !== body.arguments.length)
    verifier.fail('must have the same number of block arguments as operands');
  compare(op, typesOf(body.arguments), 'block arg', typesOf(op.operands), 'operand');
  if (childrenOf(verifier).some(({ name }) => !name.startsWith('smt.')))
    verifier.fail('ops contained in region should belong to SMT-dialect');
  if (last.operands.length !== op.results.length)
    verifier.fail('expected terminator to have as many operands as the parent op has results', { at: last });
  compare(last, typesOf(last.operands), 'terminator operand', typesOf(op.results), 'result');
}

/** Why an SMT term of this type cannot stand for the parameter. Both are opaque types, so their spelling tells. */
function termFault(term: Type, parameter: Type, role: string): string | undefined {
  if (term.kind === 'unknown') return undefined;
  if (!isOfDialect(term) || !['smt.bool', 'smt.int', 'smt.bv'].includes(term.name))
    return 'expected to be either a !smt.bool, a !smt.int, or a !smt.bv';
  const wrapped = /^!transform\.param<[su]?i(\d+)>$/.exec(printType(parameter))?.[1];
  const width = term.name === 'smt.bool' ? '1' : /<(\d+)>/.exec(term.text)?.[1];
  if (!wrapped || !width || wrapped === width) return undefined;
  const [name, needed] =
    term.name === 'smt.bool' ? ['!smt.bool', 'i1'] : [quoteType(term), 'an integer type of the same bitwidth'];
  return `${name} though the corresponding ${role} type (${quoteType(parameter)}) is not wrapping ${needed}`;
}
